"""What waits to be sent to a seat, and when. Both follow from that seat's own view and events."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from kolvir.core.events import Event
from kolvir.core.prompts import Prompt
from kolvir.features.post.commands import SendOrders, Turn, running
from kolvir.mail.choices import signature
from kolvir.mail.records import DAY, Progress, Recipient
from kolvir.table.prompts import questions_for
from kolvir.table.seat import Returned, Seat

MOST_EVENTS = 200
MOST_PICTURES = 6
MOST_RECEIPTS = 8
"""So many letters in a row may only answer replies. A machine could go on replying for ever."""

# In multiples of the account's `quiet`.
_QUESTION_WAIT, _LONGEST_WAIT, _GAP = 0.5, 7.5, 15


@dataclass(frozen=True)
class News:
    events: list[Event]
    """Those that stand, and the retractions of those that were sent."""
    upto: int
    questions: list[Prompt]
    is_newly_asked: bool
    returned: list[Returned]
    unanswered: Turn | None
    """The turn, if it waits for this seat's orders."""

    @property
    def fresh(self) -> list[Event]:
        """A player's own lines go with a letter, but are no reason for one."""
        return [event for event in self.events if not event.by]

    @property
    def is_any(self) -> bool:
        return bool(self.fresh or self.is_newly_asked or self.returned)


def news_for(seat: Seat, progress: Progress) -> News:
    events, upto, pictures = [], progress.after, 0
    for event in seat.events(progress.after, MOST_EVENTS):
        pictures += bool(event.stands and event.picture)
        if pictures > MOST_PICTURES:
            break
        upto, gone = event.number, event.retracts
        if event.stands or (gone and (gone in progress.told or gone <= progress.forgotten)):
            events.append(event)
    questions = questions_for(seat.book, seat.view)
    if seat.orders_in:
        questions = [one for one in questions if one.verb != SendOrders.verb()]
    first_put = (progress.asked.get(signature(one), progress.sent + 1) for one in questions)
    waits = any(one.verb == SendOrders.verb() for one in questions)
    return News(
        events=events,
        upto=upto,
        questions=questions,
        is_newly_asked=any(number > progress.sent for number in first_put),
        returned=[one for key, one in seat.returned.items() if key not in progress.returned],
        unanswered=running(seat.view.facts) if waits else None,
    )


def is_reminder_due(news: News, progress: Progress, now: float) -> bool:
    """A day before the deadline, or with a third of a shorter turn left."""
    turn = news.unanswered
    if turn is None or turn.deadline is None:
        return False
    return progress.sent_at < turn.deadline - min(DAY, (turn.deadline - turn.opened) / 3) <= now


def is_due(news: News, recipient: Recipient, progress: Progress, quiet: float, now: float) -> bool:
    is_owed = progress.wants_moves or any(notice.urgent for notice in progress.notices)
    if (is_owed and progress.receipts < MOST_RECEIPTS) or is_reminder_due(news, progress, now):
        return True
    since = progress.waiting_since
    if since is None:
        return False
    if recipient.pace == "daily":
        return since <= _latest_at_hour(recipient.hour, now)
    if news.is_newly_asked or news.returned:
        return now >= since + _QUESTION_WAIT * quiet
    latest = max(since, *(event.at for event in news.fresh))
    gathered = min(latest + quiet, since + _LONGEST_WAIT * quiet)
    return now >= max(gathered, 0 if progress.has_replied else progress.sent_at + _GAP * quiet)


def _latest_at_hour(hour: int, now: float) -> float:
    today = datetime.fromtimestamp(now).replace(hour=hour, minute=0, second=0, microsecond=0)
    return (today if today.timestamp() <= now else today - timedelta(days=1)).timestamp()
