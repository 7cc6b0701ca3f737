"""Fights in a scene: who sees them, and under which names."""

import pytest

from kolvir.books.diceless.play.appearances import targets
from kolvir.books.diceless.play.attacks import Attack
from kolvir.books.diceless.play.attempts import Attempt
from kolvir.books.diceless.play.condition import CONDITIONS, Fate
from kolvir.books.diceless.play.condition_commands import SetCondition
from kolvir.books.diceless.play.fighter_commands import Declare
from kolvir.books.diceless.play.gm_commands import Backing, ChangeDuel, RunClock, StartDuel
from kolvir.books.diceless.play.mind_contact import MakeContact
from kolvir.books.diceless.play.powers.workings import SpeakPowerWord
from kolvir.books.diceless.play.shelves import BOUTS, DUELS, SPECTACLES, Contact
from kolvir.books.diceless.play.shooting import Shoot
from kolvir.books.diceless.play.sides import taking_part
from kolvir.books.diceless.rules.measure import Arena
from kolvir.core.beliefs import BELIEFS, HELD
from kolvir.core.facts import Impossible
from kolvir.features.talk.scene_commands import BringIn, CloseScene, OpenScene, SendOut
from kolvir.features.talk.scenes import SCENES
from kolvir.features.time.commands import MoveCharacters
from tests.diceless.fighters import place, sheet, works
from tests.visiting import Visitor


def gms_prompts(game, verb):
    return [prompt for prompt in game.seat_object(game.seat()).prompts() if prompt.verb == verb]


class Masque:
    """Ada and Cade are in a scene with Bram, who wears another name. Flora is elsewhere."""

    def __init__(self, game, alias):
        self.game = game
        names = ("Ada", "Bram", "Cade", "Flora")
        self.ada, self.bram, self.cade, self.flora = (game.add(sheet(n, stuff=-5)) for n in names)
        game.gm(OpenScene(title="The ball", who=(self.ada, self.cade)))
        (self.scene,) = game.truth.all(SCENES)
        game.gm(BringIn(scene=self.scene, who=(self.bram,), alias=alias))
        self.mask = next(who for who, n in targets(game.view(self.ada)).items() if n == alias)
        self._read = {who: len(game.story(who)) for who in (self.ada, self.cade, self.flora)}

    @property
    def duel(self):
        (duel,) = self.game.truth.all(DUELS).values()
        return duel

    def told(self, who):
        return " ".join(self.game.story(who)[self._read[who] :])

    def known(self, who):
        facts = self.game.view(who).facts
        return self.told(who) + repr([facts.all(s) for s in (BOUTS, SPECTACLES, BELIEFS)])

    def exchange(self):
        for who in (self.ada, self.bram):
            self.game.act(who, Declare(move="fight"))


@pytest.mark.parametrize("alias", ["A beggar", "Flora"])
@pytest.mark.parametrize("public", [True, False])
def test_a_disguise_holds_to_the_end_of_a_fight_that_outlasts_its_scene(game, alias, public):
    m = Masque(game, alias)
    game.gm(StartDuel(first=m.bram, second=m.ada, public=public))
    m.exchange()
    game.gm(CloseScene(scene=m.scene))
    m.exchange()
    card = Visitor(game, game.seat(m.ada)).get("/").text.split("card duel")[1].split("</h2>")[0]
    assert alias in card
    assert m.bram not in m.known(m.ada)
    game.gm(RunClock(duel=next(iter(game.truth.all(DUELS)))))
    assert alias in m.told(m.ada)
    for who in (m.ada, m.cade, m.flora):
        assert "Bram" not in m.known(who)
        assert m.bram not in m.known(who)


def test_an_impostor_is_shown_just_as_the_real_one_would_be(game):
    m = Masque(game, "Flora")
    game.act(m.bram, Attack(target=m.ada))
    assert game.view(m.ada).facts.need(BOUTS).rival == m.flora


def test_unmasking_ends_a_fighters_disguise(game):
    m = Masque(game, "A beggar")
    game.act(m.bram, Attack(target=m.ada))
    game.gm(BringIn(scene=m.scene, who=(m.bram,)))
    m.exchange()
    assert game.view(m.ada).facts.need(BOUTS).rival == m.bram


@pytest.mark.parametrize("alias", ["A beggar", "Flora"])
def test_a_blow_lands_on_whoever_wears_the_name(game, alias):
    m = Masque(game, alias)
    game.act(m.ada, Shoot(target=m.mask))
    assert game.truth.all(CONDITIONS).keys() == {m.bram}
    game.act(m.ada, Attack(target=m.mask))
    game.act(m.ada, MakeContact(target=m.mask, way=Contact.MAGIC))
    assert (m.duel.members, m.duel.arena) == ((m.ada, m.bram), Arena.PSYCHE)
    assert "Bram" not in m.known(m.ada)


def test_it_is_the_wearer_of_a_name_who_resists_a_power_or_an_attempt(game):
    m = Masque(game, "Flora")
    game.gm(SetCondition(who=m.flora, fate=Fate.UNCONSCIOUS))
    assert not works(game.act(m.ada, Attempt(words="I trip her", against=m.mask)))
    word = SpeakPowerWord(words="Sleep", target=m.mask)
    witch = game.add(sheet("Dara", powers=["Power Words"], stuff=0))
    game.gm(BringIn(scene=m.scene, who=(witch,)))
    assert not works(game.act(witch, word))
    assert "Bram" not in m.known(m.ada)


