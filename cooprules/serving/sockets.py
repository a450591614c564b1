"""uvicorn's WebSocket protocol, with a bound on what a client can make it do unasked.

uvicorn answers every ping, even for a client that never reads, keeps any number of empty
fragments, and parses a whole read of tiny frames before the application is shown the first.
"""

import time

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame

SLICE = 4096
MOST_WAITING = 2000  # Messages that have been parsed and not yet handled.
MOST_EXTRAS = 200  # Pings, pongs and fragments, in each period.
PERIOD_SECONDS = 10


class BoundedProtocol(WebSocketsSansIOProtocol):
    extras, period = 0, 0

    def data_received(self, data: bytes) -> None:
        for start in range(0, len(data), SLICE):
            if self.transport.is_closing():
                return
            super().data_received(data[start : start + SLICE])
            if self.extras > MOST_EXTRAS or self.queue.qsize() > MOST_WAITING:
                self.transport.abort()

    def count_extra(self) -> None:
        period = int(time.monotonic() // PERIOD_SECONDS)
        self.extras = self.extras + 1 if period == self.period else 1
        self.period = period

    def handle_ping(self) -> None:
        self.count_extra()
        super().handle_ping()

    def handle_pong(self, event: Frame) -> None:
        self.count_extra()
        super().handle_pong(event)

    def handle_cont(self, event: Frame) -> None:
        self.count_extra()
        super().handle_cont(event)
