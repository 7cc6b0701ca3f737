"""The builder's running total."""

from tests.visiting import Visitor, parsed


def test_it_says_why_a_sheet_cannot_be_added_up(sitting):
    game = sitting("nobles")
    gm = Visitor(game, game.seat())
    (form,) = [one for one in parsed(gm.get("/page/builder").text).forms if "/do/" in one.action]
    page = gm.post("/page/builder", form.untouched | {"sheet.aspect": "plenty"})
    assert "“plenty”" in parsed(page.text).text
