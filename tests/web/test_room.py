"""In a browser: the projector, tabs that are not in front, and long pickers."""

import re

import pytest
from playwright.sync_api import expect

from kolvir.core import catalogue
from kolvir.table.registry import commands_of
from tests.browsing import PHONE, assert_usable

BOOK = catalogue.names()[0]
NAMES = "Ansel Brisa Cormac Delphine Émile Fenwick Gwendolyn Hale Isolde Jorunn Kestrel Lysander"
# A headless browser shows every tab at once, so each is told when it is covered.
COVER = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
LISTEN = """window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
    const later = setTimeout;
    window.setTimeout = (work, wait, ...rest) => later(work, Math.min(wait, 100), ...rest);"""
IN_SIGHT = """all => all.filter(one => {
    const box = one.getBoundingClientRect();
    return one.checkVisibility({ visibilityProperty: true }) && box.top >= 0
        && box.bottom <= innerHeight && box.right <= innerWidth
        && parseFloat(getComputedStyle(one).fontSize) >= 18;
}).map(one => one.textContent.trim())"""


def do(game, verb, actor="", /, **fields):
    game.gm(commands_of(game.book)[verb].model_validate(fields), actor=actor)


@pytest.fixture
def empty(served):
    def serve(book):
        game = served(book)
        game.table = game.campaigns.create("The empty throne", game.book)
        return game

    return serve


def twelve(game):
    do(game, "invite-players", names=NAMES.replace(" ", ","))
    return list(game.view().cast())


def readable(room, selector):
    """The text of those that are wholly on the screen, in type of 18 px or more."""
    assert room.evaluate("document.documentElement.scrollHeight") <= 800
    return room.locator(selector).evaluate_all(IN_SIGHT)


def open_projector(game):
    seat = game.table.state.open_seats()[-1]
    return game.site.open(seat.link(f"http://127.0.0.1:{game.site.port}"))


def test_the_projector_shows_the_public_scene_and_its_latest_talk_with_no_scrolling(empty):
    game = empty(BOOK)
    *diners, plotter = twelve(game)
    do(game, "open-scene", title="A cellar", who=[plotter])
    do(game, "open-scene", title="Dinner", place="The great hall", who=diners, public=True)
    for number in range(15):
        do(game, "say", diners[number % 11], words=f"Toast {number}.")
    room = open_projector(game)
    do(game, "say", plotter, words="Poison.")
    do(game, "whisper", diners[0], words="Poison?", to=[diners[1]])
    do(game, "say", diners[0], words="To the *king*, <b>gone</b>.")
    expect(room.locator("#latest li").last).to_contain_text("To the king, <b>gone</b>.")
    assert readable(room, ".wall-scene h2") == ["Dinner The great hall"]
    assert sorted(readable(room, ".wall-faces span:not(.face)")) == sorted(
        map(game.view().name, diners)
    )
    expect(room.locator(".wall-faces .face")).to_have_count(11)
    assert [line.split()[-1] for line in readable(room, "#latest .words")[-4:-1]] == [
        f"{number}." for number in (12, 13, 14)
    ]
    assert not re.search("Poison|cellar", room.content())
    assert_usable(room)
    speech = "Friends, hear me out. " * 50 + "I have done."
    do(game, "say", diners[1], words=speech)
    expect(room.locator("#latest li").last).to_contain_text("I have done.")
    assert readable(room, "#latest .words")[-1].endswith(speech)


def test_twelve_bidders_and_four_ladders_fit_during_and_after_the_auction(empty):
    game = empty("diceless")
    bidders = twelve(game)
    do(game, "open-scene", title="The auction", place="The library", who=bidders, public=True)
    do(game, "start-auction")
    room = open_projector(game)

    def send(verb, actor="", **fields):
        prompt = game.seat_object(game.seat()).prompts(actor, [verb])[0]
        do(game, verb, actor, **prompt.settled, **fields)

    def expect_every_name(times):
        names = room.locator(".rung-names, .sealing span:not(.face)")
        expect(names).to_have_count(12 * times)
        assert sorted(readable(room, ".rung-names, .sealing span:not(.face)")) == sorted(
            NAMES.split() * times
        )

    for sold in range(4):
        if sold == 3:
            expect_every_name(4)
        for points, who in enumerate(bidders, 1):
            send("seal-bid", who, points=points)
        send("open-bids")
        if sold == 3:
            expect(room.locator(".auction .rungs li")).to_have_count(12)
            expect_every_name(4)
        send("close-bidding")
    expect(room.locator(".auction")).to_have_count(0)
    expect_every_name(4)
    assert_usable(room)
    send("close-buying")
    room.get_by_role("link", name="Ladders").click()
    room.wait_for_url("**/ladders")
    expect_every_name(4)


