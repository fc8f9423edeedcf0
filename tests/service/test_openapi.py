from itertools import product

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from chess_service.api import OPERATIONS, document
from support.contract import DOCUMENT, PUBLISHED, client, documented

DESCRIBED = [
    pytest.param(path, method, described, id=f"{method} {path}")
    for path, methods in DOCUMENT["paths"].items()
    for method, described in methods.items()
    if not path.startswith("/v1/rooms/")  # these need a room, and tests/rooms has them
]


def test_the_published_document_is_current():
    assert PUBLISHED.read_text(encoding="utf-8") == document.as_yaml(), "run `make openapi`"
    assert client().get("/openapi.yaml").text == document.as_yaml()


def test_every_route_under_v1_is_described():
    rules = (rule.rule for rule in client().application.url_map.iter_rules())
    served = {rule.replace("<", "{").replace(">", "}") for rule in rules if rule.startswith("/v1")}
    assert served == {path for path in DOCUMENT["paths"] if path.startswith("/v1")}
    assert served == {operation.path for operation in OPERATIONS}


@pytest.mark.parametrize(("path", "method", "described"), DESCRIBED)
def test_each_example_works(path, method, described):
    assert described["description"]
    examples = {"path": {}, "query": {}}
    for parameter in described.get("parameters", []):
        if "example" in parameter:
            examples[parameter["in"]][parameter["name"]] = parameter["example"]
    bodies = [
        {"json" if media_type == "application/json" else "data": content["example"]}
        for media_type, content in described.get("requestBody", {"content": {}})["content"].items()
    ]
    for body in bodies or [{}]:
        url = path.format(**examples["path"])
        reply = client().open(url, method=method, query_string=examples["query"], **body)
        assert reply.status_code in (200, 201), reply.data
        documented(path, reply)


def disagreements(path, bodies):
    """The bodies whose shape the service accepts and the document does not, or the other way."""
    schema = DOCUMENT["paths"][path]["post"]["requestBody"]["content"]["application/json"]["schema"]
    validator = Draft202012Validator(schema | {"components": DOCUMENT["components"]})
    return [
        body
        for body in bodies
        if validator.is_valid(body)
        == (client().post(path, json=body).json.get("code") == "invalid_request")
    ]


@pytest.mark.parametrize(
    "operation", [each for each in OPERATIONS if "POST" in each.methods], ids=lambda each: each.path
)
def test_the_document_says_which_members_are_accepted(operation):
    values = [None, "", [], {}, True, 1, 1.0, 1.5, -1, 2**40, "x", "white", [None], {"é": "x"}]
    example = operation.example | ({"max_time_ms": 10} if "depth" in operation.example else {})
    if operation.name == "undo":
        example = {"history": "e4 e5", "moves": "d4"}  # either leaves a ply to take back
    names = [*operation.request.fields, "unknown"]
    bodies = [example | {name: value} for name, value in product(names, values)]
    bodies += [{key: example[key] for key in example.keys() - {name}} for name in example]
    # Judging these is the work of their routes, which answer with a reason instead of refusing.
    judged = [example | each for each in ({"move": {}}, {"move": {"é": "x"}}, {"requests": [None]})]
    assert [body for body in disagreements(operation.path, bodies) if body not in judged] == []


def test_the_document_says_which_endings_are_accepted():
    actions = [..., None, "resign", "timeout", "agree_draw", "claim_draw", "adjudicate", "x"]
    endings = [
        {
            name: value
            for name, value in zip(("action", "by", "result"), values, strict=True)
            if value is not ...
        }
        for values in product(actions, [..., None, "", "white", "x"], [..., None, "1-0", "*"])
    ]
    assert disagreements("/v1/end", endings) == []
    endings.append({"action": "agree_draw", "when": "now"})
    assert disagreements("/v1/status", [{"ending": each} for each in endings]) == []


def test_the_document_says_that_level_and_elo_exclude_each_other():
    bodies = [{"level": level, "elo": elo} for level in (1, None) for elo in (500, None)]
    assert disagreements("/v1/ai/move", bodies) == []


def test_a_reply_may_gain_members_but_no_part_of_a_request_may():
    assert "additionalProperties" not in DOCUMENT["components"]["schemas"]["Status"]
    trees = [[{"san": "e4"}], [{"san": "e4", "unknown": 1}]]
    assert disagreements("/v1/pgn/export", [{"tree": tree} for tree in trees]) == []


SCHEMA = schemathesis.openapi.from_wsgi("/openapi.yaml", client().application)
DOCUMENTED = [each.ok() for each in SCHEMA.include(path_regex="^/v1/").get_all_operations()]
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


# Schemathesis's own `parametrize` gives all its tests one id, and xdist then runs only one of them.
@pytest.mark.parametrize("operation", DOCUMENTED, ids=lambda each: each.label)
@given(data=st.data())
@settings(max_examples=12, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
def test_generated_requests_get_documented_replies(operation, data):
    modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]
    case = data.draw(st.one_of(modes))
    if case.path in ("/v1/ai/move", "/v1/ai/analysis") and isinstance(case.body, dict):
        case.body["max_time_ms"] = 10
    if case.path == "/v1/ai/analysis" and not isinstance(case.body, dict):
        case.body = {"max_time_ms": 10}
    case.call_and_validate(checks=CHECKS)
