"""The open rules as tables, for the GM's screen and the search box."""

from collections.abc import Iterable, Mapping

from kolvir.base.words import capitalised, counted
from kolvir.books.diceless.rules import wounds
from kolvir.books.diceless.rules.clock import Exertion, level_starts
from kolvir.books.diceless.rules.deeds import DEEDS
from kolvir.books.diceless.rules.measure import ADVANTAGES, CONFLICT_POINTS, Arena
from kolvir.books.diceless.rules.moves.aims import REACH
from kolvir.books.diceless.rules.moves.clash import MOVES
from kolvir.books.diceless.rules.powers import NEEDS, POWERS
from kolvir.books.diceless.rules.qualities import (
    CONFERRING,
    ITEM_TABLE,
    SHADOW_TABLE,
    known_quality,
)
from kolvir.books.diceless.settings import Settings
from kolvir.books.diceless.sheet import stuff_words
from kolvir.core.blocks import Block, Grid, Points
from kolvir.core.sheets import figure
from kolvir.core.time import span

_LEADS = {
    -1: "no worse than a close match",
    2: "a clear lead",
    3: "a vast lead",
    4: "an overwhelming lead",
}


def reference(settings: Settings) -> list[Block]:
    return [
        _advantages(settings),
        _exertion(),
        Points(
            [
                "A factor, such as a better weapon, an ambush or the ground, moves the advantage "
                "one step, as from minimal to definite.",
                "For who lasts, full defence is two steps, and full offence by either side makes "
                "both fall a level sooner.",
                "Both fall a level sooner in a wrestle, and two in a Trump duel. Poison or a pit "
                "adds more.",
                "Twice the numbers is one step and four times is two. For armies, every doubling "
                "is a step.",
                "A side is as good as its best fighter. Anyone vastly worse than the foe counts "
                "as a quarter of a fighter.",
                "Someone unrested starts Tired.",
            ],
            "Factors and stances",
        ),
        _gaps(),
        *(
            Grid(
                ["Move", "What you do"],
                [[move.name.capitalize(), move.hint] for move in MOVES[arena]],
                f"Moves in {arena.title()}",
            )
            for arena in Arena
        ),
        _aims(),
        _wounds(),
        _fire(settings),
        _deeds(settings),
        _prices(settings),
        _qualities(ITEM_TABLE, "Items and creatures", _item_note(settings), settings),
        _qualities(
            SHADOW_TABLE, "Shadows", "Add its kind, its barriers and its control.", settings
        ),
    ]


def _advantages(settings: Settings) -> Grid:
    starts = [1, *settings.ratios.model_dump().values()]
    rows = [
        [name.capitalize(), str(figure(start)), Exertion(Exertion.COLLAPSING - steps).word]
        for steps, (name, start) in enumerate(zip(ADVANTAGES, starts, strict=True))
    ]
    note = (
        "Conflict points: Human 1, Chaos 2, Amber 4, and if ranked the points plus 5. "
        "The stronger falls when Collapsing."
    )
    return Grid(["Advantage", "Ratio from", "The weaker falls when"], rows, "Advantage", note)


def _exertion() -> Grid:
    rows = [[level.value, *map(str, level_starts(e)[1:])] for level, e in CONFLICT_POINTS.items()]
    rows.append(["Ranked", "E", "15 E", "45 E", "60 E"])
    headers = ["Endurance", *(level.word for level in Exertion if level)]
    return Grid(headers, rows, "Exertion", "In minutes. E is Endurance in conflict points.")


def _gaps() -> Grid:
    rows = [
        ["Even", "0", "Dead even"],
        ["Slight", "Up to 1", "Minimal"],
        ["Clear", "Over 1, under 3", "Definite"],
        ["Vast", "3 or more", "Superior"],
    ]
    note = (
        "First place in Warfare counts one more. Amber is a rung under the lowest ranked, "
        "and a step between Amber, Chaos and Human is vast."
    )
    return Grid(["Lead", "Ranks apart", "Advantage"], rows, "Leads", note)


def _aims() -> Grid:
    rows = [
        [
            aim.capitalize(),
            _LEADS.get(reach.least, "getting through")
            + (" and a locked mind" if reach.subdued else ""),
            reach.takes,
        ]
        for aim, reach in REACH.items()
    ]
    return Grid(["To", "It needs", "It takes"], rows, "What one mind can do to another")


def _wounds() -> Grid:
    rows = [
        [harm.words.capitalize(), str(wounds.WEIGHT[harm]), counted(days, "day")]
        for harm, days in wounds.DAYS_TO_MEND.items()
    ]
    note = (
        f"Each {wounds.WEIGHT_A_STEP} of harm is a factor for the foe, and at "
        f"{wounds.WEIGHT_TO_FALL} the fighter falls. The days are of rest, at Amber Endurance."
    )
    return Grid(["Wound", "Harm", "A grade lighter in"], rows, "Wounds", note)


def _fire(settings: Settings) -> Grid:
    rows = [
        [level.title(), f"{stuff_words(most)} Stuff or worse"]
        for level, most in settings.hits.model_dump().items()
    ]
    note = "Massed fire and automatic fire each count a level higher. Warfare is no defence."
    return Grid(["Shooter’s Warfare", "Hits anyone with"], rows, "Ranged fire", note)


def _deeds(settings: Settings) -> Grid:
    rows = [
        [
            deed.label,
            deed.power,
            span(deed.minutes(settings, set())).capitalize(),
            str(deed.tiring(settings)),
            capitalised(deed.danger),
        ]
        for deed in DEEDS
    ]
    note = (
        "The figures are Kolvir’s own. Effort is in minutes of fighting, and whoever collapses "
        f"fails. An advanced power takes {settings.advanced_time}% of the time."
    )
    headers = ["Use", "Power", "Time", "Effort", "One who collapses"]
    return Grid(headers, rows, "Powers outside a fight", note)


def _qualities(
    table: Mapping[str, Iterable[str]], title: str, note: str, settings: Settings
) -> Grid:
    rows = [[row, _priced(names, settings)] for row, names in table.items()]
    return Grid(["For", "Qualities and their points"], rows, title, note)


def _priced(qualities: Iterable[str], settings: Settings) -> str:
    return ", ".join(f"{name} {settings.price_of(name)}" for name in qualities)


def _item_note(settings: Settings) -> str:
    own = [one.name for one in settings.qualities if not known_quality(one.name)]
    times = settings.quantities
    return (
        f"Also: {_priced([*CONFERRING, *own], settings)}. Add them up, and multiply by "
        f"{times.named_and_numbered} for a named and numbered set, or {times.horde} for a horde."
    )


def _prices(settings: Settings) -> Grid:
    rows = [
        *(
            [
                f"{name} (needs {NEEDS[name]})" if name in NEEDS else name,
                str(settings.prices.of(name)),
            ]
            for name in POWERS
        ),
        ["An attribute at Chaos level", str(-settings.chaos)],
        ["An attribute at Human level", str(-settings.human)],
        ["A contribution", str(-settings.contribution)],
    ]
    note = f"A character has {settings.budget} points. What is left over, or overspent, is Stuff."
    return Grid(["What", "Points"], rows, "Prices", note)
