"""Runs the built collector on loopback."""

import json
import os
import socket
import subprocess
import time
import urllib.request
from collections.abc import Mapping
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BINARY = Path(os.environ.get("SCRIM_COLLECTOR", ROOT / "bin" / "otelcol-scrim"))


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Collector:
    """A collector with pii_api, and OTLP/HTTP pipelines that end in a file.

    Args:
        folder: Where its config, log and output go.
        api: The settings of pii_api, less its endpoint.
        base: A config file to start from. It has to define the same components.
        extensions: More extensions to run, such as an authenticator.
    """

    def __init__(
        self,
        folder: Path,
        api: Mapping[str, Any] | None = None,
        base: Path | None = None,
        extensions: Mapping[str, Any] | None = None,
    ) -> None:
        api_port, otlp_port, metrics_port = free_port(), free_port(), free_port()
        self.url = f"http://127.0.0.1:{api_port}"
        self.otlp_url = f"http://127.0.0.1:{otlp_port}"
        self.metrics_url = f"http://127.0.0.1:{metrics_port}/metrics"
        self.exported = folder / "exported.jsonl"
        self.log = folder / "collector.log"

        pipeline: dict[str, Any] = {"exporters": ["file"]}
        reader = {"pull": {"exporter": {"prometheus": {"host": "127.0.0.1", "port": metrics_port}}}}
        config: dict[str, Any] = {
            "receivers": {"otlp": {"protocols": {"http": {"endpoint": f"127.0.0.1:{otlp_port}"}}}},
            "exporters": {"file": {"path": str(self.exported)}},
            "extensions": {"pii_api": {"endpoint": f"127.0.0.1:{api_port}", **(api or {})}, **(extensions or {})},
            "service": {
                "pipelines": {"traces": pipeline, "logs": pipeline},
                "telemetry": {"logs": {"level": "debug"}, "metrics": {"readers": [reader]}},
            },
        }
        if base is None:
            config["processors"] = {"pii_redaction": (api or {}).get("screening")}
            config["service"]["extensions"] = list(config["extensions"])
            pipeline |= {"receivers": ["otlp"], "processors": ["pii_redaction"]}
        overlay = folder / "collector.yaml"
        overlay.write_text(json.dumps(config, ensure_ascii=False), encoding="utf-8")
        with self.log.open("wb") as log:
            arguments = [f"--config={path}" for path in (base, overlay) if path]
            self._process = subprocess.Popen([BINARY, *arguments], stdout=log, stderr=log)
        self._wait_until_ready()

    def metrics(self) -> str:
        """Return the collector's own metrics, in Prometheus's format."""
        with urllib.request.urlopen(self.metrics_url) as response:
            return str(response.read().decode())

    def stop(self) -> None:
        """Shut down, which also flushes the exported file."""
        self._process.terminate()
        try:
            self._process.wait(30)
        finally:
            self._process.kill()

    def _wait_until_ready(self) -> None:
        deadline = time.monotonic() + 60
        while "Everything is ready" not in self.log.read_text(errors="replace"):
            if self._process.poll() is not None or time.monotonic() > deadline:
                self._process.kill()
                raise RuntimeError(f"the collector did not start:\n{self.log.read_text(errors='replace')}")
            time.sleep(0.02)
