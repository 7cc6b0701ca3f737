"""Talk is in the chronicle of those who heard it."""

import pytest

from kolvir.features.talk.scenes import joined
from tests.campaign.seats import visit
from tests.campaign.test_chronicle import HOSTILE, download
from tests.printing.reading import squeezed, text_of


@pytest.fixture
def evening(court):
    ada, bram, game = court.ada, court.bram, court.game
    dinner = court.scene(ada)
    court.do(None, "bring-in", scene=dinner, who=[bram], alias="A monk")
    court.do(ada, "start-talk", who=[court.cleo])
    (talk,) = joined(game.view(ada), "talk")
    for who, verb, fields in (
        (ada, "say", {"words": "Eirc lies."}),
        (bram, "say", {"words": HOSTILE}),
        (ada, "say", {"words": "The throne.", "scene": talk}),
        (bram, "whisper", {"words": "Poison.", "to": [court.dov]}),
        (ada, "say", {"words": "Supper?", "scene": "table"}),
        (ada, "note-to-gm", {"words": "I stall."}),
    ):
        game.wait(1)
        court.do(who, verb, **fields)
    court.do(ada, "correct-line", line=court.said(ada)[0].number, words="Eric lies.")
    return court


@pytest.mark.parametrize("kind", ["md", "html", "pdf"])
def test_a_story_has_what_they_heard_in_order_and_as_text(evening, kind):
    if kind == "pdf":
        printed = visit(evening.game, evening.ada).get("/print/a4", what="chronicle-story")
        story = text_of(printed.content)
    else:
        page = download(evening.game, evening.ada, f"story.{kind}")
        assert not page.tags & {"script", "a", "img", "em", "code", "s", "ol", "hr"}
        story = squeezed(page.text)
    heard = (
        f"(Dinner) Ada: Eric lies. A monk: {HOSTILE} (A private talk) Ada: The throne."
        "(To the whole table) Ada: Supper?"
    )
    assert squeezed(heard) in story
    assert not any(word in story for word in ("Eirc", "Poison", "Bram"))


def test_only_the_gm_has_all_the_talk_and_publishing_gives_none_away(evening):
    game, private = evening.game, ("lies", "throne", "Poison", "stall")
    talk = download(game, None, "talk.md").text
    assert all(word in talk for word in private) and "Truly Bram" in talk
    assert visit(game, evening.ada).get("/chronicle/talk.md").status_code == 404
    game.accept(evening.do(None, "publish-truth").key)
    for who, name in ((None, "story.md"), (evening.cleo, "truth.md")):
        assert not any(word in download(game, who, name).text for word in private)
