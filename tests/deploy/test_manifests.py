"""What the manifests must agree on with the service. Their syntax is for their own tools."""

import os
import subprocess
import sys
from pathlib import Path

import yaml

from chess_service.serving.server import GRACEFUL_TIMEOUT_S
from chess_service.settings import read_settings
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
    (redis,) = pod["spec"]["containers"]
    assert redis["args"] == services["rooms"]["command"]
    (claim,) = kinds["StatefulSet"]["spec"]["volumeClaimTemplates"]
    assert redis["volumeMounts"] == [{"name": claim["metadata"]["name"], "mountPath": "/data"}]
    host = kinds["Service"]["metadata"]["name"]
    assert read_settings(kinds["ConfigMap"]["data"]).rooms == f"redis://{host}:6379/0"
    assert kinds["Service"]["spec"]["selector"] == pod["metadata"]["labels"]
    assert load("kubernetes/service.yaml")["spec"]["selector"] != pod["metadata"]["labels"]
    assert "rooms.yaml" in load("kubernetes/kustomization.yaml")["resources"]
