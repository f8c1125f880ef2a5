"""Carries what is on its way to the model to Scrim and back."""

from collections.abc import Iterable, Iterator, Sequence

from google.adk.events import Event
from google.adk.models.llm_request import LlmRequest
from google.genai import types

from scrim_adk._parts import Slot, copy_content, slots, withhold_media
from scrim_adk._turn import Turn

Message = dict[str, str]


def messages(content: types.Content | None, role: str) -> Iterator[Message]:
    for part in (content and content.parts) or ():
        for slot in slots(part):
            yield {"role": "tool" if slot.channel == "tool_result" else role, "text": slot.text}


def history(events: Iterable[Event]) -> Iterator[Message]:
    """Yield a session's texts by who wrote them.

    A model request cannot tell that: ADK trims it, and gives other agents' words the user's role.
    """
    for event in events:
        if event.author == "user":
            yield from messages(event.content, "user")
        else:
            from_tool = event.content is not None and event.content.role == "user"
            yield from messages(event.content, "tool" if from_tool else "model")
        for role, heard in ("user", event.input_transcription), ("model", event.output_transcription):
            if heard and heard.text:
                yield {"role": role, "text": heard.text}
        if event.actions.compaction:
            yield from messages(event.actions.compaction.compacted_content, "model")


async def redact(turn: Turn, texts: Sequence[str]) -> list[str]:
    """Return texts as the model may see them. The turn has been admitted, so roles do not matter."""
    reply = await turn.call("prompt", messages=[{"role": "system", "text": text} for text in texts])
    return list(reply["texts"])


async def redact_contents(
    turn: Turn, contents: Iterable[types.Content], more: Iterable[Slot] = ()
) -> list[types.Content]:
    """Return redacted copies. The originals stay, since a later turn numbers their values anew."""
    copies = [copy_content(content) for content in contents]
    places: list[Slot] = []
    for content in copies:
        content.parts = [await withhold_media(turn, part) for part in content.parts or ()]
        places.extend(slot for part in content.parts for slot in slots(part))
    places.extend(more)
    for slot, text in zip(places, await redact(turn, [slot.text for slot in places]), strict=True):
        slot.write(text)
    return copies


async def redact_request(turn: Turn, request: LlmRequest) -> None:
    config = request.config
    instruction = config.system_instruction or ""
    if isinstance(instruction, str):
        more = [Slot(config, "system_instruction", None, "text", instruction)] if instruction else []
        request.contents = await redact_contents(turn, request.contents, more)
        return
    if not isinstance(instruction, types.Content):
        instruction = types.UserContent(parts=instruction)
    *request.contents, config.system_instruction = await redact_contents(turn, [*request.contents, instruction])


async def redact_events(turn: Turn, events: Iterable[Event]) -> list[Event]:
    """Return redacted copies, for the places where ADK sends events to a model with no callback."""
    copies = [event.model_copy() for event in events]
    transcripts = [
        Slot(event, member, "text", "transcript", heard.text)
        for event in copies
        for member in ("input_transcription", "output_transcription")
        if (heard := getattr(event, member)) and heard.text
    ]
    contents = iter(await redact_contents(turn, [e.content for e in copies if e.content], transcripts))
    for event in copies:
        if event.content:
            event.content = next(contents)
    return copies
