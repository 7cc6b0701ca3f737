"""What a reply does."""

import pytest

from kolvir.books.diceless.play.gm_commands import StartDuel
from kolvir.books.diceless.play.shelves import BOUTS
from kolvir.features.post.commands import EndTurn, OpenTurn, SendOrders
from kolvir.features.talk.commands import Narrate
from kolvir.features.talk.scenes import joined
from kolvir.features.talk.speech import TABLE, Say, StartTalk, Whisper
from kolvir.mail import worker
from kolvir.mail.choices import split_number
from kolvir.store.channels import ChannelStore
from kolvir.store.records import Amendment
from kolvir.table.prompts import questions_for
from tests.mail.posting import HOUR, Post, choices_in
from tests.mail.servers import reply_to, text_of
from tests.trumping import do

SECRET = "The wine in the tall cup is poisoned."


@pytest.fixture
def letter(post):
    """Public news, for one who was sent a secret before."""
    post.game.gm(Narrate(words=SECRET, to=post.players[:1]))
    post.after(HOUR)
    post.game.gm(Narrate(words="The feast begins."))
    return post.letter(post.players[0])


def heard(post, by=1):
    story = post.game.table.story(post.players[by] if by is not None else "everyone", None)
    return [(one.manner, one.words) for one in story if one.kind == "said"][::-1]


def test_a_reply_is_speech_once_whoever_it_says_it_is_from(post, letter):
    before = heard(post)
    mail = post.reply(letter, "Good evening.", From=post.address(post.players[1]))
    worker.take(post.shift, bytes(mail))
    assert heard(post) == [*before, ("say", "Good evening.")]
    assert post.game.story(post.players[1])[-1].startswith(post.name(post.players[0]))


def test_a_reply_without_the_secret_or_after_a_revoked_link_does_nothing(post, letter):
    before, seat = heard(post), post.game.seat(post.players[0])
    assert seat.token.encode() not in bytes(letter)
    post.reply(letter, "One.", Subject="Re: news", In_Reply_To="", References="")
    post.game.table.revoke(seat.id)
    post.reply(letter, "Two.")
    post.game.gm(Narrate(words="It rains.", to=post.players[:1]))
    assert not post.after(HOUR) and len(post.notes) == 1
    post.give(post.players[0])
    post.reply(letter, "Three.")
    assert heard(post) == before


def test_the_subject_is_enough_where_a_provider_replaces_ids(post, letter):
    post.reply(letter, "Good evening.", In_Reply_To="<1@example.org>", References="<1@example.org>")
    assert heard(post)[-1] == ("say", "Good evening.")


def test_each_part_goes_to_its_own_hearers(post, letter):
    before, name = heard(post), post.name(post.players[1])
    post.reply(letter, f"Hello.\nGM: I lie.\nto {name}: Run.\nTo Nobody: Hide.\nTry: I leave.")
    assert heard(post) == [*before, ("say", "Hello."), ("whisper", "Run.")]
    assert post.notes == ["I lie.", "To Nobody: Hide."]
    assert [one.words for one in post.waiting(post.players[0])] == ["I leave."]


def test_a_reply_stays_in_the_conversation_that_it_answers(post):
    me, other = post.players
    before = heard(post, None)
    post.game.act(other, Whisper(words="Midnight?", to=(me,)))
    post.reply(post.letter(me), "Agreed.")
    assert heard(post)[-1] == ("whisper", "Agreed.")
    post.game.act(other, Whisper(words="Where?", to=(me,)))
    post.game.act(other, Say(words="Fine weather.", scene=TABLE))
    post.reply(post.letter(me), "In Arden.")
    assert post.notes == ["In Arden."]
    assert heard(post, None) == [*before, ("say", "Fine weather.")]


def test_an_answer_to_what_was_told_in_private_is_not_spoken(post):
    me, other = post.players
    post.game.gm(Narrate(words=SECRET, to=(me,)))
    post.game.act(other, Say(words="Your health.", scene=TABLE))
    before = heard(post)
    post.reply(post.letter(me), "Then I swap the cups.\nSay: And yours.")
    assert post.notes == ["Then I swap the cups."]
    assert heard(post) == [*before, ("say", "And yours.")]


@pytest.mark.parametrize("aside", ["(GM: I lie)", "[to the GM - I lie]", "GM: I lie."])
def test_an_aside_to_the_gm_within_a_line_is_not_spoken(post, letter, aside):
    before = heard(post)
    post.reply(letter, f"I am your friend. {aside}")
    assert heard(post) == [*before, ("say", "I am your friend.")] and post.notes == [aside]
    assert text_of(post.letter(post.players[0], 0)).count("I lie") == 1


