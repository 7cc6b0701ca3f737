"""Folders as Obsidian keeps them, read as pages."""

import io
import unicodedata
import zipfile

import pytest

from kolvir.base.errors import Unusable
from kolvir.features.pages.folders.reading import read_folder
from kolvir.reading import limits
from kolvir.reading.folders import File, uploaded


def files_of(files):
    contents = {path: c.encode() if isinstance(c, str) else c for path, c in files.items()}
    return [File(path, len(c), lambda c=c: c) for path, c in contents.items()]


def fake_id(name, content):
    """A picture file here is one hexadecimal digit."""
    if len(content) > 1:
        raise Unusable("It is damaged.")
    return content.decode() * 32


def read(files):
    return read_folder(files_of(files), fake_id)


def page(text, others=None, path="Vault/Ansel.md"):
    return next(n.page for n in read({path: text, **(others or {})}).notes if n.file == path)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return packed.getvalue()


@pytest.mark.parametrize(
    "marked",
    [
        "%% traitor %%",
        "%%\nA\n\n# traitor\n%%",
        "<!-- traitor -->",
        "> [!secret]\n> traitor",
        "> [!GM]- Hush\n> traitor",
        "> [!warning] For the GM\n> first\ntraitor",
        "> [!note] Open\n> > [!spoiler]\n> > traitor",
        "## Secrets\n\nA\n\n### Deeper\n\ntraitor",
        "## GM’s notes\ntraitor",
        "## 🔒 DM only\n```\n## Not a heading\n```\n> ## Nor this\n\ntraitor",
        "## The truth\ntraitor",
        "##Secrets\n\ntraitor",
        "Secrets\n-------\ntraitor",
        "**GM notes**\n\ntraitor",
        "**GM:** traitor",
        "Secret: he is a\ntraitor",
        "He is a traitor. #secret",
        "He is tall (GM: and a traitor).",
        "- Tall\n- Secret: yes\n  - traitor",
        "| a | b |\n|---|---|\n| Secret | traitor |",
        "| Name | GM notes |\n|---|---|\n| Ann | traitor |",
        '<div class="secret"><div>A</div>traitor</div>',
        "<details><summary>GM only</summary>\ntraitor\n</details>",
        '```dataview\nLIST FROM "traitor"\n```',
        "allegiance:: traitor",
        "#traitor #npc",
    ],
)
def test_what_a_gm_marks_as_hers_is_kept_from_the_shared_text(marked):
    read = page(f"Before.\n\n{marked}\n\n## Later\n\nAfter.")
    assert "traitor" in read.gm_text
    assert "traitor" not in read.text
    assert read.text.startswith("Before.")
    assert read.text.endswith("## Later\n\nAfter.")


@pytest.mark.parametrize("opening", ["%%", "<!--", "# For the GM alone\n\n# Next\n"])
def test_a_secret_that_is_never_closed_runs_to_the_end(opening):
    assert page(f"Open.\n\n{opening} traitor\n\nStill.").text == "Open."


def test_plain_words_and_code_are_not_taken_for_secrets():
    text = "He keeps a secret stair.\n\nUse `%%` or `==this==`.\n\n## Secretary\n\n50% of it."
    assert (page(text).text, page(text).gm_text) == (text, "")
    assert page("# The Secret Stair\nIt creaks.", path="The Secret Stair.md").text == "It creaks."


@pytest.mark.parametrize(
    ("path", "head"),
    [("V/GM only/A.md", ""), ("A.md", "tags: [gm-only]\n"), ("A.md", "secret: true\n")],
)
def test_a_whole_note_can_be_hers(path, head):
    read = page(f"---\n{head}father: Osric\n---\nA traitor.", path=path)
    assert (read.text, read.parents) == ("", "")
    assert "A traitor." in read.gm_text
    assert "Osric" in read.gm_text


