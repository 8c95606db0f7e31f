"""The worker process: it reads queries from standard input and writes their messages to standard output.

An empty request cancels the running query. The end of the input, as when the window is killed, ends it.
It orders the kernels that are not yet compiled from the window, which has other processes compile them.
What would freeze a drag for a moment, such as loading a kernel, is a *chore* for the next pause.
"""

from __future__ import annotations

import os
import pickle
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from importlib import import_module
from queue import Empty, SimpleQueue
from typing import Any, BinaryIO

from slt_gui.controllers.queries import HEADER, Event, framed, messages
from slt_gui.core import kernels

# Cancelling at each move of a drag would show nothing but first guesses.
_SECONDS_BEFORE_CANCELLING = 0.02
_SECONDS_BETWEEN_LOOKS = 0.01
_SECONDS_OF_A_PAUSE = 1.5
_SECONDS_OF_A_QUICK_QUERY = 0.1


class _Outdated(BaseException):
    """Ends a query that is cancelled while it waits for a kernel."""


class Server(kernels.Compiler):
    def __init__(self, requests: BinaryIO, replies: BinaryIO) -> None:
        self._requests, self._replies = requests, replies
        self._inbox: SimpleQueue[bytes] = SimpleQueue()
        self._ordered: set[kernels.Order] = set()
        self._began = 0.0
        self.chores: list[Callable[[], object]] = []

    def serve(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        while True:
            if request := self._next_request():
                try:
                    self._answer(request)
                except _Outdated:
                    self._send(Event.CANCELLED, None)
                except Exception:  # a query or a result that does not pickle
                    self._send(Event.FAILED, traceback.format_exc())

    def defers_loading(self, order: kernels.Order) -> bool:
        if order.carry_out not in self.chores:
            self.chores.append(order.carry_out)
        return time.monotonic() < self._began + _SECONDS_OF_A_QUICK_QUERY

    def defers_compiling(self, order: kernels.Order, seconds_interpreted: float) -> bool:
        if order not in self._ordered:
            self._ordered.add(order)
            self._send(Event.ORDERED, order)
        return True

    def wait_for(self, order: kernels.Order) -> None:
        self._send(Event.COMPILING, order)
        while not order.is_done:
            if not self._inbox.empty():
                raise _Outdated
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        self._send(Event.COMPILING, None)

    def _next_request(self) -> bytes:
        while self.chores:
            with suppress(Empty):
                return self._inbox.get(timeout=_SECONDS_OF_A_PAUSE)
            with suppress(Exception):  # the query that needs it will fail in the same way, and say so
                self.chores.pop()()
        return self._inbox.get()

    def _answer(self, request: bytes) -> None:
        self._began = time.monotonic()
        earliest_end = self._began + _SECONDS_BEFORE_CANCELLING
        with closing(messages(pickle.loads(request))) as running:
            for event, value in running:
                is_outdated = not self._inbox.empty() and time.monotonic() > earliest_end
                self._send(event, value)
                unfinished = event is Event.RESULT and getattr(value, "progress", 0) < 1
                if unfinished and is_outdated:
                    self._send(Event.CANCELLED, None)
                    return

    def _listen(self) -> None:
        while len(header := self._requests.read(HEADER.size)) == HEADER.size:
            self._inbox.put(self._requests.read(*HEADER.unpack(header)))
        os._exit(0)

    def _send(self, event: Event, value: Any) -> None:
        try:
            self._replies.write(framed((event, value)))
            self._replies.flush()
        except BrokenPipeError:
            os._exit(0)


def main() -> None:
    # Whatever a query prints or reads, and the processes that it starts, must keep off the two pipes.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    server, niceness = Server(requests, replies), int(sys.argv[-1])
    if hasattr(os, "nice"):
        os.nice(niceness)
    if niceness == 0:  # the urgent worker: the first fit of a curve would wait for this
        server.chores.append(partial(import_module, "scipy.optimize"))
    with kernels.using(server):
        server.serve()
