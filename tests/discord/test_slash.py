"""The slash commands of play."""

import pytest

from kolvir.features.talk.commands import Narrate
from kolvir.features.talk.lines import CorrectLine, Overhear
from kolvir.features.talk.speech import Whisper
from kolvir.features.trumps.contacts import CONTACTS
from tests.discord.simulated import ADDRESS
from tests.discord.tapping import Person
from tests.trumping import do


@pytest.fixture
def game(sitting):
    game = sitting("diceless")
    demo = game.book.demo()
    game.ann, game.bob = map(game.add, demo.players[:2])
    game.spy = game.add(demo.hidden[0], played=False, hidden=True)
    return game


def test_a_player_tries_whispers_and_calls_by_the_names_that_they_know(game, simulated):
    player, name = Person(simulated(game), game.ann), game.view().name
    do(game, "", "give-trump", to=[game.ann], of=game.bob)
    for command in ("whisper", "trump"):
        assert list(player.complete(command, "to")) == [name(game.bob)]
    assert list(player.complete("sheet", "who")) == [name(game.ann)]
    assert not player.complete("moves", "who")
    refusals = set()
    for unknown in (name(game.spy), "Nobody At All"):
        player.slash("whisper", to=unknown, words="Are you there?")
        refusals.add(player.answer.replace(unknown, ""))
        assert "Are you there?" in player.texts()[-1]
    assert len(refusals) == 1
    player.slash("whisper", to=player.complete("whisper", "to")[name(game.bob)], words="Tonight.")
    assert "Tonight." in game.story(game.bob)[-1]
    player.slash("trump", to=name(game.bob).lower())
    assert [one.called for one in game.truth.all(CONTACTS).values()] == [game.bob]
    player.slash("try", words="I pick the lock.")
    assert [one.words for one in game.view(game.ann).waiting] == ["I pick the lock."]
    player.slash("narrate", words="I win.")
    assert "I win." not in "".join(game.story(game.bob))


def test_moves_leaves_out_what_needs_the_number_of_a_line(game, simulated):
    discord = simulated(game)
    do(game, game.ann, "say", words="Good evening.")
    for who, wanted, unusable in ((game.ann, Whisper, CorrectLine), (None, Narrate, Overhear)):
        person = Person(discord, who)
        person.slash("moves")
        menus = (getattr(control, "options", ()) for _, control in person.controls())
        offered = {option.label for options in menus for option in options}
        assert offered & {wanted.label, unusable.label} == {wanted.label}


def test_in_a_servers_channel_nobody_else_sees_anything(game, simulated):
    discord = simulated(game)
    user, stranger = discord.sit(game.ann), discord.user("stranger")
    channel = discord.do(discord.guild.create_text_channel, "general")
    player, other = (
        Person(discord, user=discord.do(discord.guild.add_member, one)) for one in (user, stranger)
    )

    def slash(person, name, **options):
        person.last = discord.do(person.user.slash, channel, name, **options)
        return person.answer

    assert f"{ADDRESS}/join/{game.seat(game.ann).token}" in slash(player, "link")
    assert "Warfare" in slash(player, "sheet")
    assert "A secret" in slash(player, "whisper", to="Nobody", words="A secret")
    slash(player, "try", words="I hide.")
    slash(player, "moves")
    assert not discord.do(lambda: channel.history(viewer=other.user))
    assert "/join/" not in slash(other, "link")


@pytest.mark.parametrize(("address", "warns"), [(ADDRESS, False), ("http://127.0.0.1:1970", True)])
def test_a_link_says_if_it_cannot_leave_the_gms_computer(
    game, simulated, monkeypatch, address, warns
):
    monkeypatch.setattr("tests.discord.simulated.ADDRESS", address)
    player = Person(simulated(game), game.ann)
    player.slash("link")
    _, link, warning = player.answer.partition(f"<{game.seat(game.ann).link(address)}>")
    assert link and bool(warning.strip()) == warns


def test_one_with_several_seats_is_asked_which(game, simulated):
    discord = simulated(game)
    person = Person(discord, game.ann)
    discord.sit(game.bob, person.user)
    discord.sit(None, person.user)
    person.slash("try", words="I leap.")
    assert not game.table.state.waiting
    seats = person.complete("try", "seat", game.view().name(game.bob))
    person.slash("try", words="I leap.", seat=next(iter(seats.values())))
    assert [one.actor for one in game.table.state.waiting] == [game.bob]
    person.slash("narrate", words="Only for you.", to=game.view().name(game.ann))
    assert "Only for you." in game.story(game.ann)
    assert "Only for you." not in game.story(game.bob)
