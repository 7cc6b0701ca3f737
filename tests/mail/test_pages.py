"""The host's mailbox, and the players' addresses."""

import pytest

from kolvir.base.errors import Refused
from kolvir.mail.account import Account, account_from, one_address
from kolvir.mail.records import Recipient
from tests.mail.posting import ACCOUNT, Post, two_players
from tests.mail.servers import HOST, PASSWORD
from tests.visiting import Visitor, parsed


def test_the_host_sets_up_tests_and_switches_off_her_mailbox(sitting, provider):
    post = Post(two_players(sitting))
    host = Visitor(post.game).client
    assert host.get("/host/mail").status_code == host.post("/host/mail/off").status_code == 403
    host.get(f"/host/{post.game.campaigns.store.host_token()}")
    form = {"address": provider.address, "password": PASSWORD, "smtp_host": HOST, "imap_host": HOST}
    form |= {"smtp_port": provider.smtp["tls"], "imap_port": provider.imap["tls"]}
    refused = host.post("/host/mail", data=form | {"imap_port": "x"})
    host.post("/host/mail", data=form)
    page = host.get("/host/mail")
    untouched = parsed(page.text).forms[-1].untouched
    assert host.post("/host/mail", data=untouched).status_code == 303
    assert post.records.setup(Account) == provider.account()
    tried = host.post("/host/mail/test")
    assert (refused.status_code, tried.status_code) == (422, 200)
    assert PASSWORD not in refused.text + page.text + tried.text
    host.post("/host/mail/off")
    assert post.records.setup(Account) is None


def test_a_usual_providers_servers_are_filled_in_and_a_password_follows_no_new_server():
    old = account_from({"address": "Ann@GMail.com ", "password": "abcd efgh ijkl mnop"}, None)
    assert (old.smtp.host, old.imap.port) == ("smtp.gmail.com", 993)
    assert old.password == "abcdefghijklmnop"
    with pytest.raises(Refused, match="password"):
        account_from({"address": old.address, "smtp_host": "smtp.example.org"}, old)


@pytest.mark.parametrize(
    "typed",
    ["", "anna", "a@example", "a@example.org, b@example.org", "a@example.org\nBcc: b", "a b@c.org"],
)
def test_what_is_not_one_address_is_refused(typed):
    with pytest.raises(Refused):
        one_address(typed)


def test_a_player_sets_only_their_own_address_and_only_the_gm_confirms(sitting):
    post = Post(two_players(sitting))
    post.records.set_up(ACCOUNT)
    mine, theirs = map(post.game.seat, post.players)
    player, gm = Visitor(post.game, mine), Visitor(post.game, post.game.seat())
    own = {"seat": mine.id, "address": "anna@example.org", "when": "7"}
    gm.post("/email", {"seat": theirs.id, "address": "Bob <bob@example.org>"})
    assert player.post("/email", own | {"seat": theirs.id}).status_code == 404
    player.post("/email", own)
    assert player.post("/email", own | {"answer": "confirm"}).status_code == 404
    assert gm.post("/email", own | {"answer": "confirm", "address": "x@y.org"}).status_code == 422
    assert not post.records.get(Recipient, mine.id).confirmed
    gm.post("/email", own | {"answer": "confirm"})
    found = post.records.get(Recipient, mine.id)
    assert (found.confirmed, found.pace, found.hour) == (True, "daily", 7)
    page = player.get("/page/email").text
    assert "anna@" in page and "bob@" not in page and found.secret not in page
    assert "bob@" in gm.get("/page/email").text
    assert "bob@" not in gm.get(f"/as/{mine.character}/page/email").text
    player.post("/email", own | {"answer": "stop"})
    assert list(post.records.all(Recipient)) == [theirs.id]


def test_a_note_from_e_mail_does_not_become_the_gms_next_speaker(sitting):
    game = two_players(sitting)
    game.table.report("E-mail", "A letter came back.", "bounce")
    page = Visitor(game, game.seat()).get("/").text
    assert "A letter came back." in page and 'name="name" value="A passer-by"' in page


def test_a_refused_address_comes_back_with_its_hour(sitting):
    post = Post(two_players(sitting))
    post.records.set_up(ACCOUNT)
    seat = post.game.seat(post.players[0])
    typed = {"seat": seat.id, "address": "anna at home", "when": "18"}
    page = Visitor(post.game, seat).post("/email", typed, script=False)
    assert page.status_code == 422
    shown = [form.untouched for form in parsed(page.text).forms]
    assert {name: [word] for name, word in typed.items()} in shown


def test_another_providers_address_is_not_signed_in_at_the_old_ones_servers():
    old = account_from({"address": "ann@gmail.com", "password": "first"}, None)
    shown = {"smtp_host": old.smtp.host, "imap_host": old.imap.host}
    new = account_from({**shown, "address": "ann@fastmail.com", "password": "second"}, old)
    assert (new.smtp.host, new.imap.host) == ("smtp.fastmail.com", "imap.fastmail.com")
