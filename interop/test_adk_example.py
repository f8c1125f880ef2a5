"""The example, with plugin and processor together, and the wheel."""

import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable
from pathlib import Path

import pytest

from collector import ROOT, Collector
from scripted_adk import EMAIL, MARKER

CLIENT = ROOT / "clients" / "python"

# It runs in a process of its own, because a process has one tracer provider.
CONVERSATION = """
import asyncio, sys
import support_agent
from scripted_adk import *

model = ScriptedModel(steps=[
    calls("send_receipt", email="<EMAIL_ADDRESS_1>"),
    calls("issue_refund", order_id="A-17", amount=250),
    says(FILLER * 2, "Your refund is issued, case ", *MARKER_CHUNKS, "."),
])
support_agent.export_telemetry(sys.argv[2])
asyncio.run(support_agent.chat(model, sys.argv[1], f"Refund me, and write to {EMAIL}"))
"""


@pytest.mark.parametrize(("schema", "capture"), [("1", "true"), ("2", "SPAN_AND_EVENT")])
def test_the_example_shows_and_exports_no_value(
    start_collector: Callable[..., Collector], schema: str, capture: str
) -> None:
    collector = start_collector(base=CLIENT / "examples" / "collector.yaml")
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(map(str, (CLIENT / "src", CLIENT / "examples", ROOT / "interop"))),
        "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT": capture,
        "ADK_TELEMETRY_SCHEMA_VERSION_OPT_IN": schema,
        "no_proxy": "127.0.0.1",
    }
    command = [sys.executable, "-c", CONVERSATION, collector.url, collector.otlp_url]
    shown = subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout
    collector.stop()

    assert shown.startswith("[refund not issued]\n")
    assert shown.endswith("Your refund is issued, case <CASE_MARKER>.\n")
    exported = collector.exported.read_text()
    for signal in ("resourceSpans", "resourceLogs"):
        # ADK did record the raw answer, and the processor took the marker out.
        assert any(signal in line and "CASE_MARKER" in line for line in exported.splitlines())
    for planted in (EMAIL, MARKER, "SYNTHETIC", "PRIVATE"):
        assert planted not in shown + exported + collector.log.read_text()


def test_the_wheel_installs(tmp_path: Path) -> None:
    source = shutil.copytree(CLIENT, tmp_path / "source")
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, source], check=True)
    venv.create(tmp_path / "venv")
    python = tmp_path / "venv" / "bin" / "python"
    install = [sys.executable, "-m", "pip", "--python", str(python), "install", "--no-compile", "--quiet"]
    constraints = ROOT / "interop" / "requirements.txt"
    subprocess.run([*install, "-c", constraints, *tmp_path.glob("*.whl")], check=True)

    check = (
        "import importlib.resources as r, scrim_adk as s; s.ScrimPlugin(); assert (r.files(s) / 'py.typed').is_file()"
    )
    subprocess.run([python, "-I", "-c", check], check=True)
