import pytest

from kolvir.base.errors import Refused
from kolvir.core.beliefs import BELIEFS, HELD
from kolvir.core.known_pages import backlinks, key_titled, page_in, pages_in
from kolvir.core.search import SearchTerms
from kolvir.core.time import PLACES
from kolvir.features.pages.family import lies_in, parents_in, trees
from kolvir.features.pages.screens import SCREENS
from kolvir.features.pages.writing import GM_TEXTS
from tests.visiting import Visitor, parsed


def key_of(court, title):
    return next(key for key, page in pages_in(court.game.view()).items() if page.title == title)


def written(court, title, **fields):
    court.do(None, "write-page", title=title, **fields)
    return key_of(court, title)


def read(court, who, key):
    page = page_in(court.game.view(who), key)
    return page and page.text


def found(court, who, words):
    return [hit.title for hit in court.seat(who).search(SearchTerms.typed(words))["Pages"]]


def visit(court, who=None):
    return Visitor(court.game, court.game.seat(who))


def form_on(answer, verb):
    return next(f for f in parsed(answer.text).forms if f.action.endswith(f"/do/{verb}")).untouched


def test_a_page_is_hidden_until_it_is_revealed_and_again_once_that_is_undone(court):
    before = court.has(court.ada)
    key = written(court, "The letter", kind="handout", text="Come *alone*.", gm_text="A trap.")
    assert court.has(court.ada) == before
    court.do(None, "reveal-page", page=key, to=[court.ada])
    assert (read(court, court.ada, key), read(court, court.bram, key)) == ("Come *alone*.", None)
    assert court.game.story(court.ada)[-1] == "The letter\nCome alone."
    assert "A trap" not in repr(court.has(court.ada))
    assert (found(court, court.ada, "alone"), found(court, court.ada, "trap")) == (
        ["The letter"],
        [],
    )
    assert found(court, None, "trap") == ["The letter"]
    court.game.undo()
    assert read(court, court.ada, key) is None


def test_writing_a_title_again_changes_what_is_given_and_keeps_the_rest(court):
    key = written(court, "Arden", text="Old.", gm_text="Mine.", known_to=[court.ada])
    court.do(None, "write-page", title="arden", text="New.")
    assert (read(court, court.ada, key), court.game.truth.need(GM_TEXTS, key).text) == (
        "New.",
        "Mine.",
    )
    court.do(None, "write-page", title="Arden", known_to=[court.bram])
    assert (read(court, court.ada, key), read(court, court.bram, key)) == (None, "New.")


def test_a_seat_cannot_tell_a_hidden_page_from_none(court, tmp_path):
    text = "[[The plot|Someone]] lurks, `[[The plot#Brand|here]]`, in [[Arden]]."
    written(court, "Arden", known_to=["everyone"])
    key = written(court, "Rumours", text=text, known_to=["everyone"])
    twin = court.game.twin(tmp_path)
    plot = written(court, "The plot", text="See [[Rumours]].")
    paths = [f"/page/page?key={plot}", "/page/page?title=The+plot", "/page/find?q=plot"]
    paths += ["/page/pages", "/page/family", f"/page/page?key={key}"]
    for path in paths:
        ours, theirs = (Visitor(g, g.seat(court.ada)).get(path) for g in (court.game, twin))
        assert (ours.status_code, ours.text) == (theirs.status_code, theirs.text)
    assert "plot" not in ours.text.lower()
    assert read(court, court.ada, key) == "Someone lurks, `here`, in [[Arden]]."
    court.do(None, "reveal-page", page=plot, to=[court.ada])
    assert list(backlinks(court.game.view(court.ada), plot)) == [key]
    assert backlinks(court.game.view(court.bram), key) == {}


def test_links_outlast_a_new_title_which_no_seat_reads(court):
    key = written(court, "Brand’s hideout")
    tale = written(court, "A tale", text="[[Brand’s hideout|A tower]]", known_to=["everyone"])
    court.do(None, "write-page", page=key, title="The tower", known_to=["everyone"])
    assert list(backlinks(court.game.view(court.ada), key)) == [tale]
    assert pages_in(court.game.view(court.ada))[key].former == ()
    assert "hideout" not in visit(court, court.ada).get("/page/page", key=tale).text


