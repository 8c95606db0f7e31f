"""Gives each channel's newest query to a runner, and remembers finished answers.

A channel has at most one job. When its query changes, the job is asked to end at its next result. If it has
not ended a moment after the last change, its runner is killed. The time that a runner spends on starting and
on loading kernels does not count, since the next runner would need it again. Urgent channels have runners to
themselves.
"""

from __future__ import annotations

import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from slt_gui.controllers.answer_cache import AnswerCache
from slt_gui.controllers.channel import AnyChannel, Channel, Status
from slt_gui.controllers.queries import AnyQuery, Event, Result, Subject
from slt_gui.controllers.right_of_way import RightOfWay
from slt_gui.controllers.runners import ProcessRunner, Runner

_USUAL_RUNNERS = 2  # beside the urgent one
_MOST_RUNNERS = 5
_SECONDS_BEFORE_ANOTHER_RUNNER = 0.6
_SECONDS_BEFORE_KILLING = 0.6
_SECONDS_BEFORE_KILLING_WHILE_LOADING = 30.0
_SECONDS_BEFORE_RETIRING = 3.0
_SECONDS_FOR_A_FRAME = 0.012
_SECONDS_FOR_AN_EDIT = 0.02  # with its wait, which is shorter after an edit that took long itself
_EARLY_PROGRESS = 0.2


@dataclass(eq=False)
class _Slot:
    """A runner and what it is doing."""

    runner: Runner
    urgent: bool
    channel: AnyChannel | None = None  # kept when the job ends: the runner has that channel's kernels loaded
    query: AnyQuery | None = None
    queued: AnyQuery | None = None  # sent already, to start the moment that `query` ends
    result: Any = None
    since: float = 0.0  # when the job started or ended
    last_seconds: float = 1.0
    outdated_at: float | None = None
    is_loading: bool = False
    has_started: bool = False

    @property
    def is_kept(self) -> bool:
        """Whether an urgent channel that is in use has it. Another runner would have to load all again."""
        return self.urgent and self.channel is not None and self.channel.query is not None

    @property
    def is_awaited(self) -> bool:
        """Whether it has an urgent job whose first answer is missing, or whose last may come soon."""
        if not self.urgent or self.query is None or self.channel is None:
            return False
        return getattr(self.channel.current, "progress", 1) >= _EARLY_PROGRESS


