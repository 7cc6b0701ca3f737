"""Prompts as schemas, and the bodies that answer them."""

import jsonschema_rs
import pytest
from pydantic import Field

from kolvir.api.bodies import command_from, read
from kolvir.api.schemas import schema_of
from kolvir.base.errors import Refused
from kolvir.core.cast import Who
from kolvir.core.catalogue import names
from kolvir.core.prompts import Choice, Prompt
from kolvir.core.stamps import Stamped
from kolvir.core.values import Value
from kolvir.features.talk.commands import SayWhatYouTry
from kolvir.table.registry import commands_of
from kolvir.table.seat import Seat
from tests.api.client import Client, fill, ok, refused


class Ally(Value):
    who: Who


class Strike(Stamped):
    label = "Strike"

    fight: str
    weapon: str = ""
    force: int = Field(1, ge=1, le=9)
    feint: bool = False
    allies: tuple[Ally, ...] = ()
    bet: int | None = None


@pytest.fixture(scope="module")
def view(seated):
    return seated().game.view()


@pytest.mark.parametrize("book", names())
def test_every_schema_is_valid_alone_and_describes_its_commands_fields(sitting, book):
    game = sitting(book, demo=True)
    gm, player = Client(game), game.table.state.open_seats()[1]
    actions = [*gm.actions(), *Client(game, seat=player).actions()]
    prompts = [*game.seat_object(gm.record).prompts(), *game.seat_object(player).prompts()]
    assert [(a["verb"], a["asked"]) for a in actions] == [(p.verb, p.asked) for p in prompts]
    for action in actions:
        schema = action["schema"]
        jsonschema_rs.meta.validate(schema)
        assert "$ref" not in str(schema) and action["label"]
        for field in schema["properties"].values():
            if "default" in field:
                jsonschema_rs.validate(field, field["default"])
        jsonschema_rs.validate(schema, fill(schema))
        read(commands_of(game.book)[action["verb"]], fill(schema))


def test_a_schema_holds_what_is_settled_offered_and_suggested(view):
    weapons = [Choice("sword", "Grayswandir", "Sharp", "Blades"), Choice("fist", "A fist")]
    prompt = Prompt(
        Strike,
        settled={"fight": "f1", "seen": "7"},
        choices={"weapon": weapons},
        suggested={"force": 4},
        least={"force": 3},
    )
    schema = schema_of(prompt, view, is_alone=True)
    fields = schema["properties"]
    assert (fields["fight"]["const"], fields["seen"]["default"]) == ("f1", "7")
    assert [fields["weapon"][key] for key in ("enum", "x-labels", "x-hints", "x-groups")] == [
        ["sword", "fist"],
        ["Grayswandir", "A fist"],
        ["Sharp", ""],
        ["Blades", ""],
    ]
    assert [fields["force"][key] for key in ("minimum", "default", "maximum")] == [3, 4, 9]
    assert fields["allies"]["items"]["properties"]["who"]["enum"] == list(view.cast())
    body = {"fight": "f1", "weapon": "fist", "bet": None}
    assert jsonschema_rs.is_valid(schema, body)
    assert not jsonschema_rs.is_valid(schema, {"fight": "f1"})


def test_a_body_is_completed_from_the_one_prompt_that_fits(view):
    first = Prompt(Strike, settled={"fight": "f1", "seen": "1"}, suggested={"force": 4})
    second = Prompt(Strike, settled={"fight": "f2", "seen": "2"})
    feint = Prompt(Strike, settled={"fight": "f2", "seen": "2", "feint": True})

    def made(body, *prompts):
        return command_from(Strike, body, prompts, view)

    assert made({}, first) == Strike(fight="f1", seen="1", force=4)
    assert made({"fight": "f2"}, first, second, feint) == Strike(fight="f2", seen="2")
    assert made({"feint": True}, feint, Prompt(Strike, settled={"feint": False})).seen == "2"
    assert made({"fight": "f1", "seen": "0"}, first) == Strike(fight="f1", seen="0")
    with pytest.raises(Refused, match="several") as refusal:
        made({}, first, second)
    assert refusal.value.field == "fight"


def test_a_repeat_is_known_after_its_prompt_has_gone(table, monkeypatch):
    prompts = [Prompt(SayWhatYouTry, settled={"words": "I leap."})]
    monkeypatch.setattr(Seat, "prompts", lambda *_: prompts)
    first = ok(table.corwin.post("/do/say-what-you-try", key="one"))
    prompts.clear()
    assert ok(table.corwin.post("/do/say-what-you-try", key="one")) == first
    assert refused(table.corwin.post("/do/say-what-you-try", key="two")) == (422, "words")
