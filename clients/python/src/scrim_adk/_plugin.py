"""The ADK plugin."""

import ssl
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, cast
from urllib.parse import urlsplit

from google.adk.agents import BaseAgent, LlmAgent
from google.adk.agents.callback_context import CallbackContext
from google.adk.agents.invocation_context import InvocationContext
from google.adk.agents.live_request_queue import LiveRequestQueue
from google.adk.agents.run_config import RunConfig
from google.adk.events import Event
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.adk.plugins.base_plugin import BasePlugin
from google.adk.sessions import Session
from google.adk.tools.base_tool import BaseTool
from google.adk.tools.tool_context import ToolContext
from google.genai import types

from scrim_adk import _inbound, _live
from scrim_adk._outbound import reply_to
from scrim_adk._parts import dump, load
from scrim_adk._run import Run
from scrim_adk._turn import WITHHELD, BlockedError, Endpoint, ReleaseRecord, Turn, logger

_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}


@dataclass(frozen=True)
class TranscriptLine:
    """One message of a conversation, with placeholders for its values."""

    role: Literal["user", "model"]
    text: str


class ScrimPlugin(BasePlugin):
    """Sends every model call, tool call and event of an app through Scrim.

    List it first: ADK skips the plugins after one that returns a value.

    Args:
        endpoint: The address of the collector's pii_api extension.
        headers: Sent with each connection, such as Authorization.
        tls: For an https endpoint with its own CA or with client certificates.
        timeout: Seconds to wait for each of Scrim's answers before blocking the turn.
        failure_reply: What the user sees when Scrim cannot be reached.
        on_record: Called with the release record of each turn.
    """

    def __init__(
        self,
        endpoint: str = "http://127.0.0.1:5002",
        *,
        headers: Mapping[str, str] | None = None,
        tls: ssl.SSLContext | None = None,
        timeout: float = 10.0,
        failure_reply: str = "Sorry, I couldn't complete that safely. Please try again.",
        on_record: Callable[[ReleaseRecord], object] | None = None,
    ) -> None:
        super().__init__(name="scrim")
        address = urlsplit(endpoint)
        if address.scheme not in _SCHEMES or not address.hostname:
            raise ValueError("endpoint must be a URL such as http://127.0.0.1:5002")
        scheme = _SCHEMES[address.scheme]
        if tls and scheme != "wss":
            raise ValueError("tls needs an https:// endpoint")
        if scheme == "wss":
            tls = tls or ssl.create_default_context()  # Loading the CAs is too slow for each turn.
        path = address.path.rstrip("/").removesuffix("/v1/turn") + "/v1/turn"
        url = address._replace(scheme=scheme, path=path).geturl()
        self._endpoint = Endpoint(url, dict(headers or {}), tls, timeout, failure_reply)
        self._on_record = on_record
        self._runs: dict[str, Run] = {}

    async def transcript(self, session: Session) -> list[TranscriptLine]:
        """Return what the user and the model said, with no raw value. Raises BlockedError without Scrim."""
        turn = Turn(self._endpoint)
        try:
            # With the model's word last, the input rules withhold a message and do not block.
            await turn.call("admit", messages=[*_inbound.history(session.events), {"role": "model", "text": ""}])
            events = await _inbound.redact_events(turn, session.events)
        finally:
            turn.leave()
        lines = []
        for event in events:
            heard = event.input_transcription or event.output_transcription
            parts = (event.content and event.content.parts) or ()
            if text := (heard and heard.text) or "".join(part.text or "" for part in parts if not part.thought):
                lines.append(TranscriptLine("user" if event.author == "user" else "model", text))
        return lines

    async def on_user_message_callback(
        self, *, invocation_context: InvocationContext, user_message: types.Content
    ) -> types.Content | None:
        run = await self._begin(invocation_context, user_message)
        # A message that was not let through must not reach the model as history.
        return types.UserContent(WITHHELD) if run.turn.blocked else None

    async def before_run_callback(self, *, invocation_context: InvocationContext) -> types.Content | None:
        context = invocation_context
        run = self._runs.get(context.invocation_id) or await self._begin(context, None)
        if run.live or context.events_compaction_config:
            with suppress(BlockedError):
                context.session.events = await _inbound.redact_events(run.turn, context.session.events)
        if context.live_request_queue:
            queue = _live.ScreenedQueue(context.live_request_queue, run.turn)
            context.live_request_queue = cast(LiveRequestQueue, queue)
        if run.turn.blocked:
            context.events_compaction_config = None  # It would summarize the raw history.
            return reply_to(run.turn.blocked).content
        return None

    async def before_agent_callback(
        self, *, agent: BaseAgent, callback_context: CallbackContext
    ) -> types.Content | None:
        run = self._run(callback_context.invocation_id)
        if not (run.live and isinstance(agent, LlmAgent)):
            return None
        with suppress(BlockedError):
            if await _live.instruction_leaks(run.turn, agent, callback_context):
                _refuse(
                    run.turn,
                    f"Scrim cannot redact a live agent's instruction, and that of {agent.name} holds personal data.",
                )
        return reply_to(run.turn.blocked).content if run.turn.blocked else None

    async def before_model_callback(
        self, *, callback_context: CallbackContext, llm_request: LlmRequest
    ) -> LlmResponse | None:
        run = self._run(callback_context.invocation_id)
        if not run.live:  # A live session's messages were screened as they arrived.
            with suppress(BlockedError):
                await _inbound.redact_request(run.turn, llm_request)
        if run.turn.blocked is None:
            return None
        callback_context.actions.escalate = True  # A LoopAgent would go round for ever.
        return reply_to(run.turn.blocked)

    async def after_model_callback(self, *, callback_context: CallbackContext, llm_response: LlmResponse) -> None:
        run = self._run(callback_context.invocation_id)
        if not run.live:  # There ADK passes a copy; the event callback gets the real one.
            source = "model", callback_context.invocation_id, callback_context.agent_name, callback_context.branch
            await run.screen_response(llm_response, source, callback_context.invocation_id)

    async def on_model_error_callback(
        self, *, callback_context: CallbackContext, llm_request: LlmRequest, error: Exception
    ) -> LlmResponse:
        # Raised, it would reach the client as it is. As a response it is screened.
        return LlmResponse(error_code=type(error).__name__, error_message=str(error))

    async def before_tool_callback(
        self, *, tool: BaseTool, tool_args: dict[str, Any], tool_context: ToolContext
    ) -> dict[str, Any] | None:
        turn = self._run(tool_context.invocation_id).turn
        written = load(dump(tool_args))
        try:
            reply = await turn.call("tool_call", tool=tool.name, args=written)
        except BlockedError as block:
            return {"error": block.reply}
        if "refused" in reply:
            return {"error": reply["refused"]}
        # This is the tool's own copy; the stored call keeps its placeholders.
        # An argument that has not changed keeps its Python type.
        given = {
            name: tool_args[name] if name in tool_args and value == written.get(name) else value
            for name, value in reply["args"].items()
        }
        tool_args.clear()
        tool_args.update(given)
        return None

    async def on_tool_error_callback(
        self, *, tool: BaseTool, tool_args: dict[str, Any], tool_context: ToolContext, error: Exception
    ) -> dict[str, Any]:
        return {"error": f"{type(error).__name__}: {error}"}  # Screened with the other results.

    async def on_event_callback(self, *, invocation_context: InvocationContext, event: Event) -> None:
        # Tool results are screened here, after the app's own tool callbacks and before ADK stores them.
        await self._run(invocation_context.invocation_id).screen_event(event)

    async def on_run_error_callback(self, *, invocation_context: InvocationContext, error: Exception) -> None:
        run = self._run(invocation_context.invocation_id)
        # ADK raises the error whatever a plugin returns, so its message is changed in place.
        if (released := await run.screen_error(str(error))) != str(error):
            error.args = (released,)
        await self.after_run_callback(invocation_context=invocation_context)

    async def after_run_callback(self, *, invocation_context: InvocationContext) -> None:
        run = self._runs.pop(invocation_context.invocation_id, None)
        if run and run.invocation_id == invocation_context.invocation_id:
            run.unwatch()
            if self._on_record is None:
                run.turn.leave()
            elif record := await run.turn.end():
                self._on_record(record)

    async def _begin(self, context: InvocationContext, message: types.Content | None) -> Run:
        invocation_id = context.invocation_id
        # An agent that is called as a tool gets its caller's placeholders, so it needs its caller's vault.
        if parent := self._runs.get(getattr(context, "_parent_invocation_id", None) or ""):
            self._runs[invocation_id] = parent
            return parent
        run = Run(Turn(self._endpoint), invocation_id, live=context.live_request_queue is not None)
        self._runs[invocation_id] = run
        run.watch(context, lambda: self._abandon(run))
        if reason := _live.why_unscreenable(context.run_config or RunConfig(), live=run.live):
            _refuse(run.turn, reason)
        messages = [*_inbound.history(context.session.events)]
        if message or run.live:
            messages += [{"role": "model", "text": ""}, *_inbound.messages(message, "user")]  # Only this is new.
        with suppress(BlockedError):
            await run.turn.call("admit", messages=messages)
        return run

    def _run(self, invocation_id: str) -> Run:
        """Return the invocation's run, or a blocked one if that has ended."""
        if run := self._runs.get(invocation_id):
            return run
        run = Run(Turn(self._endpoint), invocation_id, live=False)
        run.turn.abort("ended")
        return run

    def _abandon(self, run: Run) -> None:
        run.turn.abort("canceled")
        for invocation_id in [key for key, other in list(self._runs.items()) if other is run]:
            del self._runs[invocation_id]


def _refuse(turn: Turn, reason: str) -> None:
    logger.error(reason)
    turn.abort("unscreenable", reason)
