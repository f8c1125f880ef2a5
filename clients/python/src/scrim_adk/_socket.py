"""A WebSocket client on picows, which connects and sends in little over half the time of websockets."""

import asyncio
import logging
import ssl
from collections.abc import Mapping

from picows import WSCloseCode, WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

# At its lowest level picows logs every frame, and these hold raw values.
_frames = logging.Logger("scrim_adk.frames", logging.ERROR)

_LARGEST_FRAME = 1 << 30  # Scrim bounds requests, and so its replies.


class TooLargeError(ConnectionError):
    """Scrim closed the connection on a request that is over its limit."""


class Socket(WSListener):
    """Sends and receives whole messages."""

    def __init__(self) -> None:
        self._transport: WSTransport | None = None
        self._aborted = self._too_large = False
        self._fragments: list[bytes] = []
        self._messages: asyncio.Queue[bytes | None] = asyncio.Queue()

    @staticmethod
    async def open(url: str, headers: Mapping[str, str], tls: ssl.SSLContext | None) -> "Socket":
        """Connect directly: raw values follow no proxy and no redirect."""
        socket = Socket()
        try:
            await ws_connect(
                lambda: socket,
                url,
                ssl_context=tls,
                extra_headers=headers,
                logger_name=_frames,
                max_frame_size=_LARGEST_FRAME,
                max_redirects=0,
                use_aiofastnet=False,
            )
        except asyncio.CancelledError:
            socket.abort()
            raise
        if socket._transport is None:
            raise ConnectionResetError("the connection was closed during the handshake")
        return socket

    def send(self, message: str) -> None:
        if self._transport:
            self._transport.send(WSMsgType.TEXT, message.encode())

    async def receive(self) -> bytes:
        message = await self._messages.get()
        if message is None and self._too_large:
            raise TooLargeError("the request is over max_request_body_size")
        if message is None:
            raise ConnectionResetError("the connection was closed")
        return message

    def abort(self) -> None:
        self._aborted = True
        if self._transport:
            self._transport.disconnect(graceful=False)

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport = transport
        if self._aborted:  # The handshake went on after open was cancelled.
            self.abort()

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type == WSMsgType.CLOSE:
            self._too_large = frame.get_close_code() == WSCloseCode.MESSAGE_TOO_BIG
            self.abort()
        elif frame.msg_type in (WSMsgType.TEXT, WSMsgType.CONTINUATION):
            self._fragments.append(frame.get_payload_as_bytes())
            if frame.fin:
                self._messages.put_nowait(b"".join(self._fragments))
                self._fragments.clear()

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._messages.put_nowait(None)
