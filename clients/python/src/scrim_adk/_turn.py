"""One connection to the turn endpoint, which is one turn."""

import asyncio
import itertools
import json
import logging
import ssl
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from picows import WSError

from scrim_adk._socket import Socket, TooLargeError

logger = logging.getLogger("scrim_adk")

WITHHELD = "<WITHHELD>"


class BlockedError(Exception):
    """The turn is stopped, and the user should see only `reply`."""

    def __init__(self, cause: str, rule: str, reply: str) -> None:
        super().__init__(f"turn blocked: {cause} {rule}".rstrip())
        self.cause, self.rule, self.reply = cause, rule, reply


@dataclass(frozen=True)
class ReleaseRecord:
    """What one turn released. It holds none of the turn's text."""

    modes: Mapping[str, str]
    verdict: str
    cause: str
    rule: str
    bytes_released: int
    bytes_before_block: int
    first_content_seconds: float
    total_seconds: float
    checker_failures: int


@dataclass(frozen=True)
class Endpoint:
    url: str
    headers: Mapping[str, str] = field(repr=False)
    tls: ssl.SSLContext | None
    timeout: float
    failure_reply: str


class Turn:
    """Sends requests one at a time. Any failure blocks the turn for good."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.blocked: BlockedError | None = None
        self.lost = False
        self._endpoint = endpoint
        self._socket: Socket | None = None
        self._lock = asyncio.Lock()
        self._ids = itertools.count(1)

    async def call(self, op: str, **fields: object) -> dict[str, Any]:
        """Return Scrim's reply, or raise BlockedError."""
        if self.blocked is None:
            reply = await self._ask(op, fields)
            if "blocked" not in reply:
                return reply
            self.blocked = BlockedError(**reply["blocked"])
        raise self.blocked.with_traceback(None)

    async def resume(self) -> None:
        """End one exchange of a live session, and lift its block."""
        await self._ask("resume", {})
        if not self.lost:
            self.blocked = None

    async def end(self) -> ReleaseRecord | None:
        """Clear the vault. There is no record if the connection was lost."""
        try:
            record = (await self._ask("end", {})).get("record")
        finally:
            self.abort("ended")
        return record and ReleaseRecord(**record)

    def leave(self) -> None:
        """Clear the vault without waiting for the record."""
        if self._socket is not None and not self.lost:
            self._socket.send('{"op": "end"}')
        self.abort("ended")

    def abort(self, cause: str, reply: str | None = None) -> None:
        """Drop the connection, and with it the vault."""
        if not self.lost:
            self.lost = True
            self.blocked = BlockedError(cause, "", reply or self._endpoint.failure_reply)
        if self._socket is not None:
            self._socket.abort()

    async def _ask(self, op: str, fields: Mapping[str, object]) -> dict[str, Any]:
        request_id = next(self._ids)
        request = json.dumps({"id": request_id, "op": op, **fields})
        async with self._lock:
            try:
                if not self.lost:
                    async with asyncio.timeout(self._endpoint.timeout):
                        return await self._exchange(request_id, request)
            except (OSError, WSError, ValueError) as error:
                logger.error("Blocking the turn: no answer from Scrim (%r)", error)
                self.abort("too_large" if isinstance(error, TooLargeError) else "unreachable")
        return {"blocked": vars(self.blocked)}

    async def _exchange(self, request_id: int, request: str) -> dict[str, Any]:
        if self._socket is None:
            self._socket = await Socket.open(self._endpoint.url, self._endpoint.headers, self._endpoint.tls)
        self._socket.send(request)
        while True:
            reply: dict[str, Any] = json.loads(await self._socket.receive())
            if "error" in reply:
                raise ValueError(reply["error"])
            if reply.get("id") == request_id:  # Others answer requests that were cancelled.
                return reply