def test_covered_tabs_count_in_their_titles_and_chime_only_if_asked(empty):
    game = empty(BOOK)
    speaker, *others = twelve(game)[:9]
    for who in others:
        game.seat_object(game.seat(who)).mark_seen(10**6)
    front = game.open(speaker)
    front.context.add_init_script(LISTEN)
    tabs = []
    for who in others[:7]:
        tabs.append(front.context.new_page())
        tabs[-1].goto(game.link(who))
        # Only the first is hurried, to spare the server.
        if len(tabs) > 1:
            tabs[-1].evaluate("window.setTimeout = () => {}")
        with tabs[-1].expect_response("**/count"):
            tabs[-1].evaluate(COVER, True)
    tab, title = tabs[0], tabs[0].title()
    seen = game.seat_object(game.seat(others[0])).seen
    do(game, "say", speaker, words="Anyone there?")
    expect(front.locator("main")).to_contain_text("Anyone there?")
    expect(tab).to_have_title(f"(1) {title}")
    assert tab.evaluate("notes") == 0

    switch = front.locator("[data-chime-switch]")
    front.locator("#more > summary").click()
    switch.click()
    front.reload()
    expect(switch).to_have_attribute("aria-pressed", "true")
    do(game, "say", speaker, words="Hello?")
    expect(tab).to_have_title(f"(2) {title}")
    assert tab.evaluate("notes") == 2
    assert game.table.refresh().seats[game.seat(others[0]).id].seen == seen
    tab.evaluate(COVER, False)
    assert tab.title() == title
    tabs[1].evaluate(COVER, False)
    expect(tabs[1].locator("main")).to_contain_text("Hello?")


def test_long_pickers_can_be_typed_into_and_outlast_a_live_update(empty):
    game = empty(BOOK)
    do(game, "invite-players", names="Thirteenth")
    guests = {game.view().name(who): who for who in twelve(game)}
    gm = game.open(None, "page/form?_verb=narrate", PHONE)
    box, chips = gm.get_by_label("Narrow these choices"), gm.locator("main .chips label:visible")
    box.fill("emil")
    expect(chips).to_have_text(["Émile"])
    box.press("Enter")
    box.fill("kes")
    do(game, "invite-players", names="Kester")
    expect(chips).to_have_text(["Kester", "Kestrel", "Émile"])
    expect(box).to_be_focused()
    assert_usable(gm)
    gm.get_by_label("Your words").fill("A bell rings.")
    gm.get_by_role("button", name="Tell").click()
    gm.wait_for_url(gm.base)
    assert [name for name, who in guests.items() if game.told(who)] == ["Émile"]

    gm.goto(f"{gm.base}page/actions")
    box.fill("zzz")
    expect(gm.locator(".picker-box")).to_have_text("Nothing matches.")
    box.fill("gwen")
    gm.get_by_role("button", name="Gwendolyn").click()
    expect(gm.get_by_label("Acting for")).to_have_value(guests["Gwendolyn"])
    expect(gm.locator(f"main a[href*='{guests['Gwendolyn']}']").first).to_be_visible()

    phone = game.open(guests["Ansel"], width=PHONE)
    hearers, box = phone.get_by_label("Who will hear"), phone.locator("#hearers + * input")
    expect(box).to_be_hidden()
    hearers.focus()
    box.fill("gwen")
    box.press("Enter")
    expect(hearers).to_have_value(re.compile(guests["Gwendolyn"]))