def test_a_title_that_a_reader_never_saw_does_not_lead_them_to_the_page(court):
    key = written(court, "Bleys", known_to=[court.bram])
    text = "[[Bleys]], [[Bleys|Bleys’s men]] and [[Bleys|a stranger]]"
    tale = written(court, "A tale", text=text, known_to=["everyone"])
    court.do(None, "write-page", page=key, title="The hermit")
    court.do(None, "reveal-page", page=key, to=["everyone"])
    assert read(court, court.ada, tale) == "Bleys, Bleys’s men and [[The hermit|a stranger]]"
    assert "Bleys" not in repr(pages_in(court.game.view(court.ada))[key])
    assert visit(court, court.ada).get("/page/page", title="Bleys").status_code == 404
    # Bram knew it by that title, and his story still links to it so.
    assert read(court, court.bram, tale) == text
    assert visit(court, court.bram).get("/page/page", title="Bleys").status_code == 200
    court.do(None, "write-page", page=key, title="The hermit", text="Mad.")
    assert read(court, court.ada, key) == read(court, court.bram, key) == "Mad."
    court.do(None, "hide-page", page=key)
    assert read(court, court.ada, key) is read(court, court.bram, key) is None


def test_a_passage_does_not_show_which_of_its_words_are_hidden_pages(court):
    key, _ = written(court, "Arden"), written(court, "The plot")
    court.do(None, "tell-passage", page=key, text="[[The plot]] in [[Arden]]", to=[court.ada])
    (belief,) = BELIEFS.as_drawn(court.game.view(court.ada)).values()
    assert belief.passage.marked_up == "The plot in [[Arden]]"


def test_comments_typed_for_readers_go_to_the_gms_own_text(court):
    text = "Scholars.%% Traitors. %%<!-- Brand leads. --> `%%`"
    key = written(court, "The circle", text=text, gm_text="Mine.", known_to=["everyone"])
    assert read(court, court.ada, key) == "Scholars. `%%`"
    assert court.game.truth.need(GM_TEXTS, key).text == "Mine.\n\nTraitors.\n\nBrand leads."


def test_a_line_that_another_editor_saved_is_not_replaced_unasked(court):
    key, gm = written(court, "Arden"), visit(court)
    form = form_on(gm.get("/page/edit-page", key=key), "write-page")
    for titles in ("A forest", "A wood"):
        gm.post("/do/write-page", form | {"titles": titles})
    assert page_in(court.game.view(), key).titles == "A forest"
    court.game.accept()
    assert page_in(court.game.view(), key).titles == "A wood"


def test_a_page_written_ahead_becomes_its_characters_or_its_places(court):
    dara, avernus = written(court, "Dara", gm_text="A spy."), written(court, "Avernus")
    court.do(None, "quick-npc", name="Dara", number=court.game.book.npc_number.usual)
    court.do(None, "add-place", name="Avernus")
    assert court.game.view().named("Dara") == dara
    assert list(court.game.truth.all(PLACES)) == [avernus]
    assert read(court, court.ada, dara) == ""


def test_two_editors_lose_nothing_and_any_version_comes_back(court):
    key = written(court, "Arden", text="One\n\nTwo\n\nThree", gm_text="Mine")
    gm = visit(court)
    first, second = (form_on(gm.get("/page/edit-page", key=key), "write-page") for _ in range(2))
    gm.post("/do/write-page", first | {"text": "Uno\r\n\r\nTwo\r\n\r\nThree", "gm_text": ""})
    gm.post("/do/write-page", second | {"text": "One\n\nTwo\n\nTres", "titles": "A forest"})
    assert read(court, None, key) == "Uno\n\nTwo\n\nTres"
    assert court.game.truth.get(GM_TEXTS, key) is None
    gm.post("/do/write-page", second | {"text": "Eins\n\nTwo\n\nThree"})
    assert read(court, None, key) == "Uno\n\nTwo\n\nTres"
    court.game.accept()
    assert read(court, None, key) == "Uno\n\nEins\n\nTwo\n\nTres"
    forms = parsed(gm.get("/page/versions", key=key).text).forms
    *_, oldest = (form for form in forms if form.action.endswith("restore-page"))
    gm.post("/do/restore-page", oldest.untouched)
    assert (read(court, None, key), court.game.truth.need(GM_TEXTS, key).text) == (
        "One\n\nTwo\n\nThree",
        "Mine",
    )


