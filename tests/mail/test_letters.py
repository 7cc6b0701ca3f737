"""What is sent, and when."""

from contextlib import suppress
from datetime import datetime

import pytest

from kolvir.features.post.commands import OpenTurn, SendOrders
from kolvir.features.talk.commands import Narrate
from kolvir.features.talk.speech import TABLE, Say
from kolvir.mail import correspondent, incoming, news, worker
from kolvir.mail.servers import Undelivered
from tests.mail.posting import HOUR, choices_in
from tests.mail.servers import text_of
from tests.picture_files import id_of, stock


class Crash(BaseException):
    pass


def test_an_evenings_talk_is_a_few_letters_that_hold_each_line_once(post):
    me, other = post.players
    letters = []
    for number in range(30):
        post.game.act(other, Say(words=f"Line {number}.", scene=TABLE))
        sent = post.after(100)
        assert post.address(other) not in sent
        letters += sent[post.address(me)]
    text = "".join(map(text_of, [*letters, *post.after(HOUR)[post.address(me)]]))
    # The first after 15 minutes, and the next half an hour later, in these 50 minutes.
    assert len(letters) == 2
    assert [text.count(f"Line {number}.") for number in range(30)] == [1] * 30


def test_a_daily_letter_comes_at_its_hour_and_only_with_news(post):
    me = post.players[0]
    post.give(me, "daily", 7)
    post.game.gm(Narrate(words="It rains.", to=(me,)))
    hours = [datetime.fromtimestamp(post.game.now).hour for _ in range(26) if post.after(HOUR)]
    assert hours == [7]


def test_only_those_without_orders_are_reminded_and_once(post):
    me, other = post.players
    post.game.gm(OpenTurn(amount=9, unit="hours"))
    post.after(HOUR)
    post.game.send(other, SendOrders(words="I wait."))
    later = {hour: list(sent) for hour in range(2, 9) if (sent := post.after(HOUR))}
    assert later == {6: [post.address(me)]}


def test_what_is_retracted_is_not_sent_or_else_is_said_to_be(post):
    me = post.players[0]
    post.game.gm(Narrate(words="Brand lives.", to=(me,)))
    post.game.undo()
    assert not post.after(HOUR)
    post.game.gm(Narrate(words="Caine is dead.", to=(me,)))
    assert "Brand" not in text_of(post.letter(me))
    post.game.undo()
    assert "“Caine is dead.”" in text_of(post.letter(me))
    assert not post.after(HOUR)


def test_a_letter_that_failed_is_not_quoted_by_its_retraction(post):
    def refuse(*_):
        raise Undelivered("451 later")

    post.game.gm(Narrate(words="Brand lives.", to=post.players[:1]))
    post.game.now += HOUR
    worker.send_letters(post.shift, refuse)
    post.game.undo()
    assert not post.after(HOUR)


@pytest.mark.parametrize("went", [False, True])
def test_after_a_crash_a_letter_goes_again_under_its_own_id(post, went):
    me, tried = post.players[0], []

    def crash(account, mail, to):
        tried.append(mail)
        raise Crash

    post.game.gm(Narrate(words="It rains.", to=(me,)))
    post.game.now += HOUR
    with pytest.raises(Crash):
        worker.send_letters(post.shift, crash)
    if went:
        post.reply(tried[0], "Say: So it does.")
        assert post.game.story(me)[-1].endswith("So it does.")
    else:
        assert post.letter(me, 1)["Message-ID"] == tried[0]["Message-ID"]
        assert not post.after(HOUR)


def cut_off(post, error):
    """The letter that was leaving when its sending ended so."""
    tried = []

    def send(account, mail, to):
        tried.append(incoming.parse(bytes(mail)))
        raise error

    post.game.now += HOUR
    with suppress(Crash):
        worker.send_letters(post.shift, send)
    (letter,) = tried
    return letter


@pytest.mark.parametrize("error", [Crash(), Undelivered("it broke", maybe_sent=True)])
def test_a_letter_that_may_have_gone_is_repeated_whole_and_later_news_follows(post, error):
    me = post.players[0]
    post.game.gm(Narrate(words="It rains.", to=(me,)))
    tried = cut_off(post, error)
    post.game.gm(Narrate(words="It snows.", to=(me,)))
    post.reply(tried, "Moves")
    post.game.now += HOUR
    again, later = post.after(HOUR)[post.address(me)]
    assert (again["Message-ID"], text_of(again)) == (tried["Message-ID"], text_of(tried))
    assert "It snows." in text_of(later) and "It rains." not in text_of(later)
    assert choices_in(later)
    assert not post.after(HOUR)


