import asyncio

from kolvir.discord import speech
from kolvir.features.talk.scenes import joined
from tests.trumping import connect


def test_a_typed_line_is_said_once_corrected_and_taken_back_and_never_repeated(court):
    discord, everyone = court.discord, {court.ann, court.bob, court.cat}
    ann, bob = discord.sit(court.ann), discord.sit(court.bob)
    before = discord.texts(ann)
    typed = court.type(ann, "Good evning.")
    assert court.hearers("Good evning.") == everyone
    for words in ("Good evenin.", "Good evening."):
        discord.do(ann.edit, typed, words)
    assert (court.hearers("Good evning."), court.hearers("Good evening.")) == (set(), everyone)
    assert len(court.showing(bob, "Good ev")) == 1
    discord.do(ann.delete, typed)
    assert (court.showing(bob, "Good ev"), court.hearers("Good evening.")) == ([], set())
    court.type(ann, "_bows_")
    court.type(ann, "((pizza))")
    latest = court.game.table.story(court.bob, 2)
    assert [(one.manner, one.words) for one in latest] == [("ooc", "pizza"), ("act", "bows")]
    assert discord.texts(ann) == before
    court.web(court.ann, "say", words="bows")
    assert len(court.showing(ann, "bows")) == 1


def test_the_line_after_a_call_has_ended_waits_to_be_told_who_hears(court):
    discord, ann = court.discord, court.discord.sit(court.ann)
    connect(court.game, court.ann, court.bob)
    court.type(ann, "I have the Jewel.")
    assert court.hearers("I have the Jewel.") == {court.ann, court.bob}
    court.web(court.bob, "end-trump")
    court.type(ann, "It is under my bed.")
    assert court.hearers("It is under my bed.") == set()
    question = court.question(ann)
    discord.start()
    court.choose(ann, f"{court.game.view().name(court.bob)}, in a whisper", question)
    assert court.hearers("It is under my bed.") == {court.ann, court.bob}
    court.type(ann, "Tell nobody.")
    assert court.hearers("Tell nobody.") == {court.ann, court.bob}
    court.choose(ann, "The whole table", discord.do(ann.slash, "to").response.message)
    court.type(ann, "Fine weather.")
    assert court.hearers("Fine weather.") == {court.ann, court.bob, court.cat}


def test_a_call_that_ends_before_its_first_word_does_not_leave_that_word_to_everyone(court):
    ann = court.discord.sit(court.ann)
    connect(court.game, court.bob, court.ann)
    court.discord.settle()
    court.web(court.bob, "end-trump")
    court.type(ann, "I have the Jewel.")
    assert court.hearers("I have the Jewel.") == set() and court.question(ann)


def test_a_reply_to_the_table_during_a_call_does_not_take_the_next_line_with_it(court):
    ann = court.discord.sit(court.ann)
    connect(court.game, court.ann, court.bob)
    court.web(court.cat, "say", words="Wine?")
    court.type(ann, "Please.", reply_to=court.showing(ann, "Wine?")[0])
    court.type(ann, "She is a fool.")
    assert court.cat in court.hearers("Please.") and not court.hearers("She is a fool.")


def test_an_answer_to_a_whisper_or_in_a_private_talk_never_goes_to_the_scene(court):
    ann = court.discord.sit(court.ann)
    court.gm("open-scene", who=[court.ann, court.bob, court.cat])
    court.type(ann, "Hello all.")
    assert court.hearers("Hello all.") == {court.ann, court.bob, court.cat}
    court.web(court.bob, "whisper", words="With me?", to=[court.ann])
    held = court.type(ann, "To the death.")
    assert court.hearers("To the death.") == set()
    court.discord.do(ann.delete, held)
    assert court.question(ann) is None
    court.type(ann, "Always.", reply_to=court.showing(ann, "With me?")[0])
    assert court.hearers("Always.") == {court.ann, court.bob}

    court.web(court.cat, "start-talk", who=[court.ann])
    court.type(ann, "Yes, sister?")
    assert court.hearers("Yes, sister?") == set()
    court.choose(ann, "A private talk")
    court.type(ann, "He trusts me.")
    assert court.hearers("He trusts me.") == {court.ann, court.cat}
    (talk,) = joined(court.game.view(court.cat), "talk")
    court.web(court.cat, "leave-talk", scene=talk)
    court.type(ann, "I shall kill him.")
    assert court.hearers("I shall kill him.") == set()