def test_properties_land_in_their_places_and_the_rest_in_her_text():
    read = page(
        "---\ntitle: Warden of the Stair\ntype: NPC\naliases:\n  - The Masked Man\n"
        'father: [[People/Osric]]\nmother: "[[Isaude]]"\ncolors: [green, gold]\ndevice: a key\n'
        "cssclasses: wide\nimage: '[[face.png]]'\nempty:\n---\n![[map.png]]",
        {"Vault/z/face.png": "a", "Vault/z/map.png": "b"},
    )
    assert (read.title, read.kind, read.titles) == ("Ansel", "person", "Warden of the Stair")
    assert (read.parents, read.colours, read.device) == ("Osric and Isaude", "green, gold", "a key")
    assert (read.picture, read.text) == ("a" * 32, f"![](picture:{'b' * 32})")
    assert read.gm_text == "- type: NPC\n- aliases: The Masked Man\n- cssclasses: wide"


@pytest.mark.parametrize(
    "text",
    [
        '---\nmotive: "traitor\ncolours: red\n---\nOpen.',
        "---\ncolours: red\nmotive: traitor\n\nOpen.",
        "---\ncolours: red\njust a traitor\n---\nOpen.",
    ],
)
def test_broken_properties_lose_nothing_and_show_nothing(text):
    folder = read({"A.md": text})
    (note,) = folder.notes
    assert (note.page.text, note.page.colours) == ("Open.", "red")
    assert "traitor" in note.page.gm_text
    assert [one.file.partition(", line ")[0] for one in folder.doubts] == ["A.md"]


@pytest.mark.parametrize(
    ("path", "text", "kind"),
    [
        ("V/02 - NPCs/A.md", "x", "person"),
        ("V/People/Places/A.md", "x", "shadow"),
        ("V/People/A.md", "---\ntags: [amber/faction]\n---\nx", "faction"),
        ("V/People/A.md", "---\ntags: faction\ntype: Handout\n---\nx", "handout"),
        ("V/A.md", "#quest\nx", "plot"),
        ("V/A.MD", "x", "thing"),
    ],
)
def test_the_kind_is_guessed_by_property_then_tag_then_folder(path, text, kind):
    assert page(text, path=path).kind == kind


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("[[Traitors/Lady Vey#Her plot|the lady]]", "[[Lady Vey|the lady]]"),
        ("[[Traitors/Lady Vey]] [[Traitors/Nobody]]", "[[Lady Vey]] [[Nobody]]"),
        ("[[Traitors/Lady Vey|Traitors/Lady Vey]]", "[[Lady Vey]]"),
        ("[[lady vey]] ![[Lady Vey#^b1]]", "[[lady vey]] [[Lady Vey]]"),
        ("[her](Traitors/Lady%20Vey.md#Plot)", "[[Lady Vey|her]]"),
        ("[her](<../Vault/Traitors/Lady Vey.md>)", "[[Lady Vey|her]]"),
        ("| [[Traitors/Lady Vey\\|her]] |", "| [[Lady Vey\\|her]] |"),
        ("[a site](https://example.org/a_(b))", "[a site](https://example.org/a_(b))"),
        ("[it](obsidian://open?file=Traitors) [[#Top]]", "it Top"),
        ("See ![[Traitors/plan.pdf]]![[gone.png|300]]it.", "See it."),
        ("[![A map](Traitors/gone.png)](Traitors/Lady%20Vey.md)", "[[Lady Vey|A map]]"),
        ("[the [old] lady](Traitors/Lady%20Vey.md)", "the [old] lady"),
        ("==Mind== this. ^a1b2", "**Mind** this."),
        (
            "> [!quote]+ He said\n> No.\n\n> [!tip]\n> Go.",
            "> **He said**\n> No.\n\n> **Tip**\n> Go.",
        ),
    ],
)
def test_links_and_marks_are_rewritten_without_any_folder_s_name(typed, kept):
    assert page(typed, {"Vault/Traitors/Lady Vey.md": "x"}).text == kept


@pytest.mark.parametrize(
    "typed",
    [
        "![[the traitor.JPG|300]]",
        "![[art/the traitor.jpg|200x100]]",
        "![the traitor](art/the%20traitor.jpg)",
        '![300](./art/the%20traitor.jpg "a title")',
        '<img src="art/the traitor.jpg" width="9">',
    ],
)
def test_the_first_shared_picture_is_the_page_s_and_loses_its_file_s_name(typed):
    pictures = {"Vault/art/the traitor.jpg": "a", "Vault/true form.png": "b"}
    read = page(f"%% ![[true form.png]] %%\n{typed}\nTall.", pictures)
    assert (read.picture, read.text, read.gm_text) == (
        "a" * 32,
        "Tall.",
        f"![](picture:{'b' * 32})",
    )


