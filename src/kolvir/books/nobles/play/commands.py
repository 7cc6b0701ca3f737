"""Every command of this book, in the order of its menus."""

from kolvir.books.nobles.play import (
    acting,
    growth,
    helping,
    ordeals,
    projects,
    standing,
    stewarding,
)
from kolvir.core.commands import Command

COMMANDS: tuple[type[Command], ...] = (
    acting.Attempt,
    acting.EaseOff,
    helping.OfferHelp,
    helping.WithdrawHelp,
    standing.ReleaseSpell,
    standing.TendSpell,
    standing.DropEffect,
    ordeals.WalkPattern,
    ordeals.CrossLogrus,
    acting.Judge,
    acting.Imperil,
    acting.EndFight,
    stewarding.DealWound,
    stewarding.Heal,
    stewarding.AdjustPoints,
    standing.SetEffect,
    standing.EndEffect,
    projects.StartProject,
    projects.CloseProject,
    growth.JudgeCode,
    growth.AwardExperience,
    growth.SpendExperience,
    growth.SetStakes,
    stewarding.LowerFortune,
    stewarding.MoveFocus,
    stewarding.DescribePlace,
    stewarding.LayPile,
    stewarding.Refresh,
)