class Scheduler(QObject):
    failed = Signal(str)  # with the details, for every query that fails, whether or not a view shows it
    awaiting = Signal()  # the wait of `put_first` begins, which leaves time for what needs no answer
    awaited = Signal()  # it has ended
    _hurried = Signal()

    def __init__(self, new_runner: Callable[[bool], Runner] = ProcessRunner) -> None:
        super().__init__()
        self._new_runner = new_runner
        self._slots: list[_Slot] = []
        self._dying: list[Runner] = []
        self._waiting: dict[AnyChannel, float] = {}
        self._cache = AnswerCache()
        self._is_closed = False
        self._put_first_at = 0.0
        self._right_of_way = RightOfWay(self)
        self._right_of_way.released.connect(self._schedule)
        self._right_of_way.resumed.connect(self._dispatch)
        self._hurried.connect(self._await_first, Qt.ConnectionType.QueuedConnection)  # ahead of the repaint
        self._watch = QTimer(self, interval=100)
        self._watch.timeout.connect(self._tidy)
        self._watch.start()

    @property
    def runners(self) -> list[Runner]:
        return [slot.runner for slot in self._slots]

    @property
    def is_idle(self) -> bool:
        is_due = self._waiting or not self._right_of_way.is_over
        return not is_due and all(slot.query is None for slot in self._slots)

    @property
    def is_awaiting(self) -> bool:
        """Whether an answer has been put first, and the wait for it has not ended."""
        return self._right_of_way.is_waiting

    def channel(self, urgent: bool = False) -> Channel[Result, Subject]:
        channel: Channel[Result, Subject] = Channel(urgent)
        channel.setParent(self)
        channel.asked.connect(self._schedule)
        return channel

    def put_first(self, *channels: AnyChannel, are_quick: bool) -> None:
        """Have the next repaint wait a moment for the urgent answer, and not for the panels.

        Until then, the queries of all but these channels and the urgent ones are held back. Unless these
        are quick, their jobs start just after the repaint, and those under way rest, to leave it the cores.
        """
        if not self.is_awaiting and any(isinstance(slot.runner, ProcessRunner) for slot in self._slots):
            self._put_first_at = time.perf_counter()
            self._right_of_way.begin_wait(channels, pauses=not are_quick)
            for slot in list(self._slots):
                if not are_quick and slot.query and not slot.urgent:
                    slot.runner.rest()
            self._hurried.emit()

    def settle(self, seconds: float) -> None:
        """Wait a moment for answers that came that quickly last time, so one repaint shows them all."""
        deadline = time.perf_counter() + seconds
        for slot in sorted(self._slots, key=lambda slot: not slot.urgent):
            # `last_seconds` includes a repaint if the answer was not waited for, so allow for that.
            while slot.query is not None and slot.last_seconds < seconds * (4 if slot.urgent else 1):
                if not _wait(slot, deadline):
                    break

    def close(self) -> None:
        self._is_closed = True
        self._watch.stop()
        self._waiting.clear()
        for slot in list(self._slots):
            self._dismiss(slot)
        for runner in self._dying:
            runner.kill()
        self._delete_the_dead()

    def _schedule(self, channel: AnyChannel) -> None:
        if self._is_closed:
            return
        is_held = self._right_of_way.holds_back(channel)
        query = channel.query if channel.is_busy and not is_held else None
        if query is not None and query in self._cache:
            channel.deliver(query, self._cache.recall(query), is_final=True)
            query = None
        if slot := self._job_of(channel):
            if slot.outdated_at is None:
                slot.runner.cancel()
            slot.outdated_at = time.perf_counter()
        if query is None:
            self._waiting.pop(channel, None)
        else:
            self._waiting.setdefault(channel, time.perf_counter())
            self._dispatch()

    def _await_first(self) -> None:
        now = time.perf_counter()
        deadline = min(now + _SECONDS_FOR_A_FRAME, self._put_first_at + _SECONDS_FOR_AN_EDIT)
        for slot in list(self._slots):
            if slot.is_awaited:
                slot.runner.wait(0)  # the answer may be in already
            if slot.is_awaited:
                self.awaiting.emit()
            while slot.is_awaited and _wait(slot, deadline):
                pass
        self._right_of_way.end_wait(self.awaited.emit)

    def _job_of(self, channel: AnyChannel) -> _Slot | None:
        return next((slot for slot in self._slots if slot.channel is channel and slot.query), None)

    def _dispatch(self) -> None:
        for channel in list(self._waiting):
            must_wait = self._right_of_way.is_paused and not channel.urgent
            if must_wait or channel not in self._waiting:
                continue
            if busy := self._job_of(channel):
                self._queue_behind(busy, channel.query)
            elif not channel.is_busy:  # its previous job has answered the present query
                del self._waiting[channel]
            elif channel.query is not None and (slot := self._free_slot(channel)):
                del self._waiting[channel]
                slot.channel, slot.query, slot.since = channel, channel.query, time.perf_counter()
                slot.is_loading = True
                try:
                    slot.runner.run(channel.query)
                except Exception:  # the query does not pickle
                    self._hear(slot, Event.FAILED, traceback.format_exc())

    def _queue_behind(self, slot: _Slot, query: AnyQuery | None) -> None:
        """Spare an awaited answer the round trip of hearing that the outdated job has ended."""
        if self.is_awaiting and slot.urgent and not slot.queued and query and query != slot.query:
            with suppress(Exception):  # It does not pickle, which is reported when its turn comes.
                slot.runner.run(query)
                slot.queued = query

    def _start_queued(self, slot: _Slot, channel: AnyChannel) -> None:
        slot.query, slot.queued, slot.is_loading = slot.queued, None, True
        if channel.is_busy and channel.query == slot.query:
            self._waiting.pop(channel, None)
        else:
            slot.runner.cancel()
            slot.outdated_at = time.perf_counter()

    def _free_slot(self, channel: AnyChannel) -> _Slot | None:
        peers = [slot for slot in self._slots if slot.urgent == channel.urgent]
        idle = (slot for slot in peers if slot.query is None)
        if free := [slot for slot in idle if slot.channel is channel or not slot.is_kept]:
            usual = [slot for slot in peers[:_USUAL_RUNNERS] if slot in free]  # so that the others can retire
            return max(free if channel.urgent else usual or free, key=lambda slot: slot.channel is channel)
        is_starved = time.perf_counter() - self._waiting[channel] > _SECONDS_BEFORE_ANOTHER_RUNNER
        is_starved &= all(slot.has_started for slot in peers)  # one that is starting may serve them all
        if len(peers) >= (_MOST_RUNNERS if is_starved or channel.urgent else _USUAL_RUNNERS):
            return None
        slot = _Slot(self._new_runner(channel.urgent), channel.urgent)
        slot.runner.said.connect(lambda event, value: self._receive(slot, event, value))
        slot.runner.lost.connect(lambda cause: self._lose(slot, cause))
        self._slots.append(slot)
        return slot

    def _receive(self, slot: _Slot, event: Event, value: Any) -> None:
        def hear() -> None:
            if slot in self._slots:  # it may have been dismissed meanwhile
                self._hear(slot, event, value)

        if slot.urgent or not self._right_of_way.postpones(hear):
            hear()

    def _hear(self, slot: _Slot, event: Event, value: Any) -> None:
        channel, query = slot.channel, slot.query
        if query is None:
            return
        slot.has_started = True
        slot.is_loading = event is Event.LOADING and value
        if event is Event.LOADING:
            if slot.outdated_at is not None:
                slot.outdated_at = time.perf_counter()
        elif event is Event.RESULT:
            slot.result = value
            if channel and not (slot.runner.is_finishing and query == channel.query):  # views hear it once
                channel.deliver(query, value)
        else:
            self._finish(slot, query, event, value)

    def _finish(self, slot: _Slot, query: AnyQuery, event: Event, problem: str) -> None:
        channel, result, now = slot.channel, slot.result, time.perf_counter()
        slot.query, slot.result, slot.outdated_at = None, None, None
        slot.last_seconds, slot.since = now - slot.since, now
        if event is Event.FINISHED:
            self._cache.remember(query, result, slot.runner.bytes_moved)
        if channel:
            if slot.queued and slot in self._slots:
                self._start_queued(slot, channel)
            if event is Event.FINISHED and query == channel.query:
                channel.deliver(query, result, is_final=True)
            elif event in (Event.REFUSED, Event.FAILED):
                channel.fail(query, Status.REFUSED if event is Event.REFUSED else Status.FAILED, problem)
        if event is Event.FAILED:
            self.failed.emit(problem)
        self._dispatch()

    def _lose(self, slot: _Slot, cause: str) -> None:
        self._dismiss(slot)
        self._hear(slot, Event.FAILED, cause)

    def _dismiss(self, slot: _Slot) -> None:
        self._slots.remove(slot)
        slot.runner.kill(wait=False)
        self._dying.append(slot.runner)

    def _delete_the_dead(self) -> None:
        for runner in [each for each in self._dying if not each.has_process]:
            self._dying.remove(runner)
            runner.deleteLater()

    def _tidy(self) -> None:
        self._delete_the_dead()
        now = time.perf_counter()
        for slot in reversed(list(self._slots)):
            is_needed = slot.is_loading and slot.channel in self._waiting
            patience = _SECONDS_BEFORE_KILLING_WHILE_LOADING if is_needed else _SECONDS_BEFORE_KILLING
            if slot.outdated_at is not None and now - slot.outdated_at > patience:
                self._dismiss(slot)  # so that its channel can start the next job
            elif slot.query is None and not slot.is_kept and now - slot.since > _SECONDS_BEFORE_RETIRING:
                peers = sum(other.urgent == slot.urgent for other in self._slots)
                if peers > (1 if slot.urgent else _USUAL_RUNNERS):
                    self._dismiss(slot)
        self._dispatch()


def _wait(slot: _Slot, deadline: float) -> bool:
    """Block until a runner's next message, and return whether it came in time."""
    left = round((deadline - time.perf_counter()) * 1000)
    return left > 0 and slot.runner.wait(left)
