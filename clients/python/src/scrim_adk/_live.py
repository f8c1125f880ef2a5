"""What a live session needs beyond ADK's callbacks."""

from typing import Any

from google.adk.agents import LlmAgent
from google.adk.agents.live_request_queue import LiveRequest, LiveRequestQueue
from google.adk.agents.readonly_context import ReadonlyContext
from google.adk.agents.run_config import RunConfig
from google.adk.events import Event
from google.adk.utils.instructions_utils import inject_session_state
from google.genai import types

from scrim_adk._inbound import messages, redact, redact_contents
from scrim_adk._outbound import Outlet
from scrim_adk._turn import WITHHELD, BlockedError, Turn


def why_unscreenable(config: RunConfig, *, live: bool) -> str | None:
    """Say which setting would let a run go unscreened."""
    if config.support_cfc:
        return "Scrim cannot screen a run with support_cfc, which calls the model without a callback."
    if live and (config.input_audio_transcription is None or config.output_audio_transcription is None):
        return (
            "Scrim cannot screen a live session without both input_audio_transcription and output_audio_transcription."
        )
    return None


async def instruction_leaks(turn: Turn, agent: LlmAgent, context: ReadonlyContext) -> bool:
    """Report whether state or a provider puts a value in the instruction, which goes out with no callback."""
    instruction, provided = await agent.canonical_instruction(context)
    fixed = set() if provided else set(instruction.splitlines())
    if not provided:
        instruction = await inject_session_state(instruction, context)
    variable = "\n".join(line for line in instruction.splitlines() if line not in fixed)
    return await redact(turn, [variable]) != [variable]


async def take_in(turn: Turn, content: types.Content) -> types.Content:
    """Return what the user typed or said, or a tool's result, as the model may have it."""
    parts = content.parts or []
    try:
        typed = [part for part in parts if not part.function_response]
        if typed:
            await turn.call("admit", messages=list(messages(types.Content(parts=typed), "user")))
        return (await redact_contents(turn, [content]))[0]
    except BlockedError:
        # The model waits for an answer to each of its calls.
        answers = [
            types.Part(function_response=types.FunctionResponse(id=r.id, name=r.name, response={"error": WITHHELD}))
            for part in parts
            if (r := part.function_response)
        ]
        return types.Content(role=content.role, parts=answers or [types.Part(text=WITHHELD)])


class ScreenedQueue:
    """Stands in for the live request queue.

    ADK stores a typed message before any callback, and sends what a streaming tool yields with none.
    """

    def __init__(self, queue: LiveRequestQueue, turn: Turn) -> None:
        self._inner, self._turn = queue, turn
        self._taken: LiveRequest | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._inner, name)

    async def get(self) -> LiveRequest:
        while True:
            # ADK cancels this on each reconnect, which must not lose a request.
            self._taken = self._taken or await self._inner.get()
            screened = await self._screen(self._taken)
            self._taken = None
            if screened:
                return screened

    async def _screen(self, request: LiveRequest) -> LiveRequest | None:
        if request.content:
            request = request.model_copy(update={"content": await take_in(self._turn, request.content)})
        if request.blob is None:
            return request
        if self._turn.lost:
            self._inner.close()  # No transcript of it could be screened.
        elif _is_audio(request.blob) or await self._keeps(request.blob):
            return request
        return request.model_copy(update={"blob": None}) if request.content or request.state_delta else None

    async def _keeps(self, frame: types.Blob) -> bool:
        try:
            return not (await self._turn.call("media", mime_type=frame.mime_type or "", size=0))["text"]
        except BlockedError:
            return False


def _is_audio(blob: types.Blob | None) -> bool:
    return blob is not None and (blob.mime_type or "").startswith("audio/")


def audio_size(event: Event) -> int:
    """Return the bytes of speech in an event that holds nothing else, or 0."""
    blobs = [part.inline_data for part in (event.content and event.content.parts) or ()]
    return sum(len(blob.data or b"") for blob in blobs if blob) if all(map(_is_audio, blobs)) else 0


def _is_piece(event: Event, heard: types.Transcription) -> bool:
    return not heard.finished and (bool(event.partial) or heard.finished is False)


def _saying(heard: types.Transcription, text: str) -> types.Transcription:
    return heard.model_copy(update={"text": text, "words": None})


async def screen_heard(turn: Turn, outlet: Outlet, event: Event) -> None:
    """Screen the transcript of the user's speech. A block shows at ADK's next model callback."""
    heard = event.input_transcription
    if heard is None:
        return
    text = heard.text or ""
    event.input_transcription = _saying(heard, "")
    try:
        if _is_piece(event, heard):
            event.input_transcription = _saying(heard, await outlet.piece("user", "user_transcript", text))
            return
        await outlet.discard("user", ["user_transcript"])
    except BlockedError:
        return
    if text:
        parts = (await take_in(turn, types.UserContent(text))).parts or []
        event.input_transcription = _saying(heard, "".join(part.text or "" for part in parts))


async def screen_spoken(outlet: Outlet, event: Event, source: object) -> None:
    """Screen the transcript of the model's speech."""
    if spoken := event.output_transcription:
        step = outlet.piece if _is_piece(event, spoken) else outlet.whole
        event.output_transcription = _saying(spoken, await step(source, "transcript", spoken.text or ""))
