"""Boxes of halfplanes or discs, and bounds on the weight that any member of one holds.

A point has the features f = (x, y, x² + y²), centred and scaled, and a member holds it when a·f ≥ b. The
normal a lies on a face of a cube: a₂ = 0 for halfplanes, and a₂ ≤ 0 for discs. A box gives a range to each of
a and b.

Over a box, a·f stays in an interval, widened by a slack that covers all rounding. A point whose interval
clears the range of b is *settled*, and no smaller box looks at it again. The rest are *open*, and are dealt
into buckets along b. Counting each doubt in its favour bounds a bucket from above; counting each against it
gives a weight that one member surely reaches.
"""

from typing import Any

import numpy as np

from slt_gui.core.geometry.predicates import ROUNDOFF, UNDERFLOW
from slt_gui.core.kernels import inlined, lean_subroutine, subroutine

# A box is a row of floats: the middle of a, its half-widths, and the range of b.
MIDDLE, HALF, LOW, HIGH, BOX_SIZE = 0, 3, 6, 7, 8
SLACK = 3  # the column after a point's features
MOST_BUCKETS = 128
MOST_BOXES = 5
_OFFSET_RATIO = 40  # buckets already divide the range of b, so it may be this much the widest
_BATCH = 256  # rows that are gathered together, so that the arithmetic can use vector registers


