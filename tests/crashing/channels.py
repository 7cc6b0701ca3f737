"""The real mail channel and the real bot, against servers on loopback that outlive every kill."""

import os
import re
from collections import Counter
from contextlib import closing
from functools import partial

from kolvir.discord.channel import DISCORD, DiscordSetup
from kolvir.discord.claims import Claims
from kolvir.mail.channel import MAIL
from kolvir.mail.recipients import Recipients
from tests.crashing.checks import standing
from tests.crashing.tables import ChannelTable
from tests.crashing.victim import connect_bot
from tests.crashing.writers import MARK
from tests.discord.simulated import Simulated
from tests.discord.wire import TOKEN, Wire
from tests.mail.servers import reply_to, text_of

ADDRESS = "cael@example.org"


class MailTable(ChannelTable):
    aims = ("letter", "reply")

    def __init__(self, folder, gauges, random, provider):
        self.provider = provider
        provider.new_mailbox()
        self.letters = provider.letters[ADDRESS]
        self.prepare = partial(os.putenv, "SSL_CERT_FILE", provider.ca_file)
        super().__init__(folder, gauges, random)
        victim = self.start()
        try:
            self.writers[0].tell_everyone()
            self.wait_for(lambda: self.letters, "There is no first letter to reply to.")
        finally:
            self.hits += victim.kill()

    def set_up(self, game, seat):
        records = MAIL.store(game.campaigns)
        records.set_up(self.provider.account(quiet=0, poll=0.1))
        recipients = Recipients(records, game.table.campaign.id)
        recipients.give(seat.id, seat.token, ADDRESS, "as it comes", 18, 0)
        recipients.confirm(seat.id, seat.token, ADDRESS)

    def send_in(self, words):
        way = self.random.choice(["GM", "OOC"])
        self.provider.deliver(reply_to(self.letters[-1], f"{way}: {words}"))

    def shown(self):
        return [mark for letter in self.letters for mark in _news_in(letter)]

    def check_sent(self, heard, everything):
        """SMTP lets a kill repeat the one letter that was leaving, and no more."""
        latest, taken_back = {}, {act.replaces for act in heard}
        for letter in self.letters:
            number = re.search(r"-(\d+)x", letter["Message-ID"])[1]
            if (earlier := latest.get(number)) and not taken_back & {*_news_in(earlier)}:
                assert earlier["Message-ID"] == letter["Message-ID"], "A repeat has a new id."
                assert text_of(earlier) == text_of(letter), "One id has two texts."
            latest[number] = letter
        assert len(self.letters) - len(latest) <= self.hits.count("letter"), "Too many repeats."
        assert everything & {*self.shown()} <= {act.words for act in heard}, "A secret was sent."
        sent = Counter(mark for letter in latest.values() for mark in _news_in(letter))
        assert [words for words in standing(heard) if sent[words] != 1] == [], "Missed, or twice."


def _news_in(letter):
    paragraphs = (one for one in text_of(letter).split("\n\n") if not one.startswith("Taken back"))
    return [mark for one in paragraphs for mark in MARK.findall(one)[:1]]


class DiscordTable(ChannelTable):
    aims = ("Discord message", "Discord line")
    # After a whisper, the bot would ask who is to hear the next line.
    is_whispered_to = False

    def set_up(self, game, seat):
        self.discord = self.enter_context(closing(Simulated(game, start=False)))
        wire = self.enter_context(closing(Wire(self.discord)))
        self.prepare = partial(connect_bot, wire.address)
        DISCORD.store(game.campaigns).set_up(DiscordSetup(token=TOKEN))
        self.user = user = self.discord.user("Cael")
        channel = self.discord.do(lambda: user.dm_channel.id)
        Claims(game.campaigns).redeem(self.discord.code(seat), user.id, channel, user.name, False)

    def send_in(self, words):
        self.discord.do(self.user.send_dm, words)

    def shown(self):
        embeds = (one for message in self.discord.messages(self.user) for one in message.embeds)
        return [mark for one in embeds for mark in MARK.findall(one.description or "")[:1]]

    def check_sent(self, heard, everything):
        """A line that is corrected is deleted, and what was typed there is not sent back."""
        sent = Counter(mark for mark in self.shown() if mark in {*everything, *self.incoming})
        wanted = Counter(standing(heard))
        assert sent == wanted, f"Discord lacks {wanted - sent}, and has {sent - wanted}."
