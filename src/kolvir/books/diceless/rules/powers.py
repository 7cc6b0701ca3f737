"""The powers that have a price, and the other names that players give them."""

from kolvir.base.words import fold
from kolvir.books.diceless import COVER

POWERS = COVER.ticks

NEEDS = {"Logrus": "Shape Shifting"}

_OTHER_NAMES = {
    "Pattern": ("Pattern Imprint",),
    "Logrus": ("Logrus Mastery",),
    "Trump": ("Trump Artistry", "Trump Artist"),
    "Shape Shifting": ("Shape Shift", "Shape Shifter"),
    "Power Words": ("Power Word",),
}


def _spellings() -> dict[str, str]:
    spellings: dict[str, str] = {}
    for power in POWERS:
        basic = power.removeprefix("Advanced ")
        for name in (basic, *_OTHER_NAMES.get(basic, ())):
            forms = (
                ("{}", "Basic {}") if power == basic else ("Advanced {}", "Adv {}", "{} Advanced")
            )
            spellings |= {fold(form.format(name)): power for form in forms}
    return spellings


_SPELLINGS = _spellings()


def known_power(name: str) -> str | None:
    """The one of `POWERS` that a name means, if any."""
    return _SPELLINGS.get(fold(name))
