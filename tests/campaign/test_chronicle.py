import re
from urllib.parse import unquote

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from kolvir.core.blocks import Grid, Paper, Points, Text
from kolvir.core.views import EVERYONE
from kolvir.features.cast.sheet_edits import EditSheet
from kolvir.features.chronicle.commands import PublishTruth, WithdrawTruth
from kolvir.features.chronicle.papers import TRUTH_TITLE
from kolvir.features.mend.commands import Mend
from kolvir.features.secrets.commands import RecordSecret
from kolvir.features.talk.commands import Narrate, SayWhatYouTry
from kolvir.store.repository import Repository
from kolvir.table.story import Stories
from kolvir.web import responses
from kolvir.web.markdown import markdown
from tests.campaign.seats import LIE, TRUTH, has_in_order, read, the_lamp, visit
from tests.visiting import Parsed

READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
HOSTILE = "<script>alert(1)</script> [a](b) ![c](d) *e* `f` &amp; ~~g~~ | h\n# i\n1. j\n- k\n---"


def download(game, who, name):
    """Its words, once it is read as a browser or a Markdown reader would."""
    answer = visit(game, who).get(f"/chronicle/{name}")
    assert answer.headers["content-disposition"].startswith("attachment")
    return Parsed(READER.render(answer.text) if name.endswith(".md") else answer.text)


@pytest.mark.parametrize("kind", ["md", "html"])
def test_a_player_s_story_is_all_that_they_were_told_in_order(game, kind):
    for number in range(30):
        game.gm(Narrate(words=f"Scene {number}."))
    the_lamp(game)
    game.gm(Narrate(words="Never mind."))
    game.undo()
    story = download(game, game.bram, f"story.{kind}").text
    scenes = " ".join(f"Scene {n}." for n in range(30))
    assert f"15 January 2027 {scenes} {game.story(game.bram)[-1]}" in story
    assert LIE in story
    assert not any(word in story for word in (TRUTH, "Never mind", "Dworkin"))


def test_the_truth_is_the_gm_s_until_she_publishes_it(game):
    the_lamp(game)
    player = visit(game, game.bram)
    key = game.send(None, PublishTruth())
    for name in ("truth.md", "truth.html", "proof.md", "nonsense.md", "story.exe"):
        assert player.get(f"/chronicle/{name}").status_code == 404
    assert visit(game).get(f"/as/{game.bram}/chronicle/proof.md").status_code == 404
    assert TRUTH in download(game, None, "proof.md").text
    game.accept(key)
    assert TRUTH in download(game, game.bram, "truth.md").text
    assert player.get("/chronicle/proof.md").status_code == 404


@pytest.mark.parametrize("kind", ["md", "html"])
def test_what_really_happened_has_each_lie_beside_the_truth(game, kind):
    the_lamp(game)
    game.gm(Narrate(words="A slip of the tongue."))
    game.undo()
    sheet = game.book.npc("Cleo", game.book.npc_number.usual + 2, game.book.settings())
    game.gm(EditSheet(who=game.cleo, sheet=sheet, tell="nothing"))
    game.gm(PublishTruth())
    truth = download(game, game.cleo, f"truth.{kind}").text
    secrets, _, rulings = truth.partition(game.table.log(99)[-1].ruling.headline)
    assert has_in_order(secrets, "The lamp", TRUTH, "Cleo’s sheet")
    assert re.search(r"Ada [^.]*knew[^.]*Flora", secrets)
    assert re.search(rf"Bram [^.]*false[^.]*Flora\W+{LIE}", secrets)
    assert re.search(rf"False\W+Bram [^.]*{LIE}[^.]*{TRUTH}", rulings)
    (joined,) = (one.ruling for one in game.table.log(99) if "Dworkin" in one.ruling.headline)
    assert joined.headline in truth
    assert "slip" not in truth


