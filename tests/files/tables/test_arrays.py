"""MATLAB's and numpy's files, and points whose labels are in a second file."""

import io
import pickle
import random
import struct
import zipfile
import zlib
from functools import partial

import numpy as np
import pytest
from scipy.io import savemat
from scipy.sparse import csc_matrix

import slt_gui as slt
from slt_gui.core.refusal import Refusal
from slt_gui.files.tables.formats import read_table
from slt_gui.files.tables.pairing import paired_files
from slt_gui.files.tables.reading import read_data, read_test_data

X = np.array([[0.5, 0], [1, 1], [0, 1], [1, 0], [2, 2.1]])
Y = np.array([1, 1, -1, -1, 1])
BITS = (Y + 1) // 2
WRITERS = {
    "npz": lambda file, arrays: np.savez(file, **arrays),
    "compressed npz": lambda file, arrays: np.savez_compressed(file, **arrays),
    "mat": savemat,
    "compressed mat": partial(savemat, do_compression=True),
}


@pytest.fixture
def save(tmp_path):
    def save(arrays, writer="mat"):
        with (tmp_path / "a").open("wb") as file:
            WRITERS[writer](file, arrays)
        return tmp_path / "a"

    return save


def assert_is_the_sample(reading):
    assert (reading.sample.points.tolist(), reading.sample.labels.tolist()) == (X.tolist(), Y.tolist())


@pytest.mark.parametrize("name", ["matlab.mat", "numpy.npz", "split_x.txt"])
def test_course_files(faults, name):
    sample = slt.read_sample(faults / name, labels_file=faults / "split_y.txt" if "split" in name else None)
    assert (len(sample), slt.erm(slt.hypothesis_class("halfplanes"), sample).errors) == (6, 1)


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize(
    "arrays",
    [
        {"X": X, "y": Y},
        {"x": X.T, "Y": Y[None, :]},
        {"y": BITS[:, None].astype(np.uint8), "X": X.astype(np.float32), "C": 3.0},
        {"X": X, "y": BITS + 1.0, "w": np.ones(2)},
        {"X": X, "y": Y > 0},
        {"X": X, "y": np.eye(2)[BITS]},
        {"X": X, "y": np.array(["no", "yes"])[BITS]},
        {"Xtest": np.ones((9, 2)), "X": X, "y": Y},
        {"Xval": np.ones((9, 2)), "yval": np.ones(9), "X": X, "y": Y},
        {"test_x": np.ones((9, 2)), "test_y": np.ones(9), "train_x": X, "train_y": Y},
        {"data": X, "labels": Y},
        {"arr_0": X, "arr_1": Y},
        {"table": np.c_[X, Y]},
        {"x": X[:, 0], "y": X[:, 1], "label": Y},
    ],
    ids=" ".join,
)
def test_arrays_as_courses_save_them(save, writer, arrays):
    assert_is_the_sample(read_data(save(arrays, writer)))


@pytest.mark.parametrize(
    "arrays",
    [
        {"X": csc_matrix(X), "y": Y},
        {"meas": X, "kind": np.array(["no", "yes"], object)[BITS]},
        {"train": {"X": X, "y": Y}},
    ],
    ids=["sparse", "cell", "struct"],
)
def test_matlabs_own_kinds(save, arrays):
    assert_is_the_sample(read_data(save(arrays)))


def test_further_arrays_are_sheets(save):
    path = save({"X": X, "y": Y, "Xval": X[:3] + 1, "yval": Y[:3]})
    training = read_data(path)
    assert "and not Xval" in training.notes[0]
    test = read_test_data(path, training, sheet="xval").sample
    assert (test.points.tolist(), test.labels.tolist()) == ((X[:3] + 1).tolist(), [1, 1, -1])


def test_real_values_of_y_are_targets_whatever_x_holds(save):
    assert read_data(save({"X": np.c_[X, BITS], "y": X[:, 1] / 4})).sample.is_regression


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        ({"X": X, "y": Y[:4]}, "X is 5 × 2 and y is 4 long"),
        ({"X": np.ones((5, 3, 3)), "y": Y}, "X is 5 × 3 × 3"),
        ({"X": X * 1j, "y": Y}, "complex"),
        ({"a": 1}, "needs a matrix X"),
    ],
)
@pytest.mark.parametrize("writer", ["npz", "mat"])
def test_arrays_that_are_no_sample(save, writer, arrays, cause):
    with pytest.raises(Refusal, match=cause):
        read_data(save(arrays, writer))


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


def test_nothing_is_unpickled(save, tmp_path):
    traps = np.array([Trap(tmp_path / "sprung")] * 5)
    np.save(tmp_path / "a.npy", traps)
    (tmp_path / "a.pkl").write_bytes(pickle.dumps(traps))
    assert_is_the_sample(read_data(save({"X": X, "y": Y, "extra": traps}, "npz")))
    for path in (tmp_path / "a.npy", tmp_path / "a.pkl", save({"X": X, "y": traps}, "npz")):
        with pytest.raises(Refusal, match="pickle"):
            read_data(path)
    assert not (tmp_path / "sprung").exists()


@pytest.mark.parametrize("writer", ["compressed npz", "compressed mat"])
def test_a_file_is_measured_unpacked(save, monkeypatch, writer):
    monkeypatch.setattr("slt_gui.files.tables.limits.MOST_BYTES", 10**6)
    with pytest.raises(Refusal, match="unpacked, the file is larger than the limit"):
        read_table(save({name: np.zeros(70_000) for name in "Xy"}, writer))