def test_a_stranger_who_leaves_while_the_attack_waits_is_not_found(game):
    m = Masque(game, "A beggar")
    key = game.send(m.ada, Attack(target=m.mask))
    game.gm(SendOut(scene=m.scene, who=(m.bram,)))
    with pytest.raises(Impossible):
        game.accept(key)


def test_the_gm_is_warned_of_an_attack_on_a_disguised_character_by_their_true_name(game):
    m = Masque(game, "A beggar")
    key = game.send(m.ada, Attack(target=m.bram))
    assert any("A beggar" in warning for warning in game.table.drafts()[key].warnings)


def test_a_trump_shows_the_true_face(game):
    m = Masque(game, "A beggar")
    game.act(m.bram, MakeContact(target=m.flora), {"resists": "no"})
    assert game.view(m.flora).facts.need(BOUTS).rival == m.bram
    assert "A beggar" not in m.known(m.flora)


def test_so_the_gm_is_warned_before_she_starts_a_battle_of_minds_by_one(game):
    m = Masque(game, "A beggar")
    key = game.send(None, StartDuel(first=m.bram, second=m.ada, arena=Arena.PSYCHE))
    assert any("A beggar" in warning for warning in game.table.drafts()[key].warnings)
    assert not m.told(m.ada)


@pytest.mark.parametrize(
    ("calls", "seen_by"),
    [({}, ["cade"]), ({"public": "no"}, []), ({"public": "yes"}, ["cade", "flora"])],
)
def test_those_in_the_scene_see_an_attack_unless_the_gm_says_otherwise(game, calls, seen_by):
    m = Masque(game, "A beggar")
    game.act(m.bram, Attack(target=m.ada), calls)
    assert [name for name in ("cade", "flora") if m.told(getattr(m, name))] == seen_by


def test_an_unmasking_reaches_the_fight_at_once_and_keeps_a_declaration(game):
    m = Masque(game, "Flora")
    game.gm(StartDuel(first=m.bram, second=m.ada))
    game.act(m.ada, Declare(move="fight"))
    key = game.send(None, BringIn(scene=m.scene, who=(m.bram,)))
    assert game.table.drafts()[key].warnings, "the real Flora is elsewhere, and would learn it"
    game.accept(key)
    bout = game.view(m.ada).facts.need(BOUTS)
    assert (bout.rival, bout.order.move) == (m.bram, "fight")
    (spectacle,) = game.view(m.flora).facts.all(SPECTACLES).values()
    assert spectacle.fighters == (m.bram, m.ada)


def test_the_gm_is_reminded_that_an_impression_of_an_impostor_is_false(game):
    m = Masque(game, "Flora")
    game.gm(StartDuel(first=m.bram, second=m.ada))
    m.exchange()
    truths = {held.who: held.truth for held in game.truth.all(HELD).values()}
    assert "Bram" in truths[m.ada]
    assert truths[m.bram] is None


@pytest.mark.parametrize(("flora_comes", "public"), [(False, False), (True, True)])
def test_the_gms_duel_starts_as_private_as_the_scene(game, flora_comes, public):
    m = Masque(game, "A beggar")
    if flora_comes:
        game.gm(BringIn(scene=m.scene, who=(m.flora,)))
    (usual,) = (p.suggested for p in gms_prompts(game, "start-duel"))
    game.gm(StartDuel(first=m.bram, second=m.ada, **usual))
    assert "A beggar" in m.told(m.cade)
    assert bool(m.told(m.flora)) == m.duel.public == public


def test_the_gm_can_hide_a_fight_from_its_scene(game):
    m = Masque(game, "A beggar")
    game.act(m.bram, Attack(target=m.ada))
    (terms,) = gms_prompts(game, "change-duel")
    assert terms.suggested["witnessed"]
    game.gm(ChangeDuel(**terms.settled, **{**terms.suggested, "witnessed": False}))
    seen = m.told(m.cade)
    game.gm(RunClock(duel=terms.settled["duel"]))
    assert m.told(m.cade) == seen


def test_an_ally_who_is_brought_into_the_scene_takes_part_without_being_moved(game):
    m = Masque(game, "A beggar")
    game.gm(SendOut(scene=m.scene, who=(m.cade,)))
    game.gm(MoveCharacters(who=(m.cade,), where=place(game, "Arden")))
    game.gm(StartDuel(first=m.ada, second=m.bram, first_side=Backing(allies=(m.cade,))))
    assert taking_part(game.view(), m.duel, 0) == (m.ada,)
    game.gm(BringIn(scene=m.scene, who=(m.cade,)))
    assert taking_part(game.view(), m.duel, 0) == (m.ada, m.cade)


@pytest.mark.parametrize(("played", "seen"), [(False, True), (True, False)])
def test_a_scene_sees_a_duel_with_an_npc_who_was_never_brought_in(game, played, seen):
    m = Masque(game, "A beggar")
    foe = m.flora if played else game.add(sheet("Borel"), played=False)
    game.gm(StartDuel(first=foe, second=m.ada, public=False, witnessed=True))
    assert ("Ada" in m.told(m.cade)) == seen
