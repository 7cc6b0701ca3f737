"""The openings that every rulebook plays: see `tests/scripted.py`."""

from kolvir.core.beliefs import BELIEFS, HELD, SECRETS
from kolvir.core.cast import CAST
from kolvir.core.pages import PAGES
from kolvir.core.time import PLACES
from kolvir.features.cast.additions import AddCast, QuickNpc
from kolvir.features.cast.invitations import InvitePlayer
from kolvir.features.cast.recasting import Introduce, Recast
from kolvir.features.cast.sheet_edits import EditSheet, SubmitSheet
from kolvir.features.chronicle.commands import PublishTruth, WithdrawTruth
from kolvir.features.journal.pieces import accepted_art
from kolvir.features.journal.shelves import DEBTS
from kolvir.features.mend.commands import Mend
from kolvir.features.post import commands as post
from kolvir.features.secrets import commands as secrets
from kolvir.features.settings.commands import ChangeSettings
from kolvir.features.talk.commands import Narrate, NoteToGm, SayWhatYouTry
from kolvir.features.talk.scenes import joined, scene_with
from kolvir.features.time import commands as shadow
from kolvir.store.records import Amendment
from kolvir.table.registry import commands_of
from tests.picture_files import id_of
from tests.sitting import Sitting


def _two_players(game):
    players = [who for who in game.view().cast() if game.view().is_played(who)]
    return players[0], players[-1]


def _added(game, shelf, command, who=None):
    """Rules on the GM's command, and gives the key of the fact that it adds."""
    before = game.view(who).facts.all(shelf).keys()
    game.gm(command)
    (key,) = game.view(who).facts.all(shelf).keys() - before
    return key


def _mend_the_latest(world):
    return Mend.of_entry(next(e for e in world.table.log(50) if not e.undone), (), world.view())


def talk_and_secrets(game):
    one, other = _two_players(game)
    game.act(one, SayWhatYouTry(words="I try the door."))
    game.act(one, NoteToGm(words="I mistrust the others."))
    game.gm(Narrate(words="A bell rings.", to=(other,)))
    game.gm(Narrate(words="Night falls."))
    game.referee(Sitting.undo)
    lamp = secrets.RecordSecret(topic="The lamp", truth="Bleys took it.")
    secret = _added(game, SECRETS, lamp)
    lie = secrets.TellSecret(secret=secret, to=(one,), lie="It fell.")
    belief = _added(game, BELIEFS, lie, one)
    game.act(one, secrets.PassOn(belief=belief, to=(other,)))
    game.gm(secrets.ChangeSecret(secret=secret, truth="Fiona took it."))
    held = next(key for key, held in game.truth.all(HELD).items() if held.secret == secret)
    game.gm(secrets.ForgetBelief(belief=held))
    game.gm(secrets.TellSecret(secret=secret, to=(other,), source="a dream"))
    game.gm(_mend_the_latest)


def _do(game, sender, verb, calls=None, **fields):
    """By its verb, since a book may have its own version of a shared command."""
    game.act(sender, commands_of(game.book)[verb].model_validate(fields), calls)


def scenes_and_speech(game):
    one, other = _two_players(game)
    npc = next(who for who in game.view(one).cast() if not game.view().is_played(who))
    _do(game, "", "open-scene", title="Supper", who=[one], unseen=[npc])
    supper = scene_with(game.truth, one)[0]
    _do(game, "", "bring-in", scene=supper, who=[other], alias="A monk")
    _do(game, other, "say", words="Paece.")
    _do(game, other, "correct-line", line=game.latest_line(other), words="Peace.")
    _do(game, "", "speak-as", scene=supper, who=npc, words="Boo.")
    _do(game, "", "edit-line", line=game.latest_line(), words="Hush.")
    _do(game, one, "whisper", to=[npc], words="Tonight.")
    _do(game, "", "overhear", line=game.latest_line(), who=[other])
    _do(game, one, "take-back-line", line=game.latest_line(one))
    _do(game, other, "start-talk", who=[one])
    _do(game, one, "leave-talk", scene=[*joined(game.view(one), "talk")][-1])
    _do(game, other, "start-talk", who=[one])
    _do(game, "", "end-talk", scene=[*joined(game.view(one), "talk")][-1])
    _do(game, one, "send-letter", to=other, words="Come home.")
    _do(game, "", "set-talk-rules", only_in_person=True)
    _do(game, other, "leave-scene", scene=supper)
    _do(game, "", "send-out", scene=supper, who=[npc])
    _do(game, "", "close-scene", scene=supper)


def trumps(game):
    """An NPC plays the tricks, since the GM may overrule a book that offers them to few."""
    one, *_, other = filter(game.view().is_played, game.view().cast_with(game.book.sheet_shelf))
    npc = next(who for who in game.view(one).cast() if not game.view().is_played(who))
    works = {"works": "yes"}
    _do(game, "", "set-usual-deck")
    _do(game, "", "give-trump", of="Amber", to=[one])
    _do(game, one, "trump-to", works, to="Amber")
    _do(game, npc, "listen-in", works, on=one)
    _do(game, one, "trump-call", to=other, words="Brother?")
    _do(game, other, "answer-trump")
    _do(game, one, "offer-hand")
    _do(game, other, "refuse-hand")
    _do(game, other, "offer-hand")
    _do(game, one, "take-hand")
    _do(game, npc, "lower-trump")
    _do(game, npc, "trump-call", to=one)
    _do(game, one, "block-trump")
    _do(game, npc, "force-trump", works)
    _do(game, one, "attack-by-trump")
    _do(game, npc, "end-trump")
    _do(game, npc, "jam-trumps", works, on=one)
    _do(game, npc, "paint-trump", of="Amber")
    _do(game, "", "take-trump", of=other, who=[one])


