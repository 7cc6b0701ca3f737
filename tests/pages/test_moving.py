"""A folder comes in through its preview, and the pages go out again."""

import io
import json
import re
import zipfile

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from kolvir.cli import main
from kolvir.core.drafts import Draft
from kolvir.core.known_pages import pages_in
from kolvir.core.links import links_in
from kolvir.core.names import name_key
from kolvir.core.pages import LOOKS, PAGES
from kolvir.features.pages.folders.move_in import IncomingNote, MoveIn
from kolvir.features.pages.folders.move_out import file_names, write_folder
from kolvir.features.pages.folders.reading import read_folder
from kolvir.features.pages.revealing import RevealPage, TellPassage
from kolvir.features.pages.screens import KINDS
from kolvir.features.pages.writing import GM_TEXTS, KeepNote, WritePage, Written, write
from kolvir.reading.folders import uploaded
from tests.pages.test_notes import zipped
from tests.picture_files import id_of, plain
from tests.sitting import Sitting
from tests.visiting import Visitor, parsed

VAULT = {
    "V/People/Ann.md": "![[ann.png]]\nTall.\n\n%% A traitor. %%",
    "V/Things/Key.md": "---\ncolours: brass\n---\n![[key.png]]\n[[People/Ann]] has it.",
    "V/art/ann.png": plain("red"),
    "V/art/key.png": plain("green"),
}


@pytest.fixture
def game(tmp_path):
    game = Sitting(tmp_path, "diceless")
    game.ann, game.bo = (game.add(game.book.sheet(name=name)) for name in ("Ann", "Bo"))
    return game


def preview(game, files):
    gm = Visitor(game, game.seat())
    sent = [("files", ("v.zip", files if isinstance(files, bytes) else zipped(files)))]
    return gm.client.post(f"{gm.base}/move-in", files=sent)


def accept(game, previewed, **answers):
    """Answers are by outcome, for each group that has it."""
    form = next(one for one in parsed(previewed.text).forms if "read" in one.untouched).untouched
    form = {name: answers.get(name.rpartition(".")[2], words) for name, words in form.items()}
    return Visitor(game, game.seat()).post("/move-in", form, script=False)


def move_in(game, files, **answers):
    assert accept(game, preview(game, files), **answers).status_code == 303


def everything(game):
    pages = pages_in(game.view()).items()
    return {page.title: Written.of(page, game.truth, key) for key, page in pages}


def key_of(game, title):
    return next(key for key, page in pages_in(game.view()).items() if page.title == title)


def players_have(game):
    return {
        who: dict(facts.all(PAGES)) | {"": dict(facts.all(LOOKS))}
        for who, facts in ((who, game.view(who).facts) for who in (game.ann, game.bo))
    }


def taken_out(game, who=None):
    return Visitor(game, game.seat(who)).get("/pages.zip").content


def test_a_folder_comes_in_hidden_in_one_ruling_that_undo_takes_back(game):
    before, theirs, latest = everything(game), players_have(game), game.table.state.latest
    shown = preview(game, VAULT)
    assert (everything(game), game.table.state.latest) == (before, latest)
    for _ in range(2):
        assert accept(game, shown, new="handout").status_code == 303
    assert game.table.state.latest == latest + 1
    pages = everything(game)
    assert pages["Key"] == Written(
        title="Key", kind="handout", text="[[Ann]] has it.", colours="brass", picture=id_of("green")
    )
    assert game.truth.need(PAGES, game.ann).text == "Tall."
    assert game.truth.need(GM_TEXTS, game.ann).text == "A traitor."
    assert players_have(game) == theirs
    game.undo()
    assert everything(game) == before


def test_the_same_folder_again_changes_nothing_even_after_she_edits_and_renames(game):
    move_in(game, VAULT, shown="insist")
    assert game.view(game.bo).facts.need(LOOKS, game.ann).picture == id_of("red")
    game.gm(WritePage(page=key_of(game, "Key"), title="Old key", text="Hers.", kind="plot"))
    before = everything(game)
    move_in(game, VAULT, overwritten="insist", shown="insist")
    assert everything(game) == before


@pytest.mark.parametrize("outcome", ["shown", "overwritten"])
def test_readers_and_her_own_words_meet_a_changed_note_only_when_she_says(game, outcome):
    move_in(game, {"Key.md": "Brass."})
    key = key_of(game, "Key")
    edit = WritePage(title="Key", text="Hers.")
    game.gm(RevealPage(page=key, to=(game.ann,)) if outcome == "shown" else edit)
    standing, changed = everything(game)["Key"].text, {"Key.md": "Iron. %% Cursed. %%"}
    html = preview(game, changed).text
    assert f"<del>{standing}</del>" in html
    assert "<ins>Iron.</ins>" in html
    move_in(game, changed)
    assert (everything(game)["Key"].text, everything(game)["Key"].gm_text) == (standing, "Cursed.")
    move_in(game, changed, **{outcome: "insist"})
    assert everything(game)["Key"].text == "Iron."


