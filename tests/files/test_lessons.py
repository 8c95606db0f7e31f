import re
from pathlib import Path

import pytest

from slt_gui.files.lessons import read_lesson
from slt_gui.files.scenes import write_scene
from slt_gui.model.document import Document
from slt_gui.model.lessons.changes import Change
from slt_gui.model.lessons.goals import Goal
from slt_gui.model.lessons.kinds import Table
from slt_gui.model.lessons.lesson import Step

MANUAL = Path(__file__).parents[2] / "docs" / "teaching.md"
START = 'title = "T"\n[[step]]\ntext = "One."\n[[step]]\ntext = "Two."\n'


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "mine.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_lesson(tmp_path / "mine.toml", ["labelings", "try", "truth"])

    return read_text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("goals = {}", "did you mean 'goal'?"),
        ("goal = {}", "asks for nothing"),
        ("goal = 3", "goal must be a table"),
        ("goal = { shatered = true }", "did you mean 'shattered'?"),
        ('goal = { points = "four" }', "points must be a number"),
        ("goal = { points = { at_least = 3, at_most = 2 } }", "swap the two"),
        ('goal = { class = { name = "grid", k = 2 } }', "no parameter of grid named 'k'"),
        ('goal = { choices = ["a", "b"], answer = 3 }', "from 1 to 2"),
        ('done = "Yes."', "need a goal"),
        ('setup = { class = "disks" }', "did you mean 'discs'?"),
        ('setup = { class = { name = "features", features = "open(x)" } }', "'open'"),
        ('setup = { panels = ["truht"] }', "did you mean 'truth'?"),
        ("setup = { draw = 5 }", "draw needs a distribution"),
        ("setup = { draw = 1000000000 }", "from 0 to 20,000"),
        ("setup = { labels = [1] }", "3 points but 1 labels"),
        ("setup = { add = [[0, 0, 2]] }", "1 or -1"),
        ("setup = { move = [[4, 0, 0]] }", "no point 4"),
        ("setup = { handles = [[0, 0]] }", "2 handles, not 1"),
    ],
)
def test_a_fault_names_its_step_and_its_cause(read, line, cause):
    with pytest.raises(ValueError, match=f"^mine.toml cannot be opened: step 2: .*{re.escape(cause)}"):
        read(START + line)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", r"\[\[step\]\]"),
        ('[[step]]\ntext = "One."', "title"),
        (START + r'formula = "\sum"', "line 6.*single quotes"),
        (START + 'setup = { scene = "gone.slt" }', "gone.slt: No such file"),
        (START + 'setup = { scene = "../other.slt" }', "beside the lesson"),
        (b"\xff\xfe\x00", "UTF-8"),
        ("#" * 2**21, "1 MB"),
    ],
    ids=range(7),
)
def test_a_file_that_is_no_lesson_is_refused(read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


def test_a_step_can_start_from_a_scene_beside_the_lesson(read, tmp_path):
    write_scene(tmp_path / "week3.slt", Document(delta=0.01))
    setup = read(START + 'setup = { scene = "week3.slt", class = "discs" }').steps[1].setup
    document = setup.applied_to(Document())
    assert (document.delta, document.hypothesis_class.name) == (0.01, "discs")


def test_the_manuals_example_opens_and_the_manual_names_every_key(read):
    manual = MANUAL.read_text("utf-8")
    assert len(read(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]).steps) == 3
    assert [
        key for table in (Step, Change, Goal) for key in Table(table).keys if f"`{key}`" not in manual
    ] == []
