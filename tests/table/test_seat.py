"""The seat object holds every permission check, whichever channel is its client."""

import pytest

from kolvir.base.errors import Forbidden, NoSeat, NotFound, Refused
from kolvir.core import catalogue
from kolvir.core.views import EVERYONE, TRUTH
from kolvir.features.cast.additions import QuickNpc
from kolvir.features.mend.commands import Mend
from kolvir.features.post.commands import TURN, OpenTurn
from kolvir.features.talk.commands import Narrate, NoteToGm, SayWhatYouTry
from kolvir.table.campaigns import Campaigns

BOOK = catalogue.names()[0]


@pytest.fixture
def game(sitting):
    game = sitting(BOOK)
    game.ada, game.bram = (game.add(sheet) for sheet in game.book.demo().players[:2])
    return game


def seats(game):
    """The GM's, two players' and the projector's."""
    return [game.campaigns.seat(seat.token) for seat in game.table.state.open_seats()]


def test_a_table_gives_no_view_to_a_caller_who_names_nobody(game):
    with pytest.raises(TypeError):
        game.table.view()


def test_only_the_gm_has_a_desk_and_other_views(game):
    gm, ada, _, projector = seats(game)
    for seat in (ada, projector, gm.seeing_as(game.ada)):
        for attempt in (
            lambda seat: seat.desk,
            lambda seat: seat.seeing_as(game.bram),
            lambda seat: seat.prompts(game.bram),
            lambda seat: seat.send(Narrate(words="I win.")),
        ):
            with pytest.raises(Forbidden):
                attempt(seat)
    with pytest.raises(Forbidden):
        projector.send(NoteToGm(words="Hello."))
    assert projector.prompts() == []


def test_not_even_the_gm_sends_a_mend_of_her_own_making(game):
    gm = seats(game)[0]
    with pytest.raises(NotFound):
        gm.send(Mend(headline="Anything"))
    game.gm(Narrate(words="A slip."))
    desk = gm.desk
    for _ in range(2):
        desk.mend(game.table.state.latest)
    assert [intent.verb for intent in game.table.state.waiting] == ["mend"]


def test_a_seat_that_is_held_dies_with_its_link(game):
    ada = seats(game)[1]
    game.table.revoke(ada.id)
    for read in (lambda: ada.view, lambda: ada.events(0, 9), ada.prompts, lambda: ada.fingerprint):
        with pytest.raises(NoSeat):
            read()


def test_a_key_counts_once_for_each_seat(game):
    _, ada, bram, _ = seats(game)
    for seat in (ada, ada, bram):
        assert not seat.send(SayWhatYouTry(words="Jump."), "same").is_done
    assert [intent.actor for intent in game.table.state.waiting] == [game.ada, game.bram]


def test_a_fingerprint_changes_only_with_what_its_seat_may_know(game):
    gm, ada, bram, projector = seats(game)

    def woken(act):
        before = [seat.fingerprint for seat in (ada, bram, projector)]
        act()
        return [
            seat.fingerprint != was
            for seat, was in zip((ada, bram, projector), before, strict=True)
        ]

    hidden = QuickNpc(name="Brand", number=game.book.npc_number.usual, hidden=True)
    assert woken(lambda: gm.send(hidden)) == [False, False, False]
    assert woken(game.undo) == [False, False, False]
    assert woken(lambda: bram.send(SayWhatYouTry(words="Hide."))) == [False, True, False]
    assert woken(lambda: gm.send(Narrate(words="Psst.", to=(game.ada,)))) == [True, False, False]
    assert woken(game.undo) == [True, False, False]
    assert woken(lambda: gm.send(Narrate(words="Dusk."))) == [True, True, True]


def test_a_deadline_passes_in_a_campaign_that_nobody_has_opened(game):
    game.campaigns.create("Quiet", game.book)
    game.gm(OpenTurn(amount=1, unit="hours"))
    server = Campaigns(game.campaigns.store, lambda: game.now + 3601)
    (table,) = server.tables_to_tick()
    table.tick()
    game.table.refresh()
    assert game.view(EVERYONE).facts.need(TURN).stage == "closed"


def test_no_view_but_the_gms_leads_to_another(game):
    acting = game.view().acting_for(game.ada)
    for view in (game.view(game.ada), game.view(EVERYONE), acting):
        with pytest.raises(PermissionError):
            view.of(game.bram)
        with pytest.raises(PermissionError):
            view.shown_to("cast", game.bram)
    with pytest.raises(PermissionError):
        game.view(TRUTH)


def test_a_gm_in_a_players_seat_cannot_throw_their_words_away(game):
    gm, ada, *_ = seats(game)
    key = ada.send(SayWhatYouTry(words="I jump.")).key
    with pytest.raises(Refused):
        gm.seeing_as(game.ada).withdraw(key)
    game.table.set_aside(key)
    with pytest.raises(Refused):
        gm.seeing_as(game.ada).discard(key)
    assert [one.key for one in game.table.state.returned_to(game.ada)] == [key]
