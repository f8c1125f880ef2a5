"""Screens a Google ADK agent through Scrim's turn endpoint."""

from scrim_adk._plugin import ScrimPlugin, TranscriptLine
from scrim_adk._turn import BlockedError, ReleaseRecord
from scrim_adk._view import AgentError, block_cause, for_user

__all__ = [
    "AgentError",
    "BlockedError",
    "ReleaseRecord",
    "ScrimPlugin",
    "TranscriptLine",
    "block_cause",
    "for_user",
]
