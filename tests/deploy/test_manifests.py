"""What the manifests must agree on with the service. Their syntax is for their own tools."""

import os
import subprocess
import sys
from pathlib import Path

import yaml

from chess_service.serving.server import GRACEFUL_TIMEOUT_S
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