def test_nothing_after_the_publishing_shows_until_it_is_published_again(game):
    game.gm(PublishTruth())
    first = download(game, game.ada, "truth.md").text
    game.gm(RecordSecret(topic="The sequel", truth="Brand lives."))
    renamed = game.truth.need(game.book.sheet_shelf, game.dworkin).but(name="Oberon")
    game.gm(EditSheet(who=game.dworkin, sheet=renamed))
    assert download(game, game.ada, "truth.md").text == first
    withdrawal = game.gm(WithdrawTruth())
    assert visit(game, game.ada).get("/chronicle/truth.md").status_code == 404
    game.gm(Mend.of(withdrawal))
    assert download(game, game.ada, "truth.md").text == first
    game.gm(PublishTruth())
    assert "Brand lives." in download(game, game.ada, "truth.md").text


@pytest.mark.parametrize("name", ["story.md", "story.html", "truth.md", "truth.html"])
def test_users_text_stays_text(game, name):
    topic = "<b>a|b</b>"
    game.gm(RecordSecret(topic=topic, truth="*", lie=HOSTILE, lied_to=(game.ada,), source=topic))
    game.gm(PublishTruth())
    page = download(game, game.ada, name)
    assert " ".join(HOSTILE.split()) in page.text
    assert not page.tags & {"script", "a", "img", "em", "code", "s", "b", "ol", "hr", "link"}


@given(st.text("\\`*_[]()<>#|~&;!-+=:.1a \n\t", max_size=30))
@example("1) a")
@example("a\n===")
@example("    a")
@example("a\\")
@example("a\n\nb")
def test_markdown_gives_back_whatever_was_typed(text):
    paper = Paper("T", [Text(text), Points([text]), Grid(["H"], [[text]])])
    page = Parsed(READER.render("".join(markdown(paper))))
    letters = "".join(text.split())
    assert "".join(page.text.replace("/", "").split()) == f"T{letters}{letters}H{letters}"
    assert page.tags <= {"h1", "p", "br", "ul", "li", "table", "thead", "tbody", "tr", "th", "td"}


def test_ordinary_pages_read_neither_the_whole_log_nor_a_whole_story(game, monkeypatch):
    announced = game.gm(PublishTruth()).tellings[EVERYONE]
    standing = Stories.standing

    def limited(stories, audience, state, limit):
        assert limit is not None
        return standing(stories, audience, state, limit)

    monkeypatch.setattr(Stories, "standing", limited)
    monkeypatch.setattr(Repository, "every_entry", None)
    monkeypatch.setattr(Repository, "entries", None)
    for who in (None, game.ada):
        assert TRUTH_TITLE in read(game, who, "/page/chronicle")
        assert announced in read(game, who)


def test_a_secret_edit_to_the_notes_is_in_the_truth_even_once_it_is_gone(game):
    sheet = game.truth.need(game.book.sheet_shelf, game.ada)
    game.gm(EditSheet(who=game.ada, sheet=sheet.but(notes="Oberon’s daughter."), tell="nothing"))
    _, _, sheets = download(game, None, "proof.md").text.partition("As it was shown")
    assert sheets.index("Oberon’s daughter.") < sheets.index(game.table.log(99)[-1].ruling.headline)
    game.gm(EditSheet(who=game.ada, sheet=sheet, tell="nothing"))
    proof = download(game, None, "proof.md").text
    assert "Oberon’s daughter." in proof and "As it was shown" not in proof


@pytest.mark.parametrize("in_headline", [True, False])
@pytest.mark.parametrize("path", ["/page/log", "/chronicle/proof.md"])
def test_what_was_asked_is_given_unless_the_headline_holds_it(game, monkeypatch, path, in_headline):
    def decide(self, draft):
        draft.headline = f"Ada tries “{self.words}”" if in_headline else "Ada falls."

    monkeypatch.setattr(SayWhatYouTry, "decide", decide)
    game.gm(SayWhatYouTry(words="I climb Kolvir"), actor=game.dworkin)
    assert visit(game).get(path).text.count("I climb Kolvir") == 1


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("Ansel’s story (imported).md", "Ansel’s story (imported).md"),
        ("किरण.pdf", "किरण.pdf"),
        ('../a\\b: "c"?\r\n\u202e.pdf', "..-a-b- -c-----.pdf"),
    ],
)
def test_a_download_s_name_loses_only_what_a_file_s_name_cannot_hold(name, saved):
    header = responses.download("", name, "text/plain").headers["content-disposition"]
    assert header.isascii()
    assert unquote(header.removeprefix("attachment; filename*=UTF-8''")) == saved