def pages(game):
    one, other = _two_players(game)
    before = game.truth.all(PAGES).keys()
    _do(game, "", "write-page", title="A key", text="For [[A door|it]].", gm_text="A copy.")
    (key,) = game.truth.all(PAGES).keys() - before
    _do(game, "", "write-page", title="A door", text="See [[A key]].", known_to=[other])
    _do(game, "", "reveal-page", page=key, to=[one])
    _do(game, one, "keep-note", page=key, text="Whose?")
    _do(game, "", "tell-passage", page=key, text="It is [[A door|old]].", to=[one], false=True)
    _do(game, "", "tell-parents", page=other, parents="Eric", truth="Caine", to=[one])
    _do(game, "", "hide-page", page=key)
    _do(game, "", "delete-page", page=key)
    _do(game, "", "restore-page", page=key, version={"title": "A key", "text": "Brass."})
    notes = [{"page": {"title": title, "text": "Of oak."}} for title in ("A door", "A gate")]
    _do(game, "", "move-in", notes=notes)
    _do(game, "", "move-in", notes=[{**notes[0], "insist": True}])


def _queue(game, one, other):
    for who in (one, other):
        _do(game, who, "call-gm", about="A lock")
    _do(game, other, "leave-queue")
    _do(game, "", "answer-call", who=one)
    _do(game, "", "close-call", who=one)


def _time(game, one, other):
    place = _added(game, PLACES, shadow.AddPlace(name="Avernus", speed=3))
    game.gm(shadow.EditPlace(place=place, name="Avernus", speed=2))
    game.gm(shadow.MoveCharacters(who=(one,), where=place, taken_for="Arden"))
    game.gm(shadow.LetTimePass(who=(other,), amount=3, where=place))
    game.gm(shadow.HaveThemMeet(who=(one, other), where="Amber"))
    game.gm(shadow.SetClockBack(who=(other,), spent_in=place))


def _sheets(game, one, other):
    shelf, demo = game.book.sheet_shelf, game.book.demo()
    quick = QuickNpc(name="Martin", number=game.book.npc_number.usual, hidden=True)
    martin = _added(game, CAST, quick)
    _do(game, "", "set-look", who=martin, picture=id_of("green"), colours="green and brown")
    game.gm(Introduce(who=martin, to=(one,)))
    _do(game, other, "submit-look", picture=id_of("gold"), device="a silver rose")
    game.gm(Recast(who=martin, hidden=False))
    game.gm(InvitePlayer(name="Coral"))
    game.gm(AddCast(sheets=(demo.players[0].but(name="Luke"),)))
    game.add(demo.players[-1].but(name="Dalt"), played=False)

    def one_change(world):
        return EditSheet(who=one, sheet=world.truth.need(shelf, one).but(notes="Limps."))

    game.gm(one_change)
    known = game.view(other).facts.need(shelf, other)
    game.act(other, SubmitSheet(sheet=known.but(notes="Born in Rebma.")))
    game.gm(EditSheet(who=other, sheet=known, tell="the whole true sheet"))
    game.gm(ChangeSettings(settings=game.truth.one(game.book.settings_shelf)))


def _send_back(world):
    world.table.set_aside(world.table.state.waiting[-1].key, "Say which road.")


def _release(world):
    key = world.table.state.waiting[-1].key
    world.table.amend(key, Amendment(kept=True))
    world.table.release({key: world.table.drafts()[key].digest})


def _post(game, one):
    game.gm(post.OpenTurn())
    game.send(one, post.SendOrders(words="I ride."))
    game.referee(_send_back)
    game.send(one, post.SendOrders(words="I ride by the coast."))
    game.referee(_release)
    game.gm(post.OpenTurn(words="Dawn."))
    game.gm(post.MoveDeadline(amount=1, unit="minutes"))
    orders = game.send(one, post.SendOrders(words="I ride for Arden."))
    game.wait(61)
    game.accept(orders)
    game.gm(post.MoveDeadline())
    game.gm(post.LiftDeadline())
    game.gm(post.EndTurn())


def _evenings(game, one, other):
    _do(game, "", "set-journal-rewards", diary=2)
    _do(game, "", "ask-for-work", who=[one, other])
    _do(game, "", "begin-evening", number=40)
    _do(game, "", "end-evening", evening="40")
    _do(game, one, "hand-in-diary", work={"evening": "40", "text": "Rain.", "shared": True})
    _do(game, "", "excuse-work", debt=next(iter(game.view(other).facts.all(DEBTS))))
    _do(game, other, "hand-in-art", work={"of": one, "picture": id_of("gold")})
    _do(game, "", "make-portrait", piece=next(iter(accepted_art(game.view()))), who=one)
    _do(game, "", "save-recap", evening="40", text="It rained.")
    _do(game, "", "save-aside", evening="40", who=one, text="You were followed.")
    _do(game, "", "publish-recap", evening="40")


def every_shared_verb(game):
    one, other = _two_players(game)
    talk_and_secrets(game)
    _post(game, one)
    _sheets(game, one, other)
    _time(game, one, other)
    _do(game, "", "invite-players", names="Jurt, Mandor")
    _queue(game, one, other)
    scenes_and_speech(game)
    trumps(game)
    pages(game)
    _evenings(game, one, other)
    game.gm(PublishTruth())
    game.compare_pages(one)
    game.gm(WithdrawTruth())


OPENINGS = [every_shared_verb]
