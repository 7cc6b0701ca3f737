"""What a seat reads, and the secret that most of these tests start from."""

import re

from kolvir.features.secrets.commands import RecordSecret
from tests.visiting import Parsed, Visitor

TRUTH, LIE = "Bleys has it.", "It sank off Rebma."


def visit(game, who=None):
    return Visitor(game, game.seat(who))


def read(game, who, path="/", /, **query):
    answer = visit(game, who).get(path, **query)
    assert answer.status_code == 200, answer.text
    return Parsed(answer.text).text


def read_part(game, who, element, path="/", /, **query):
    """The words of the element with that id. It must not hold another of its own tag."""
    page = visit(game, who).get(path, **query).text
    return Parsed(re.search(rf'(?s)<(\w+)[^<>]* id="{element}".*?</\1>', page)[0]).text


def has_in_order(text, *parts):
    return bool(re.search(".*".join(map(re.escape, parts)), text, re.DOTALL))


def the_lamp(game):
    """Ada is told the truth, Bram a lie, and Cleo nothing."""
    return game.gm(
        RecordSecret(
            topic="The lamp",
            truth=TRUTH,
            told=(game.ada,),
            lie=LIE,
            lied_to=(game.bram,),
            source="Flora",
        )
    )
