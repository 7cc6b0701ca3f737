"""What each seat is offered, and when the game waits for it."""

from contextlib import suppress
from random import Random

import pytest

from kolvir.base.errors import Refused
from kolvir.books.rgb.play.challenges import Accept, BreakOff, Challenge
from kolvir.books.rgb.play.gm_commands import RecordWounds
from kolvir.books.rgb.play.shelves import HANDS, TIMERS
from kolvir.books.rgb.play.sorcery import CastSpell
from kolvir.books.rgb.play.timed_powers import SendToShadow
from kolvir.books.rgb.settings import Settings
from kolvir.core.facts import Impossible
from kolvir.table.referee import objection, stray
from tests.rgb.casting import WARFARE, character, duel, fight_between, prompts, seat, wounds


def values(prompt, field):
    return [choice.value for choice in prompt.choices[field]]


def asked(game, who):
    return {prompt.verb for prompt in prompts(game, who) if prompt.asked}


def filled(prompt, view, random):
    """The command, as one who knows only the prompt might send it."""
    fields = dict(prompt.settled)
    for spec in prompt.open_fields():
        if options := prompt.choices_for(spec, view):
            value = random.choice(options).value
            fields[spec.name] = (value,) if spec.many else value
        elif spec.kind == "flag":
            fields[spec.name] = random.random() < 0.3
        elif spec.kind == "text" and spec.required:
            fields[spec.name] = "Arden"
    return prompt.command.model_validate(fields)


def test_nothing_that_a_player_is_offered_is_refused(sitting):
    game, random = sitting("rgb", demo=True), Random(0)
    verbs = [kind.verb() for kind in game.book.commands()]
    players = [who for who in game.view().cast() if game.view().is_played(who)]
    tried = set()
    for _ in range(60):
        moves = [(who, one) for who in (None, *players) for one in prompts(game, who, *verbs)]
        commands = [(who, filled(prompt, game.view(who), random)) for who, prompt in moves]
        for who, command in commands:
            view = game.view(who)
            assert not (who and (stray(command, view) or objection(command, view))), command
            tried.add(command.verb())
        ((who, command),) = random.choices(commands, [1 + 9 * one.asked for _, one in moves])
        # The GM's open forms can name one character twice, or leave an announcement empty.
        with suppress(*(() if who else (Refused, Impossible))):
            key = game.send(who, command)
            if key in game.table.drafts():
                game.accept(key)
    assert tried >= {"challenge", "join", "accept", "show-card", "choose-fate", "open-gate"}


def test_a_challenge_offers_the_known_badges_and_only_words_that_would_work(game):
    a, b, c = seat(game, "Green 8", "Green 5", "Green 4", powers=["Power Words"])
    game.add(character("Lurker"), played=False, hidden=True)
    duel(game, a, b, word="Vaylo")
    game.act(a, BreakOff(fight=fight_between(game, a, b)))
    offered = prompts(game, a, "challenge")
    words = {
        foe: set(values(prompt, "word")) - {"", "Lumeth", "Karrow"}
        for prompt in offered
        for foe in values(prompt, "who")
        if prompt.settled["attribute"] is WARFARE
    }
    assert words == {b: {"Skerrin"}, c: {"Skerrin", "Vaylo"}}
    assert {p.settled["attribute"] for p in offered if "apart" in p.only} == {"warfare", "psyche"}


def test_nobody_is_challenged_by_phone_in_a_game_with_cards(sitting):
    game = sitting("rgb", Settings(play="cards"))
    a, _ = seat(game, "Green 8", "Green 5")
    assert not prompts(game, a, "challenge", "join")


def test_a_word_for_the_other_opening_attribute_is_neither_refused_nor_spent(game):
    a, b = seat(game, "Green 8", "Green 5", powers=["Power Words"])
    game.act(a, Challenge(who=b, apart=True))
    (accept,) = prompts(game, b, "accept")
    assert {"Ashkel", "Vaylo"} <= set(values(accept, "word"))
    assert "Brakka" not in values(accept, "word")
    game.act(b, Accept(fight=accept.settled["fight"], word="Ashkel"))
    assert (wounds(game, b), game.truth.need(HANDS, b).spoken) == ((1, 0), {})


def test_a_traveller_can_deal_only_with_their_party_and_the_gm_is_asked_when_time_is_up(game):
    a, b, c = seat(game, "Green 8", "Green 5", "Green 4", powers=["Pattern"])
    game.gm(SendToShadow(party=(a, b), to="Avalon"))
    assert {who for p in prompts(game, a, "challenge") for who in values(p, "who")} == {b}
    assert not prompts(game, a, "walk-shadow", "hold-in-mind")
    game.act(c, Challenge(who=a))
    assert [p.verb for p in prompts(game, a, "accept", "break-off")] == ["break-off"]
    assert not asked(game, None)
    game.wait(15 * 60)
    assert asked(game, None) == {"finish-timer", "extend-timer", "cancel-timer"}


def test_a_spell_is_counted_and_then_asked_of_the_gm(game):
    (a,) = seat(game, "Green 8", powers=["Sorcery"])
    game.act(a, CastSpell(spell="Witchlight"))
    (count,) = prompts(game, None, "count-round", "loose-spell")
    game.gm(count.command(**count.settled))
    (loose,) = prompts(game, None, "count-round", "loose-spell")
    assert [(p.verb, p.asked) for p in (count, loose)] == [
        ("count-round", False),
        ("loose-spell", True),
    ]
    game.send(None, loose.command(**loose.settled))
    assert not asked(game, None)


def test_a_prompt_that_is_sent_twice_heals_one_wound(game):
    (a,) = seat(game, "Green 8")
    game.gm(RecordWounds(who=a, number=2))
    (heal,) = prompts(game, None, "finish-timer")
    game.gm(heal.command(**heal.settled))
    with pytest.raises((Refused, Impossible), match="Look again"):
        game.gm(heal.command(**heal.settled))
    assert wounds(game, a) == (1, 0) and len(game.truth.all(TIMERS)) == 1
