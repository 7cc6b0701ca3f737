"""One campaign in a browser, in Discord and by e-mail, on a server that is killed twice."""

import os
import signal
import threading
from collections import Counter
from contextlib import closing
from functools import partial

import pytest
from playwright.sync_api import expect

from kolvir.discord.channel import DISCORD, DiscordSetup
from kolvir.discord.text import emphasised
from kolvir.mail.channel import MAIL
from kolvir.mail.recipients import Recipients
from tests.browsing import PHONE, Site, open_draft
from tests.diceless.tapping import start_duel
from tests.discord.remote import RemotePerson
from tests.discord.simulated import Simulated
from tests.discord.wire import TOKEN, Wire, prepare_server, until
from tests.forking import Fork
from tests.mail.posting import choices_in
from tests.mail.servers import mail_servers, provider, reply_to, text_of  # noqa: F401
from tests.sitting import Sitting

WEB, CHAT, POST = NAMES = "Arrin", "Brede", "Cael"
ADDRESS = "cael@example.org"
ORDERS = {WEB: "I search the stables", CHAT: "I bribe the groom", POST: "I forge the seal"}
NEWS = {WEB: "A horse is missing", CHAT: "He takes the gold", POST: "The wax cracks"}
MOVES = {WEB: "High, then low", CHAT: "Sand in his eyes", POST: "I give ground slowly"}
SCENE = "The king is missing"


class Group:
    """The GM has both a browser and Discord. Only the server writes, once it has started."""

    def __init__(self, folder, browser, mailbox):
        self.provider, self.letters = mailbox, []
        self.game = game = Sitting(folder / "data", "diceless")
        sheet = game.book.demo().players[0]
        self.ids = {name: game.add(sheet.but(name=name)) for name in NAMES}
        self.discord = Simulated(game, start=False)
        self.wire = Wire(self.discord)
        DISCORD.store(game.campaigns).set_up(DiscordSetup(token=TOKEN))
        records, seat = MAIL.store(game.campaigns), game.seat(self.ids[POST])
        records.set_up(mailbox.account(quiet=0, poll=0.2))
        recipients = Recipients(records, game.table.campaign.id)
        recipients.give(seat.id, seat.token, ADDRESS, "as it comes", 18, 0)
        self.site = Site(browser, folder, "serve")
        prepare = partial(prepare_server, self.wire.address, {"SSL_CERT_FILE": mailbox.ca_file})
        self.site.run = partial(Fork, prepare=prepare)

    def open(self, name, *width):
        token = self.game.seat(self.ids.get(name)).token
        return self.site.open(f"http://127.0.0.1:{self.site.port}/join/{token}", *width)

    def claim(self, name):
        person = RemotePerson(self.discord, user=self.discord.user(name))
        person.type(self.discord.code(self.game.seat(self.ids.get(name))))
        until(person.messages)
        return person

    def letter(self, words):
        self.letters.append(self.provider.wait_for(ADDRESS, words))
        return self.letters[-1]

    def reply(self, letter, words):
        self.provider.deliver(reply_to(letter, words))

    def all_letters(self):
        """A letter that was leaving at a kill may come twice, under one id."""
        letters = {one["Message-ID"]: one for one in self.letters + self.provider.letters[ADDRESS]}
        return "\n".join(map(text_of, letters.values()))

    def kill_as_discord_takes_a_message(self):
        """The server then never learns that it arrived. Gives an event that says when."""
        killed = threading.Event()

        def kill(method, path):
            if method == "POST" and path.endswith("/messages") and not killed.is_set():
                os.kill(self.site.pid, signal.SIGKILL)
                killed.set()

        self.wire.before_answer = kill
        return killed

    def close(self):
        self.site.close()
        self.wire.close()
        self.discord.close()


@pytest.fixture
def group(tmp_path, browser, provider):  # noqa: F811
    group = Group(tmp_path, browser, provider)
    group.site.start()
    with closing(group):
        yield group


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def rule_beaten(gm, name):
    until(lambda: "pure defensive" in gm.text_with("Accept"))
    gm.tap("Change the outcome")
    until(lambda: gm.last.followups)
    gm.tap(next(one for one in gm.labels() if " is" in one))
    gm.fill({f"{name} is": "Beaten"})
    until(lambda: f"{name} is beaten" in gm.text_with("Accept"))
    gm.tap("Accept")
    until(lambda: not gm.has("Accept"))


