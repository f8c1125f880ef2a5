"""The part of a run that is meant for the user."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from google.adk.events import Event, EventActions
from google.genai import types

from scrim_adk._outbound import BLOCKED_KEY


class AgentError(Exception):
    """A run raised an exception. The message is its type, and nothing more."""


def block_cause(event: Event) -> str | None:
    """Return why the turn was blocked, if this event is the reply that stands in for the answer."""
    return (event.custom_metadata or {}).get(BLOCKED_KEY)


async def for_user(events: AsyncGenerator[Event, None], *, tool_events: bool = False) -> AsyncGenerator[Event, None]:
    """Leave out what is internal: state changes, metadata, exceptions, and tool calls and results.

    A plugin cannot do this, since ADK stores the same event that it yields.
    """
    async with aclosing(events):
        try:
            async for event in events:
                if shown := _shown(event, tool_events=tool_events):
                    yield shown
        except Exception as error:  # noqa: BLE001 - any exception may quote a value
            raise AgentError(type(error).__name__) from None


def _shown(event: Event, *, tool_events: bool) -> Event | None:
    parts = [
        part
        for part in (event.content and event.content.parts) or ()
        if tool_events or part.text or part.inline_data or part.file_data
    ]
    transcript = event.input_transcription or event.output_transcription
    signal = event.error_code or event.turn_complete or event.interrupted or event.grounding_metadata
    if not (parts or signal or (transcript and transcript.text)):
        return None
    cause = block_cause(event)
    return event.model_copy(
        update={
            "content": types.Content(role=event.content.role, parts=parts) if event.content and parts else None,
            "actions": EventActions(),
            "output": None,
            "custom_metadata": {BLOCKED_KEY: cause} if cause else None,
        }
    )
