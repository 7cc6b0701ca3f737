"""Pages stay light in a large campaign, and all of a long list can still be reached."""

import re

import pytest
from playwright.sync_api import expect

from kolvir.core.beliefs import SECRETS, Secret, learn
from kolvir.core.cast import CAST, Member
from kolvir.core.drafts import Draft
from kolvir.core.listing import listing
from kolvir.core.pages import PAGES, Page
from kolvir.core.rulings import Entry
from kolvir.core.time import CLOCKS, PLACES, Place
from kolvir.features.cast.additions import AddCast
from kolvir.features.journal.shelves import DEBTS, EVENINGS, RECAPS, Debt, Evening, Recap
from kolvir.features.secrets.commands import RecordSecret
from kolvir.features.talk.commands import Narrate, SayWhatYouTry
from kolvir.web.renderer import PageRenderer
from kolvir.web.ui import Query
from kolvir.web.viewer import viewer_of
from tests.browsing import Site
from tests.sitting import Sitting
from tests.visiting import ADDRESS, Visitor, parsed
from tests.weighing import MOST_BYTES, weights

WORDS = "The wind drops, and a horn sounds twice in Arden. " * 4
NPCS, MANY = 300, 500


def _key(kind, number):
    return f"{kind}{number:011}"


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """Its facts are put in by one ruling, since playing them would take a minute."""
    game = Sitting(tmp_path_factory.mktemp("large"), "diceless")
    demo = game.book.demo()
    game.ada = game.add(demo.players[0].but(name="Ada"))
    game.bram = game.add(demo.players[1].but(name="Bram"))
    state = game.table.state
    draft = Draft(game.book, state.world, seed="large", now=game.now)
    for number in range(NPCS):
        who, name = _key("a", number), f"Cousin {number:03}"
        draft.publish(CAST, Member(name=name), who)
        draft.put(game.book.sheet_shelf, demo.npcs[0].but(name=name), who)
        draft.put(CLOCKS, CLOCKS.default.but(amber=number), who)
        parents = (f"Cousin {number // 3:03}", f"Cousin {number // 4:03}") if number > 3 else ()
        draft.publish(PAGES, Page(title=name, kind="person", parents=parents), who)
    for number in range(200):
        draft.put(PLACES, Place(name=f"Shadow {number:03}"), _key("b", number))
    for number in range(1, MANY + 1):
        key, topic, evening = _key("c", number), f"Matter {number:03}", str(number)
        draft.put(SECRETS, Secret(topic=topic, truth=WORDS), key)
        learn(draft, game.ada, topic, WORDS, source="", secret=key)
        draft.publish(EVENINGS, Evening(began=game.now, ended=game.now), evening)
        draft.publish(RECAPS, Recap(text=WORDS), evening)
        debt = Debt(who=game.ada, kind="diary", name="Diary", evening=evening)
        draft.confide(DEBTS, debt, debt.key, to=[game.ada])
    with game.campaigns.store.writing(game.table.campaign.id) as repo:
        repo.append(Entry(state.latest + 1, game.now, "", draft.ruling()), repo.advance())
    game.table.refresh()
    return game


@pytest.mark.parametrize("place", [0, 1, -1], ids=["GM", "player", "projector"])
def test_no_page_is_heavy(game, place):
    visitor = Visitor(game, game.table.state.open_seats()[place])

    def get(url):
        return visitor.client.get(url).raise_for_status().text

    # The log would be slow only through this campaign's one huge ruling.
    found = weights(
        get, visitor.base, each=1, skip=("/log", "/undo", "/versions", "part=", "_actor=")
    )
    assert any("/evenings" in url for url in found)
    assert {url: size for url, size in found.items() if size > MOST_BYTES} == {}


def test_a_part_is_found_by_number_by_key_or_by_words():
    names = {str(number): f"Né {number}" for number in range(25)}

    def shown(**query):
        return [*map(int, listing(names, query, 10, str).shown)]

    assert [shown(part=part) for part in "123"] == [
        [*range(n, min(n + 10, 25))] for n in (0, 10, 20)
    ]
    assert shown(at="19") == shown(part="2")
    assert shown(part="9" * 5000) == shown(part="3")
    assert shown(part="0") == shown(part="-1") == shown(part="x") == shown(at="gone") == shown()
    assert shown(q=" 4 NE") == [4, 14, 24]
    assert shown(q="1", part="2") == [19, 21]


def test_the_pager_keeps_what_was_looked_for(game):
    visitor = Visitor(game, game.seat(game.ada))
    html, topics = visitor.get("/page/known", q="matter 07").text, []
    while html:
        topics += re.findall(r"<h2>Matter (\d+)", html)
        link = re.search(r'href="([^"#]*)[^"]*" aria-label="Next"', html)
        html = link and visitor.client.get(link[1].replace("&amp;", "&")).text
    assert sorted(topics) == [f"{n:03}" for n in range(1, MANY + 1) if "07" in f"{n:03}"]
    assert "1 of 25" in parsed(visitor.get("/page/known").text).text


