"""Boxes of halfplanes or discs, and bounds on the weight that any member of one holds.

A point has the features f = (x, y, x² + y²), centred and scaled, and a member holds it when a·f ≥ b. The normal
a lies on a face of a cube: a₂ = 0 for halfplanes, and a₂ ≤ 0 for discs. A box gives a range to each of a and b.

Over a box, a·f stays in an interval, widened by a slack that covers all rounding. A point whose interval clears
the range of b is *settled*, and no smaller box looks at it again. The rest are *open*, and are dealt into
buckets along b. Counting each doubt in its favour bounds a bucket from above; counting each against it gives a
weight that one member surely reaches.
"""

import numpy as np

from slt_gui.core.geometry.predicates import ROUNDOFF, UNDERFLOW
from slt_gui.core.kernels import subroutine

# A box is a row of floats: the middle of a, its half-widths, and the range of b.
MIDDLE, HALF, LOW, HIGH, BOX_SIZE = 0, 3, 6, 7, 8
SLACK = 3  # the column after a point's features
MOST_BUCKETS = 128


def frame_of(points: np.ndarray) -> np.ndarray:
    """Return a centre and a spread for each axis, in two rows. They affect only the speed."""
    few = np.sort(points[:: len(points) // 64 + 1], axis=0)
    (low_x, low_y), centre, (high_x, high_y) = few[
        [len(few) // 8, len(few) // 2, -1 - len(few) // 8]
    ].tolist()
    spreads = (high_x - low_x) / 2, (high_y - low_y) / 2
    return np.array([centre, [max(spread or max(spreads) or 1.0, 1e-60) for spread in spreads]])


@subroutine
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


@subroutine
def fill_face(box: np.ndarray, face: int, circles: bool, reach: float) -> None:
    """Write the box of all members on one face of the cube. Only discs use the fifth."""
    depth = 0.5 if circles else 0.0
    box[MIDDLE], box[MIDDLE + 1], box[MIDDLE + 2] = 0.0, 0.0, -depth
    box[HALF], box[HALF + 1], box[HALF + 2] = 1.0, 1.0, depth
    box[MIDDLE + face // 2], box[HALF + face // 2] = 2 * (face % 2) - 1.0, 0.0
    box[LOW], box[HIGH] = -reach, reach


@subroutine
def level_of(box: np.ndarray, features: np.ndarray, row: int) -> tuple[float, float]:
    """Return a·f in the middle of a box, and how far it varies across the box."""
    x, y, height = features[row, 0], features[row, 1], features[row, 2]
    level = box[MIDDLE] * x + box[MIDDLE + 1] * y + box[MIDDLE + 2] * height
    return level, box[HALF] * abs(x) + box[HALF + 1] * abs(y) + box[HALF + 2] * abs(height)


@subroutine
def settle(
    box: np.ndarray, features: np.ndarray, weights: np.ndarray, rows: np.ndarray, sides: np.ndarray
) -> tuple[int, int]:
    """Move the open rows to the front, and note the others' sides. Return how many, and the weight inside."""
    count = held = 0
    for index in range(len(rows)):
        row = rows[index]
        level, variation = level_of(box, features, row)
        doubt = variation + features[row, SLACK]
        inside, outside = level - doubt > box[HIGH], level + doubt < box[LOW]
        sides[row] = inside
        held += weights[row] * inside
        rows[index], rows[count] = rows[count], row
        count += not (inside | outside)
    return count, held


@subroutine
def axis_to_split(box: np.ndarray, features: np.ndarray, rows: np.ndarray) -> int:
    """Return the axis of a, or LOW for b, that causes most doubt; or −1 where rounding causes more."""
    x = y = height = slack = 0.0
    few = rows[:: len(rows) // 32 + 1]
    for row in few:
        x += box[HALF] * abs(features[row, 0])
        y += box[HALF + 1] * abs(features[row, 1])
        height += box[HALF + 2] * abs(features[row, 2])
        slack += features[row, SLACK]
    offset = (box[HIGH] - box[LOW]) * len(few) / 8
    most = max(x, y, height, offset)
    if most <= slack:
        return -1
    return LOW if most == offset else 0 if most == x else 1 if most == y else 2


@subroutine
def halve(box: np.ndarray, axis: int, upper: int, half: np.ndarray) -> None:
    for field in range(BOX_SIZE):
        half[field] = box[field]
    if axis == LOW:
        half[HIGH - upper] = (box[LOW] + box[HIGH]) / 2
    else:
        half[HALF + axis] /= 2
        half[MIDDLE + axis] += (2 * upper - 1) * half[HALF + axis]


@subroutine
def deal(
    box: np.ndarray, features: np.ndarray, weights: np.ndarray, rows: np.ndarray, tallies: np.ndarray
) -> int:
    """Tally the open rows into buckets along b, and return the number of buckets.

    Afterwards no member with b in bucket k holds more of them than tallies[0, k + 1], and the one with the
    middle a and the bucket's lowest b holds at least tallies[1, k + 1].
    """
    buckets = min(MOST_BUCKETS, 8 + len(rows) // 4)
    low, top = box[LOW], float(buckets)
    per_bucket = buckets / (box[HIGH] - low + UNDERFLOW)
    rounding = 16 * ROUNDOFF * (abs(low) + abs(box[HIGH])) + 4 * UNDERFLOW
    for bucket in range(buckets + 1):
        tallies[0, bucket] = tallies[1, bucket] = 0
    for row in rows:
        level, variation = level_of(box, features, row)
        weight, slack = weights[row], features[row, SLACK] + rounding
        positive = np.float64(weight > 0)
        hoped = (level - low + (2 * positive - 1) * (variation + slack)) * per_bucket + positive
        feared = (level - low - (2 * positive - 1) * slack) * per_bucket + 1
        tallies[0, np.uint32(min(top, max(0.0, hoped)))] += weight
        tallies[1, np.uint32(min(top, max(0.0, feared)))] += weight
    for bucket in range(buckets - 1, 0, -1):
        tallies[0, bucket] += tallies[0, bucket + 1]
        tallies[1, bucket] += tallies[1, bucket + 1]
    return buckets


@subroutine
def bucket_edge(box: np.ndarray, bucket: int, buckets: int) -> float:
    return box[LOW] + (box[HIGH] - box[LOW]) * bucket / buckets if bucket < buckets else box[HIGH]


@subroutine
def narrow(box: np.ndarray, tallies: np.ndarray, buckets: int, to_beat: int) -> int:
    """Cut the range of b down to the buckets that may beat a weight, and return their highest bound."""
    bound, first, last = to_beat, buckets, 0
    for bucket in range(buckets):
        bound = max(bound, tallies[0, bucket + 1])
        if tallies[0, bucket + 1] > to_beat:
            first, last = min(first, bucket), bucket
    box[LOW], box[HIGH] = bucket_edge(box, first, buckets), bucket_edge(box, last + 1, buckets)
    return bound


@subroutine
def write_labeling(member: np.ndarray, features: np.ndarray, labeling: np.ndarray) -> None:
    """Label the points by the member with the middle a and lowest b of a box: 0 where floats cannot tell."""
    for row in range(len(features)):
        height, slack = level_of(member, features, row)[0] - member[LOW], features[row, SLACK] / 2
        labeling[row] = np.int8(height > slack) - np.int8(height < -slack)
