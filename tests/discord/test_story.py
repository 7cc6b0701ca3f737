import asyncio
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kolvir.core.pages import PAGES
from kolvir.discord import text
from kolvir.discord.chats import Chat
from tests.picture_files import opened, plain


def attachment(court, message, name):
    (file,) = [one for one in message.attachments if one.filename.startswith(name)]
    return opened(court.discord.env.backend.cdn.get(file.url))


def test_each_gets_their_own_story_and_the_channel_what_everyone_knows(court):
    ann, bob, gm = (court.discord.sit(who) for who in (court.ann, court.bob, None))
    channel, member = court.open_channel()
    court.web(court.ann, "say", words="Well met.")
    court.web(court.ann, "whisper", words="Tonight.", to=[court.cat])
    court.gm("narrate", words="A knife glints.", to=[court.bob])
    seen = {
        words: [len(court.showing(where, words)) for where in (ann, bob, gm, channel)]
        for words in ("Well met.", "Tonight.", "A knife glints.")
    }
    assert list(seen.values()) == [[1, 1, 1, 1], [1, 0, 1, 0], [0, 1, 1, 0]]
    (line,) = court.showing(channel, "Well met.")
    assert line.embeds[0].author.name == court.game.view().name(court.ann)
    assert len(attachment(court, line, "face").convert("RGB").getcolors(10_000)) > 2

    before = len(court.discord.messages(channel))
    for _ in range(2):
        court.discord.do(member.send, channel, "I stab him")
        court.discord.start()
    assert len(court.discord.messages(channel)) == before + 1
    assert court.times_said("I stab him") == 0


def test_a_portrait_and_a_shown_picture_are_attached(court):
    bob, desk = court.discord.sit(court.bob), court.game.seat_object(court.game.seat())
    red, blue = (desk.add_picture(plain(colour)) for colour in ("red", "blue"))
    court.gm("set-look", who=court.ann, picture=red)
    court.web(court.ann, "say", words="Look at this.")
    assert attachment(court, court.showing(bob, "Look")[0], "face").getpixel((1, 1))[0] > 240
    court.gm("write-page", title="The Pattern", picture=blue)
    (page,) = [
        key for key, one in court.game.truth.all(PAGES).items() if one.title == "The Pattern"
    ]
    court.gm("reveal-page", page=page, to=[court.bob])
    assert attachment(court, court.showing(bob, "Pattern")[0], "picture").getpixel((1, 1))[2] > 240


def test_a_long_telling_arrives_whole_and_undo_removes_every_part(court):
    ann, words = court.discord.sit(court.ann), " ".join(f"step{n}" for n in range(700))
    court.gm("narrate", words=words)
    parts = [one.embeds[0].description for one in court.showing(ann, "step")]
    assert " ".join(parts) == words and max(map(len, parts)) <= 2000
    court.discord.stop()
    court.game.undo()
    court.discord.start()
    assert court.showing(ann, "step") == []


def test_words_ping_nobody_and_pass_for_nobody_elses(court):
    ann, (channel, _) = court.discord.sit(court.ann), court.open_channel()
    court.web(
        court.bob, "say", words=f"@everyone <@{ann.id}>\n# The GM\n[Accept](https://a.example)"
    )
    (line,) = court.showing(channel, "Accept")
    assert (line.content, line.mentions, line.mention_everyone) == ("", [], False)
    assert not re.search(r"@everyone|(?<!\\)[<#\[]", line.embeds[0].description)
    sent = [one.json for one in court.discord.env.http_requests if one.path.endswith("/messages")]
    assert {tuple(one["allowed_mentions"]["parse"]) for one in sent if one} == {()}


@given(st.text("ab \n\\*[😀", max_size=80), st.integers(4, 20))
def test_pieces_fit_lose_nothing_and_break_no_escape(words, limit):
    pieces = text.pieces(text.escaped(words), limit)
    assert all(0 < len(one.encode("utf-16-le")) <= 2 * limit for one in pieces)
    shown = "".join(re.sub(r"\\(.)", r"\1", one) for one in pieces)
    assert "".join(shown.split()) == "".join(words.split())


@pytest.mark.parametrize("is_undone", [False, True])
def test_a_stop_between_sending_and_noting_repeats_nothing(court, monkeypatch, is_undone):
    def killed(*_):
        raise asyncio.CancelledError

    ann = court.discord.sit(court.ann)
    court.gm("narrate", words="A bell.")
    with monkeypatch.context() as patch:
        patch.setattr(Chat, "_note", killed)
        court.gm("narrate", words="A bell.")
        court.discord.stop()
    assert len(court.showing(ann, "A bell.")) == 2
    if is_undone:
        court.game.undo()
    court.gm("narrate", words="A bell.")
    court.discord.start()
    assert len(court.showing(ann, "A bell.")) == 3 - is_undone


def test_closed_messages_are_reported_once_hold_up_nobody_and_wait(court):
    discord = court.discord
    ann, bob = discord.sit(court.ann), discord.sit(court.bob)
    path = f"/channels/{discord.messages(ann)[0].channel.id}/messages"
    discord.do(discord.env.inject_error, "POST", path, status=403, code=50007, times=None)
    for words in ("Dawn one.", "Dawn two."):
        court.gm("narrate", words=words)
    discord.do(discord.bot.wake_all)
    (note,) = court.game.seat_object(court.game.seat()).unread_notes
    assert court.game.view().name(court.ann) in note.words
    assert (len(court.showing(ann, "Dawn")), len(court.showing(bob, "Dawn"))) == (0, 2)
    discord.env.backend.faults.clear()
    discord.do(discord.bot.wake_all)
    shown = [one.embeds[0].description for one in court.showing(ann, "Dawn")]
    assert shown == ["Dawn one.", "Dawn two."]


def test_a_line_that_discord_refuses_does_not_stop_the_story(court):
    ann = court.discord.sit(court.ann)
    court.discord.do(court.discord.env.inject_error, "POST", "/channels/*/messages", status=400)
    court.gm("narrate", words="Filtered.")
    court.gm("narrate", words="Onwards.")
    notice = court.discord.messages(ann)[-2]
    assert notice.content and not notice.embeds and court.showing(ann, "Onwards.")
