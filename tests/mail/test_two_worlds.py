"""A seat gets the same letters, at the same times, from worlds that differ only in secrets."""

from random import Random

from kolvir.features.cast.additions import QuickNpc
from kolvir.features.post.commands import OpenTurn
from kolvir.features.secrets.commands import RecordSecret
from kolvir.features.talk.commands import Narrate, NoteToGm
from kolvir.mail import letters
from kolvir.mail.news import news_for
from kolvir.mail.records import Progress
from tests.mail.posting import Post
from tests.two_worlds import TwoWorlds


def _correspondence(post, has_secrets):
    game, (me, rival, *_) = post.game, post.players
    random, got = Random(1), []
    shared = {
        2: lambda: game.gm(Narrate(words="It rains.")),
        3: lambda: game.gm(Narrate(words="It thunders.")),
        9: lambda: post.reply(post.latest[post.address(me)], "Say: So it does."),
        10: lambda: post.reply(post.latest[post.address(me)], "To Dworkin: Are you there?"),
        11: lambda: post.reply(post.latest[post.address(me)], "Moves"),
        12: lambda: game.gm(OpenTurn(amount=10, unit="minutes")),
    }
    secrets = [
        lambda: game.gm(Narrate(words="Dworkin lives.", to=(rival,))),
        lambda: (game.gm(Narrate(words="Dworkin is near.", to=(rival,))), game.undo()),
        lambda: game.gm(RecordSecret(topic=f"Clue {step}", truth="In Arden.", told=(rival,))),
        lambda: game.act(rival, NoteToGm(words="I plot.")),
        lambda: post.reply(post.latest[post.address(rival)], "GM: I plot by post."),
    ]
    if has_secrets:
        game.gm(QuickNpc(name="Dworkin", number=game.book.npc_number.usual, hidden=True))
    for step in range(24):
        shared.get(step, list)()
        if has_secrets:
            now = game.now
            random.choice(secrets)()
            game.now = now
        got += [(step, bytes(one)) for one in post.after(50)[post.address(me)]]
    return got


def test_every_letter_and_its_time_are_the_same(post, tmp_path):
    first = post
    first.game.gm(Narrate(words="Evening falls."))
    first.after(3600)
    first.game.now += 3600
    second = Post(first.game.twin(tmp_path))
    second.game.now, second.latest = first.game.now, dict(first.latest)
    got = _correspondence(first, False)
    assert got == _correspondence(second, True)
    assert len(got) >= 5 and b"due soon" in b"".join(letter for _, letter in got)


class ByLetter(TwoWorlds):
    """Wherever the random walk compares views, it also compares the letter that would be sent."""

    compared = 0

    def compare_views(self, *audiences):
        super().compare_views(*audiences)
        if not audiences:
            first, second = (self._letter(world) for world in self.worlds)
            assert first == second, self.doing
            self.compared += 1

    def _letter(self, world):
        seat = world.seat_object(self.seat).pinned()
        progress = Progress(after=max(0, seat.last_event - 5), wants_moves=True)
        return letters.write(seat, news_for(seat, progress), progress)

    def compare_pages(self, *_, **__):
        pass

    compare_api = _draw_the_gms_pages = compare_pages


def test_so_is_the_letter_at_each_step_of_random_play(sitting, tmp_path):
    game = sitting("rgb", demo=True)
    walk = ByLetter(game, game.twin(tmp_path), Random(1))
    walk.play(8)
    assert walk.compared > 8