def test_speech_that_holds_an_address_goes_to_the_gm(post, letter):
    before, words = heard(post), "I bow, as anna@example.org would."
    post.reply(letter, words)
    assert heard(post) == before and post.notes == [words]


def test_a_reply_of_too_many_parts_goes_whole_to_the_gm(post, letter):
    before, words = heard(post), "\n".join(f"Say: Line {number}." for number in range(11))
    post.reply(letter, words)
    assert heard(post) == before and post.notes == [words]


def test_words_for_a_disguise_that_has_fallen_are_not_said_in_ones_own_name(post):
    me, other = post.players
    do(post.game, "", "open-scene", who=[other])
    (scene,) = joined(post.game.view(other), "scene")
    do(post.game, "", "bring-in", scene=scene, who=[me], alias="A pedlar")
    letter = post.letter(me)
    do(post.game, "", "bring-in", scene=scene, who=[me], alias=post.name(me))
    before = heard(post)
    post.reply(letter, f"Say: Buy a ribbon?\nTo {post.name(other)}: It is poisoned.")
    assert heard(post) == before and post.notes == ["Buy a ribbon?", "It is poisoned."]


def test_what_the_gm_sends_back_comes_with_her_note_and_its_answer_is_not_spoken(post, letter):
    me, before = post.players[0], heard(post)
    post.reply(letter, "Try: I fly.")
    post.after()
    (waiting,) = post.game.table.state.waiting
    desk = post.game.seat_object(post.game.seat()).desk
    desk.set_aside(waiting.key, Amendment(note="With what wings?"))
    returned = post.letter(me)
    assert "I fly." in text_of(returned) and "With what wings?" in text_of(returned)
    post.reply(returned, "I am a shape shifter.")
    assert heard(post) == before and post.notes == ["I am a shape shifter."]


def test_a_turns_letter_gives_its_deadline_once(post):
    post.game.gm(OpenTurn())
    assert text_of(post.letter(post.players[0])).count(" UTC") == 1


def test_words_for_a_talk_that_has_ended_go_to_the_gm(post):
    me, other = post.players
    post.game.act(other, StartTalk(who=(me,)))
    seat = post.game.seat_object(post.game.seat(other))
    talk = seat.prompts(verbs=["say"])[0].choices["scene"][-1].value
    post.game.act(other, Say(words="Well?", scene=talk))
    letter = post.letter(me)
    post.reply(letter, "Tonight.")
    assert post.game.table.story(other)[0].scene == talk
    seat.send(seat.command("leave-talk")(scene=talk))
    post.reply(letter, "With poison.")
    assert post.notes == ["With poison."] and heard(post)[-1] == ("say", "Tonight.")


def test_a_quoted_secret_goes_to_the_gm_unless_it_is_said_on_purpose(post, letter):
    before = heard(post)
    post.reply(letter, f"Cheers.\n| {SECRET}")
    assert heard(post) == before and SECRET in post.notes[0]
    post.reply(post.letter(post.players[0], 0), f"Say: {SECRET}")
    assert heard(post) == [*before, ("say", SECRET)]


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "auto-replied"},
        {"Precedence": "bulk"},
        {"X_Autoreply": "yes"},
        {"Subject": "Automatic reply: news"},
        {"From": "GM <gm@example.org>"},
    ],
)
def test_auto_replies_and_the_gms_own_mail_do_nothing(post, letter, headers):
    revision = post.game.table.state.revision
    post.reply(letter, "I am away.", **headers)
    assert post.game.table.state.revision == revision and not post.after(HOUR)


def test_machines_that_do_not_say_so_fall_silent(post):
    post.game.gm(Narrate(words="It rains."))
    for number in range(12):
        letters = [one for some in post.after(HOUR).values() for one in some]
        for one in letters:
            post.reply(one, f"Thank you for your message. We have opened ticket {number} for it.")
    assert not letters


def test_what_follows_other_mail_in_the_thread_is_for_the_gm(post, letter):
    before, thread = heard(post), f"{letter['Message-ID']} <hers@example.org>"
    post.reply(letter, "Yes, Tuesday.", In_Reply_To="<hers@example.org>", References=thread)
    assert heard(post) == before and post.notes == ["Yes, Tuesday."]


