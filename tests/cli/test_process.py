"""The command as a process: faults, Ctrl+C and closed streams."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

PATIENCE = 60
# No signal can be sent to a job on Windows. There the command has a console of its own, and presses the keys.
_PRESS_CTRL_C_ON_CUE = """
import ctypes, os, threading, time
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
def press():
    while not os.path.exists(os.environ["CUE"]):
        time.sleep(0.005)
    ctypes.windll.kernel32.GenerateConsoleCtrlEvent(0, 0)
threading.Thread(target=press, daemon=True).start()
"""


def start(code, prelude="", **options):
    """Run `slt classes` with `code` in place of the command's work."""
    script = f"""{prelude}
import sys, slt_gui.cli.classes
slt_gui.cli.classes.run = lambda _: exec({code!r}, {{}})
sys.exit(slt_gui.cli.main())
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", script, "classes"], **pipes, **options)


@pytest.fixture
def interrupted(tmp_path_factory, monkeypatch):
    """Presses Ctrl+C at the first output. Gives the status, the errors and the number of child processes."""
    cue = tmp_path_factory.mktemp("cue") / "now"
    monkeypatch.setenv("CUE", str(cue))

    def start_a_job(code):
        if sys.platform == "win32":
            return start(code, _PRESS_CTRL_C_ON_CUE, creationflags=subprocess.CREATE_NO_WINDOW)
        usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # it is ignored in a background run
        try:
            return start(code, process_group=0)
        finally:
            signal.signal(signal.SIGINT, usual)

    def run(code):
        with start_a_job(code) as command:
            try:
                assert command.stdout.readline(), command.stderr.read()
                children = psutil.Process(command.pid).children(recursive=True)
                cue.touch() if sys.platform == "win32" else os.killpg(command.pid, signal.SIGINT)
                _, errors = command.communicate(timeout=PATIENCE)
            finally:
                command.kill()
        for child in children:
            wait_for_end(child)
        return command.returncode, errors, len(children)

    return run


def wait_for_end(process):
    deadline = time.perf_counter() + PATIENCE
    with suppress(psutil.NoSuchProcess):
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            assert time.perf_counter() < deadline
            time.sleep(0.01)


def test_a_solvers_value_error_ends_with_its_traceback():
    command = start("import numpy; numpy.zeros(2) + numpy.zeros(3)")
    _, errors = command.communicate()
    assert command.returncode == 1 and "Traceback" in errors and "could not be broadcast" in errors


def test_ctrl_c_ends_a_compiled_kernel(interrupted):
    assert interrupted("from tests.controllers.jobs import spin; spin()")[:2] == (130, "")


def test_ctrl_c_is_not_lost_in_code_that_swallows_exceptions(interrupted):
    code = "import time\nwhile True:\n try: print(flush=True); time.sleep(1000)\n except BaseException: pass"
    assert interrupted(code)[:2] == (130, "")


@pytest.mark.parametrize("wait", ["", ".result()"], ids=["starting", "running"])
def test_ctrl_c_ends_a_pool_quietly(interrupted, wait):
    status, errors, children = interrupted(f"""
import time
from slt_gui.core.experiments.pool import own_pool
with own_pool(2) as pool:
    pool.submit(int){wait}
    work = pool.submit(time.sleep, 1000)
    time.sleep(0.1)
    print(flush=True)
    work.result()
""")
    assert status == 130 and children >= 2 and "KeyboardInterrupt" not in errors
    if sys.platform != "win32":  # there a worker that is still starting complains that its parent has gone
        assert errors == ""


def test_ctrl_c_leaves_no_part_of_a_file(interrupted, tmp_path):
    status, _, _ = interrupted(f"""
import os, time
from slt_gui.files.atomic import write_atomically
os.fsync = lambda _: (print(flush=True), time.sleep(0.05))
write_atomically({str(tmp_path / "figure.svg")!r}, b"whole")
time.sleep(1000)
""")
    assert status == 130
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("figure.svg", "whole")]


@pytest.mark.skipif(os.name != "posix", reason="only a POSIX shell closes a stream")
@pytest.mark.parametrize(
    ("words", "status"), [("classes discs >&-", 0), ("--help <&- >&- 2>&-", 0), ("classes disks 2>&-", 2)]
)
def test_closed_streams_are_quiet(words, status):
    ended = subprocess.run(["sh", "-c", f'"$0" -m slt_gui.cli {words}', sys.executable], capture_output=True)
    assert (ended.returncode, ended.stdout, ended.stderr) == (status, b"", b"")


@pytest.mark.parametrize(
    ("words", "statuses"), [("classes discs", {141}), ("classes disks", {2}), ("--help", {0, 141})]
)
def test_a_pipe_that_nobody_reads_is_no_fault(words, statuses):
    """argparse hides the broken pipe of its help, but not on Python 3.11.2, which Debian 12 has."""
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "slt_gui.cli", *words.split()]
    assert subprocess.call(command, stdout=writer, stderr=writer) in statuses
    os.close(writer)
