"""Carries responses and events to Scrim, and puts what it releases in their place."""

import itertools
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from google.adk.models.llm_response import LlmResponse
from google.genai import types
from pydantic import BaseModel

from scrim_adk._parts import dump, load, slots, withhold_media
from scrim_adk._turn import BlockedError, Turn

BLOCKED_KEY = "scrim_blocked"

_CITATIONS = ("grounding_metadata", "citation_metadata")


@dataclass
class _Stream:
    id: int
    sent: list[str] = field(default_factory=list, repr=False)
    released: list[str] = field(default_factory=list)
    closed: bool = False
    chunked: bool = True


class Outlet:
    """Follows ADK's streaming: partial responses hold pieces, and the final one repeats the whole."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._streams: dict[tuple[Hashable, str], _Stream] = {}
        self._ids = itertools.count(1)

    async def release(self, channel: str, text: str) -> str:
        return str((await self._turn.call("release", channel=channel, text=text))["text"])

    async def piece(self, source: Hashable, channel: str, text: str, *, last: bool = False) -> str:
        """Add to a source's stream, and return what may be shown now."""
        stream = self._streams.get((source, channel))
        if stream is None or stream.closed:
            stream = self._streams[source, channel] = _Stream(next(self._ids))
        if not stream.chunked:
            return ""  # The first piece started Scrim's clock, and the final response brings the text.
        # A stream that has released nothing leaves it all to the final response.
        stream.closed = last and any(stream.released)
        reply = await self._turn.call("chunk", stream=stream.id, channel=channel, text=text, last=stream.closed)
        stream.chunked = reply["mode"] == "chunked"
        stream.sent.append(text)
        stream.released.append(reply["text"])
        return stream.released[-1]

    async def whole(self, source: Hashable, channel: str, text: str, *, answer: bool = True) -> str:
        """Return a final text, which agrees with the pieces already released."""
        stream = self._streams.get((source, channel))
        if stream and any(stream.released) and "".join(stream.sent) == text:
            if not stream.closed:
                await self.piece(source, channel, "", last=True)
            del self._streams[source, channel]
            return "".join(stream.released)
        await self.discard(source, [channel])
        return await self.release("commentary" if channel == "text" and not answer else channel, text)

    async def discard(self, source: Hashable, channels: Iterable[str] = ("text", "internal", "transcript")) -> None:
        for channel in channels:
            if (stream := self._streams.pop((source, channel), None)) and not self._turn.blocked:
                await self._turn.call("discard", stream=stream.id)

    async def discard_all(self) -> None:
        for source, channel in list(self._streams):
            await self.discard(source, [channel])

    async def screen(self, response: LlmResponse, source: Hashable, *, answer: bool) -> None:
        """Screen a response in place, so that ADK and later callbacks go on with what was released."""
        response.logprobs_result = None  # It spells the text out, token by token.
        if response.content:
            parts = _join_texts(response.content.parts or ())
            if response.partial:
                parts = await self._screen_pieces(parts, source, last=response.finish_reason is not None)
            else:
                parts = await self._screen_parts(parts, source, answer=answer and not response.get_function_calls())
            response.content = types.Content(role=response.content.role, parts=parts) if parts else None
        if response.error_message:
            response.error_message = await self.release("error", response.error_message)
        for name in _CITATIONS:
            # The final response repeats the citations of the partial ones.
            cited = None if response.partial else getattr(response, name)
            setattr(response, name, cited and await self._screen_citation(cited))

    async def _screen_pieces(self, parts: list[types.Part], source: Hashable, *, last: bool) -> list[types.Part]:
        """Only text can be screened in pieces. The other parts come again in the final response."""
        if last and (source, "text") in self._streams and not any(p.text and not p.thought for p in parts):
            parts = [*parts, types.Part(text="")]
        released = []
        for i, part in enumerate(parts):
            if part.text is not None:
                ends = last and i == len(parts) - 1
                if text := await self.piece(source, "internal" if part.thought else "text", part.text, last=ends):
                    released.append(types.Part(text=text, thought=part.thought))
        return released

    async def _screen_parts(self, parts: list[types.Part], source: Hashable, *, answer: bool) -> list[types.Part]:
        released = []
        for original in parts:
            part = await withhold_media(self._turn, original)
            for slot in slots(part) if part is original else ():
                if slot.channel == "text":
                    channel = "internal" if part.thought else "text"
                    slot.write(await self.whole(source, channel, slot.text, answer=answer))
                else:
                    slot.write(await self.release(slot.channel, slot.text))
            if part.text != "" or part.thought_signature or not part.thought:
                released.append(part)
        await self.discard(source, ("text", "internal"))
        return released

    async def _screen_citation(self, cited: BaseModel) -> BaseModel | None:
        text = dump(cited.model_dump(mode="json", exclude_none=True))
        released = await self.release("citation", text)
        try:
            return cited if released == text else cited.model_validate(load(released))
        except ValueError:  # A placeholder stands where a number has to.
            return None


def _join_texts(parts: Iterable[types.Part]) -> list[types.Part]:
    """Copy the parts, joining neighbouring texts as a reader would."""
    joined: list[types.Part] = []
    for part in parts:
        last = joined[-1] if joined else None
        if last and last.text and part.text and bool(last.thought) == bool(part.thought):
            last.text += part.text
            last.thought_signature = last.thought_signature or part.thought_signature
        else:
            joined.append(part.model_copy())
    return joined


def reply_to(block: BlockedError) -> LlmResponse:
    """Return the response that stands in for a blocked one."""
    content = types.Content(role="model", parts=[types.Part(text=block.reply)])
    return LlmResponse(content=content, custom_metadata={BLOCKED_KEY: block.cause})


def empty(response: LlmResponse) -> None:
    """Take out everything that the model or a tool wrote."""
    response.content = response.error_message = response.logprobs_result = None
    response.grounding_metadata = response.citation_metadata = response.output_transcription = None
