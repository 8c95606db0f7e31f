"""What `slt analyze`, `validate` and `game` read: a data file or a scene, its test set, and what to fit."""

from argparse import Namespace
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from slt_gui.cli.data_file import column_choices, read_data_file, refuse_column_flags
from slt_gui.cli.output import print_json, print_note, print_report
from slt_gui.core.bounds import Condition
from slt_gui.core.classes.catalogue import CLASSES
from slt_gui.core.hypothesis_class import HypothesisClass
from slt_gui.core.learners.base import Learner
from slt_gui.core.learners.catalogue import LEARNERS
from slt_gui.core.learners.erm import Erm
from slt_gui.core.parameters import DELTA, SEED
from slt_gui.core.refusal import Refusal
from slt_gui.core.report import Report
from slt_gui.core.sample import Sample
from slt_gui.core.selection.splitting import FOLDS, doubts_on_test_set, looks_ordered, split
from slt_gui.files.scenes import is_scene, read_scene
from slt_gui.files.tables.reading import read_test_data
from slt_gui.model.document import Document
from slt_gui.model.edits import as_shown
from slt_gui.model.holding_out import split_off, with_test_set
from slt_gui.model.importing import set_test_sample
from slt_gui.model.scoring import remembering

_DEFAULT_CLASSES = ("thresholds", "halfplanes")  # for one coordinate, and for more


@dataclass(frozen=True)
class Input:
    """The points, with whatever a scene says about them."""

    sample: Sample
    test_sample: Sample | None = None
    notes: tuple[str, ...] = ()
    hypothesis_class: HypothesisClass | None = None
    learner: Learner | None = None
    tightest: bool = False
    delta: float = 0.05
    seed: int = 0
    scene: Document | None = None  # as it was saved
    whole: Sample | None = None  # before --split
    folds: int | None = None  # where they are asked for


def read_input(arguments: Namespace) -> Input:
    if arguments.test is None and (arguments.test_sheet or arguments.test_labels_file):
        raise Refusal("--test-sheet and --test-labels-file belong to the file after --test; give that too")
    if arguments.split is None and arguments.split_by:
        raise Refusal("--split-by says how --split holds points out; give that too, such as --split 0.3")
    given = _read_scene(arguments) if is_scene(arguments.file) else _read_table(arguments)
    if arguments.seed is not None:
        given = replace(given, seed=SEED.checked("--seed", arguments.seed))
    if arguments.delta is not None:
        given = replace(given, delta=DELTA.checked("--delta", arguments.delta))
    if arguments.folds is not None:
        given = replace(given, folds=FOLDS.checked("--folds", arguments.folds))
    if arguments.split is not None:
        training, test = split(given.sample, arguments.split, given.seed, arguments.split_by or "random")
        is_ordered = arguments.split_by == "last" and looks_ordered(given.sample)
        notes = (*given.notes, *[Condition.UNORDERED.when_broken] * is_ordered)
        given = replace(given, sample=training, test_sample=test, whole=given.sample, notes=notes)
    return given


def _read_table(arguments: Namespace) -> Input:
    reading = read_data_file(arguments.file, column_choices(arguments))
    if arguments.test is None:
        return Input(reading.sample, notes=reading.notes)
    if is_scene(arguments.test):
        raise Refusal("--test takes a data file, not a scene")
    test = read_test_data(arguments.test, reading, arguments.test_sheet, arguments.test_labels_file)
    return Input(reading.sample, test.sample, (*reading.notes, *(f"test set: {note}" for note in test.notes)))


def _read_scene(arguments: Namespace) -> Input:
    scene = saved = read_scene(arguments.file)
    notes: tuple[str, ...] = ()
    if arguments.test is not None:
        choices = column_choices(arguments)
        choices |= {"sheet": arguments.test_sheet} if arguments.test_sheet else {}
        choices |= {"labels_file": arguments.test_labels_file} if arguments.test_labels_file else {}
        reading = read_data_file(arguments.test, choices, scene.training_sample)
        notes = tuple(f"test set: {note}" for note in reading.notes)
        try:
            scene = set_test_sample(scene, reading.sample)
        except Refusal:
            raise Refusal(
                "the test file's columns do not match the scene's; choose them with --columns"
            ) from None
    else:
        refuse_column_flags(arguments, "a scene has no columns to choose")
    return Input(
        scene.training_sample,
        scene.test_sample and scene.as_learned(scene.test_sample),
        notes,
        scene.hypothesis_class,
        scene.learner,
        scene.tightest,
        scene.delta,
        scene.seed,
        saved,
    )


def chosen_class(given: Input, arguments: Namespace, settings: dict[str, Any]) -> HypothesisClass:
    columns = given.sample.points.shape[1]
    start = given.hypothesis_class
    if start is None or arguments.class_name is not None:
        start = CLASSES.create(arguments.class_name or _DEFAULT_CLASSES[columns > 1]).for_columns(columns)
    saved: dict[str, Any] = start.to_json() | ({"either_sign": True} if arguments.either_sign else {})
    return CLASSES.create(saved.pop("name"), **saved | settings)


def chosen_learner(given: Input, arguments: Namespace, name: str) -> Learner:
    """Start from the scene's learner, if it has this name. A class is set by --class."""
    start = given.learner if given.learner and given.learner.name == name else LEARNERS.create(name)
    settings: dict[str, Any] = dict(arguments.settings)
    if arguments.class_name or arguments.either_sign:
        if (own := getattr(start, "hypothesis_class", None)) is None:
            raise Refusal(f"{name} takes no class; leave out --class and --either-sign")
        names = {each.name for each in start.parameters}
        of_class = {key: value for key, value in settings.items() if key not in names}
        settings = {key: value for key, value in settings.items() if key in names}
        settings["hypothesis_class"] = chosen_class(replace(given, hypothesis_class=own), arguments, of_class)
    return start.with_settings(**settings)


def edited_scene(given: Input, arguments: Namespace, **settings: Any) -> Document:
    """Treat the flags as edits of the scene, so that the bounds have the conditions that the window gives."""
    saved, test = given.scene or Document(), given.test_sample
    training = as_shown(given.sample)
    scene = replace(saved, sample=training, delta=given.delta, **settings)
    if given.whole:
        whole = replace(scene, sample=as_shown(given.whole))
        scene = split_off(whole, arguments.split, given.seed, arguments.split_by or "random")
    elif test and arguments.test is not None:
        scene = with_test_set(scene, as_shown(test))
    scene = replace(scene, test_is_sealed=False, tested=("learner" if "learner" in settings else "erm",))
    return remembering(scene, saved, None if "answers" in saved.hidden else saved)


def print_reports(
    reports: Iterable[Report], given: Input, arguments: Namespace, model: HypothesisClass | Learner
) -> None:
    """Print the reports as they come, or all their values as JSON."""
    for note in (*given.notes, *doubts_on_test_set(given.sample, given.test_sample)):
        print_note(note)
    used, columns = model.hypothesis_class if isinstance(model, Erm) else model, given.sample.points.shape[1]
    if isinstance(used, HypothesisClass) and used.coordinates < columns:
        advice = "" if given.scene else "; --columns chooses which"
        print_note(f"this class reads only the first {used.coordinates} of the {columns} coordinates{advice}")
    values: dict[str, Any] = {}
    for report in reports:
        if not arguments.json:
            print(end="\n" if values else "")
            print_report(report)
        values |= report.values
    if arguments.json:
        print_json(values)