def test_a_turn_by_post_and_a_duel_outlast_the_server(group, browser):
    site = group.site
    gm, arrin = group.open("GM"), group.open(WEB, PHONE)
    table = gm.url
    group.reply(group.letter("name"), POST)
    until(group.wire.is_connected)
    brede, gm_in_discord = group.claim(CHAT), group.claim("GM")
    group.letter("begin here")

    gm.goto(f"{table}page/post")
    gm.get_by_label("Everyone is told").fill(SCENE)
    button(gm, "Open the turn").click()
    expect(arrin.locator("#turn")).to_contain_text(SCENE)
    arrin.get_by_label("What do you say or do?").fill(ORDERS[WEB])
    button(arrin, "Send sealed orders").click()
    expect(arrin.locator("#turn")).to_contain_text("Your orders are in.")
    gm.goto(table)
    expect(gm.locator("#rulings")).to_contain_text(ORDERS[WEB])
    turn = group.letter(SCENE)
    brede.wait_for(SCENE)

    # The other two send their orders to a server that is dead. No page is reloaded after it.
    site.kill()
    brede.type(ORDERS[CHAT])
    group.reply(turn, ORDERS[POST])
    site.start()
    for name in NAMES:
        draft = open_draft(gm, ORDERS[name])
        draft.get_by_label(f"{name} is told").fill(NEWS[name])
        button(draft, "Keep for the turn").click()
        expect(gm.locator("#kept .draft", has_text=ORDERS[name])).to_be_visible()
    button(gm, "Release the whole turn").click()
    expect(arrin.locator("main")).to_contain_text(NEWS[WEB])
    brede.wait_for(NEWS[CHAT])
    group.letter(NEWS[POST])

    start_duel(gm, CHAT, POST)
    question = group.letter("Pure defensive")
    number = next(n for n, label in choices_in(question).items() if "Pure defensive" in label)
    brede.tap("Declare")
    brede.fill({"Move": "Advance", "What do you do?": MOVES[CHAT]})
    until(lambda: not brede.has("Declare"))

    # One move is in, and the other on its way.
    killed = group.kill_as_discord_takes_a_message()
    group.reply(question, f"{number}\n{MOVES[POST]}")
    until(killed.is_set)
    site.kill()
    site.start()
    until(group.wire.is_connected)
    rule_beaten(gm_in_discord, POST)
    group.letter("You are beaten")

    start_duel(gm, WEB, CHAT)
    arrin.get_by_label("What do you do?").fill(MOVES[WEB])
    arrin.locator("input[name=move][value='advance']").check()
    button(arrin, "Declare").click()
    brede.tap("Declare")
    brede.fill({"Move": "Pure defensive"})
    rule_beaten(gm_in_discord, CHAT)
    brede.wait_for("You are beaten")
    group.letter(f"{CHAT} is beaten")
    expect(arrin.locator("main")).to_contain_text(f"{CHAT} is beaten")

    # Each command was ruled on once, and nothing was turned into a note or left waiting.
    after = Sitting(group.game.folder, "diceless")
    ruled = filter(None, (after.table.intent(one.intent) for one in after.table.standing_log()))
    names = {who: name for name, who in group.ids.items()}
    assert Counter((names[one.actor], one.verb) for one in ruled if one.actor) == {
        **{(name, "send-orders"): 1 for name in NAMES},
        **{(name, "declare"): 2 if name == CHAT else 1 for name in NAMES},
    }
    assert not after.table.state.waiting
    assert not after.seat_object(after.seat()).unread_notes

    # Each was shown its whole story once, and nobody else's secrets.
    shown = {
        WEB: arrin.locator("main").text_content(),
        CHAT: "\n".join(brede.texts()),
        POST: group.all_letters(),
    }
    for name, text in shown.items():
        assert text.count(NEWS[name]) == 1, text
        for other in set(NAMES) - {name}:
            assert not [one for one in (ORDERS, NEWS, MOVES) if one[other] in text], text
    for person, who in ((brede, group.ids[CHAT]), (gm_in_discord, None)):
        story = [emphasised(one.words) for one in after.seat_object(after.seat(who)).events(0, 99)]
        person.wait_for(story[-1])
        sent = [one.description for message in person.messages() for one in message.embeds]
        assert [words for words in sent if words in story] == story
    assert not site.faults and "Traceback" not in site.log, site.log
