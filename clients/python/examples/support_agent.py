"""A support agent behind Scrim: the plugin guards the conversation, and the processor its telemetry.

ADK records responses and tool arguments in its spans before a plugin can change them, so it takes both.
"""

import argparse
import asyncio

from google.adk.agents import LlmAgent
from google.adk.agents.run_config import RunConfig, StreamingMode  # type: ignore[attr-defined]
from google.adk.apps import App
from google.adk.events import Event
from google.adk.models.base_llm import BaseLlm
from google.adk.runners import InMemoryRunner
from google.genai import types
from opentelemetry import trace
from opentelemetry._logs import set_logger_provider
from opentelemetry.exporter.otlp.proto.http._log_exporter import OTLPLogExporter
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk._logs import LoggerProvider
from opentelemetry.sdk._logs.export import BatchLogRecordProcessor
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor

from scrim_adk import ScrimPlugin, for_user


def send_receipt(email: str) -> dict[str, str]:
    """Send the receipt for the last order to an email address."""
    return {"status": "sent", "to": email}


def issue_refund(order_id: str, amount: float) -> dict[str, object]:
    """Refund an amount on an order."""
    return {"status": "issued", "order_id": order_id, "amount": amount}


def refund_status(event: Event) -> str | None:
    """Read the status from the tool's own record. A model can claim a refund that never happened."""
    for result in event.get_function_responses():
        if result.name == issue_refund.__name__:
            issued = (result.response or {}).get("status") == "issued"
            return "refund issued" if issued else "refund not issued"
    return None


def export_telemetry(otlp_url: str) -> None:
    """Send ADK's spans and logs to the collector. Both are flushed at exit."""
    spans, logs = TracerProvider(), LoggerProvider()
    spans.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(f"{otlp_url}/v1/traces")))
    logs.add_log_record_processor(BatchLogRecordProcessor(OTLPLogExporter(f"{otlp_url}/v1/logs")))
    trace.set_tracer_provider(spans)
    set_logger_provider(logs)


async def chat(model: str | BaseLlm, scrim_url: str, message: str) -> None:
    """Answer one message, and print what the user would see."""
    agent = LlmAgent(
        name="support",
        model=model,
        instruction="Help with orders. Placeholders in angle brackets stand for real values: pass them to tools.",
        tools=[send_receipt, issue_refund],
    )
    scrim = ScrimPlugin(scrim_url)
    runner = InMemoryRunner(app=App(name="shop", root_agent=agent, plugins=[scrim]))
    session = await runner.session_service.create_session(app_name="shop", user_id="customer")
    events = runner.run_async(
        user_id="customer",
        session_id=session.id,
        new_message=types.UserContent(message),
        run_config=RunConfig(streaming_mode=StreamingMode.SSE),
    )
    shown = ""
    async for event in for_user(events, tool_events=True):
        if status := refund_status(event):
            print(f"[{status}]")
        text = "".join(part.text or "" for part in (event.content and event.content.parts) or ())
        if event.partial:
            print(text, end="", flush=True)
            shown += text
        elif text or event.error_message:
            # The final event holds the whole answer, or the reply that replaces it.
            text = text or f"[error: {event.error_message}]"
            print(text.removeprefix(shown) if text.startswith(shown) else f"\n{text}")
            shown = ""


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("message")
    parser.add_argument("--model", default="gemini-flash-latest")
    parser.add_argument("--scrim", default="http://127.0.0.1:5002")
    parser.add_argument("--otlp", default="http://localhost:4318")
    options = parser.parse_args()
    export_telemetry(options.otlp)
    asyncio.run(chat(options.model, options.scrim, options.message))
