"""The quick run keeps a plain test, and leaves out one that reaches something slow."""

from tests.visiting import Visitor


def _visit(game):
    return Visitor(game, game.seat()).get()


def test_a_test_at_the_table_is_quick(request, sitting):
    assert not request.node.get_closest_marker("slow")


def test_one_whose_helper_reaches_the_web_application_is_slow(request, sitting):
    assert request.node.get_closest_marker("slow")
    assert _visit(sitting("diceless")).is_success
