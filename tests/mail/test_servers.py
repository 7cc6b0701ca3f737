"""Against Dovecot and an SMTP server."""

import time
from email.message import EmailMessage

import pytest

from kolvir.features.talk.commands import Narrate
from kolvir.mail import inbox, worker
from kolvir.mail.account import Server
from kolvir.mail.channel import MAIL
from kolvir.table import channels
from kolvir.table.channels import Trouble
from tests.mail.posting import HOUR, Post, two_players
from tests.mail.servers import HOST, free_port, reply_to, text_of


@pytest.fixture
def post(sitting, provider):
    game = two_players(sitting)
    game.now = time.time()
    post = Post(game, provider.account())
    for who in post.players:
        post.give(who)
    return post


def tell(post, words):
    post.game.gm(Narrate(words=words))
    post.game.now += HOUR
    worker.send_letters(post.shift)


def personal(subject):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "aunt@example.org", subject
    mail.set_content("Private.")
    return mail


def said(post):
    return [one.words for one in post.game.table.story("everyone", None) if one.kind == "said"]


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_the_test_sends_her_a_letter(provider, security):
    worker.try_out(provider.account(security), time.time())
    assert len(provider.letters[provider.address]) == 1


def test_each_failure_says_what_to_do_and_no_password_goes_in_the_clear(provider, monkeypatch):
    def failure(**changes):
        with pytest.raises(Trouble) as raised:
            worker.try_out(provider.account(**changes), time.time())
        return str(raised.value)

    plain = Server(host=HOST, port=provider.smtp["plain"], starttls=True)
    assert "no encrypted connection" in failure(smtp=plain)
    assert "STARTTLS" in failure(smtp=plain.but(starttls=False))
    assert "port" in failure(imap=Server(host=HOST, port=free_port()))
    misnamed = Server(host="localhost", port=provider.smtp["starttls"], starttls=True)
    assert "certificate" in failure(smtp=misnamed)
    assert "certificate" in failure(smtp=Server(host="localhost", port=provider.smtp["tls"]))
    wrong = failure(password="hunter2")
    assert "app password" in wrong and "hunter2" not in wrong
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "certificate" in failure(security="starttls") and "certificate" in failure()
    assert provider.passwords == []


def test_only_replies_are_opened_once_each_and_nothing_is_marked(post, provider, monkeypatch):
    opened, fetch = [], inbox._fetch

    def noting(box, uids, part):
        opened.extend((uid, "HEADER" in part) for uid in uids)
        return fetch(box, uids, part)

    monkeypatch.setattr(inbox, "_fetch", noting)
    with provider.client() as client:
        client.append("INBOX", None, time.time() - 9 * 24 * HOUR, bytes(personal("Old")))
    worker.read_replies(post.shift)
    tell(post, "It rains.")
    letter = provider.wait_for(post.address(post.players[0]))
    provider.deliver(personal("New"), letter, reply_to(letter, "One."))
    worker.read_replies(post.shift)
    assert opened == [(2, True), (3, True), (4, True), (4, False)]
    provider.deliver(reply_to(letter, "Two."), folder="Junk")
    provider.deliver(reply_to(letter, "Three."))
    with provider.client() as client:
        before = client.status("INBOX", "(UIDVALIDITY)")
    provider.renumber()
    worker.read_replies(post.shift)
    assert sorted(said(post)) == ["One.", "Three.", "Two."]
    with provider.client() as client:
        assert client.status("INBOX", "(UIDVALIDITY)") != before
        assert b"MESSAGES 5 UNSEEN 5" in client.status("INBOX", "(MESSAGES UNSEEN)")[1][0]


def test_a_bad_address_or_mail_holds_up_no_other_and_its_news_waits(post, provider):
    bad, good = map(post.address, post.players)
    provider.refused[bad] = "550 No such user"
    tell(post, "It rains.")
    letter = provider.wait_for(good, "It rains.")
    assert "550 No such user" in post.notes[0]
    damaged = reply_to(letter, "")
    damaged.set_content(b"%PDF-1.4", "text", "plain")
    provider.deliver(damaged, reply_to(letter, "So it does."))
    worker.read_replies(post.shift)
    assert said(post) == ["So it does."] and len(post.notes) == 2
    post.give(post.players[0], address="right@example.org")
    tell(post, "It snows.")
    assert "It rains." in text_of(provider.wait_for("right@example.org"))


def test_a_mail_that_the_server_withholds_waits_alone(post, provider, monkeypatch):
    fetch = inbox._fetch

    def withholding(box, uids, part):
        if uids == [1] and "HEADER" not in part:
            raise inbox._Withheld
        return fetch(box, uids, part)

    tell(post, "It rains.")
    letter = provider.wait_for(post.address(post.players[0]))
    provider.deliver(reply_to(letter, "One."), reply_to(letter, "Two."))
    with monkeypatch.context() as patch:
        patch.setattr(inbox, "_fetch", withholding)
        worker.read_replies(post.shift)
    assert said(post) == ["Two."]
    worker.read_replies(post.shift)
    assert said(post) == ["One.", "Two."]


@pytest.mark.parametrize(("action", "reports"), [("failed", 1), ("delayed", 0)])
def test_a_bounce_is_reported_and_its_news_is_sent_again(post, provider, action, reports):
    to = post.address(post.players[0])
    tell(post, "It rains.")
    bounce = (
        "From: MAILER-DAEMON@example.org\r\nSubject: Undelivered\r\nContent-Type: multipart/report;"
        " report-type=delivery-status; boundary=b\r\n\r\n--b\r\n"
        "Content-Type: message/delivery-status\r\n\r\nReporting-MTA: dns; post\r\n\r\n"
        f"Action: {action}\r\nDiagnostic-Code: smtp; 552 Mailbox full\r\n\r\n--b\r\n"
        "Content-Type: message/rfc822\r\n\r\n"
    )
    provider.deliver(bounce.encode() + bytes(provider.wait_for(to)) + b"\r\n--b--\r\n")
    worker.read_replies(post.shift)
    assert ["Mailbox full" in note for note in post.notes] == [True] * reports and not said(post)
    post.game.now += 25 * HOUR
    worker.send_letters(post.shift)
    assert ["It rains." in text_of(one) for one in provider.letters[to]] == [True] * reports


def test_the_channel_runs_by_itself(sitting, provider, monkeypatch):
    monkeypatch.setattr(channels, "PULSE", 0.01)
    post = Post(two_players(sitting))
    game, me = post.game, post.players[0]
    game.now = time.time()
    post.give(me, confirmed=False)
    post.records.set_up(provider.account("starttls", quiet=0, poll=0.05))
    with channels.running([MAIL], game.campaigns, str):
        provider.deliver(reply_to(provider.wait_for(post.address(me)), post.name(me)))
        provider.deliver(reply_to(provider.wait_for(post.address(me)), "Try: I climb."))
        provider.wait_for(post.address(me), "I climb.")
    assert [one.words for one in post.waiting(me)] == ["I climb."]
