"""Where ADK's types keep text."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, is_dataclass
from typing import Any

from google.genai import types
from pydantic import BaseModel
from pydantic_core import to_json

from scrim_adk._turn import Turn

# ADK's own exchange with the client. The model never sees it, and redacting it breaks OAuth.
_CREDENTIAL_EXCHANGE = "adk_request_credential"

_TEXT_TYPES = ("json", "xml", "yaml")

# Each row is a member of Part, its field that holds text or JSON, and the channel for it.
_NESTED = (
    ("function_call", "args", "tool_call"),
    ("tool_call", "args", "tool_call"),
    ("executable_code", "code", "tool_call"),
    ("function_response", "response", "tool_result"),
    ("tool_response", "response", "tool_result"),
    ("code_execution_result", "output", "tool_result"),
    ("audio_transcription", "text", "transcript"),
    ("inline_data", "display_name", "attachment"),
    ("file_data", "display_name", "attachment"),
)


def dump(value: object) -> str:
    """Return any value as JSON text."""
    try:
        return _to_json(value)
    except ValueError:
        return _to_json(_mend(value))


def _to_json(value: object) -> str:
    return to_json(
        value, fallback=lambda other: _mend(str(other)), bytes_mode="base64", inf_nan_mode="strings"
    ).decode()


def _mend(value: object) -> object:
    """Copy a value with U+FFFD for each half of a surrogate pair, which UTF-8 cannot hold."""
    if isinstance(value, str):
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(value, BaseModel):
        return _mend(value.model_dump(by_alias=True))
    if is_dataclass(value) and not isinstance(value, type):
        return _mend(asdict(value))
    if isinstance(value, dict):
        return {_mend(key) if isinstance(key, str) else key: _mend(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [_mend(item) for item in value]
    return value


def load(text: str) -> Any:
    """Undo dump. A value that Scrim withheld whole is no longer JSON."""
    try:
        return json.loads(text)
    except ValueError:
        return {"error": text}


@dataclass
class Slot:
    """The place owner.member, or owner.member.field, and the text in it."""

    owner: BaseModel
    member: str
    field: str | None
    channel: str
    text: str

    def write(self, text: str) -> None:
        if text == self.text:
            return
        value: Any = text
        if self.field is not None:
            # The member may be shared with a stored event or a tool's own data.
            holder = getattr(self.owner, self.member)
            if isinstance(getattr(holder, self.field), bytes):
                value = text.encode()
            elif not isinstance(getattr(holder, self.field), str):
                value = load(text)
            value = holder.model_copy(update={self.field: value})
        setattr(self.owner, self.member, value)


def slots(part: types.Part) -> Iterator[Slot]:
    """Yield every text in a part."""
    if part.text:
        yield Slot(part, "text", None, "text", part.text)
    for member, field, channel in _NESTED:
        holder = getattr(part, member, None)
        if holder is None or getattr(holder, "name", None) == _CREDENTIAL_EXCHANGE:
            continue
        if value := getattr(holder, field):
            yield Slot(part, member, field, channel, value if isinstance(value, str) else dump(value))
    if part.inline_data and (text := _file_text(part.inline_data)):
        yield Slot(part, "inline_data", "data", "attachment", text)


def copy_content(content: types.Content) -> types.Content:
    """Copy deeply enough that writing to slots leaves the original alone."""
    return content.model_copy(update={"parts": [part.model_copy() for part in content.parts or ()]})


async def withhold_media(turn: Turn, part: types.Part) -> types.Part:
    """Return the part without the files that cannot be screened, unless Scrim keeps them."""
    if part.file_data or (part.inline_data and _file_text(part.inline_data) is None):
        placeholder = await _placeholder(turn, part)
        return types.Part(text=placeholder) if placeholder else part
    response = part.function_response
    if response and response.parts:
        placeholders = [await _placeholder(turn, file) for file in response.parts]
        if any(placeholders):
            result = {**(response.response or {}), "withheld_files": placeholders}
            part.function_response = response.model_copy(update={"parts": None, "response": result})
    return part


async def _placeholder(turn: Turn, part: types.Part | types.FunctionResponsePart) -> str:
    mime_type = getattr(part.inline_data or part.file_data, "mime_type", None)
    size = len(part.inline_data.data or b"") if part.inline_data else 0
    return str((await turn.call("media", mime_type=mime_type or "", size=size))["text"])


def _file_text(blob: types.Blob) -> str | None:
    kind = (blob.mime_type or "").split(";")[0].strip().lower()
    if not (kind.startswith("text/") or (kind.startswith("application/") and kind.endswith(_TEXT_TYPES))):
        return None
    try:
        text = (blob.data or b"").decode()
    except UnicodeDecodeError:
        return None
    return None if "\0" in text else text
