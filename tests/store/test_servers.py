"""Real server processes: killed outright, and two of them on one PostgreSQL."""

from tests.browsing import Site
from tests.calling import Caller


def test_two_processes_share_a_table_and_outlive_a_restart_of_the_database(postgres, tmp_path):
    arguments = ("demo", "--database", postgres.new_database())
    first, second = (Site(None, tmp_path, *arguments, forked=True) for _ in range(2))
    try:
        gm = Caller(first.start().links["GM"])
        stream = Caller(second.start().links["Projector"]).listen()
        assert stream.next()[0] == "page"
        assert gm.send("narrate", 0, words="Across processes.").is_success
        stream.until("Across processes.")

        postgres.stop()
        try:
            refused = gm.send("narrate", 1, words="After the restart.")
        finally:
            postgres.start()
        assert (refused.status_code, "does not answer" in refused.json()["error"]) == (503, True)
        assert gm.send("narrate", 1, words="After the restart.").is_success
        assert stream.until("After the restart.").count("After the restart.") == 1
    finally:
        first.stop()
        second.stop()
    assert "Traceback" not in first.log