def test_in_a_turn_by_post_a_line_is_sealed_orders_that_an_edit_replaces(court):
    ann, seat = court.discord.sit(court.ann), court.game.seat_object(court.game.seat(court.ann))
    court.gm("open-turn")
    typed = court.type(ann, "March on Arden.")
    court.discord.do(ann.edit, typed, "March on Rebma.")
    assert [(one.verb(), one.words) for one in seat.sent.values()] == [
        ("send-orders", "March on Rebma.")
    ]
    court.discord.do(ann.delete, typed)
    assert not seat.sent


def test_a_private_talk_that_is_closed_for_now_is_not_offered_and_its_words_wait(court):
    ann = court.discord.sit(court.ann)
    court.gm("open-scene", who=[court.ann, court.bob, court.cat])
    court.web(court.ann, "start-talk", who=[court.bob], title="The plot")
    court.type(ann, "Tonight.")
    court.choose(ann, "The plot")
    (scene,) = joined(court.game.view(court.bob), "scene")
    court.gm("set-talk-rules", only_in_person=True)
    court.web(court.bob, "leave-scene", scene=scene)
    court.type(ann, "With poison.")
    assert court.hearers("Tonight.") == {court.ann, court.bob} and not court.hearers("With poison.")
    offered = [one.label for one in court.question(ann).components[0].children[0].options]
    assert offered and not any("The plot" in label for label in offered)


def test_a_line_after_the_orders_have_closed_goes_to_nobody(court):
    ann = court.discord.sit(court.ann)
    court.gm("open-turn")
    court.gm("close-orders")
    typed = court.type(ann, "March on Arden.")
    assert not court.game.table.state.waiting and not court.times_said("March on Arden.")
    assert court.discord.messages(ann)[-1].reference.message_id == typed.id


def test_an_unusual_choice_of_hearers_is_asked_for_again_after_an_hour(court):
    ann, name = court.discord.sit(court.ann), court.game.view().name(court.bob)
    court.choose(ann, f"{name}, in a whisper", court.discord.do(ann.slash, "to").response.message)
    court.game.now += 59 * 60
    court.type(ann, "Tonight.")
    court.game.now += 61 * 60
    court.type(ann, "Good morning, all.")
    assert court.hearers("Tonight.") == {court.ann, court.bob}
    assert court.hearers("Good morning, all.") == set()


def test_a_held_line_is_not_said_to_hearers_who_have_gone_and_is_said_only_once(court):
    ann = court.discord.sit(court.ann)
    connect(court.game, court.ann, court.bob)
    court.web(court.cat, "whisper", words="Well?", to=[court.ann])
    court.type(ann, "I have the Jewel.")
    court.web(court.bob, "end-trump")
    court.choose(ann, "Trump call")
    assert court.times_said("I have the Jewel.") == 0
    court.choose(ann, "a note")
    assert court.hearers("I have the Jewel.") == {court.ann}
    assert court.times_said("I have the Jewel.") == 1


def test_orders_that_were_ruled_on_are_not_sent_again_by_an_edit(court):
    ann = court.discord.sit(court.ann)
    court.gm("open-turn")
    typed = court.type(ann, "March on Arden.")
    court.game.accept()
    court.discord.settle()
    court.discord.do(ann.edit, typed, "March on Rebma.")
    assert not court.game.table.state.waiting
    assert court.discord.messages(ann)[-1].reference.message_id == typed.id


