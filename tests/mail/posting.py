"""The channel's rounds, one at a time, with a list in place of the servers."""

import re
from collections import defaultdict

from kolvir.mail import incoming, worker
from kolvir.mail.account import Account, Server
from kolvir.mail.channel import MAIL
from kolvir.mail.recipients import Recipients
from kolvir.table.channels import Shift
from tests.mail.servers import reply_to, text_of

HOUR = 3600
NOWHERE = Server(host="127.0.0.1", port=1)
ACCOUNT = Account(address="gm@example.org", user="gm", password="x", smtp=NOWHERE, imap=NOWHERE)


def two_players(sitting):
    game = sitting("diceless")
    for sheet in game.book.demo().players:
        game.add(sheet)
    return game


class Post:
    def __init__(self, game, account=ACCOUNT):
        self.game = game
        self.records = MAIL.store(game.campaigns)
        self.recipients = Recipients(self.records, game.table.campaign.id)
        self.shift = Shift("E-mail", account, self.records, game.campaigns, str)
        self.players = [one.character for one in game.table.state.open_seats() if one.character]
        self.sent = defaultdict(list)
        self.latest = {}

    def with_players(self, count):
        for who in self.players[:count]:
            self.give(who)
        self.after(HOUR)
        self.game.now += HOUR
        return self

    def give(self, who, pace="as it comes", hour=18, confirmed=True, address=""):
        seat, address = self.game.seat(who), address or self.address(who)
        self.recipients.give(seat.id, seat.token, address, pace, hour, self.game.now)
        if confirmed:
            self.recipients.confirm(seat.id, seat.token, address)

    def address(self, who):
        return f"player{self.players.index(who)}@example.org"

    def name(self, who):
        return self.game.view().name(who)

    def send(self, account, mail, to):
        self.latest[to] = incoming.parse(bytes(mail))
        self.sent[to].append(self.latest[to])

    def after(self, seconds=0):
        """The letters that go now or after so long, by address."""
        self.sent = defaultdict(list)
        worker.send_letters(self.shift, self.send)
        self.game.wait(seconds)
        worker.send_letters(self.shift, self.send)
        return self.sent

    def letter(self, who, wait=HOUR):
        return self.after(wait)[self.address(who)][-1]

    def reply(self, letter, words, **headers):
        mail = reply_to(letter, words, **headers)
        self.game.now += 1
        worker.take(self.shift, bytes(mail))
        return mail

    @property
    def notes(self):
        return [note.words for note in self.game.seat_object(self.game.seat()).unread_notes]

    def waiting(self, who):
        return list(self.game.seat_object(self.game.seat(who)).sent.values())


def choices_in(letter):
    return dict(re.findall(r"(?m)^(\d+)\. (.*)", text_of(letter)))