@pytest.mark.parametrize("lost_by", ["undo", "deleting"])
def test_a_page_that_is_gone_can_be_restored_and_is_then_hidden(court, lost_by):
    key = written(court, "Arden", text="Trees.", known_to=["everyone"])
    court.game.undo() if lost_by == "undo" else court.do(None, "delete-page", page=key)
    gm = visit(court)
    assert f"versions?key={key}" in gm.get("/page/versions").text
    gm.post("/do/restore-page", form_on(gm.get("/page/versions", key=key), "restore-page"))
    assert (read(court, None, key), read(court, court.ada, key)) == ("Trees.", None)


def test_a_new_page_never_lands_on_an_old_one_that_others_read(court):
    key = written(court, "Arden", text="Trees.", known_to=["everyone"])
    gm = visit(court)
    blank = form_on(gm.get("/page/edit-page"), "write-page")
    assert (
        gm.post("/do/write-page", blank | {"title": "arden", "text": "Secret."}).status_code == 422
    )
    assert read(court, court.ada, key) == "Trees."
    with pytest.raises(Refused):
        court.do(None, "write-page", page=written(court, "Kolvir"), title="Arden")


def test_a_false_passage_is_a_belief_that_reads_like_a_true_one(court, tmp_path):
    key = written(court, "The Jewel", text="Red.")
    twin, passage = court.game.twin(tmp_path), {"page": key, "to": [court.ada]}
    passage["text"] = "[[Brand|A thief]] has it."
    tell = court.seat(None).command("tell-passage")
    court.game.gm(tell(**passage, false=True))
    twin.gm(tell(**passage))
    assert sorted(court.game.view(court.ada).facts.each()) == sorted(
        twin.view(court.ada).facts.each()
    )
    assert [bool(h.truth) for g in (court.game, twin) for h in g.truth.all(HELD).values()] == [
        True,
        False,
    ]
    page = visit(court, court.ada).get("/page/page", key=key).text
    assert "A thief has it." in page
    assert "Red." not in page
    assert "Brand" not in repr(court.has(court.ada))


def test_notes_are_private_outlast_undo_and_merge_across_devices(court):
    key = written(court, "Arden", known_to=["everyone"])
    others, ada = court.has(court.bram), visit(court, court.ada)
    phone, laptop = (form_on(ada.get("/page/page", key=key), "keep-note") for _ in range(2))
    ada.post("/do/keep-note", phone | {"text": "Julian lies."})
    ada.post("/do/keep-note", laptop | {"text": "Mind the hounds."})
    assert court.has(court.bram) == others
    assert "Julian" not in visit(court).get("/page/log").text
    court.game.undo()
    assert "Julian lies. Mind the hounds." in parsed(ada.get("/page/page", key=key).text).text


def outline(branch):
    children = {
        tuple(one.name for one in others): [outline(one) for one in those]
        for others, those in branch.children.items()
    }
    return (branch.who.name, children) if children else branch.who.name


def test_each_seat_has_the_family_that_it_believes_and_the_gm_the_lies(court):
    written(court, "Flora", parents="Oberon & Dybele", known_to=["everyone"])
    written(court, "Ada", parents="Flora", true_parents="Brand, Jasra", known_to=["everyone"])
    written(court, "Brand", parents="Oberon and Clarissa")
    court.do(None, "tell-parents", page=court.ada, parents="Eric", to=[court.bram])
    court.do(None, "tell-parents", page=court.ada, parents="jasra", to=[court.cleo])
    flora = ("Oberon", {("Dybele",): [("Flora", {(): ["Ada"]})]})
    assert list(map(outline, trees(court.game.view(court.ada)))) == [flora]
    assert parents_in(court.game.view(court.bram))[court.ada] == ("Eric",)
    true = {("Clarissa",): [("Brand", {("Jasra",): ["Ada"]})], ("Dybele",): ["Flora"]}
    assert list(map(outline, trees(court.game.view()))) == [("Oberon", true)]
    assert lies_in(court.game.view()) == {court.ada: [([], ("Flora",)), (["Bram"], ("Eric",))]}
    (belief,) = court.game.view(court.bram).facts.all(BELIEFS)
    court.do(court.bram, "pass-on", belief=belief, to=[court.dov])
    court.game.accept()
    assert parents_in(court.game.view(court.dov))[court.ada] == ("Eric",)
    assert "False: Eric, told to" in " ".join(visit(court).get("/page/family").text.split())
    assert "Jasra" not in visit(court, court.dov).get("/page/family").text


