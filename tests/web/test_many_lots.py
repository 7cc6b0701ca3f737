from playwright.sync_api import expect

from kolvir.books.diceless.play.auction.auctioneer import StartAuction
from kolvir.core.views import Role


def test_forty_lots_fit_on_the_projector(served):
    game = served("diceless")
    # The demo has sold one.
    game.gm(StartAuction(lots=tuple(f"Warden of March {n}" for n in range(39)), only_lots=True))
    seat = next(one for one in game.table.state.open_seats() if one.role is Role.PROJECTOR)
    page = game.site.open(seat.link(f"http://127.0.0.1:{game.site.port}"))
    expect(page.locator(".lots").get_by_text("Warden of March 38")).to_be_in_viewport(ratio=1)
    page.wait_for_function("() => document.documentElement.scrollHeight <= innerHeight")