def test_a_page_that_is_revealed_after_the_preview_is_shown_to_her_again(game):
    move_in(game, {"Key.md": "Brass."})
    shown = preview(game, {"Key.md": "Iron."})
    game.gm(RevealPage(page=key_of(game, "Key"), to=(game.ann,)))
    again = accept(game, shown)
    assert again.status_code == 422
    assert "Seen by Ann" in parsed(again.text).text
    unread = IncomingNote(page=Written(title="Key", text="Iron."), insist=True)
    assert not game.table.submit(game.seat(), MoveIn(notes=(unread,)))
    assert everything(game)["Key"].text == "Brass."


def test_her_own_text_is_added_to_and_a_note_can_be_left_out(game):
    game.gm(WritePage(title="Ann", gm_text="Left-handed."))
    move_in(game, VAULT, new="leave")
    assert everything(game)["Ann"].gm_text == "Left-handed.\n\nA traitor."
    assert "Key" not in everything(game)


def test_only_the_gm_brings_notes_in_and_a_bad_zip_is_named(game):
    assert Visitor(game, game.seat(game.ann)).post("/move-in", {}).status_code in (403, 404)
    refused = preview(game, b"PK")
    assert (refused.status_code, "v.zip" in refused.text) == (422, True)


def test_the_gm_s_zip_comes_back_the_same_here_and_whole_elsewhere(game, tmp_path_factory):
    move_in(game, VAULT, shown="insist")
    game.gm(WritePage(title="What? A/B", text=f"![A map](picture:{id_of('red')})"))
    game.gm(WritePage(title="Bo", gm_text="# Top\n[[What? A/B]]", parents="Ann", true_parents="X"))
    packed, before = taken_out(game), everything(game)
    move_in(game, packed, shown="insist", overwritten="insist")
    assert everything(game) == before
    other = Sitting(tmp_path_factory.mktemp("other"), "rgb")
    move_in(other, packed)

    def without_ids(pages):
        return re.sub("[0-9a-f]{32}", "a picture", repr(pages))

    assert without_ids(everything(other)) == without_ids(before)


def test_links_by_an_old_title_or_another_spelling_come_back_as_she_typed_them(game):
    game.gm(WritePage(title="Gérard"))
    game.gm(WritePage(title="The wood"))
    game.gm(WritePage(page=key_of(game, "The wood"), title="Arden"))
    text = "[[gerard]], [[ANN]], ![[Bo]], [[The wood]], [[Arden|The wood]], [[the wood#Top|there]]."
    game.gm(WritePage(title="Key", text=text, gm_text=text, known_to=(game.ann,)))
    packed, before = taken_out(game), everything(game)
    move_in(game, packed, shown="insist", overwritten="insist")
    assert everything(game) == before
    game.gm(WritePage(title="Key", text="[[The wood|Gérard]]"))
    move_in(game, packed, overwritten="insist")
    assert everything(game)["Key"].text.startswith("[[Gérard|gerard]]")


def test_a_secret_added_to_a_note_that_went_out_is_still_hers(game):
    game.gm(WritePage(title="Key", text="Brass.", gm_text="# Old\nA copy."))
    note = zipfile.ZipFile(io.BytesIO(taken_out(game))).read("Things/Key.md").decode()
    move_in(game, {"Key.md": note.replace("Brass.", "Brass. %% Cursed. %%")})
    read = everything(game)["Key"]
    assert (read.text, read.gm_text) == ("Brass.", "Cursed.\n\n# Old\nA copy.")


def test_a_player_takes_out_what_they_know_and_the_same_bytes_in_two_worlds(game, tmp_path_factory):
    move_in(game, VAULT)
    game.gm(WritePage(title="Door", text="[[Key]], [[Villain|a man]].", known_to=(game.bo,)))
    key = key_of(game, "Key")
    game.gm(RevealPage(page=key, to=(game.bo,)))
    game.act(game.bo, KeepNote(page=key, text=f"Mine? ![](picture:{id_of('red')})"))
    twin = game.twin(tmp_path_factory.mktemp("twin"))
    for world, false in ((game, False), (twin, True)):
        world.gm(TellPassage(page=key, text="It is old.", to=(game.bo,), false=false))
    move_in(twin, {"Villain.md": "Ann.", "Door.md": "%% A trap. %%", "door?.md": "x"})
    assert taken_out(game, game.bo) == taken_out(twin, game.bo)
    archive = zipfile.ZipFile(io.BytesIO(taken_out(game, game.bo)))
    notes = {"People/Ann.md", "People/Bo.md", "Things/Door.md", "Things/Key.md"}
    assert set(archive.namelist()) == {*notes, f"Pictures/{id_of('green')}.jpg"}
    assert archive.read("Things/Door.md").endswith(b"[[Key]], a man.\n")
    assert re.search(rb"has it\.\s+It is old\.\s+## My notes\s+Mine", archive.read("Things/Key.md"))


