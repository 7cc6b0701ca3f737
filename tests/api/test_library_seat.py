"""The same seat, from Python."""

import subprocess
import sys

import pytest

import kolvir


def test_the_library_and_a_server_share_a_folder(table):
    with kolvir.open(table.game.folder) as folder:
        gm, corwin = folder.seat(), folder.seat(table.corwin.record.link("http://localhost"))
        assert folder.campaigns() == ["A test"] and corwin.about().name == "Corwin"
        for _ in range(2):
            corwin.send("say-what-you-try", {"words": "I leap."}, key="one")
        (draft,) = gm.drafts()
        assert [draft.model_dump()] == table.gm.drafts()
        gm.accept(draft, tellings={"everyone": "A splash."})
        assert table.eric.texts()[-1] == "A splash."
        gm.undo()
        table.gm.do("narrate", words="Rain.")
        assert [event.model_dump() for event in corwin.story()] == table.corwin.story()
        assert [one.model_dump(by_alias=True) for one in corwin.actions()] == table.corwin.actions()


def test_it_refuses_what_the_api_refuses(table, tmp_path):
    with kolvir.open(table.game.folder) as folder:
        eric = folder.seat("Eric")
        folder.create("Another", "rgb")
        assert folder.seat(campaign="Another").about().rulebook == "rgb"
        for attempt in (
            eric.drafts,
            lambda: eric.send("narrate", {"words": "I win."}),
            lambda: eric.send("unknown"),
            lambda: eric.send("note-to-gm", {"words": "\ud800"}),
            lambda: eric.send("note-to-gm", {"words": object()}),
            lambda: folder.seat("Brand"),
            lambda: folder.create("A third", "chess"),
            folder.seat,
        ):
            with pytest.raises(kolvir.Refused):
                attempt()
        table.game.table.revoke(table.eric.record.id)
        with pytest.raises(kolvir.Refused):
            eric.story()
    with pytest.raises(kolvir.Unusable):
        kolvir.open(tmp_path / "mistyped")


def test_it_is_loaded_only_when_used_and_hides_no_built_in():
    code = "from kolvir import *; import sys; print(open.__module__, 'sqlalchemy' in sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout.split() in (["io", "False"], ["_io", "False"])
