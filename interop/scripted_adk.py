"""Scripted models for the real ADK runner."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from google.adk.agents.run_config import RunConfig, StreamingMode  # type: ignore[attr-defined]
from google.adk.apps import App
from google.adk.events import Event
from google.adk.models.base_llm import BaseLlm
from google.adk.models.base_llm_connection import BaseLlmConnection
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.adk.plugins.base_plugin import BasePlugin
from google.adk.runners import InMemoryRunner
from google.adk.sessions import Session
from google.adk.workflow import BaseNode
from google.genai import types
from pydantic import BaseModel, Field

EMAIL = "kim.lee@example.com"
MARKER = "SYNTHETIC-PRIVATE-42"
MARKER_CHUNKS = ["SYNTHETIC-", "PRIVATE", "-42"]
SCREENING = {"custom": [{"entity": "CASE_MARKER", "terms": [MARKER]}]}
FILLER = "and so the parcel went on through the night from one depot to the next until it came to the small town. "


def parts(*items: types.Part, **fields: Any) -> LlmResponse:
    return LlmResponse(content=types.Content(role="model", parts=list(items)), **fields)


def says(*chunks: str) -> list[LlmResponse]:
    """Stream a text as Gemini does: partial pieces, the last with the finish reason, and then the whole."""
    pieces = [parts(types.Part(text=chunk), partial=True) for chunk in chunks]
    pieces[-1].finish_reason = types.FinishReason.STOP
    return [*pieces, parts(types.Part(text="".join(chunks)), partial=False, finish_reason=types.FinishReason.STOP)]


def calls(name: str, **args: Any) -> list[LlmResponse]:
    return [parts(types.Part(function_call=types.FunctionCall(name=name, args=args)))]


def speaks(field: str, *chunks: str) -> list[LlmResponse]:
    """Stream a live transcription."""
    pieces = [{field: types.Transcription(text=chunk, finished=False), "partial": True} for chunk in chunks]
    whole = {field: types.Transcription(text="".join(chunks), finished=True), "partial": False}
    return [LlmResponse.model_validate(fields) for fields in (*pieces, whole)]


def everything(items: Sequence[BaseModel]) -> str:
    return "\n".join(repr(item.model_dump(exclude_none=True)) for item in items)


def text_of(event: Event) -> str:
    return "".join(part.text or "" for part in (event.content and event.content.parts) or ())


class ScriptedModel(BaseLlm):
    """Answers each call, or each input of a live session, with the next step. It notes all that it is sent."""

    model: str = "scripted"
    steps: list[Any]
    seen: list[str] = Field(default_factory=list)
    sent_history: asyncio.Event = Field(default_factory=asyncio.Event)

    async def generate_content_async(
        self, llm_request: LlmRequest, stream: bool = False
    ) -> AsyncGenerator[LlmResponse, None]:
        self.seen.append(everything(llm_request.contents) + repr(llm_request.config.system_instruction))
        for item in self.steps.pop(0):
            if isinstance(item, Exception):
                raise item
            if isinstance(item, asyncio.Event):  # Say that we got here, and hang.
                item.set()
                await asyncio.Future()
            elif stream or not item.partial:
                yield item

    @asynccontextmanager
    async def connect(self, llm_request: LlmRequest) -> AsyncIterator[BaseLlmConnection]:
        self.seen.append(repr(llm_request.config.system_instruction))
        yield _Connection(self)


class _Connection(BaseLlmConnection):
    def __init__(self, model: ScriptedModel) -> None:
        self._model = model
        self._replies: asyncio.Queue[LlmResponse | None] = asyncio.Queue()
        self._closed = False

    async def send_history(self, history: list[types.Content]) -> None:
        self._model.seen.append(everything(history))
        self._model.sent_history.set()

    async def send_content(self, content: types.Content) -> None:
        self._answer(content)

    async def send_realtime(self, blob: types.Blob) -> None:
        self._answer(blob)

    async def send_context_update(self, **update: object) -> None:
        self._model.seen.append(repr(update))

    async def receive(self) -> AsyncGenerator[LlmResponse, None]:
        while not self._closed and (reply := await self._replies.get()):
            yield reply
        self._closed = True

    async def close(self) -> None:
        self._replies.put_nowait(None)

    def _answer(self, sent: BaseModel) -> None:
        self._model.seen.append(everything([sent]))
        for reply in self._model.steps.pop(0):
            self._replies.put_nowait(reply)


class Chat:
    """One session with an agent."""

    def __init__(self, agent: BaseNode, *plugins: BasePlugin, **app: Any) -> None:
        self.runner = InMemoryRunner(app=App(name="shop", root_agent=agent, plugins=list(plugins), **app))
        self.runner.auto_create_session = True

    def events(self, *message: str | types.Part, stream: bool = True) -> AsyncGenerator[Event, None]:
        config = RunConfig(streaming_mode=StreamingMode.SSE if stream else StreamingMode.NONE)
        content = types.UserContent(list(message))
        return self.runner.run_async(user_id="u", session_id="s", new_message=content, run_config=config)

    async def send(self, *message: str | types.Part) -> list[Event]:
        """Return each event as it was when the client got it."""
        return [event.model_copy(deep=True) async for event in self.events(*message)]

    async def session(self) -> Session:
        session = await self.runner.session_service.get_session(app_name="shop", user_id="u", session_id="s")
        assert session
        return session