def frame_of(points: np.ndarray) -> np.ndarray:
    """Return a centre and a spread for each axis, in two rows. They affect only the speed."""
    few = np.sort(points[:: len(points) // 64 + 1], axis=0)
    (low_x, low_y), centre, (high_x, high_y) = few[
        [len(few) // 8, len(few) // 2, -1 - len(few) // 8]
    ].tolist()
    spreads = (high_x - low_x) / 2, (high_y - low_y) / 2
    return np.array([centre, [max(spread or max(spreads) or 1.0, 1e-60) for spread in spreads]])


@lean_subroutine
def fill_features(points: np.ndarray, frame: np.ndarray, circles: bool, features: np.ndarray) -> float:
    """Write each point's features and slack, and return a bound on every |a·f|.

    A centred coordinate errs by under 2u of its size, which is |x| + |centre|. With the squares and the sums
    in a·f, the error stays under a quarter of the slack.
    """
    per_x, per_y = 1 / frame[1, 0], 1 / frame[1, 1]
    per_length = min(per_x, per_y) if circles else 0.0
    reach = 0.0
    for row in range(len(points)):
        x, y = points[row, 0] - frame[0, 0], points[row, 1] - frame[0, 1]
        size = (abs(points[row, 0]) + abs(frame[0, 0])) * per_x + (
            abs(points[row, 1]) + abs(frame[0, 1])
        ) * per_y
        height = 0.5 * ((x * per_length) ** 2 + (y * per_length) ** 2) - 0.5 * circles
        slack = 64 * ROUNDOFF * (size * (1 + (abs(x) + abs(y)) * per_length) + circles) + UNDERFLOW
        features[row, 0], features[row, 1] = x * per_x, y * per_y
        features[row, 2], features[row, SLACK] = height, slack
        reach = max(reach, abs(x * per_x) + abs(y * per_y) + abs(height) + slack)
    return reach


@lean_subroutine
def fill_face(box: np.ndarray, face: int, circles: bool, reach: float) -> None:
    """Write the box of all members on one face of the cube. Only discs use the fifth."""
    depth = 0.5 if circles else 0.0
    box[MIDDLE], box[MIDDLE + 1], box[MIDDLE + 2] = 0.0, 0.0, -depth
    box[HALF], box[HALF + 1], box[HALF + 2] = 1.0, 1.0, depth
    box[MIDDLE + face // 2], box[HALF + face // 2] = 2 * (face % 2) - 1.0, 0.0
    box[LOW], box[HIGH] = -reach, reach


@inlined
def _normals(box: np.ndarray) -> Any:
    return box[MIDDLE], box[MIDDLE + 1], box[MIDDLE + 2], box[HALF], box[HALF + 1], box[HALF + 2]


@inlined
def _level(normals: Any, x: float, y: float, height: float) -> tuple[float, float]:
    """Return a·f in the middle of a box, and how far it varies across the box."""
    level = normals[0] * x + normals[1] * y + normals[2] * height
    return level, normals[3] * abs(x) + normals[4] * abs(y) + normals[5] * abs(height)


@subroutine
def new_desk() -> Any:
    """Return room for a batch's features, weights and slots, and for each box's tallies."""
    tallies = np.empty((MOST_BOXES, 2, MOST_BUCKETS + 1), np.int64)
    return np.empty((4, _BATCH)), np.empty(_BATCH, np.int64), np.empty((2, _BATCH), np.int32), tallies


@inlined
def _gather(features: np.ndarray, weights: np.ndarray, rows: np.ndarray, desk: Any) -> None:
    batch, batch_weights, _, _ = desk
    for index in range(len(rows)):
        row = np.uint64(rows[index])  # unsigned, which skips the test for a negative index
        batch_weights[index] = weights[row]
        for column in range(4):
            batch[column, index] = features[row, column]


@lean_subroutine
def settle(
    box: np.ndarray, features: np.ndarray, weights: np.ndarray, rows: np.ndarray, desk: Any
) -> tuple[int, int]:
    """Move the open rows to the front. Return how many there are, and the weight that is settled inside."""
    batch, batch_weights, slots, _ = desk
    normals, low, high = _normals(box), box[LOW], box[HIGH]
    count = held = 0
    for start in range(0, len(rows), _BATCH):
        some = rows[start : start + _BATCH]
        _gather(features, weights, some, desk)
        for index in range(len(some)):
            level, variation = _level(normals, batch[0, index], batch[1, index], batch[2, index])
            doubt = variation + batch[SLACK, index]
            inside, outside = level - doubt > high, level + doubt < low
            slots[0, index] = not (inside | outside)
            held += batch_weights[index] * inside
        opened = 0
        for index in range(len(some)):  # a list of the open places, made without a branch
            slots[1, np.uint64(opened)] = index
            opened += slots[0, index]
        for index in range(opened):
            place, front = np.uint32(slots[1, index]), np.uint64(count + index)
            some[place], rows[front] = rows[front], some[place]
        count += opened
    return count, held


@inlined
def is_settled_inside(box: np.ndarray, features: np.ndarray, row: int) -> bool:
    """Return the side of a point that this box, or one round it, has settled."""
    return _level(_normals(box), features[row, 0], features[row, 1], features[row, 2])[0] > box[LOW]


@lean_subroutine
def axis_to_split(box: np.ndarray, features: np.ndarray, rows: np.ndarray) -> int:
    """Return the axis of a, or LOW for b, that causes most doubt; or −1 where rounding causes more."""
    x = y = height = slack = 0.0
    few = rows[:: len(rows) // 32 + 1]
    for row in few:
        x += box[HALF] * abs(features[row, 0])
        y += box[HALF + 1] * abs(features[row, 1])
        height += box[HALF + 2] * abs(features[row, 2])
        slack += features[row, SLACK]
    offset = (box[HIGH] - box[LOW]) * len(few) / _OFFSET_RATIO
    most = max(x, y, height, offset)
    if most <= slack:
        return -1
    return LOW if most == offset else 0 if most == x else 1 if most == y else 2


@inlined
def copy_box(box: np.ndarray, copy: np.ndarray) -> None:
    for field in range(BOX_SIZE):
        copy[field] = box[field]


@lean_subroutine
def halve(box: np.ndarray, axis: int, upper: int, half: np.ndarray) -> None:
    copy_box(box, half)
    if axis == LOW:
        half[HIGH - upper] = (box[LOW] + box[HIGH]) / 2
    else:
        half[HALF + axis] /= 2
        half[MIDDLE + axis] += (2 * upper - 1) * half[HALF + axis]


@lean_subroutine
def deal(boxes: np.ndarray, features: np.ndarray, weights: np.ndarray, rows: np.ndarray, desk: Any) -> int:
    """Tally the open rows into buckets along b, for each of a few boxes, and return the number of buckets.

    Afterwards no member with b in bucket k holds more of them than tallies[box, 0, k + 1], and the one with
    the middle a and the bucket's lowest b holds at least tallies[box, 1, k + 1].
    """
    _, batch_weights, slots, tallies = desk
    buckets = min(MOST_BUCKETS, 8 + len(rows) // 4)
    for box in range(len(boxes)):
        for bucket in range(buckets + 1):
            tallies[box, 0, bucket] = tallies[box, 1, bucket] = 0
    for start in range(0, len(rows), _BATCH):
        some = rows[start : start + _BATCH]
        _gather(features, weights, some, desk)
        for box in range(len(boxes)):
            _find_slots(boxes[box], len(some), buckets, desk)
            for index in range(len(some)):
                weight, hoped, feared = batch_weights[index], slots[0, index], slots[1, index]
                tallies[box, 0, np.uint32(hoped)] += weight
                tallies[box, 1, np.uint32(feared)] += weight
    for box in range(len(boxes)):
        for bucket in range(buckets - 1, 0, -1):
            tallies[box, 0, bucket] += tallies[box, 0, bucket + 1]
            tallies[box, 1, bucket] += tallies[box, 1, bucket + 1]
    return buckets


@inlined
def _find_slots(box: np.ndarray, count: int, buckets: int, desk: Any) -> None:
    """Find the number of buckets for which each point counts as inside, at best and at worst."""
    batch, batch_weights, slots, _ = desk
    normals, low, top = _normals(box), box[LOW], float(buckets)
    per_bucket = buckets / (box[HIGH] - low + UNDERFLOW)
    rounding = 16 * ROUNDOFF * (abs(low) + abs(box[HIGH])) + 4 * UNDERFLOW
    for index in range(count):
        level, variation = _level(normals, batch[0, index], batch[1, index], batch[2, index])
        slack, favour = batch[SLACK, index] + rounding, 1.0 if batch_weights[index] > 0 else -1.0
        hoped = (level - low + favour * (variation + slack)) * per_bucket + (favour + 1) / 2
        feared = (level - low - favour * slack) * per_bucket + 1
        slots[0, index], slots[1, index] = _clamped(hoped, top), _clamped(feared, top)


@inlined
def _clamped(value: float, top: float) -> Any:
    return np.int32(min(top, max(0.0, value)))


@lean_subroutine
def bucket_edge(box: np.ndarray, bucket: int, buckets: int) -> float:
    return box[LOW] + (box[HIGH] - box[LOW]) * bucket / buckets if bucket < buckets else box[HIGH]


@lean_subroutine
def narrow(box: np.ndarray, tallies: np.ndarray, buckets: int, to_beat: int) -> int:
    """Cut the range of b down to the buckets that may beat a weight, and return their highest bound."""
    bound, first, last = to_beat, buckets, 0
    for bucket in range(buckets):
        bound = max(bound, tallies[0, bucket + 1])
        if tallies[0, bucket + 1] > to_beat:
            first, last = min(first, bucket), bucket
    box[LOW], box[HIGH] = bucket_edge(box, first, buckets), bucket_edge(box, last + 1, buckets)
    return bound


@lean_subroutine
def write_labeling(member: np.ndarray, features: np.ndarray, labeling: np.ndarray) -> None:
    """Label the points by the member with the middle a and lowest b of a box: 0 where floats cannot tell."""
    normals, offset = _normals(member), member[LOW]
    for row in range(len(features)):
        height = _level(normals, features[row, 0], features[row, 1], features[row, 2])[0] - offset
        slack = features[row, SLACK] / 2
        labeling[row] = np.int8(height > slack) - np.int8(height < -slack)