def test_in_a_turn_a_reply_is_sealed_and_one_for_an_earlier_turn_is_refused(post, letter):
    me, before = post.players[0], heard(post)
    post.game.gm(OpenTurn())
    post.reply(letter, "I ride to Arden.")
    assert post.notes == ["I ride to Arden."]
    first = post.letter(me)
    post.reply(first, "1. Ride.\n2. Hide.")
    assert post.waiting(me) == [SendOrders(words="1. Ride.\n2. Hide.")]
    assert "2. Hide." in text_of(post.letter(me, 0))
    post.game.accept()
    post.game.gm(EndTurn())
    post.game.gm(OpenTurn())
    post.reply(first, "I sail.")
    assert not post.waiting(me) and "I sail." in text_of(post.letter(me, 0))
    assert post.notes[-1].endswith("I sail.")
    assert heard(post) == before


def test_a_crash_before_the_reply_is_noted_does_not_count_it_twice(post, letter, monkeypatch):
    def crash(*_):
        raise KeyboardInterrupt

    before, mail = heard(post), bytes(reply_to(letter, "Hello.\nGM: I lie.\nTry: I leave."))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(ChannelStore, "save", crash)
        worker.take(post.shift, mail)
    worker.take(post.shift, mail)
    assert heard(post) == [*before, ("say", "Hello.")] and post.notes == ["I lie."]
    assert len(post.waiting(post.players[0])) == 1
    assert "I leave." in text_of(post.letter(post.players[0], 0))


@pytest.mark.parametrize(
    ("words", "read"),
    [
        ("2", (2, "")),
        ("2. I lunge", (2, "I lunge")),
        ("#2\nStance: bold", (2, "Stance: bold")),
        ("1 25", (1, "25")),
        ("3 guards come", None),
        ("2.5 leagues on", None),
        ("1. Ride\n2. Hide", None),
    ],
)
def test_which_replies_are_choices(words, read):
    assert split_number(words) == read


def test_a_duel_is_fought_by_numbers_and_a_stale_answer_is_refused(post):
    me, other = post.players
    post.game.gm(StartDuel(first=me, second=other))
    letter = post.letter(me)
    number, label = list(choices_in(letter).items())[1]
    sends = post.game.seat(me).sends
    post.reply(letter, "99\nAt him!")
    assert post.game.seat(me).sends == sends and "At him!" in text_of(post.letter(me, 0))
    post.reply(letter, f"{number}\nFor Amber!")
    move = post.game.view(me).facts.need(BOUTS).order
    assert move.words == "For Amber!" and move.move in label.lower()
    post.reply(post.latest[post.address(other)], number)
    while post.game.table.state.waiting:
        post.game.accept()
    assert choices_in(post.letter(me))
    sends = post.game.seat(me).sends
    post.reply(letter, f"{number}\nOnce more!")
    assert post.game.seat(me).sends == sends and "Once more!" in text_of(post.letter(me, 0))


@pytest.mark.parametrize("book", ["diceless", "fudge", "nobles", "rgb"])
def test_each_books_fight_goes_on_by_replies_alone(sitting, book):
    post = Post(sitting(book, demo=True))
    game, made = post.game, []
    for who in post.players:
        post.give(who)
    if book == "nobles":
        game.gm(game.seat_object(game.seat()).command("ask-defence")(who=post.players[-1]))
    for _ in range(2 if book in ("nobles", "rgb") else 4):
        while game.table.state.waiting:
            game.accept()
        for prompt in game.seat_object(game.seat()).prompts():
            if prompt.asked and prompt.verb in ("next-round", "settle-initiative"):
                game.gm(prompt.command(**prompt.settled))
        for who in post.players:
            if questions := questions_for(game.book, game.view(who)):
                post.after(120)
                sends = game.seat(who).sends
                post.reply(post.latest[post.address(who)], "2" if book == "diceless" else "1")
                assert game.seat(who).sends == sends + 1, text_of(post.letter(who, 0))
                made.append(questions[0].verb)
    assert len(made) >= (1 if book == "nobles" else 3), made


def test_other_moves_are_listed_when_asked_for_and_take_details(sitting):
    post = Post(sitting("nobles", demo=True)).with_players(1)
    me = post.players[0]
    post.game.gm(Narrate(words="A door.", to=(me,)))
    post.reply(post.letter(me), "Moves")
    moves = post.letter(me, 0)
    post.reply(moves, "1\nHow hard: sideways\nI force it.")
    assert len(post.waiting(me)) == 1 and "sideways" in text_of(post.letter(me, 0))
    post.reply(moves, "1\nhow hard: HARD\nTarget: Eric\nI force it.")
    attempt = post.waiting(me)[-1]
    assert (attempt.effort, attempt.words) == ("hard", "I force it.")
    assert post.name(attempt.target) == "Eric"
