"""The host's page, the seats' page, and the bot as a server runs it."""

import re
import subprocess
import sys

from kolvir.discord import connection
from kolvir.discord.channel import DISCORD, DiscordSetup
from kolvir.discord.claims import CODE, Claims
from kolvir.mail.channel import MAIL
from kolvir.table import channels
from kolvir.table.channels import Status, running
from tests.discord.wire import KOLVIR, TOKEN, until
from tests.mail.posting import ACCOUNT
from tests.visiting import Visitor, parsed


def host_of(game):
    client = Visitor(game).client
    client.get(f"/host/{game.campaigns.store.host_token()}")
    return client


def test_the_host_tests_a_token_which_never_comes_back_and_switches_it_off(court, wire):
    game, host = court.game, host_of(court.game)
    records, pages = DISCORD.store(game.campaigns), []
    assert Visitor(game).client.post("/host/discord/test", data={"token": TOKEN}).status_code == 403
    for token, advice in (("1234secret", "Client Secret"), ("an.old.secret", "Reset Token")):
        pages.append(host.post("/host/discord/test", data={"token": token}))
        assert advice in pages[-1].text.partition('role="alert"')[2].partition("</p>")[0]
        assert records.setup(DiscordSetup) is None
    pages += [
        host.post("/host/discord/test", data={"token": one}) for one in (f" Bot {TOKEN}\n", "")
    ]
    assert [page.status_code for page in pages] == [422, 422, 200, 200]
    assert records.setup(DiscordSetup).token == TOKEN
    (invitation,) = [one for one in parsed(pages[-1].text).links if "oauth2" in one]
    # View Channel, Send Messages, Embed Links, Attach Files and Read Message History.
    assert f"permissions={sum(1 << bit for bit in (10, 11, 14, 15, 16))}" in invitation
    for secret in ("1234secret", "an.old.secret", TOKEN):
        assert not any(secret in page.text for page in [*pages, host.get("/host/discord")])
    host.post("/host/discord/off")
    assert records.setup(DiscordSetup) is None


def test_without_the_extra_the_hosts_page_says_what_to_install(sitting, monkeypatch):
    monkeypatch.setitem(sys.modules, "discord", None)
    host = host_of(sitting("diceless"))
    for page in (host.get("/host/discord"), host.post("/host/discord/test", data={"token": TOKEN})):
        assert re.search(r"\[discord\]|--extra discord", page.text)
        assert 'name="token"' not in page.text


def test_a_player_gets_only_their_own_code_and_the_gm_releases_a_seat(court):
    game, claims = court.game, Claims(court.game.campaigns)
    DISCORD.store(game.campaigns).set_up(DiscordSetup(token=TOKEN, name="Dworkin"))
    player, gm = Visitor(game, game.seat(court.ann)), Visitor(game, game.seat())
    for other in (game.seat(), game.seat(court.bob)):
        assert player.post("/discord/code", {"seat": other.id}).status_code == 404
        assert other.id not in player.get("/discord").text
    for visitor, who in ((player, court.ann), (gm, court.bob)):
        page = visitor.post("/discord/code", {"seat": game.seat(who).id}).text
        user = court.discord.user(who)
        court.type(user, CODE.search(page.partition("<main")[2])[0])
        assert [seat.audience for _, seat in claims.seats_of(user.id)] == [who]
    claim = claims.of_seat(game.seat_object(game.seat(court.ann)))
    for named, left in (("older", 2), (claim.id, 1)):
        gm.post("/discord/release", {"seat": game.seat(court.ann).id, "claim": named})
        assert len(claims.all()) == left


def test_a_channel_is_offered_only_once_the_host_has_set_it_up(sitting):
    game = sitting("diceless")
    player = game.seat(game.add(game.book.demo().players[0]))

    def offered():
        pages = (
            Visitor(game, game.seat()).get("/page/seats"),
            Visitor(game, player).get("/page/device"),
        )
        links = [" ".join(parsed(page.text).links) for page in pages]
        return [("/discord" in one, "/email" in one) for one in links]

    assert offered() == [(False, False)] * 2
    DISCORD.store(game.campaigns).set_up(DiscordSetup(token=TOKEN))
    assert offered() == [(True, False)] * 2
    DISCORD.store(game.campaigns).set_up(None)
    MAIL.store(game.campaigns).set_up(ACCOUNT)
    assert offered() == [(False, True)] * 2


def test_a_lost_connection_is_told_to_the_gm_and_what_was_typed_is_caught_up(
    court, request, monkeypatch
):
    ann, campaigns = court.discord.sit(court.ann), court.game.campaigns
    wire, records = request.getfixturevalue("wire"), DISCORD.store(campaigns)
    monkeypatch.setattr(channels, "PULSE", 0.02)
    records.set_up(DiscordSetup(token=TOKEN))
    with running([DISCORD], campaigns, str):
        until(lambda: records.get(Status))
        with monkeypatch.context() as patch:
            patch.setattr(connection, "OUTAGE", 0.3)
            wire.has_gateway = False
            court.discord.do(wire.hang_up)
            until(lambda: court.game.seat_object(court.game.seat()).unread_notes)
        trouble = records.get(Status).trouble
        assert trouble and trouble in host_of(court.game).get("/host/discord").text
        court.type(ann, "Still there?")
        wire.has_gateway = True
        until(lambda: court.times_said("Still there?") and not records.get(Status).trouble)
    assert len(court.game.seat_object(court.game.seat()).unread_notes) == 1
    assert court.times_said("Still there?") == 1


def test_a_bad_token_is_told_to_the_gm_and_the_words_wait(court, request, monkeypatch):
    ann, campaigns = court.discord.sit(court.ann), court.game.campaigns
    wire, records = request.getfixturevalue("wire"), DISCORD.store(campaigns)
    monkeypatch.setattr(channels, "PULSE", 0.02)
    records.set_up(DiscordSetup(token="an.old.secret"))
    with running([DISCORD], campaigns, str):
        until(lambda: court.game.seat_object(court.game.seat()).unread_notes)
        court.gm("narrate", words="It waits.")
        wire.limited = 2
        records.set_up(DiscordSetup(token=TOKEN))
        until(lambda: court.showing(ann, "It waits.") and not records.get(Status).trouble)
    (note,) = court.game.seat_object(court.game.seat()).unread_notes
    assert "token" in note.words and "an.old.secret" not in note.words
    assert (wire.limited, len(court.showing(ann, "It waits."))) == (0, 1)


def test_a_server_that_is_killed_as_it_sends_repeats_and_loses_nothing(court, request):
    ann, game = court.discord.sit(court.ann), court.game
    wire = request.getfixturevalue("wire")
    DISCORD.store(game.campaigns).set_up(DiscordSetup(token=TOKEN))
    court.gm("narrate", words="Thunder.")
    serve = ["serve", "--no-browser", "--port", "0", "--data", str(game.folder)]
    wire.before_answer = lambda method, path: method == "POST" and server.kill()
    with subprocess.Popen([sys.executable, "-c", KOLVIR, wire.address, *serve]) as server:
        server.wait()
    assert len(court.showing(ann, "Thunder.")) == 1
    court.type(ann, "Who is there?")
    court.discord.start()
    assert (len(court.showing(ann, "Thunder.")), court.times_said("Who is there?")) == (1, 1)
