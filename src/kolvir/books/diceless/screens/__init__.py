"""The hand-made screens. Each module turns a view into what its templates show."""

from kolvir.books.diceless.play.auction.shelves import AUCTION, BUYING, LADDERS, LOTS
from kolvir.books.diceless.play.shelves import BOUTS, SPECTACLES
from kolvir.books.diceless.play.wish_lists import WISH_LISTS
from kolvir.books.diceless.screens import advancement, auction, duel, powers
from kolvir.core.screens import Screen, holds_any
from kolvir.core.views import Role

SCREENS = (
    Screen(
        "deeds",
        "Your powers",
        "diceless/powers-own.html",
        lambda view, query: {"verbs": powers.VERBS},
        (Role.PLAYER,),
        home=True,
        shown=lambda view: powers.has_powers(view) and view.facts.get(BOUTS) is None,
        asks=(),
    ),
    Screen(
        "use-a-power",
        "Use a power",
        "diceless/powers-start.html",
        lambda view, query: {"adepts": powers.adepts(view.facts)},
        home=True,
        shown=lambda view: bool(powers.adepts(view.facts)) and view.facts.get(AUCTION) is None,
    ),
    Screen(
        "before-auction",
        "The auction",
        "diceless/auction-start.html",
        auction.invitation,
        home=True,
        shown=auction.is_awaited,
    ),
    Screen(
        "auction",
        "The auction",
        "diceless/auction.html",
        auction.bidding,
        (Role.GM, Role.PLAYER),
        home=True,
        asks=("seal-bid", "raise-bid", "stand-on-bid"),
        pinned=True,
        shown=lambda view: view.facts.get(AUCTION) is not None,
    ),
    Screen(
        "auction-room",
        "The auction",
        "diceless/auction-projector.html",
        auction.bidding,
        (Role.PROJECTOR,),
        home=True,
        shown=lambda view: view.facts.get(AUCTION) is not None,
    ),
    Screen(
        "buying",
        "After the auction",
        "diceless/auction-buying.html",
        auction.buying,
        tuple(Role),
        home=True,
        shown=lambda view: view.facts.get(BUYING) is not None,
        asks=("buy-up", "sell-down"),
        pinned=True,
    ),
    Screen(
        "ladders",
        "Ladders",
        "diceless/auction-ladders.html",
        auction.ladders,
        tuple(Role),
        shown=auction.has_ladders_page,
        in_use=holds_any(LADDERS, LOTS, AUCTION),
    ),
    Screen(
        "duels", "Duels", "diceless/duel-gm.html", duel.for_gm, home=True, shown=duel.is_shown_to_gm
    ),
    Screen(
        "duel",
        "Your duel",
        "diceless/duel-player.html",
        duel.for_player,
        (Role.PLAYER,),
        home=True,
        shown=duel.is_shown_to_player,
        asks=("declare", "answer"),
    ),
    Screen(
        "powers",
        "Powers",
        "diceless/powers.html",
        powers.for_page,
        (Role.GM, Role.PLAYER),
        shown=powers.has_powers,
        menu="more",
        passing=True,
    ),
    Screen(
        "fight",
        "The fight",
        "diceless/duel-projector.html",
        duel.for_projector,
        (Role.PROJECTOR,),
        home=True,
        shown=lambda view: bool(view.facts.all(SPECTACLES)),
    ),
    Screen(
        "wishes-asked",
        "Your wish list",
        "diceless/wishes-asked.html",
        lambda view, query: {},
        (Role.PLAYER,),
        home=True,
        shown=lambda view: view.facts.one(WISH_LISTS, view.me).asked,
        asks=("hand-in-wish-list",),
    ),
    Screen(
        "wishes",
        "Wishes",
        "diceless/wishes.html",
        lambda view, query: {},
        (Role.PLAYER,),
        shown=lambda view: view.facts.get(WISH_LISTS, view.me) is not None,
    ),
    Screen(
        "advancement",
        "Advancement",
        "diceless/wishes-gm.html",
        advancement.for_gm,
        shown=lambda view: bool(view.facts.all(WISH_LISTS)),
    ),
)
