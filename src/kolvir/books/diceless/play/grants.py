"""What only the GM may allow in a player's change to their sheet."""

from collections.abc import Iterator

from kolvir.books.diceless.check import returned, stuff
from kolvir.books.diceless.play.auction.shelves import BUYING, public_ladders
from kolvir.books.diceless.settings import SETTINGS
from kolvir.books.diceless.sheet import ADVANCEMENT, Character, stuff_words
from kolvir.core.views import View


def needs_granting(before: Character, after: Character, view: View) -> Iterator[str]:
    settings = view.facts.one(SETTINGS)
    for name in () if view.facts.get(BUYING) else public_ladders(view):
        was, now = (sheet.attribute(name).but(rank=None) for sheet in (before, after))
        if was != now:
            move = "buy-up" if settings.cost(now) > settings.cost(was) else "sale"
            yield f"{name.title()} goes from {was} to {now}: a {move} while buy-ups are closed."
    had, has = (stuff(sheet, settings) or 0 for sheet in (before, after))
    if has < had < 0:
        yield f"It is bought on {stuff_words(had)} Stuff, and leaves {stuff_words(has)} Stuff."
    for given in after.contributions if before == Character(name=before.name) else ():
        if returned(given, settings) > settings.contribution:
            yield f"{given.name} returns {given.returns} points, not {settings.contribution}."
    if any(g.name == ADVANCEMENT and g not in before.contributions for g in after.contributions):
        yield f"The sheet claims points as “{ADVANCEMENT}”, which are yours to award."