def test_one_person_with_several_seats_is_asked_whenever_another_has_news(court):
    discord, game = court.discord, court.game
    both = discord.sit(court.ann)
    other = game.campaigns.create("Chaos", game.book)
    first, game.table = game.table, other
    court.type(both, discord.code(game.seat()))
    game.table = first

    def said_in_chaos():
        return [one.words for one in other.story("everyone", None) if one.kind == "said"]

    court.type(both, "For Amber.")
    assert (court.times_said("For Amber."), said_in_chaos()) == (0, [])
    court.choose(both, "A test")
    court.type(both, "Again for Amber.")
    assert court.times_said("For Amber.") == court.times_said("Again for Amber.") == 1
    game.table = other
    court.gm("speak-as", words="The sky turns.", scene="table")
    game.table = first
    (news,) = court.showing(both, "The sky turns.")
    assert "Chaos" in news.embeds[0].footer.text
    court.type(both, "Which sky?")
    court.type(both, "It stops.", reply_to=news)
    assert said_in_chaos() == ["It stops.", "The sky turns."]
    assert court.showing(both, "It stops.") == []
    game.campaigns.delete(other.campaign.id)
    court.type(both, "Chaos has a secret.")
    assert court.times_said("Which sky?") == court.times_said("Chaos has a secret.") == 0


def test_the_gm_is_asked_who_hears_and_answers_a_note_to_its_writer_alone(court):
    gm = court.discord.sit()
    court.type(gm, "Night falls.")
    assert court.hearers("Night falls.") == set()
    court.choose(gm, "The whole table")
    court.web(court.ann, "note-to-gm", words="Is it poisoned?")
    court.type(gm, "It is.")
    assert court.hearers("It is.") == set()
    typed = court.type(gm, "Hemlok.", reply_to=court.showing(gm, "poisoned")[0])
    court.discord.do(gm.edit, typed, "Hemlock.")
    assert (court.hearers("Hemlock."), court.hearers("Hemlok.")) == ({court.ann}, set())


def test_what_was_typed_while_kolvir_was_off_is_said_once_in_order(court, monkeypatch):
    def killed(*_):
        court.game.campaigns.listeners.clear()
        raise asyncio.CancelledError

    discord, ann = court.discord, court.discord.sit(court.ann)
    with monkeypatch.context() as patch:
        patch.setattr(speech, "_events_of", killed)
        court.type(ann, "Line 0")
        discord.stop()
    lines = [f"Line {number}" for number in range(33)]
    for line in lines[1:]:
        court.type(ann, line)
    discord.start()
    # The table takes 30 lines at a time from one speaker.
    court.game.now += 60
    discord.do(discord.bot.wake_all)
    discord.start()
    heard = [one.words for one in court.game.table.story(court.bob, None) if one.kind == "said"]
    assert heard[::-1] == lines
    assert court.showing(ann, "Line") == []


def test_a_refusal_says_why_in_a_reply(court):
    ann = court.discord.sit(court.ann)
    typed = court.type(ann, "Hear me.")
    line = court.game.seat_object(court.game.seat()).last_event
    court.gm("edit-line", line=line)
    court.discord.do(ann.edit, typed, "Hear me now.")
    gone, refusal = court.discord.messages(ann)[-2:]
    assert gone.reference.message_id == refusal.reference.message_id == typed.id
    assert not court.times_said("Hear me now.")


def test_a_command_that_comes_as_plain_words_is_heard_by_nobody(court):
    ann, secret = court.discord.sit(court.ann), "/whisper Brand I have the Jewel."
    court.type(ann, secret)
    assert "/whisper" in court.discord.texts(ann)[-1]
    court.discord.do(ann.edit, court.type(ann, "Hello."), secret)
    assert (court.times_said(secret), court.times_said("Hello.")) == (0, 1)


def test_what_is_typed_at_a_new_question_is_not_said_to_the_rival_unasked(court):
    ann, everyone = court.discord.sit(court.ann), {court.ann, court.bob, court.cat}
    court.type(ann, "Draw.")
    court.gm("start-duel", first=court.ann, second=court.bob)
    court.type(ann, "You fight like a cook.")
    assert court.hearers("You fight like a cook.") == set()
    court.choose(ann, "The whole table")
    court.type(ann, "A bad one.")
    assert court.hearers("You fight like a cook.") == court.hearers("A bad one.") == everyone
    for who in (court.ann, court.bob):
        court.web(who, "declare", move="pure defensive")
    court.type(ann, "I feint at his knee.")
    assert court.hearers("I feint at his knee.") == set()
