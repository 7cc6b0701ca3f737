"""Generated requests meet no 5xx, and get the replies that OpenAPI promises.

KOLVIR_FUZZ=50 makes that many of each kind, with every verb of every rulebook.
"""

import os
from random import Random

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from kolvir.core.catalogue import names
from tests.api.client import BASE, Client

LONGER = int(os.environ.get("KOLVIR_FUZZ", "0"))
CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]
BOUNDED = settings(
    max_examples=LONGER or 3, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)


def fuzz(document, *clients):
    """Sends each request from each seat, and gives the statuses of the replies."""
    statuses = set()

    def send(case):
        request = case.as_transport_kwargs(base_url=f"{clients[0].http.base_url}/api")
        headers = request["headers"].items()
        sent = {
            "headers": {k: v.encode() for k, v in headers if k == "Idempotency-Key"},
            # Nothing would end a wait.
            "params": {k: v for k, v in dict(request["params"] or {}).items() if k != "wait"},
            "json": request.get("json"),
        }
        for client in clients:
            reply = client.http.request(case.method, request["url"], **sent)
            case.validate_response(reply, checks=CHECKS)
            statuses.add(reply.status_code)

    for operation in schemathesis.openapi.from_dict(document).get_all_operations():
        valid, invalid = (
            operation.ok().as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode
        )
        BOUNDED(given(valid | invalid)(lambda case: send(case)))()
    return statuses


def test_every_route(table):
    table.corwin.do("say-what-you-try", words="I leap.")
    document = table.gm.read("/openapi.json")
    assert {200, 403, 404, 422} <= fuzz(document, table.corwin, table.gm)


@pytest.mark.parametrize("book", names() if LONGER else ["rgb"])
def test_real_verbs(sitting, book):
    game = sitting(book, demo=True)
    gm, player = Client(game), Client(game, seat=game.table.state.open_seats()[1])
    document, statuses = gm.read("/openapi.json"), set()
    replies = document["paths"]["/v1/do/{verb}"]["post"]["responses"]
    for client in (player, gm):
        schemas = {action["verb"]: action["schema"] for action in client.actions()}
        # A whole sheet takes seconds to generate.
        small = [verb for verb, schema in schemas.items() if len(str(schema)) < 2000]
        paths = {
            f"{BASE.removeprefix('/api')}/do/{verb}": {
                "post": {
                    "requestBody": {
                        "required": True,
                        "content": {"application/json": {"schema": schemas[verb]}},
                    },
                    "responses": replies,
                }
            }
            for verb in (schemas if LONGER else Random(0).sample(small, min(4, len(small))))
        }
        statuses |= fuzz(document | {"paths": paths}, client)
    for draft in gm.drafts():
        reply = gm.post(f"/drafts/{draft['key']}/accept", {"digest": draft["digest"]})
        assert not reply.is_server_error
    assert 200 in statuses