def npy(shape, kind="<f8"):
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(file, {"descr": kind, "fortran_order": False, "shape": shape})
    return file.getvalue() + bytes(64)


def npz(content, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        archive.writestr("X.npy", content)
    return file.getvalue()


def mat(value, *shape):
    file = io.BytesIO()
    savemat(file, {"X": value})
    data = file.getvalue()
    return data[:160] + struct.pack("<II", *shape) + data[168:] if shape else data


def compressed(data, extra):
    packed = zlib.compress(data[128:] + bytes(extra))
    return data[:128] + struct.pack("<II", 15, len(packed)) + packed


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (npy((10**12, 2)), "larger than the limit"),
        (npy((10**12,), "<U0"), "larger than the limit"),
        (npz(npy((10**6, 2))), "damaged"),
        (npz(npy((4, 2)), zipfile.ZIP_BZIP2), "damaged"),
        (npz(npy((4, 2)))[:-9], "damaged"),
        (mat(X, 10**9, 10**9), "limit is 25,000,000"),
        (mat(np.array(["a", X], object), 4000, 4000), "damaged"),
        (mat(csc_matrix((10**9, 2))), "limit is 25,000,000"),
        (mat(csc_matrix(X), 2, 2), "damaged"),
        (mat(csc_matrix(X)).replace(struct.pack("<3i", 0, 4, 7), struct.pack("<3i", 0, 10**9, 0)), "damaged"),
        (mat("words").replace(struct.pack("<4I", 5, 8, 1, 5), struct.pack("<4I", 5, 1, 1, 5)), "damaged"),
        (compressed(mat(X), 10**6), "damaged"),
        (b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM", r"7\.3.*'-v7'"),
        (b"# Created by Octave 9\n# name: X\n# type: matrix\n 1 2\n 3 4\n", "save -v7"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_false_or_huge_declarations_are_refused(tmp_path, content, cause):
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(Refusal, match=cause):
        read_table(tmp_path / "a")


@pytest.mark.parametrize("writer", ["npz", "mat"])
def test_damaged_arrays_are_read_or_refused(save, writer):
    own = {"S": csc_matrix(X), "c": np.array(["a", X], object), "s": {"f": Y}} if writer == "mat" else {}
    path, rng, refused = save({"X": X, "y": Y, **own}, writer), random.Random(0), 0
    whole = path.read_bytes()
    for _ in range(200):
        at = rng.randrange(len(whole))
        path.write_bytes(whole[:at] + bytes([rng.choice([0, 1, 2, 8, 14, 99, 255])]) + whole[at + 1 :])
        try:
            assert len(read_table(path)) > 0
        except Refusal:
            refused += 1
    assert 0 < refused < 200


POINTS = "".join(f"{x} {y}\n" for x, y in X)


@pytest.mark.parametrize(
    ("points", "labels"),
    [
        (POINTS, "1\n1\n-1\n-1\n1\n"),
        (POINTS, " 1.0e+00 1.0e+00 0.0e+00 0.0e+00 1.0e+00"),
        (POINTS, "2,2,1,1,2\n"),
        (POINTS, "# saved\n1\n1\n0\n0\n1\n\n"),
        ("a b\n" + POINTS, "sick\n1\n1\n0\n0\n1\n"),
        (POINTS, "sick\nyes\nyes\nno\nno\nyes\n"),
        (POINTS, '"on"\n"on"\noff\noff\n"on"\n'),
        (POINTS, ",sick\n0,1\n1,1\n2,0\n3,0\n4,1\n"),
    ],
)
def test_labels_in_a_second_file(write, points, labels):
    assert_is_the_sample(read_data(write(points), labels_file=write(labels, "y.txt")))


def test_lists_and_arrays_as_either_file(write, tmp_path):
    np.save(tmp_path / "x.npy", X.T)
    np.save(tmp_path / "y.npy", Y)
    assert_is_the_sample(read_data(tmp_path / "x.npy", labels_file=tmp_path / "y.npy"))
    reading = read_data(write("1.5\n2.5\nNA\n4.5\n"), labels_file=write("1\nNA\n1\n0\n", "y.txt"))
    assert (reading.sample.points.tolist(), reading.sample.labels.tolist()) == ([[1.5], [4.5]], [1, -1])


@pytest.mark.parametrize(
    ("points", "labels", "cause"),
    [
        (POINTS, "1\n0\n", "it has 5 rows, but y.txt has 2 labels"),
        (POINTS, "1\n0\n1\n0\n1\n0\n", "has 6 labels"),
        ("id,a\n1,0.5\n2,0.7\n", "id,k\n2,1\n1,0\n", "does not follow the points"),
        ("1 2\n3 4\n", "1 2 1\n3 4 0\n", "only the labels"),
    ],
)
def test_labels_that_do_not_fit(write, points, labels, cause):
    with pytest.raises(Refusal, match=cause):
        read_data(write(points), labels_file=write(labels, "y.txt"))


@pytest.mark.parametrize("names", ["q1x.dat q1y.dat", "X_train.csv y_train.csv", "ex_data.txt ex_labels.txt"])
def test_the_labels_beside_a_file_are_found(write, names):
    points, labels = (write("", name) for name in names.split())
    assert paired_files(points) == paired_files(labels) == (points, labels)
    assert paired_files(write("", "y_test.csv")) is None