def test_someone_who_is_their_own_ancestor_stands_once(court):
    written(court, "Ada", parents="Bram, Ada")
    written(court, "Bram", parents="Ada")
    assert list(map(outline, trees(court.game.view()))) == [("Bram", {(): ["Ada"]})]


def test_the_story_s_link_to_a_page_outlasts_its_hiding_and_shows_none_of_it(court):
    key = written(court, "Arden", text="Hounds.")
    court.do(None, "reveal-page", page=key, to=[court.ada])
    ada = visit(court, court.ada)
    (link,) = (one for one in parsed(ada.get().text).links if "Arden" in one)
    assert "Hounds." in ada.client.get(link).text
    court.do(None, "hide-page", page=key)
    answer = ada.client.get(link)
    assert answer.status_code == 200 and "Hounds." not in answer.text


def test_a_place_s_new_names_reach_its_page_s_readers_and_links_hold(court):
    court.do(None, "add-place", name="Avlon")
    key = written(court, "Avlon", text="Towers.", known_to=[court.ada])
    for name in ("Avalon", "New Avalon"):
        court.do(None, "edit-place", place=key, name=name)
    view = court.game.view(court.ada)
    assert page_in(view, key).title == "New Avalon"
    assert key_titled(view.facts, "Avlon") == key_titled(view.facts, "Avalon") == key


def test_one_tap_hides_a_page_from_one_reader_and_leaves_it_with_the_rest(court):
    key = written(court, "Arden", text="Hounds.", known_to=["everyone"])
    gm = visit(court)
    forms = parsed(gm.get(f"/page/page?key={key}").text).forms
    hiding = (form.untouched for form in forms if form.action.endswith("/do/hide-page"))
    (from_bram,) = (form for form in hiding if court.bram in str(form))
    assert gm.post("/do/hide-page", from_bram).status_code == 200
    assert [read(court, who, key) for who in (court.ada, court.bram)] == ["Hounds.", None]


def test_a_passage_is_told_without_its_comments(court):
    key = written(court, "Arden")
    court.do(None, "tell-passage", page=key, text="Hounds. %% Tame. %%", to=[court.ada])
    assert "Hounds." in repr(court.has(court.ada)) and "Tame" not in repr(court.has(court.ada))


def test_an_editor_left_open_on_an_unwritten_page_keeps_the_readers_chosen_since(court):
    gm = visit(court)
    form = form_on(gm.get(f"/page/edit-page?key={court.flora}"), "write-page")
    written(court, "Flora", text="A spy.", known_to=[court.ada])
    gm.post("/do/write-page", {**form, "titles": "A lady"})
    assert court.game.accept(court.game.table.state.waiting[-1].key).warnings
    assert [read(court, who, court.flora) for who in (court.ada, court.bram)] == ["A spy.", ""]
    assert page_in(court.game.view(court.ada), court.flora).titles == "A lady"


def test_one_passage_puts_pages_in_its_hearer_s_main_menu(court):
    (pages,) = (screen for screen in SCREENS if screen.name == "pages")
    court.do(None, "tell-passage", page=written(court, "Arden"), text="Hounds.", to=[court.ada])
    court.do(None, "record-secret", topic="The lamp", truth="Lost.", told=[court.bram])
    assert [pages.in_use(court.game.view(who)) for who in (court.ada, court.bram)] == [True, False]


@pytest.mark.parametrize("kind", ["plot", "person", "shadow"])
def test_the_editor_changes_only_what_she_types_and_keeps_the_readers(court, kind):
    parts = {"text": "Old.", "gm_text": "Mine.", "parents": "Amber", "true_parents": "Chaos"}
    key = written(court, "Rebma", kind=kind, known_to=[court.ada], **parts)
    gm = visit(court)

    def save(key, **typed):
        form = form_on(gm.get(f"/page/edit-page?key={key}"), "write-page")
        assert gm.post("/do/write-page", {**form, **typed}).status_code == 200

    save(key, text="New.")
    assert (read(court, court.ada, key), read(court, court.bram, key)) == ("New.", None)
    assert court.game.truth.need(GM_TEXTS, key).parents == ("Chaos",)
    save(court.flora, text="A lady.")
    before = sorted(court.game.truth.each()), court.has(court.ada)
    for one in (key, court.flora):
        save(one)
    assert (sorted(court.game.truth.each()), court.has(court.ada)) == before
