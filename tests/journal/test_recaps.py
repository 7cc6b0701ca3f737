"""Evenings, and the recap from its first draft to its correction."""

import pytest

from kolvir.base.errors import Refused
from kolvir.books.nobles.play.advancement import SetStakes
from kolvir.core.pages import PAGES
from kolvir.core.search import SearchTerms
from kolvir.core.views import EVERYONE
from kolvir.features.journal.evenings import BeginEvening, EndEvening
from kolvir.features.journal.recaps import PublishRecap, SaveAside, SaveRecap
from kolvir.features.journal.shelves import ASIDES, EVENINGS, RECAPS, SAVED_RECAPS
from kolvir.features.pages.revealing import RevealPage
from kolvir.features.pages.writing import WritePage
from kolvir.features.secrets.commands import RecordSecret
from kolvir.features.talk.commands import Narrate
from kolvir.features.talk.scene_commands import BringIn, CloseScene, OpenScene
from kolvir.features.talk.scenes import scene_with
from kolvir.table.registry import commands_of
from kolvir.web.pages import journal
from tests.journal.playing import begin, end, form_on, page, play
from tests.visiting import Visitor


def drafted(game, evening="1", **query):
    editor = page(game, None, "recap", evening=evening, **query)
    return form_on(editor, "save-recap")["text"][0].strip()


def say(game, who, words, verb="say", **more):
    game.wait(1)
    game.act(who, commands_of(game.book)[verb](words=words, **more))


def tell(game, words, **more):
    game.wait(1)
    game.gm(Narrate(words=words, **more))


def publish(game, text, **more):
    game.gm(SaveRecap(evening="1", text=text, **more))
    return game.gm(PublishRecap(evening="1"))


def found(game, who, words):
    hits = game.seat_object(game.seat(who)).search(SearchTerms.typed(words))
    return {heading for heading, some in hits.items() if list(some)}


def test_her_comments_stay_in_the_editor_and_reach_no_player(game):
    begin(game)
    text = "They met. %% Traitor. %%<!-- Traitor. -->"
    game.gm(SaveAside(evening="1", who=game.ada, text="A ring. %% Traitor. %%"))
    publish(game, text)
    seen = repr([*game.view(game.ada).facts.each(), *game.story(game.ada)])
    assert "They met." in seen and "A ring." in seen and "Traitor" not in seen
    assert drafted(game) == text
    with pytest.raises(Refused):
        game.gm(PublishRecap(evening="1"))


def test_one_tap_begins_and_ends_an_evening_and_a_second_does_nothing(game):
    gm = Visitor(game, game.seat())
    tap = form_on(gm.get("/page/evenings"), "begin-evening")
    gm.post("/do/begin-evening", tap).raise_for_status()
    gm.post("/do/begin-evening", tap).raise_for_status()
    with pytest.raises(Refused, match=r"1 .*begun"):
        game.gm(BeginEvening(number=2))
    gm.post("/do/end-evening", form_on(gm.get(), "end-evening")).raise_for_status()
    with pytest.raises(Refused, match="over already"):
        game.gm(EndEvening(evening="1"))
    assert list(game.view(game.ada).facts.all(EVENINGS)) == ["1"]
    assert form_on(gm.get(), "begin-evening")["number"] == ["2"]


def test_a_campaign_that_moves_in_goes_on_from_its_own_number(game):
    game.gm(BeginEvening(number=9))
    end(game)
    play(game, 2)
    assert set(game.truth.all(EVENINGS)) == {"9", "10", "11"}
    with pytest.raises(Refused, match="played already"):
        game.gm(BeginEvening(number=10))


def test_a_campaign_without_evenings_sees_nothing_of_them(game):
    home = Visitor(game, game.seat(game.ada)).get().text
    assert "evening" not in home.lower()
    assert page(game, game.ada, "evenings").status_code == 404
    assert not game.seat_object(game.seat(game.ada)).prompts(verbs=["hand-in-diary", "hand-in-art"])
    assert "begin-evening" not in Visitor(game, game.seat()).get().text


def test_the_draft_has_the_public_scenes_who_was_there_and_what_happened(game, monkeypatch):
    monkeypatch.setattr(journal, "_BATCH", 2)
    tell(game, "Before the evening.")
    begin(game)
    tell(game, "A storm breaks.")
    game.gm(OpenScene(title="Supper", place="the castle", who=(game.ada,), public=True))
    supper = scene_with(game.truth, game.ada)[0]
    game.gm(BringIn(scene=supper, who=(game.bram,), alias="A monk"))
    game.gm(BringIn(scene=supper, who=(game.dworkin,), unseen=True))
    for words in ("Yes.", "Who let the monk in?", "No.", "I claim the throne.", "Pass the salt."):
        say(game, game.ada, words)
    say(game, game.ada, "I must go and fetch the pizza from the door.", manner="ooc")
    tell(game, "The lights go out.")
    game.gm(CloseScene(scene=supper))
    tell(game, "Dawn comes.")
    end(game)
    tell(game, "After the evening.")
    assert drafted(game).split("\n") == [
        "- A storm breaks.",
        "",
        "## Supper, at the castle",
        "",
        "With A monk and Ada.",
        "",
        "- Ada: “Who let the monk in?”",
        "- Ada: “I claim the throne.”",
        "- Ada: “Pass the salt.”",
        "- The lights go out.",
        "",
        "## Afterwards",
        "",
        "- Dawn comes.",
    ]


