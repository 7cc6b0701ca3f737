"""What each seat is offered and asked, where the rules narrow it."""

from kolvir.books.diceless.play.auction.auctioneer import OpenBids, StartAuction
from kolvir.books.diceless.play.condition_commands import SetCondition
from kolvir.books.diceless.play.fighter_commands import Declare
from kolvir.books.diceless.play.powers.readying import Prepare
from kolvir.books.diceless.play.shelves import Contact
from kolvir.books.diceless.rules.moves.aims import Aim
from kolvir.books.diceless.rules.moves.feigns import Feign
from kolvir.features.post.commands import OpenTurn
from tests.diceless.fighters import sheet


def prompts(game, verb, who=None, actor=""):
    return [one for one in game.seat_object(game.seat(who)).prompts(actor) if one.verb == verb]


def values(game, verb, who, field):
    (prompt,) = prompts(game, verb, who)
    return [choice.value for choice in prompt.choices.get(field, ())]


def test_a_wrestler_cannot_fake_strength_and_only_a_mind_has_an_aim(fight):
    f = fight({}, {}, arena="strength")
    assert set(values(f.game, "declare", f.a, "feign")) == set(Feign) - {Feign.GRAND}
    assert "aim" not in prompts(f.game, "declare", f.a)[0].only


def test_a_possessor_is_offered_no_blow_at_the_body_that_they_are_in(fight):
    f = fight({"psyche": 50}, {}, arena="psyche")
    assert Aim.POSSESS in values(f.game, "declare", f.a, "aim")
    cael = f.game.add(sheet("Cael"))
    f.exchange(Declare(move="attack", aim=Aim.POSSESS), "yield")
    assert values(f.game, "attack", f.a, "target") == [cael]
    assert values(f.game, "shoot", f.a, "target") == [cael]


def test_a_fighter_reaches_only_for_the_rival_and_by_a_power_only_when_it_is_ready(fight):
    f = fight({}, {})
    cael = f.game.add(sheet("Cael", powers=["Advanced Pattern"]))
    assert values(f.game, "make-contact", f.a, "target") == [f.b]
    assert Contact.POWER not in values(f.game, "make-contact", cael, "way")
    f.game.act(cael, Prepare(what="the Pattern"))
    assert Contact.POWER in values(f.game, "make-contact", cael, "way")


def test_by_post_the_gm_is_asked_only_for_the_fighter_who_has_not_declared(fight):
    f = fight({}, {})
    f.game.gm(OpenTurn())
    f.game.send(f.a, Declare(move="fight"))
    assert not prompts(f.game, "declare", actor=f.a)
    assert prompts(f.game, "declare", actor=f.b)[0].asked


def test_the_gm_is_asked_to_take_out_a_leader_struck_down_from_outside(fight):
    f = fight({}, {})
    assert [one.asked for one in prompts(f.game, "run-clock")] == [False, False]
    f.game.gm(SetCondition(who=f.b, fate="unconscious"))
    (prompt,) = prompts(f.game, "run-clock")
    assert prompt.asked
    key = f.game.send(None, prompt.command(**prompt.settled))
    assert not prompts(f.game, "run-clock")[0].asked
    f.game.accept(key)
    assert f.duel is None


def test_no_bid_is_offered_to_an_onlooker_or_after_the_deadline(game):
    bidder, onlooker = game.add(sheet("Arrin")), game.add(sheet("Brede"))
    game.gm(StartAuction(bidders=(bidder,), hours=1))
    assert (len(prompts(game, "seal-bid", bidder)), prompts(game, "seal-bid", onlooker)) == (2, [])
    game.gm(OpenBids(attribute="psyche"))
    assert prompts(game, "raise-bid", bidder)
    game.now += 3600
    assert not prompts(game, "raise-bid", bidder)