def test_two_notes_of_one_name_are_numbered_and_links_find_the_right_one():
    links = "[[Guard]] [[Rebels/Guard]]"
    folder = read({"V/Rebels/Guard.md": "r", "V/Guard.md": "g", "V/Gate.md": links})
    texts = {note.page.title: note.page.text for note in folder.notes}
    assert texts == {"Guard": "g", "Guard (2)": "r", "Gate": "[[Guard]] [[Guard (2)|Guard]]"}
    assert [one.file for one in folder.doubts] == ["V/Rebels/Guard.md"]


def test_all_that_is_left_out_is_named():
    out = {
        "V/Templates/NPC.md": "x",
        "V/Blanks/NPC.md": "x",
        "V/Empty.md": " \n",
        "V/Long.md": "x" * 100_001,
        "V/Binary.md": b"\x89PNG",
        "V/Map.canvas": "{}",
        "V/Map.excalidraw.md": "x",
        "V/unused.png": "a",
        "V/broken.png": "damaged",
    }
    litter = {"V/.trash/Old.md": "x", "__MACOSX/V/._A.md": "x"}
    litter["V/.obsidian/templates.json"] = '{"folder": "Blanks"}'
    folder = read({"V/A.md": "![[broken.png]]![[gone.png]]", **out, **litter})
    assert [note.file for note in folder.notes] == ["V/A.md"]
    assert {one.file for one in folder.left_out} == {*out, "V/.trash", "V/.obsidian", "__MACOSX"}
    assert [one.cause.split()[0] for one in folder.doubts] == ["“broken.png”", "“gone.png”"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_note_saved_on_windows_reads_like_a_clean_one(encoding):
    text = "---\ncolours: doré\n---\nHélène est là.\n\n## Secrets\nUne traîtresse."
    assert page(text.replace("\n", "\r\n").encode(encoding)) == page(text)


def test_a_zip_from_a_mac_has_its_accents():
    name = unicodedata.normalize("NFD", "Hélène").encode()
    packed = zipped({f"V\\{'x' * len(name)}.md": "Tall.", "V/A.md": "[[V/Hélène]]"})
    source = io.BytesIO(packed.replace(b"x" * len(name), name))
    notes = read_folder(uploaded("v.zip", source), fake_id).notes
    assert [(n.page.title, n.page.text) for n in notes] == [
        ("A", "[[Hélène]]"),
        ("Hélène", "Tall."),
    ]


def test_a_zip_is_refused_past_its_limits_or_when_damaged(monkeypatch):
    monkeypatch.setattr(limits, "NOTES", 2)
    monkeypatch.setattr(limits, "FOLDER_BYTES", 10_000)
    for packed, cause in [
        (zipped({f"{n}.md": "x" for n in range(3)}), "more than 2 notes"),
        (zipped({"a.png": bytes(10_001)}), "the most that Kolvir reads"),
        (zipped({"a.md": "x"})[:-9], "v.zip: This zip is damaged"),
        (zipped({"a.md": "x"}, zipfile.ZIP_BZIP2), "Unpack it"),
    ]:
        with pytest.raises(Unusable, match=cause):
            read_folder(uploaded("v.zip", io.BytesIO(packed)), fake_id)


@pytest.mark.parametrize(
    "opening",
    [
        "# **Old Arden**",
        "## [[old-arden|Old Arden]]",
        "Old Arden\n=====",
        "#forest\n\n# 🌲 Old Arden",
        "---\ntitle: The Green Wall\n---\n# The Green Wall",
    ],
)
def test_a_heading_that_repeats_the_title_or_subtitle_is_dropped(opening):
    assert page(f"{opening}\n\nDeep.", path="old-arden.md").text == "Deep."


def test_a_title_that_marks_a_secret_still_keeps_it():
    read = page("---\ntitle: GM notes\n---\n# GM notes\n\ntraitor")
    assert "traitor" in read.gm_text and "traitor" not in read.text
