"""Every command of the book, in the order of its menus."""

from kolvir.books.rgb.play import (
    challenges,
    concentration,
    fights,
    gm_commands,
    gm_contests,
    items,
    reversal,
    sorcery,
    timed_powers,
    timers,
    trumps,
    victories,
)

COMMANDS = (
    *(challenges.Challenge, challenges.Accept, challenges.Join, challenges.ShowCard),
    *(challenges.SwitchAttribute, challenges.BreakOff, victories.PullBlow, victories.ChooseFate),
    *(gm_commands.Announce, gm_commands.TakeDownAnnouncement),
    *(gm_contests.RuleContest, gm_contests.PitPowers),
    *(gm_commands.RecordWounds, gm_commands.SetFate, gm_commands.DealRatings),
    *(reversal.ReverseContest, fights.StopFight, concentration.StopConcentration),
    *(concentration.HoldInMind, trumps.CallByTrump, trumps.Spy, trumps.Jam, trumps.OpenGate),
    *(sorcery.CastSpell, sorcery.CountRound, sorcery.LooseSpell),
    *(timed_powers.WalkShadow, timed_powers.SendToShadow, timed_powers.AutoShift),
    *(timed_powers.ShiftShape, timed_powers.Conjure, timed_powers.DrawTrump, concentration.LetGo),
    *(items.TakeItems, items.MoveItem),
    *(timers.TimeIsUp, timers.FinishTimer, timers.ExtendTimer, timers.CancelTimer),
    *(timers.PauseClocks, timers.ResumeClocks),
)
