"""What the manifests must agree on with the service. Their syntax is for their own tools."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import redis
import yaml

from chess_service.rooms import rules, space
from chess_service.rooms.stored import format_room, parse_room
from chess_service.serving.server import GRACEFUL_TIMEOUT_S
from chess_service.settings import read_settings
from chess_service.sharing.callers import Callers
from support.rooms import Redis, needs_redis
from support.servers import serving

DEPLOY = Path(__file__).parents[2] / "deploy"


def load(name):
    return yaml.safe_load((DEPLOY / name).read_text())


def test_requests_in_hand_finish_before_a_container_is_killed():
    pod = load("kubernetes/deployment.yaml")["spec"]["template"]["spec"]
    _, pause_s = pod["containers"][0]["lifecycle"]["preStop"]["exec"]["command"]
    assert pod["terminationGracePeriodSeconds"] > int(pause_s) + GRACEFUL_TIMEOUT_S
    for service in load("compose.yaml")["services"].values():
        assert int(service["stop_grace_period"].removesuffix("s")) > GRACEFUL_TIMEOUT_S


def test_probes_and_the_health_check_tell_a_live_server_from_a_dead_one():
    def health_check():
        environment = os.environ | {"CHESS_BIND": f"0.0.0.0:{server.port}"}
        command = [sys.executable, "-I", DEPLOY / "healthcheck.py"]
        return subprocess.run(command, env=environment, capture_output=True).returncode

    (container,) = load("kubernetes/deployment.yaml")["spec"]["template"]["spec"]["containers"]
    with serving(CHESS_API_KEYS="key") as server:
        for probe in ("startupProbe", "readinessProbe", "livenessProbe"):
            assert server.get(container[probe]["httpGet"]["path"]).status == 200
        assert health_check() == 0
    assert health_check() == 1


def test_both_deployments_keep_rooms_in_the_redis_that_the_tests_run():
    services = load("compose.yaml")["services"]
    assert "//rooms:6379/" in services["chess"]["environment"]["CHESS_ROOMS"]
    assert services["rooms"]["volumes"] == ["rooms:/data"]

    objects = yaml.safe_load_all((DEPLOY / "kubernetes/rooms.yaml").read_text())
    kinds = {each["kind"]: each for each in objects}
    pod = kinds["StatefulSet"]["spec"]["template"]
    (container,) = pod["spec"]["containers"]
    assert container["args"] == services["rooms"]["command"]
    (claim,) = kinds["StatefulSet"]["spec"]["volumeClaimTemplates"]
    assert container["volumeMounts"] == [{"name": claim["metadata"]["name"], "mountPath": "/data"}]
    host = kinds["Service"]["metadata"]["name"]
    assert read_settings(kinds["ConfigMap"]["data"]).rooms == f"redis://{host}:6379/0"
    assert kinds["Service"]["spec"]["selector"] == pod["metadata"]["labels"]
    assert load("kubernetes/service.yaml")["spec"]["selector"] != pod["metadata"]["labels"]
    assert "rooms.yaml" in load("kubernetes/kustomization.yaml")["resources"]


@needs_redis
def test_their_redis_holds_as_many_of_the_longest_rooms_as_the_service_allows(tmp_path):
    history = ("Nf3 Nf6 Ng1 Ng8 " * rules.MAX_PLIES).split()[: rules.MAX_PLIES - 1]
    with (
        Redis(tmp_path) as store,
        serving("--rooms", store.url) as server,
        redis.Redis.from_url(store.url) as client,
    ):
        players = {colour: {"name": "😀" * 40} for colour in ("white", "black")}
        sent = {"history": history, "draw_rules": "off", "clock": {"initial_s": 60}}
        for _ in range(10):  # as if all those moves had been played on the clock
            key = (
                "chess:room:" + server.post("/v1/rooms", players=players, **sent).json["room"]["id"]
            )
            room = parse_room(client.hget(key, "data"))
            clock = replace(room.clock, times_ms=(60_000,) * rules.MAX_PLIES)
            client.hset(key, "data", format_room(replace(room, clock=clock)))
        room_bytes = sum(map(client.memory_usage, client.keys())) / 10
        limit = client.info("memory")["maxmemory"]
    assert read_settings({}).max_rooms * room_bytes < space.FULL_SPACE * limit


def test_both_deployments_believe_their_own_proxy():
    compose = load("compose.yaml")["services"]["chess"]["environment"]["CHESS_TRUSTED_PROXIES"]
    (literal,) = load("kubernetes/kustomization.yaml")["configMapGenerator"][0]["literals"]
    for networks in (compose, literal.removeprefix("CHESS_TRUSTED_PROXIES=")):
        callers = Callers(read_settings({"CHESS_TRUSTED_PROXIES": networks}).trusted_proxies, ())
        assert callers.address_of("172.18.0.5", "198.51.100.7") == "198.51.100.7"
        assert callers.address_of("203.0.113.9", "198.51.100.7") == "203.0.113.9"
