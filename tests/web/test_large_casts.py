"""The GM's first page stays light in every rulebook, on a busy evening with a cast of 300."""

import re
from html import unescape

import pytest

from benchmarks import fights
from kolvir.books.nobles.play.attempts import Judge
from kolvir.core import catalogue
from kolvir.features.cast.additions import AddCast
from kolvir.features.talk.commands import SayWhatYouTry
from kolvir.features.talk.scene_commands import OpenScene
from kolvir.features.talk.scenes import scene_with
from tests.sitting import Sitting
from tests.visiting import Visitor, parsed
from tests.weighing import MOST_BYTES


def _cousins(game):
    return [who for who, name in game.view().cast().items() if name.startswith("Cousin")]


def _busy(folder, book):
    """Three scenes, a crowded fight, and a waiting draft."""
    game = Sitting(folder, book)
    party = [game.add(sheet) for sheet in game.book.demo().players]
    sheet = game.book.demo().npcs[0]
    game.gm(AddCast(sheets=tuple(sheet.but(name=f"Cousin {n:03}") for n in range(300))))
    # FUDGE draws a card for every fighter, and misses the aim with forty foes.
    foes = _cousins(game)[: 12 if book == "fudge" else 40]
    for number in range(3):
        game.gm(OpenScene(title=f"Hall {number}", who=tuple(foes[number:9:3])))
    for who in foes[::2] if book == "nobles" else ():
        game.gm(Judge(who=who, target=foes[foes.index(who) + 1], aim="outdo someone"))
    for _ in range(3):
        for key, waiting in game.table.drafts().items():
            game.table.approve(key, waiting.digest)
        who, move = fights.MOVES[book](game.view(), party, foes)
        game.send(who or None, move)
    game.send(party[0], SayWhatYouTry(words="I try the door."))
    assert game.table.drafts()
    return game


@pytest.fixture(scope="module")
def nobles(tmp_path_factory):
    return _busy(tmp_path_factory.mktemp("nobles"), "nobles")


def _form(html, verb):
    return [one for one in parsed(html).forms if one.action.endswith(f"/{verb}")][-1]


@pytest.mark.parametrize("book", [one.name for one in catalogue.rulebooks()])
def test_the_first_page_is_light(request, tmp_path, book):
    game = request.getfixturevalue(book) if book == "nobles" else _busy(tmp_path, book)
    assert len(Visitor(game, game.seat()).get().text.encode()) < MOST_BYTES


def test_each_of_a_crowded_fight_has_a_card_in_some_part(nobles):
    gm = Visitor(nobles, nobles.seat())
    parts = [gm.get(**{"fighters-part": part}).text for part in range(1, 7)]
    cards = [who for html in parts for who in re.findall(r'id="fighter-(\w+)"', html)]
    assert len(cards) == len(set(cards))
    assert set(_cousins(nobles)[:40]) <= set(cards)
    assert nobles.view().is_played(cards[0])


def test_the_judge_offers_the_rest_of_the_cast_when_asked(nobles):
    gm, cousins = Visitor(nobles, nobles.seat()), _cousins(nobles)

    def offered(**query):
        form = gm.get(**query).text.partition('id="screen-judge"')[2]
        return {who for who in cousins if f'value="{who}"' in form}

    assert set(cousins[:40]) <= offered() < offered(who=cousins[-1]) < set(cousins)
    assert offered(**{"whole-cast": "on"}) == set(cousins)


def test_anyone_is_brought_into_the_scene_whose_link_was_tapped(nobles):
    first, *_, last = _cousins(nobles)
    gm, (key, _) = Visitor(nobles, nobles.seat()), scene_with(nobles.truth, first)
    link = re.search(rf'id="scene-{key}".*?href="([^"]*bring-in[^"]*)"', gm.get().text, re.S)[1]
    form = _form(gm.client.get(unescape(link)).text, "bring-in")
    assert last in form.choices["who"]
    gm.post("/do/bring-in", form.untouched | {"who": [last]}).raise_for_status()
    assert scene_with(nobles.truth, last)[0] == key
    nobles.undo()


def test_without_script_her_words_and_hearers_follow_her_to_another_speaker(nobles):
    first, *_, last = _cousins(nobles)
    gm, (key, _) = Visitor(nobles, nobles.seat()), scene_with(nobles.truth, first)
    table = gm.get().text
    url = re.search(r'id="other-speaker" formaction="([^"]*)"', table)[1]
    typed = _form(table, "narrate").untouched | {
        "words": ["Who goes there?"],
        "scene": ["chosen", key],
    }
    form = _form(gm.client.post(unescape(url), data=typed).text, "speak-as")
    gm.post("/do/speak-as", form.untouched | {"who": [last], "to": [""]}).raise_for_status()
    heard = nobles.table.story(first, None)[0]
    assert (heard.words, heard.scene) == ("Who goes there?", key)
