"""Scenes that reach every verb of the book, for the secrecy test: see `tests/scripted.py`."""

from kolvir.books.diceless.play.attacks import Attack
from kolvir.books.diceless.play.auction import auctioneer, bids, buy_ups, lots
from kolvir.books.diceless.play.auction.record_bids import RecordBids
from kolvir.books.diceless.play.awards import AwardPoints
from kolvir.books.diceless.play.condition_commands import LeaveBody, Rally, SeverContact
from kolvir.books.diceless.play.duel_items import CountItem, UseItem
from kolvir.books.diceless.play.fighter_commands import Answer, Declare, Imagine
from kolvir.books.diceless.play.gm_commands import Backing, ChangeDuel, EndDuel, RunClock
from kolvir.books.diceless.play.mind_contact import MakeContact
from kolvir.books.diceless.play.own_shadows import PlaceShadows
from kolvir.books.diceless.play.powers import journeys, workings
from kolvir.books.diceless.play.powers.readying import Prepare, ReleasePower
from kolvir.books.diceless.play.shelves import DUELS
from kolvir.books.diceless.play.wish_lists import AskForWishLists, HandInWishList, Wish
from kolvir.books.diceless.rules.moves.aims import Aim
from kolvir.features.cast.invitations import InvitePlayer
from kolvir.features.cast.sheet_edits import EditSheet
from tests.diceless.fighters import sheet


def _duel(game):
    (key,) = game.truth.all(DUELS)
    return key


def a_feint_and_followers(game):
    ansel, mirelle = game.named("Ansel", "Mirelle")
    game.act(ansel, Declare(move="feint"))
    game.act(mirelle, Declare(move="fight"))
    game.act(mirelle, Answer(bites=True))
    game.gm(ChangeDuel(duel=_duel(game), public=False, second_side=Backing(troops=2)))
    game.act(ansel, Declare(move="fight"))
    game.act(mirelle, Declare(move="yield"))
    game.gm(Rally(who=mirelle))
    game.gm(RunClock(duel=_duel(game)))


def a_possession(game):
    ansel, mirelle, vesper = game.named("Ansel", "Mirelle", "Lady Vesper")
    game.gm(EndDuel(duel=_duel(game)))
    for possessor, victim in ((vesper, ansel), (mirelle, ansel)):
        game.act(possessor, MakeContact(target=victim), {"contact": "yes"})
        game.act(victim, Imagine(words="A stair"))
        game.act(possessor, Declare(move="attack", aim=Aim.POSSESS))
        game.act(victim, Declare(move="yield"), {"aim-0": Aim.POSSESS})
        if possessor == vesper:
            game.gm(SeverContact(who=victim))
    game.act(mirelle, Attack(target=game.named("Captain Orsolo")))
    game.act(mirelle, LeaveBody())


def a_power_held(game):
    ansel = game.named("Ansel")
    game.gm(EndDuel(duel=_duel(game)))
    adept = sheet("Ansel", psyche=12, warfare=41, powers=["Advanced Pattern"])
    game.gm(EditSheet(who=ansel, sheet=adept, tell="the whole true sheet"))
    game.act(ansel, Prepare(what="the Pattern"))
    game.act(ansel, ReleasePower())


def the_deeds_of_powers(game):
    ansel, mirelle = game.named("Ansel", "Mirelle")
    game.gm(EndDuel(duel=_duel(game)))
    powers = ["Pattern", "Logrus", "Shape Shifting", "Sorcery", "Conjuration", "Power Words"]
    adept = sheet("Ansel", endurance=20, powers=powers, stuff="0")
    game.gm(EditSheet(who=ansel, sheet=adept, tell="the whole true sheet"))
    game.act(ansel, journeys.WalkPattern())
    game.act(ansel, journeys.Hellride(elsewhere="Arden", companions=(mirelle,)))
    game.act(ansel, journeys.ShiftShadow(to="Amber"))
    game.act(ansel, journeys.TravelByLogrus(to="Arden"))
    game.act(ansel, Prepare(what="a spell", spell="Frost"))
    game.act(ansel, workings.CastSpell(spell="Frost", target=mirelle))
    game.act(ansel, workings.SpeakPowerWord(words="To dazzle"))
    game.act(ansel, workings.ChangeShape(form="a wolf"))
    game.act(ansel, workings.Conjure(what="a lamp"))


def the_auction(game):
    ansel, mirelle = game.named("Ansel", "Mirelle")
    game.gm(auctioneer.StartAuction(hours=1))
    game.gm(InvitePlayer(name="Dara"))
    game.act(ansel, bids.SealBid(attribute="strength", points=7))
    game.wait(3600)
    game.act(mirelle, bids.RaiseBid(attribute="strength", points=9))
    game.act(ansel, bids.StandOnBid(attribute="strength"))
    game.gm(auctioneer.CallGoing(attribute="strength"))
    game.gm(auctioneer.CloseBidding(attribute="strength"))
    game.act(ansel, buy_ups.BuyUp(attribute="strength", points=9))
    game.act(ansel, buy_ups.SellDown(attribute="endurance", level="Human"))
    game.gm(buy_ups.CorrectBid(who=ansel, attribute="strength", points=6))


def bids_on_paper_and_an_award(game):
    mirelle = game.named("Mirelle")
    game.gm(RecordBids(table="Name,Strength\nAnsel,4\n"))
    game.gm(AskForWishLists())
    game.act(mirelle, HandInWishList(wishes=(Wish(name="Conjuration"),)))
    game.gm(AwardPoints(points=30))


def items_shadows_and_offices(game):
    ansel, mirelle = game.named("Ansel", "Mirelle")
    game.gm(CountItem(who=ansel, item="Thornbite"))
    game.act(ansel, UseItem(item="Thornbite"))
    game.gm(PlaceShadows())
    game.gm(lots.OfferLots(lots=("Regent", "Admiral")))
    game.gm(lots.WithdrawLot(lot="Admiral"))
    game.gm(auctioneer.StartAuction(only_lots=True))
    game.act(ansel, bids.SealBid(attribute="Regent", points=4))
    game.gm(auctioneer.OpenBids(attribute="Regent"))
    game.act(mirelle, bids.RaiseBid(attribute="Regent", points=6))
    game.gm(auctioneer.CloseBidding(attribute="Regent"))


OPENINGS = [
    items_shadows_and_offices,
    a_feint_and_followers,
    a_possession,
    a_power_held,
    the_deeds_of_powers,
    the_auction,
    bids_on_paper_and_an_award,
]
