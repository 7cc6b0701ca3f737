"""One seat's correspondence: sending it what is due, and taking in what comes back."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from email.message import EmailMessage

from kolvir.base.words import fold
from kolvir.core.values import Value
from kolvir.mail import incoming, letters
from kolvir.mail.account import Account
from kolvir.mail.answers import Answering
from kolvir.mail.choices import signature
from kolvir.mail.incoming import Code
from kolvir.mail.news import MOST_EVENTS, News, is_due, is_reminder_due, news_for
from kolvir.mail.recipients import Recipients
from kolvir.mail.records import DAY, Handled, Leaving, Letter, Notice, Progress, Recipient
from kolvir.mail.reply_text import Reply, read_reply
from kolvir.mail.servers import Undelivered
from kolvir.mail.ways import NOTE
from kolvir.table.channels import Shift, Trouble
from kolvir.table.seat import Seat

Send = Callable[[Account, EmailMessage, str], None]
Changes = Mapping[tuple[type[Value], str], Value | None]

LETTERS_KEPT = 40
TOLD_KEPT = 400
MOST_GUESSES = 3
SOON, TOMORROW = 300, DAY

_KEPT_FOR_NEW_ADDRESS = ("after", "sent", "sent_at", "kept", "told", "greetings")


class Correspondent:
    def __init__(self, shift: Shift[Account], seat: Seat, recipient: Recipient) -> None:
        self._shift, self._seat, self._recipient = shift, seat, recipient
        self._now = shift.campaigns.clock()
        self._stored = shift.records.get(Progress, seat.id)
        self._progress = self._stored or Progress(after=max(seat.seen, seat.last_event - 50))
        if self._progress.secret != recipient.secret:
            # A new address goes on from where the old one had got to.
            carried = {
                name: value for name, value in self._progress if name in _KEPT_FOR_NEW_ADDRESS
            }
            self._progress = Progress(secret=recipient.secret).but(**carried)

    def send_due(self, send: Send) -> None:
        recipient, seat = self._recipient, self._seat.pinned()
        # Saving the address again is a way to say "try now".
        may_try = self._now >= self._progress.retry_at or recipient.saved > self._progress.failed_at
        if not recipient.confirmed:
            if may_try and self._progress.greeted != recipient.saved:
                self._greet(send)
            return
        if interrupted := self._interrupted(seat):
            if may_try:
                self._send(send, seat, *interrupted)
            return
        news = self._look(seat)
        if may_try and is_due(news, recipient, self._progress, self._shift.setup.quiet, self._now):
            self._send_news(send, seat, news)

    def _greet(self, send: Send) -> None:
        progress, account = self._progress, self._shift.setup
        # Ever more slowly, so that a seat cannot use her mailbox to pester strangers.
        if self._now >= progress.sent_at + (2**progress.greetings - 1) * account.quiet / 8:
            letter = letters.greeting(self._seat, account.address, progress.sent + 1)
            if self._post(send, letter, "is this your address?"):
                self._save(greeted=self._recipient.saved, greetings=progress.greetings + 1)

    def _interrupted(self, seat: Seat) -> tuple[Letter, Leaving] | None:
        """The letter that was leaving at a crash, or when the connection broke.

        SMTP cannot say whether it went, so it goes again word for word, under the same id.
        It does not if some of it has been taken back, which its reader may yet be spared.
        """
        leaving = self._progress.leaving
        if leaving is None or (letter := self._letter(leaving.letter)) is None:
            return None
        since = seat.events(leaving.upto, seat.last_event - leaving.upto)
        if any(letter.after < (event.retracts or 0) <= leaving.upto for event in since):
            self._save(leaving=None)
            return None
        return letter, leaving

    def _look(self, seat: Seat) -> News:
        """The seat's news. It notes since when that has waited, and which questions have gone."""
        progress, news = self._progress, news_for(seat, self._progress)
        still_open = set(map(signature, news.questions))
        asked = {key: number for key, number in progress.asked.items() if key in still_open}
        began = min((event.at for event in news.fresh), default=self._now)
        since = progress.waiting_since or max(began, progress.sent_at)
        if not news.is_any and news.upto - progress.after >= MOST_EVENTS:
            # So much of their own talk would hide the news behind it.
            self._save(after=news.upto)
        self._save(asked=asked, waiting_since=since if news.is_any else None)
        return news

    def _send_news(self, send: Send, seat: Seat, news: News) -> None:
        progress = self._progress
        letter = letters.write(seat, news, progress)
        standing = [event for event in news.events if event.stands]
        told = progress.told | {event.number: letters.first_words(event) for event in standing}
        asked = {signature(one): letter.number for one in news.questions} | progress.asked
        about = f"{'your move' if news.questions else 'news'}, {seat.name}"
        if is_reminder_due(news, progress, self._now):
            about = f"orders are due soon, {seat.name}"
        leaving = Leaving(
            letter=_id_of(letter),
            about=about,
            pictures=tuple(event.picture for event in standing if event.picture),
            upto=news.upto,
            returned=tuple(seat.returned),
            notices=progress.notices,
            has_moves=progress.wants_moves,
            is_receipt=not news.is_any,
        )
        self._send(send, seat, letter, leaving, told=told, asked=asked)

    def _send(
        self, send: Send, seat: Seat, letter: Letter, leaving: Leaving, **noted: object
    ) -> None:
        pictures = [seat.picture(one) for one in leaving.pictures]
        if self._post(send, letter, leaving.about, pictures, leaving=leaving, **noted):
            progress = self._progress
            forgotten = sorted(progress.told)[:-TOLD_KEPT]
            is_cut_short = leaving.upto < seat.last_event
            self._save(
                leaving=None,
                after=leaving.upto,
                told={n: words for n, words in progress.told.items() if n not in forgotten},
                forgotten=max([progress.forgotten, *forgotten]),
                returned=leaving.returned,
                waiting_since=progress.waiting_since if is_cut_short else None,
                notices=tuple(one for one in progress.notices if one not in leaving.notices),
                greetings=0,
                wants_moves=progress.wants_moves and not leaving.has_moves,
                has_replied=is_cut_short,
                receipts=progress.receipts + 1 if leaving.is_receipt else 0,
            )

    def _post(
        self,
        send: Send,
        letter: Letter,
        about: str,
        pictures: Sequence[bytes] = (),
        **noted: object,
    ) -> bool:
        """Stores the letter first, so that its reply is understood even after a crash.

        `noted` are changes to `Progress` that are stored with it. The caller stores that it went.
        If that is lost, it goes again under the same id.
        """
        before, recipient, seat = self._progress, self._recipient, self._seat
        code = Code(recipient.secret, _id_of(letter))
        sender = self._shift.setup.address
        mail = letters.as_mail(
            sender, recipient.address, seat.title, about, letter.text, code, self._now, pictures
        )
        if not self._shift.has_turn():
            return False
        kept = tuple(dict.fromkeys([*before.kept, code.letter]))
        stored: dict[tuple[type[Value], str], Value | None] = {
            (Letter, f"{seat.id}/{one}"): None for one in kept[:-LETTERS_KEPT]
        }
        key = (Letter, f"{seat.id}/{code.letter}")
        self._save(stored | {key: letter}, kept=kept[-LETTERS_KEPT:], **noted)
        try:
            send(self._shift.setup, mail, recipient.address)
        except (Undelivered, Trouble) as error:
            # What surely never left must not be quoted by its retraction.
            if not getattr(error, "maybe_sent", False) and code.letter not in before.kept:
                self._save({key: None}, told=before.told, kept=kept[-LETTERS_KEPT:-1], leaving=None)
            if isinstance(error, Trouble):
                raise
            self._failed(str(error), TOMORROW if error.lasting else SOON, str(letter.number))
            return False
        self._progress = self._progress.but(sent=letter.number, sent_at=self._now, trouble="")
        return True

    def _failed(self, why: str, wait: float, key: str, also: Changes | None = None) -> None:
        if wait > SOON or self._progress.trouble:
            self._report(
                f"A letter to {self._seat.name} at {self._recipient.address} was not delivered "
                f"({why}). Their news waits, and will be tried again. Check the address under "
                "Seats.",
                f"undelivered/{key}",
            )
        self._save(also, trouble=why, failed_at=self._now, retry_at=self._now + wait)

    def take(self, mail: EmailMessage, code: Code, key: str) -> None:
        """Acts on a reply or a bounce, once for each `key`."""
        handled: Changes = {(Handled, f"{self._seat.id}/{key}"): Handled()}
        if self._shift.records.get(Handled, f"{self._seat.id}/{key}"):
            return
        letter = self._letter(code.letter)
        if incoming.is_bounce(mail):
            if why := incoming.why_bounced(mail):
                if letter and letter.ways:
                    after = min(letter.after, self._progress.after)
                    self._progress = self._progress.but(after=after, asked={}, leaving=None)
                self._failed(why, TOMORROW, key, handled)
        elif not incoming.is_automatic(mail) and not self._is_the_gms(mail):
            reply = self._read(mail, letter)
            # What follows other mail in the thread may be meant for the GM in person.
            self._take_reply(
                reply, letter if incoming.is_direct(mail, code) else None, key, handled
            )

    def _is_the_gms(self, mail: EmailMessage) -> bool:
        """What she writes by hand in a letter's thread. The From line can only take trust away."""
        hers = self._shift.setup.address.casefold()
        return incoming.sender(mail) == hers != self._recipient.address.casefold()

    def _read(self, mail: EmailMessage, letter: Letter | None) -> Reply:
        place = letter.ways[0].place if letter and letter.ways else ""
        earlier = filter(None, map(self._letter, self._progress.kept))
        secrets = [w for one in earlier for at, w in one.secrets if not place or at != place]
        return read_reply(mail, letter.text if letter else "", secrets)

    def _take_reply(self, reply: Reply, letter: Letter | None, key: str, handled: Changes) -> None:
        seat, progress = self._seat, self._progress
        first_line = fold(reply.words.partition("\n")[0])
        if first_line in (fold(letters.STOP), "unsubscribe"):
            self._report(f"{seat.name} has stopped their letters.", key)
            Recipients(self._shift.records, seat.campaign_id).stop(seat.id)
        elif not self._recipient.confirmed:
            self._take_name(reply, first_line, key, handled)
        elif letter and not letter.ways and self._is_name(first_line):
            self._save(handled)
        elif fold(reply.words) == fold(letters.MOVES):
            self._save(handled, wants_moves=True)
        else:
            if letter is None or not letter.ways:
                letter = Letter(number=0, text="", ways=(NOTE.but(keyword=""),))
            answering = Answering(seat, letter, progress, reply, f"mail/{key}")
            answering.do()
            last = reply.words[:500]
            self._save(
                handled,
                notices=(*progress.notices, *answering.notices)[-20:],
                has_replied=last != progress.last_said,
                last_said=last,
                retry_at=0,
            )
            self._look(seat.pinned())

    def _take_name(self, reply: Reply, first_line: str, key: str, handled: Changes) -> None:
        seat, recipient, guesses = self._seat, self._recipient, self._progress.guesses
        if guesses < MOST_GUESSES and self._is_name(first_line):
            welcome = Notice(words=f"Your letters for {seat.name} begin here.")
            confirmed: Changes = {(Recipient, seat.id): recipient.but(confirmed=True)}
            # The GM may have changed the address while the reply was being read.
            if self._shift.records.get(Recipient, seat.id) == recipient:
                self._save({**handled, **confirmed}, notices=(welcome,), has_replied=True)
            return
        if guesses < MOST_GUESSES:
            self._report(
                f"{recipient.address} was asked to name their character, {seat.name}, and "
                f"answered: “{reply.words[:300]}” They are sent nothing until you confirm the "
                "address under Seats.",
                key,
            )
        self._save(handled, guesses=guesses + 1)

    def _is_name(self, folded: str) -> bool:
        name = self._seat.name
        return bool(folded) and folded in (fold(name), fold(name.partition(" of ")[0]))

    def _letter(self, letter: str) -> Letter | None:
        return self._shift.records.get(Letter, f"{self._seat.id}/{letter}")

    def _report(self, words: str, key: str) -> None:
        self._shift.report(self._seat.campaign_id, words, f"{self._seat.id}/{key}")

    def _save(self, also: Changes | None = None, **changes: object) -> None:
        self._progress = self._progress.but(**changes)
        if also or self._progress != self._stored:
            own: Changes = {(Progress, self._seat.id): self._progress}
            self._shift.records.save({**(also or {}), **own}, self._seat.campaign_id)
            self._stored = self._progress


def _id_of(letter: Letter) -> str:
    return f"{letter.number}x{hashlib.sha256(letter.model_dump_json().encode()).hexdigest()[:4]}"