def test_the_draft_holds_nothing_private_undone_or_mended(game):
    begin(game)
    tell(game, "A bell rings.")
    tell(game, "A slip of the tongue.")
    game.accept(game.seat_object(game.seat()).desk.mend(game.table.state.latest))
    tell(game, "Another slip.")
    game.undo()
    tell(game, "Each thinks that only they know.", to=(game.ada, game.bram))
    game.gm(RecordSecret(topic="The lamp", truth="Bleys has it.", told=(game.ada,)))
    game.gm(OpenScene(title="The cellar", who=(game.ada, game.bram)))
    say(game, game.ada, "We strike at dawn.")
    say(game, game.ada, "Not him.", "whisper", to=(game.bram,))
    assert drafted(game) == "- A bell rings."


def test_a_long_evening_is_cut_down_to_what_can_be_edited(game):
    begin(game)
    for number in range(1, 31):
        tell(game, f"Event {number}." + " And more." * 100 * (number == 15))
    lines = drafted(game).split("\n")
    assert len(lines) == 20
    assert (lines[0], lines[-1]) == ("- Event 1.", "- Event 30.")
    assert 250 < max(map(len, lines)) < 300


def test_of_a_run_of_rulings_the_draft_keeps_the_first_and_the_last_two(table):
    game = table("nobles")
    begin(game)
    told = [game.gm(SetStakes(total=total)).tellings[EVERYONE] for total in range(1, 7)]
    assert drafted(game).split("\n") == [f"- {told[place]}" for place in (0, 4, 5)]


def test_the_draft_has_every_page_that_was_revealed_with_its_title_apart(game):
    titles = ["Arden", "Rebma", "Kolvir", "Cabra"]
    for title in titles:
        game.gm(WritePage(title=title, text="Far away."))
    begin(game)
    for key in game.truth.all(PAGES):
        game.gm(RevealPage(page=key, to=(EVERYONE,)))
    assert {*drafted(game).split("\n")} == {f"- {title}. Far away." for title in titles}


def test_her_saved_words_are_hers_alone_and_outlast_an_undo(game):
    begin(game)
    tell(game, "A bell rings.")
    before = game.seat_object(game.seat(game.ada)).fingerprint
    game.gm(SaveRecap(evening="1", text="Flora wept."))
    game.gm(SaveAside(evening="1", who=game.ada, text="She was acting."))
    assert game.seat_object(game.seat(game.ada)).fingerprint == before
    assert (drafted(game), drafted(game, afresh="yes")) == ("Flora wept.", "- A bell rings.")
    game.gm(PublishRecap(evening="1"))
    game.undo()
    assert not game.view(game.ada).facts.all(RECAPS)
    assert not any("Flora" in told or "acting" in told for told in game.story(game.ada))
    assert drafted(game) == "Flora wept."


def test_a_published_recap_is_in_the_story_the_list_search_and_the_chronicle(game):
    play(game)
    publish(game, "Flora **wept** <b>", title="Tears")
    for who in (game.ada, EVERYONE):
        assert game.story(who)[-1] == "Evening 1: Tears\n\nFlora wept <b>"
    assert "Evening 1: Tears" in page(game, game.bram, "evenings").text
    assert "<strong>wept</strong> &lt;b&gt;" in page(game, game.bram, "evening", evening="1").text
    assert "Evenings" in found(game, game.bram, "flora wept")
    publish(game, "Fiona wept.", title="Tears")
    assert "corrected" in game.story(game.bram)[-1]
    assert "Evenings" not in found(game, game.bram, "flora")
    volume = Visitor(game, game.seat(game.bram)).get("/chronicle/evenings.md").text
    assert "Fiona wept." in volume and "Flora" not in volume
    with pytest.raises(Refused, match="published already"):
        game.gm(PublishRecap(evening="1"))


def test_a_private_paragraph_reaches_one_player_and_its_change_no_other(game):
    play(game)
    game.gm(SaveAside(evening="1", who=game.ada, text="She was acting."))
    publish(game, "Flora wept.")
    assert "She was acting." in page(game, game.ada, "evening", evening="1").text
    assert not found(game, game.bram, "was acting") - {"Rules"}
    before = game.seat_object(game.seat(game.bram)).fingerprint
    game.gm(SaveAside(evening="1", who=game.ada, text=""))
    game.gm(PublishRecap(evening="1"))
    assert not game.view(game.ada).facts.all(ASIDES)
    assert game.seat_object(game.seat(game.bram)).fingerprint == before


def test_two_gms_neither_overwrite_nor_publish_what_they_have_not_read(game):
    play(game)
    game.gm(SaveRecap(evening="1", text="First."))
    gm = Visitor(game, game.seat())
    editor = form_on(gm.get("/page/recap", evening="1"), "save-recap")
    tap = form_on(gm.get("/page/evening", evening="1"), "publish-recap")
    game.gm(SaveRecap(evening="1", text="Second."))
    refused = gm.post("/do/save-recap", editor | {"text": "Mine."}, script=False)
    assert refused.status_code == 422 and "Mine." in refused.text
    assert gm.post("/do/publish-recap", tap).status_code >= 400
    assert game.truth.need(SAVED_RECAPS, "1").text == "Second."
    assert not game.truth.all(RECAPS)


def test_a_link_to_an_unknown_page_is_only_its_words_by_every_channel(game):
    play(game)
    publish(game, "We met [[Dworkin|an old man]].")
    view = game.view(game.ada)
    assert RECAPS.as_drawn(view)["1"].text == "We met an old man."
    ada = Visitor(game, game.seat(game.ada))
    for path in ("/", "/page/evenings", "/page/evening?evening=1", "/chronicle/evenings.md"):
        text = ada.get(path).text
        assert "an old man" in text and "Dworkin" not in text
