"""The state of one ADK invocation."""

import asyncio
import weakref
from collections.abc import Callable, Hashable
from contextlib import suppress

from google.adk.agents.invocation_context import InvocationContext
from google.adk.events import Event
from google.adk.models.llm_response import LlmResponse
from google.genai import types

from scrim_adk import _live
from scrim_adk._outbound import Outlet, empty, reply_to
from scrim_adk._parts import dump, load
from scrim_adk._turn import BlockedError, Turn

_WATCH_SECONDS = 0.25


class Run:
    """Screens the responses and events of one invocation, and of the agents that it calls as tools."""

    def __init__(self, turn: Turn, invocation_id: str, *, live: bool) -> None:
        self.turn, self.invocation_id, self.live = turn, invocation_id, live
        self._outlet = Outlet(turn)
        self._screened: list[str] = []  # Responses on their way to becoming events.
        self._replied = False
        self._watch: asyncio.TimerHandle | None = None

    def watch(self, context: InvocationContext, on_gone: Callable[[], object]) -> None:
        """Call on_gone once the invocation is cancelled or dropped, for which ADK has no callback."""
        loop, task, reference = asyncio.get_running_loop(), asyncio.current_task(), weakref.ref(context)

        def look(aborted_before: bool) -> None:
            context = reference()
            # An aborted run gets a moment to send its closing events.
            if context is None or aborted_before or (task is not None and task.cancelled()):
                on_gone()
            else:
                self._watch = loop.call_later(_WATCH_SECONDS, look, context.is_aborted)

        look(False)

    def unwatch(self) -> None:
        if self._watch:
            self._watch.cancel()

    async def screen_response(self, response: LlmResponse, source: Hashable, invocation_id: str) -> None:
        try:
            await self._outlet.screen(response, source, answer=invocation_id == self.invocation_id)
            if response.content or response.error_message:
                self._screened.append(_fingerprint(response))
        except BlockedError as block:
            self._replace(response, block)

    async def screen_event(self, event: Event) -> None:
        source = event.invocation_id, event.author, event.branch
        await _live.screen_heard(self.turn, self._outlet, event)
        try:
            await self._screen_output(event, source)
        except BlockedError as block:
            self._replace(event, block)
        if self.live and (event.turn_complete or event.interrupted):
            was_blocked = self.turn.blocked is not None
            await self.turn.resume()
            with suppress(BlockedError):
                # A stream that was open during a block stays blocked, even that of the user's speech.
                await (self._outlet.discard_all() if was_blocked else self._outlet.discard(source))
            self._replied = self._replied and self.turn.lost

    async def screen_error(self, text: str) -> str:
        try:
            return await self._outlet.release("error", text)
        except BlockedError as block:
            return block.reply

    async def _screen_output(self, event: Event, source: Hashable) -> None:
        if self.turn.blocked:
            raise self.turn.blocked.with_traceback(None)
        if self.live and (size := _live.audio_size(event)):
            await self.turn.call("audio", size=size)
        elif (fingerprint := _fingerprint(event)) in self._screened:
            self._screened.remove(fingerprint)
        else:
            from_model = event.content is None or event.content.role != "user"
            await self._outlet.screen(event, source, answer=from_model and event.invocation_id == self.invocation_id)
        await _live.screen_spoken(self._outlet, event, source)
        if event.output is not None:
            text = dump(event.output)
            if (released := await self._outlet.release("tool_result", text)) != text:
                event.output = load(released)
        for confirmation in event.actions.requested_tool_confirmations.values():
            confirmation.hint = await self._outlet.release("tool_result", confirmation.hint)

    def _replace(self, response: LlmResponse, block: BlockedError) -> None:
        """Leave nothing of a blocked response but the reply, which is never partial."""
        content, spoke = response.content, response.output_transcription or response.error_message
        empty(response)
        if isinstance(response, Event):
            response.output = None
            for confirmation in response.actions.requested_tool_confirmations.values():
                confirmation.hint = block.reply
            if content and (exchange := _blank_exchange(content, block)):
                response.content = exchange
                response.actions.skip_summarization = None  # The next model callback gives the reply.
                return
        # A live model goes on talking, so there the reply comes at once, and only once.
        speak = not self._replied if self.live else not response.partial
        if speak and (content or spoke or not isinstance(response, Event)):
            reply = reply_to(block)
            response.content, response.partial, response.error_code = reply.content, False, None
            response.custom_metadata = {**(response.custom_metadata or {}), **(reply.custom_metadata or {})}
            self._replied = True


def _blank_exchange(content: types.Content, block: BlockedError) -> types.Content | None:
    """Keep only the names and ids of calls and results, which models need in pairs."""
    parts = []
    for part in content.parts or ():
        if call := part.function_call:
            parts.append(types.Part(function_call=types.FunctionCall(id=call.id, name=call.name, args={})))
        if result := part.function_response:
            blank = types.FunctionResponse(id=result.id, name=result.name, response={"error": block.reply})
            parts.append(types.Part(function_response=blank))
    return types.Content(role=content.role, parts=parts) if parts else None


def _fingerprint(response: LlmResponse) -> str:
    """Sum up what Outlet.screen reads, less the call ids that ADK adds afterwards."""
    read = response.model_dump(
        include={"content", "partial", "error_message", "grounding_metadata", "citation_metadata", "logprobs_result"},
        exclude={"content": {"parts": {"__all__": {"function_call": {"id"}}}}},
        exclude_none=True,
    )
    return dump(read)
