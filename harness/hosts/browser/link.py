"""Messages to and from the page. page/python/messages.ts lists them."""

import json
from collections.abc import Callable
from types import FrameType
from typing import Any, Protocol

Message = dict[str, Any]
SignalHandler = Callable[[int, FrameType | None], None]


class Worker(Protocol):
    """What the worker's JavaScript does for us. A wait returns what has come, as a JSON list."""

    def post(self, message: str, data: memoryview | None) -> None: ...

    def sleep(self, milliseconds: float) -> str: ...

    def receive(self) -> str:
        """Wait until something has come."""

    def nudge(self, handler: SignalHandler | None) -> None:
        """Call `handler`, as a signal would, whenever Python goes long without a wait."""


class Link:
    def __init__(self, worker: Worker) -> None:
        self.worker = worker
        self._events: list[Message] = []

    def tell(self, kind: str, data: bytes | memoryview | None = None, **fields: object) -> None:
        view = None if data is None else memoryview(data).cast("B")
        self.worker.post(json.dumps({"kind": kind, **fields}), view)

    def ask(self, kind: str, data: bytes | None = None, **fields: object) -> Message:
        """Wait for the page's reply. Events that come meanwhile are kept."""
        self.tell(kind, data, **fields)
        replies: list[Message] = []
        while not replies:
            for message in json.loads(self.worker.receive()):
                (replies if message["kind"] == "reply" else self._events).append(message)
        return replies[0]

    def events_after(self, seconds: float) -> list[Message]:
        return self._with_kept(self.worker.sleep(max(seconds, 0) * 1000))

    def next_events(self) -> list[Message]:
        """Wait until there is one."""
        return self._with_kept("[]" if self._events else self.worker.receive())

    def _with_kept(self, arrived: str) -> list[Message]:
        events, self._events = [*self._events, *json.loads(arrived)], []
        return events
