import json
from typing import NamedTuple

import pytest

from slt_gui.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def text(self):
        """The output with its wrapping and alignment undone."""
        assert self.status == 0, self.err
        return " ".join(self.out.split())

    @property
    def refusal(self):
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1), self
        return self.err


@pytest.fixture
def slt(capsys, tmp_path, monkeypatch):
    """Run the command in an empty folder. Text is split at spaces; other arguments go as they are."""
    monkeypatch.chdir(tmp_path)

    def run(words, *whole):
        status = main([*words.split(), *map(str, whole)])
        return Outcome(status, *capsys.readouterr())

    return run
