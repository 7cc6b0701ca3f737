"""A confrontation between two sheets, with no campaign."""

from pydantic import Field

from kolvir.base.errors import Unusable
from kolvir.base.words import counted, match, unknown
from kolvir.books.nobles.rules.actions import Means, past_fortune
from kolvir.books.nobles.rules.attributes import (
    ASPECT,
    ATTRIBUTES,
    FATAL_SPEND,
    FORTUNE,
    attribute_name,
    legal_spend,
)
from kolvir.books.nobles.rules.pools import full_pools
from kolvir.books.nobles.rules.wounds import wound_at
from kolvir.books.nobles.sheet import Noble
from kolvir.core.sheets import Verdict
from kolvir.core.values import Value


class DuelOptions(Value):
    arena: str = Field(default=ASPECT, description="Aspect, a Pillar or a Way.")
    spend_a: int = Field(default=0, description="The Feat Points that A spends: 0, 1, 2, 4 or 8.")
    spend_b: int = Field(default=0, description="The Feat Points that B spends.")
    gift_a: str = Field(
        default="", description="A Gift that A uses in place of the arena's Attribute."
    )
    gift_b: str = Field(default="", description="A Gift that B uses.")
    cap: bool = Field(default=False, description="Hold Aspect to its level + 2.")
    fortune: bool = Field(
        default=False, description="To the blood, in Shadow: Fortune shields the loser."
    )


def duel(a: Noble, b: Noble, options: DuelOptions) -> Verdict:
    arenas = [name for name in {**a.levels(), **b.levels()} if name != FORTUNE]
    arenas += [name for name in ATTRIBUTES if name not in (*arenas, FORTUNE)]
    arena = attribute_name(options.arena)
    if arena not in arenas:
        raise Unusable(unknown(options.arena, "arena", arenas))
    sheets, spends = (a, b), (options.spend_a, options.spend_b)
    means = (_means(a, arena, options.gift_a), _means(b, arena, options.gift_b))
    totals, why = [], []
    for sheet, using, spend in zip(sheets, means, spends, strict=True):
        _afford(sheet, using, spend)
        totals.append(using.ceiling(spend) if options.cap else using.total(spend))
        spent = f" and {counted(spend, 'Feat Point')}" if spend else ""
        why.append(f"{sheet.name} brings {using.label}{spent}: level {totals[-1]}.")
        if spend == FATAL_SPEND:
            why.append(f"Spending {FATAL_SPEND} deals {sheet.name} a Fatal Wound.")
    details = {"totals": totals}
    if totals[0] == totals[1]:
        return Verdict(None, [*why, "They are evenly matched: only play can part them."], details)
    best = totals.index(max(totals))
    winner, loser = sheets[best], sheets[1 - best]
    why.append(f"{winner.name} leads by {counted(max(totals) - min(totals), 'level')}.")
    if options.fortune:
        left = past_fortune(means[best], spends[best], loser.fortune)
        wound = wound_at(left)
        if wound is None:
            why.append(f"{loser.name}'s Fortune of {loser.fortune} turns every blow aside.")
            return Verdict(None, why, details)
        why.append(f"Level {left} gets past a Fortune of {loser.fortune}: a {wound} wound.")
    return Verdict(winner.name, why, details)


def _means(sheet: Noble, arena: str, gift_name: str) -> Means:
    if not gift_name:
        return Means(arena, sheet.levels().get(arena, 0))
    gifts = {gift.name: gift for gift in sheet.gifts}
    if not gifts:
        raise Unusable(f"{sheet.name} has no Gifts.")
    name = match(gift_name, gifts)
    if name is None:
        raise Unusable(unknown(gift_name, f"Gift of {sheet.name}", gifts))
    return Means.of(gifts[name])


def _afford(sheet: Noble, means: Means, spend: int) -> None:
    try:
        needed = legal_spend(spend) + means.points_to_activate
    except ValueError as error:
        raise Unusable(str(error)) from None
    pool = full_pools(sheet).get(means.attribute, 0)
    if needed > pool:
        has = counted(pool, f"{means.attribute} Feat Point")
        raise Unusable(f"{sheet.name} has {has} and cannot spend {needed}. Spend fewer.")
