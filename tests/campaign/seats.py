"""What a seat reads, and the secret that most of these tests start from."""

from kolvir.features.secrets.commands import RecordSecret
from tests.visiting import Parsed, Visitor

TRUTH, LIE = "Bleys has it.", "It sank off Rebma."


def visit(game, who=None):
    return Visitor(game, game.seat(who))


def read(game, who, path="/", /, **query):
    answer = visit(game, who).get(path, **query)
    assert answer.status_code == 200, answer.text
    return Parsed(answer.text).text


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
