"""Submit, amend, approve, undo and view, on both databases."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from kolvir.base.errors import Refused
from kolvir.books.diceless.sheet import Attribute, Character
from kolvir.core import catalogue
from kolvir.core.cast import CAST
from kolvir.core.views import EVERYONE
from kolvir.features.cast.additions import QuickNpc
from kolvir.features.cast.invitations import InvitePlayer
from kolvir.features.cast.recasting import Recast
from kolvir.features.cast.sheet_edits import EditSheet
from kolvir.features.mend.commands import MENDED, Mend
from kolvir.features.talk.commands import Narrate, NoteToGm, SayWhatYouTry
from kolvir.store.records import Amendment
from kolvir.table.admission import MOST_WAITING
from kolvir.table.campaigns import Campaigns


@pytest.fixture(params=["sqlite", "postgresql"])
def game(request, sitting, new_store):
    game = sitting(catalogue.names()[0], store=new_store(request.param))
    for name in ("Ansel", "Mirelle"):
        game.gm(InvitePlayer(name=name))
    game.ansel, game.mirelle = game.view().named("Ansel"), game.view().named("Mirelle")
    return game


def reopened(game):
    return Campaigns(game.campaigns.store, lambda: game.now).table(game.table.campaign.id)


def test_an_intent_waits_for_the_gm_and_only_its_sender_is_told(game):
    key = game.send(game.ansel, SayWhatYouTry(words="I force the door."))
    assert game.story(game.ansel) == []
    assert [len(game.view(who).waiting) for who in (game.ansel, game.mirelle, None)] == [1, 0, 1]
    game.accept(key, calls={"works": "no"})
    (told,) = game.story(game.ansel)
    assert "I force the door." in told
    assert game.story(game.mirelle) == game.story(EVERYONE) == []


def test_the_gm_can_reword_silence_and_add_a_telling(game):
    key = game.send(game.ansel, SayWhatYouTry(words="I listen."))
    game.accept(key, words={game.ansel: "", game.mirelle: "A board creaks."})
    (echo,) = game.story(game.ansel)
    assert echo.endswith("“I listen.”")
    assert game.story(game.mirelle) == ["A board creaks."]


def test_a_player_does_not_see_what_the_gm_drafts_in_their_name(game):
    game.table.submit(game.seat(), SayWhatYouTry(words="Sleepwalks."), "k", game.ansel)
    assert game.view(game.ansel).waiting == ()
    game.table.withdraw(game.seat(game.ansel), "k")
    assert len(game.view().waiting) == 1


def test_each_seat_numbers_its_own_story(game):
    game.gm(Narrate(words="Dusk."))
    for _ in range(3):
        game.gm(Narrate(words="Psst.", to=(game.mirelle,)))
    game.gm(Narrate(words="A letter.", to=(game.ansel,)))
    numbered = [(told.number, told.words) for told in game.table.story(game.ansel)]
    assert numbered == [(2, "A letter."), (1, "Dusk.")]


def test_a_key_sent_again_counts_once_even_after_reopening(game):
    note = NoteToGm(words="Once.")
    for table in (game.table, game.table, reopened(game)):
        assert table.submit(game.seat(game.ansel), note, "the-key")
    assert len(reopened(game).story(game.ansel)) == 1


def test_accepting_twice_rules_once(game):
    key = game.send(game.ansel, SayWhatYouTry(words="Jump."))
    digest = game.table.drafts()[key].digest
    game.table.approve(key, digest)
    game.table.approve(key, digest)
    assert len(game.story(game.ansel)) == 1


def test_a_draft_that_changed_since_she_read_it_is_not_accepted(game):
    key = game.send(game.ansel, SayWhatYouTry(words="Jump."))
    digest = game.table.drafts()[key].digest
    game.table.amend(key, Amendment(calls={"works": "no"}))
    with pytest.raises(Refused, match="drafted it again"):
        game.table.approve(key, digest)
    assert game.story(game.ansel) == []


def test_a_player_can_neither_send_the_gms_commands_nor_act_for_another(game):
    with pytest.raises(Refused):
        game.table.submit(game.seat(game.ansel), Narrate(words="I win."))
    game.table.submit(game.seat(game.ansel), NoteToGm(words="Hello."), actor=game.mirelle)
    assert (len(game.story(game.ansel)), game.story(game.mirelle)) == (1, [])


def test_a_revoked_seat_can_send_nothing(game):
    old = game.seat(game.ansel)
    game.table.revoke(old.id)
    with pytest.raises(Refused, match="no longer works"):
        game.table.submit(old, NoteToGm(words="Still here."))
    assert game.campaigns.seat(old.token) is None
    assert game.campaigns.seat(game.seat(game.ansel).token).audience == game.ansel


def test_undo_takes_back_the_words_keeps_the_entry_and_brings_back_the_draft(game):
    game.act(game.ansel, SayWhatYouTry(words="Jump."))
    game.undo()
    for table in (game.table, reopened(game)):
        assert table.story(game.ansel) == []
        assert table.log(1)[0].undone
        assert table.view(game.ansel).waiting == (SayWhatYouTry(words="Jump."),)


def test_undo_takes_every_later_ruling_with_it_but_none_that_she_has_not_seen(game):
    first = game.table.state.latest + 1
    for words in ("One.", "Two.", "Three."):
        game.gm(Narrate(words=words))
    with pytest.raises(Refused, match="another ruling since"):
        game.table.undo(first + 1, latest=first + 1)
    game.table.undo(first + 1, latest=first + 2)
    game.gm(Narrate(words="Four."))
    game.table.undo(first + 1, latest=first + 2)
    assert [(t.number, t.words) for t in game.table.story(EVERYONE)] == [(6, "Four."), (1, "One.")]


def test_undoing_an_invitation_closes_its_seat(game):
    token = game.seat(game.mirelle).token
    game.undo()
    assert game.campaigns.seat(token) is None


def test_a_mend_reverses_one_ruling_and_leaves_the_later_ones(game):
    mistake = game.gm(Recast(who=game.ansel, played=True, retired=True))
    game.gm(QuickNpc(name="Guard", number=game.book.npc_number.usual))
    game.gm(Mend.of(mistake))
    assert list(game.view(game.mirelle).cast().values()) == ["Ansel", "Guard", "Mirelle"]


def test_a_mend_that_later_rulings_have_overtaken_is_refused(game):
    added = game.gm(InvitePlayer(name="Jory"))
    jory = game.view().named("Jory")
    game.gm(Recast(who=jory, played=False))
    with pytest.raises(Refused, match="Jory"):
        game.gm(Mend.of(added))
    assert game.truth.need(CAST, jory).played is False


def test_a_mend_that_would_make_an_impossible_sheet_warns_and_changes_nothing(game):
    def warfare(**fields):
        return Character(name="Ansel", warfare=Attribute(**fields))

    game.gm(EditSheet(who=game.ansel, sheet=warfare(level="Chaos")))
    raised = game.gm(EditSheet(who=game.ansel, sheet=warfare()))
    game.gm(EditSheet(who=game.ansel, sheet=warfare(points=10)))
    # Putting back the level alone would leave ten points in an Attribute that was sold down.
    mend = game.gm(Mend.of(raised))
    assert mend.warnings and [change.shelf for change in mend.changes] == [MENDED.name]
    assert game.truth.need(game.book.sheet_shelf, game.ansel) == warfare(points=10)


def test_kept_drafts_are_released_together_or_not_at_all(game):
    keys = [game.send(who, SayWhatYouTry(words="Ride.")) for who in (game.ansel, game.mirelle)]
    for key in keys:
        game.table.amend(key, Amendment(kept=True))
    digests = {key: draft.digest for key, draft in game.table.drafts().items()}
    with pytest.raises(Refused):
        game.table.release({keys[0]: digests[keys[0]]})
    assert reopened(game).story(game.ansel) == game.table.story(game.ansel) == []
    game.table.release(digests)
    assert len(game.story(game.ansel)) == len(game.story(game.mirelle)) == 1


def test_one_seat_cannot_bury_the_gm_in_drafts(game):
    for _ in range(MOST_WAITING):
        game.send(game.ansel, SayWhatYouTry(words="And…"))
    with pytest.raises(Refused, match="Take one back"):
        game.send(game.ansel, SayWhatYouTry(words="And…"))


def test_writers_at_the_same_moment_all_land_in_one_order(game):
    tables = [game.table, reopened(game)]

    def write(number):
        tables[number % 2].submit(None, Narrate(words=str(number)))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(write, range(30)))
    for table in tables:
        table.refresh()
    first, second = (table.story(EVERYONE, None) for table in tables)
    assert first == second
    assert sorted(int(told.words) for told in first) == list(range(30))


def test_a_process_that_fell_behind_catches_up_through_rulings_and_undos(game):
    behind = reopened(game)
    behind.story(game.ansel)
    for retired in (True, False, True):
        game.gm(Recast(who=game.ansel, played=True, retired=retired))
        game.gm(Narrate(words=f"Retired: {retired}"))
    for _ in range(4):
        game.undo()
    behind.refresh()
    assert behind.state.truth.need(CAST, game.ansel).retired
    assert [told.words for told in behind.story(game.ansel)] == ["Retired: True"]


def test_opening_a_campaign_runs_no_rules(game, monkeypatch):
    game.act(game.ansel, SayWhatYouTry(words="Jump."))
    monkeypatch.setattr(SayWhatYouTry, "decide", lambda *_: 1 / 0)
    assert reopened(game).story(game.ansel)[0].words.endswith("It works.")


def test_a_fault_in_the_rules_leaves_the_gm_her_own_words(game, monkeypatch):
    monkeypatch.setattr(SayWhatYouTry, "decide", lambda *_: 1 / 0)
    key = game.send(game.ansel, SayWhatYouTry(words="Jump."))
    draft = game.table.drafts()[key]
    assert isinstance(draft.fault, ZeroDivisionError) and draft.warnings
    game.table.approve(key, draft.digest, Amendment(words={game.ansel: "You land."}))
    (told,) = game.story(game.ansel)
    assert "Jump." in told and told.endswith("You land.")


def test_a_fact_that_could_not_be_read_again_is_never_stored(game, monkeypatch):
    def decide(self, draft):
        draft.publish(CAST, draft.truth.need(CAST, draft.actor).but(name=None), draft.actor)

    monkeypatch.setattr(SayWhatYouTry, "decide", decide)
    key = game.send(game.ansel, SayWhatYouTry(words="Jump."))
    game.table.approve(key, game.table.drafts()[key].digest)
    assert reopened(game).gm_view().name(game.ansel) == "Ansel"


def test_undo_brings_back_all_that_was_waiting_then_and_nothing_sent_since(game):
    keys = [game.send(who, SayWhatYouTry(words="Ride.")) for who in (game.ansel, game.mirelle)]
    first = game.table.state.latest + 1
    for key in keys:
        game.wait(5)
        game.accept(key)
    game.act(game.ansel, SayWhatYouTry(words="Dismount."))
    game.table.undo(first, game.table.state.latest)
    assert [intent.key for intent in game.table.state.waiting] == keys


def test_a_characters_next_player_does_not_share_the_seat_with_the_last(game):
    old = game.seat(game.ansel).token
    game.gm(Recast(who=game.ansel, played=False))
    game.undo()
    assert game.campaigns.seat(old)
    for played in (False, True):
        game.gm(Recast(who=game.ansel, played=played))
    assert game.campaigns.seat(old) is None
    assert game.campaigns.seat(game.seat(game.ansel).token).audience == game.ansel


def test_undo_stops_at_its_limit_and_at_the_founding(game, monkeypatch):
    with pytest.raises(Refused):
        game.table.undo(1, game.table.state.latest)
    monkeypatch.setattr("kolvir.table.undo.MOST_UNDONE", 2)
    for words in ("One.", "Two.", "Three."):
        game.gm(Narrate(words=words))
    latest = game.table.state.latest
    with pytest.raises(Refused):
        game.table.undo(latest - 2, latest)
    game.table.undo(latest - 1, latest)
    assert game.story(EVERYONE) == ["One."]


def test_new_calls_are_not_accepted_on_a_draft_that_changed_since_she_read_it(game):
    key = game.send(game.ansel, SayWhatYouTry(words="I force the door."))
    read = game.table.drafts()[key].digest
    game.table.amend(key, Amendment(calls={"works": "no"}))
    with pytest.raises(Refused):
        game.table.approve_changed(key, read, Amendment(calls={"works": "yes"}), "tap")
    assert game.story(game.ansel) == []


def test_a_mend_tells_each_seat_once_whoever_had_words_of_their_own(game):
    key = game.send(game.ansel, SayWhatYouTry(words="I shout."))
    game.accept(key, words={EVERYONE: "A shout."})
    before = [len(game.story(who)) for who in (game.ansel, game.mirelle)]
    game.accept(game.seat_object(game.seat()).desk.mend(game.table.state.latest))
    assert [len(game.story(who)) - 1 for who in (game.ansel, game.mirelle)] == before