def test_a_letter_that_may_not_have_gone_is_not_repeated_with_what_was_taken_back(post):
    me = post.players[0]
    post.game.gm(Narrate(words="It rains.", to=(me,)))
    post.game.gm(Narrate(words=f"{'Far away, ' * 6}Brand lives.", to=(me,)))
    cut_off(post, Crash())
    post.game.undo()
    (letter,) = post.after(HOUR)[post.address(me)]
    assert "It rains." in text_of(letter) and "Brand" not in text_of(letter)


def test_a_picture_goes_with_its_news_alone(post, monkeypatch):
    me, other = post.players
    stock(post.game)
    picture = id_of("red")
    monkeypatch.setattr(Narrate, "decide", lambda _, draft: draft.tell(me, "Look.", picture))
    post.game.gm(Narrate(words="Look."))
    sent = post.after(HOUR)
    (attached,) = sent[post.address(me)][0].iter_attachments()
    assert attached.get_content() == post.game.table.pictures.content(picture, False)
    assert post.address(other) not in sent


def test_a_title_stays_text_in_the_headers(post):
    title = 'Amber" <x@example.org>, =?utf-8?q?=0D=0ABcc:_y@example.org?= \u2028Été'
    post.game.campaigns.rename(post.game.table.campaign.id, title)
    post.game.gm(Narrate(words="It rains."))
    for to, (letter,) in post.after(HOUR).items():
        assert [one.addr_spec for one in letter["To"].addresses] == [to]
        assert [one.addr_spec for one in letter["From"].addresses] == ["gm@example.org"]
        assert "Bcc" not in letter and "Cc" not in letter
        assert "utf-8?q?=0D=0ABcc" in letter["Subject"]
    assert len(post.sent) == 2


def test_a_new_address_gets_no_secret_until_it_names_the_character(post):
    me, other = post.players
    post.give(me, confirmed=False, address="typo@example.org")
    post.game.gm(Narrate(words="Brand lives.", to=(me,)))
    (greeting,) = post.after(HOUR)["typo@example.org"]
    assert b"Brand" not in bytes(greeting) and post.name(me).encode() not in bytes(greeting)
    post.reply(greeting, post.name(other))
    assert not post.after(HOUR) and "typo@example.org" in post.notes[-1]
    post.give(me, confirmed=False)
    right = post.letter(me)
    post.reply(greeting, post.name(me))
    assert not post.after(HOUR)
    post.reply(right, f"{post.name(me).lower()}.")
    assert "Brand lives." in text_of(post.letter(me, 0))


def test_a_seat_cannot_pester_strangers(post):
    greetings = 0
    for number in range(12):
        post.give(post.players[0], confirmed=False, address=f"stranger{number}@example.org")
        greetings += len(post.after(10))
    # At once, 15 seconds later, and 45 after that. The next would take 105 more.
    assert greetings == 3


def test_a_player_stops_their_letters_by_reply(post):
    me = post.players[0]
    post.game.gm(Narrate(words="It rains.", to=(me,)))
    post.reply(post.letter(me), "Stop the letters.")
    post.game.gm(Narrate(words="It snows.", to=(me,)))
    assert not post.after(HOUR) and len(post.notes) == 1


def test_after_three_wrong_names_even_the_right_one_opens_nothing(post):
    me = post.players[0]
    post.give(me, confirmed=False, address="typo@example.org")
    post.game.gm(Narrate(words="Brand lives.", to=(me,)))
    (greeting,) = post.after(HOUR)["typo@example.org"]
    for name in ("Corwin", "Eric", "Bleys", post.name(me)):
        post.reply(greeting, name)
    assert not post.after(HOUR) and len(post.notes) == 3


def test_a_players_own_long_talk_does_not_hide_the_news_behind_it(post, monkeypatch):
    for module in (news, correspondent):
        monkeypatch.setattr(module, "MOST_EVENTS", 3)
    me = post.players[0]
    for number in range(4):
        post.game.act(me, Say(words=f"Line {number}", scene=TABLE))
    post.game.gm(Narrate(words="It rains.", to=(me,)))
    post.after()
    assert "It rains." in text_of(post.letter(me))