_BITS = [
    "a",
    "É",
    "龍",
    "🌹",
    " ",
    ".",
    "/",
    ":",
    '"',
    "'",
    "?",
    "\\",
    "%%",
    "CON",
    "GM",
    "-",
    ", ",
]
_LINES = (
    st.lists(st.sampled_from(_BITS), max_size=4).map("".join).map(lambda s: " ".join(s.split()))
)
_MARKUP = ["\n", "\n\n", "---\n", "## Secrets\n", "# For the GM alone\n", "<!--", "==a==", "```\n"]
_MARKUP += ["> [!secret] ", "#tag", "a:: b", " ^id", "[[Nowhere/Else]]", "[a](b.md)", "LINK"]
_TEXTS = st.lists(st.sampled_from(_BITS + _MARKUP), max_size=8).map("".join).map(str.strip)
_PAGES = st.builds(
    Written,
    title=_LINES.filter(name_key),
    kind=st.sampled_from(list(KINDS)),
    **dict.fromkeys(["titles", "colours", "device"], _LINES),
    **dict.fromkeys(["text", "gm_text"], _TEXTS),
    parents=st.sampled_from(["", "Osric and Isaude", "[[Osric, the Old]]"]),
    picture=st.sampled_from(["", "a" * 32]),
)


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(st.lists(_PAGES, min_size=1, max_size=3, unique_by=lambda page: name_key(page.title)))
def test_any_pages_go_out_as_a_sound_vault_and_come_back_whole(pages):
    link = f"[[{pages[0].title}|it]]"
    pages = [page.but(text=page.text.replace("LINK", link)) for page in pages]
    draft, packed = Draft(None, {}, seed="", now=0), io.BytesIO()
    for at, page in enumerate(pages):
        write(draft, f"{at:012}", page)
    write_folder(draft.view, lambda picture: plain("red"), packed)
    archive = zipfile.ZipFile(packed)
    notes = [name for name in archive.namelist() if name.endswith(".md")]
    stems = {name.split("/")[1][:-3] for name in notes}
    for name in notes:
        text = archive.read(name).decode()
        assert yaml.safe_load(text.split("\n---\n")[0])["type"] in KINDS
        assert "```" in text or {one.title for one in links_in(text) if one.label == "it"} <= stems
    back = read_folder(uploaded("v.zip", packed), lambda name, content: name)
    assert {note.page for note in back.notes} == set(pages)


def test_file_names_suit_every_system():
    titles = ["A/B", "a:b", "CON", "nul.txt", "..", ".hidden", "Why? ", "龍" * 200, "Room #3"]
    names = ["A-B", "a-b (2)", "_CON", "_nul.txt", "Page", "hidden", "Why-", "龍" * 40, "Room -3"]
    assert list(file_names(dict(enumerate(titles))).values()) == names


def test_the_command_line_previews_accepts_and_takes_out(game, tmp_path_factory, capsys):
    top = tmp_path_factory.mktemp("notes")
    zipfile.ZipFile(io.BytesIO(zipped(VAULT))).extractall(top)

    def run(*words):
        assert main([*map(str, words), "--data", str(game.folder)]) == 0
        return capsys.readouterr().out

    assert "does not change its picture" in " ".join(run("move-in", top / "V").split())
    saved = json.loads(run("move-in", top / "V", "--accept", "--json"))
    assert (saved["saved"], [one["outcome"] for one in saved["pages"]]) == (True, ["shown", "new"])
    run("move-out", "--out", top / "out.zip")
    again = json.loads(run("move-in", top / "out.zip", "--json"))
    assert [(one["title"], one["outcome"]) for one in again["pages"]] == [
        (title, "same") for title in ("Ann", "Bo", "Key")
    ]


def test_the_command_line_takes_loose_notes(game, tmp_path_factory, capsys):
    note = tmp_path_factory.mktemp("notes") / "Rebma.md"
    note.write_text("Under the sea.", encoding="utf-8")
    data = ["--data", str(game.folder)]
    assert main(["move-in", str(note), str(note.with_name("Gone.md")), "--accept", *data]) == 2
    assert "Gone.md" in "".join(capsys.readouterr().err.split())
    assert main(["move-in", str(note), "--accept", "--json", *data]) == 0
    (page,) = json.loads(capsys.readouterr().out)["pages"]
    assert (page["title"], page["outcome"]) == ("Rebma", "new")
