import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from chess_service import openapi
from chess_service.routes import OPERATIONS
from support.contract import DOCUMENT, PUBLISHED, client, documented

DESCRIBED = [
    pytest.param(path, method, described, id=f"{method} {path}")
    for path, methods in DOCUMENT["paths"].items()
    for method, described in methods.items()
]


def test_the_published_document_is_current():
    assert PUBLISHED.read_text(encoding="utf-8") == openapi.as_yaml(), "run `make openapi`"
    assert client().get("/openapi.yaml").text == openapi.as_yaml()


def test_every_route_under_v1_is_described():
    rules = (rule.rule for rule in client().application.url_map.iter_rules())
    served = {rule.replace("<", "{").replace(">", "}") for rule in rules if rule.startswith("/v1")}
    assert served == {path for path in DOCUMENT["paths"] if path.startswith("/v1")}
    assert len(served) == len(OPERATIONS)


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
        assert reply.status_code == 200, reply.text
        documented(path, reply)


SCHEMA = schemathesis.openapi.from_wsgi("/openapi.yaml", client().application)
SCHEMA.config.generation.update(modes=list(schemathesis.GenerationMode))
SCHEMA.config.phases.coverage.enabled = False  # it would build lists of 20,001 moves
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@SCHEMA.include(path_regex="^/v1/").parametrize()
@settings(max_examples=12, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
def test_generated_requests_get_documented_replies(case):
    if case.path in ("/v1/ai/move", "/v1/ai/analysis") and isinstance(case.body, dict):
        case.body["max_time_ms"] = 10
    if case.path == "/v1/ai/analysis" and not isinstance(case.body, dict):
        case.body = {"max_time_ms": 10}
    case.call_and_validate(checks=CHECKS)
