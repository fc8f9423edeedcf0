"""The image's health check, which needs no curl: exits 0 if the service answers."""

import http.client
import os
import sys

host, _, port = (os.environ.get("CHESS_BIND") or "127.0.0.1:8000").rpartition(":")
host = {"0.0.0.0": "127.0.0.1", "[::]": "::1"}.get(host, host.strip("[]"))
link = http.client.HTTPConnection(host, int(port), timeout=4)
try:
    link.request("GET", os.environ.get("SCRIPT_NAME", "") + "/healthz")
    status = link.getresponse().status
except OSError as error:
    sys.exit(f"No answer: {error}")
sys.exit(0 if status == 200 else f"/healthz gave {status}")
