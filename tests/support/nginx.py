"""Real nginx with deploy/nginx.conf, in which only addresses and paths are changed."""

import contextlib
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from support.servers import Server, free_port, wait_for

CONFIGURATION = Path(__file__).parents[2] / "deploy" / "nginx.conf"
NGINX = shutil.which("nginx", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))

needs_nginx = pytest.mark.skipif(not NGINX, reason="nginx is not installed")


@contextlib.contextmanager
def proxy_before(replicas, folder):
    port, text = free_port(), CONFIGURATION.read_text()
    servers = " ".join(rf"server 127.0.0.1:{each.port}\1" for each in replicas)
    for pattern, replacement in {
        r"resolver .*;": "",
        r"server chess:8000 resolve(.*;)": servers,
        r"listen 8080": f"listen 127.0.0.1:{port}",
        r"/tmp/": f"{folder}/",
        r"/dev/stdout": f"{folder}/access.log",
    }.items():
        text, found = re.subn(pattern, replacement, text)
        assert found, pattern
    (folder / "nginx.conf").write_text(text)
    # Started by root, workers would become a user who cannot enter the folder.
    directives = "daemon off;" + (" user root;" if os.geteuid() == 0 else "")
    command = [NGINX, "-e", "stderr", "-c", folder / "nginx.conf", "-g", directives]
    with (folder / "error.log").open("wb") as log, subprocess.Popen(command, stderr=log) as process:
        try:
            wait_for(lambda: (folder / "nginx.pid").exists() or process.poll() is not None)
            yield Server(port, process, folder / "access.log")
        finally:
            process.terminate()