def test_one_who_knows_little_gets_no_sign_of_how_much_there_is(game):
    html = Visitor(game, game.seat(game.bram)).get("/page/known").text
    assert "pager" not in html
    assert "finder-row" not in html


def test_a_throng_offers_each_name_once_and_keeps_what_was_ticked(game):
    last = _key("a", NPCS - 1)
    html = Visitor(game, game.seat()).get("/page/form", _verb="open-scene", who=last).text
    form = next(one for one in parsed(html).forms if one.action.endswith("/open-scene"))
    ticks = [value for name, value in form.ticks if name == "who"]
    assert ticks[:2] == [game.ada, game.bram]
    assert sorted(ticks + form.choices["who"]) == sorted(game.view().cast())
    assert form.untouched["who"] == ["", last]


def test_a_new_secret_sends_little_more_than_itself(game):
    def viewer():
        return viewer_of(game.seat_object(game.seat()), ADDRESS)

    panels = PageRenderer(viewer(), "secrets", Query()).panels
    had = set(panels.pieces(viewer()))
    game.gm(RecordSecret(topic="A lamp", truth="Bleys took it.", told=(game.ada,)))
    sent = "".join(piece for piece in panels.pieces(viewer()) if piece not in had)
    game.undo()
    assert "Bleys took it." in sent
    assert "Matter" not in sent
    assert "Cousin" not in sent


def test_waiting_drafts_do_not_each_list_a_throng(game):
    key = game.send(game.ada, SayWhatYouTry(words="I try the door."))
    forms = parsed(Visitor(game, game.seat()).get().text).forms
    game.table.withdraw(game.seat(game.ada), key)
    (others,) = (form.choices["also"] for form in forms if "also" in form.choices)
    assert others == ["", "everyone", game.bram]


def test_a_long_letter_goes_in_parts_that_leave_nothing_out(sitting):
    game = sitting("diceless")
    ada = game.add(game.book.demo().players[0])
    for number in range(5):
        game.gm(Narrate(words=f"Telling {number}. {'x' * 15_000}"))
    gm, letters = Visitor(game, game.seat()), []
    for _ in range(3):
        html = gm.get("/page/letter", who=ada).text
        assert len(html.encode()) < MOST_BYTES
        letters.append("".join(dict.fromkeys(re.findall(r"Telling (\d)", html))))
        sent = next(form for form in parsed(html).forms if form.action.endswith("/letter-sent"))
        gm.post("/letter-sent", dict(sent.fields)).raise_for_status()
    assert letters == ["01", "23", "4"]
    assert "They have had everything" in gm.get("/page/letter", who=ada).text


def test_a_tick_among_a_throng_outlasts_an_update_and_is_sent(browser, sitting, tmp_path):
    (tmp_path / "data").mkdir()
    game = sitting("diceless").twin(tmp_path / "data")
    npc = game.book.demo().npcs[0]
    game.gm(AddCast(sheets=tuple(npc.but(name=f"Cousin {n:02}") for n in range(62))))
    site = Site(browser, tmp_path, "serve").start()
    try:
        page = site.open(game.seat().link(f"http://127.0.0.1:{site.port}"))
        box = page.locator("#tell")
        box.get_by_label("Only…").check()
        box.get_by_label("Cousin 61").check()
        for words in ("A horn.", "Another."):
            box.get_by_label("Your words").fill(words)
            box.get_by_role("button", name="Tell").click()
            expect(page.locator("#story")).to_contain_text(words)
            expect(box.get_by_label("Your words")).to_have_value("")
        box.get_by_label("Your words").fill("Psst.")
        box.get_by_label("Find another speaker").fill("cousin 07")
        box.get_by_role("button", name="Cousin 07").click()
        expect(page.locator("#story > li").last).to_contain_text("Cousin 07")
        page.get_by_role("link", name="Open a scene").click()
        crowd = page.get_by_role("group", name="Who is there")
        crowd.get_by_role("searchbox").fill("cousin 60")
        crowd.get_by_role("searchbox").press("Enter")
        expect(crowd.locator(".ticked")).to_have_text("Ticked: Cousin 60")
    finally:
        site.close()
    game.table.refresh()
    heard = {name: game.story(who) for who, name in game.view().cast().items()}
    assert [name for name, story in heard.items() if "Another." in story] == ["Cousin 61"]
    whispered = {name for name, story in heard.items() if "Psst." in str(story)}
    assert whispered - {"Cousin 07"} == {"Cousin 61"}
    assert site.faults == []
