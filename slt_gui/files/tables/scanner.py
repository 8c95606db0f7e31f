"""A compiled pass over a large file's regular rows.

A plain number of at most 15 digits is a whole number times a power of ten, both exact as floats, so one
multiplication or division rounds it correctly. Longer ones are cut to 15 digits first. Any
cell that is not that simple is handed back as text, each distinct one once, for the general reader.
"""

import numpy as np

from slt_gui.core.decimals import DIGITS
from slt_gui.core.kernels import kernel, lean_subroutine

PLAIN = -1  # in place of an index among the other cells
IRREGULAR = -1  # in place of a number of rows or a position
BLANKS = -1  # in place of a delimiter

_NEWLINE, _SPACE, _TAB, _PLUS, _MINUS, _ZERO, _NINE, _SMALL_E, _CAPITAL_E = b"\n \t+-09eE"
_POWERS = np.array([float(10**power) for power in range(23)])
_FULL = 10**17  # a whole number below this has room for another digit
_TOO_LONG = 10**DIGITS
_SLOTS = 1 << 12
_SPLITTER = 2.0**27 + 1
_SLACK = 1e-9  # of a last digit: far above the rounding error of a remainder, which is below 10⁻¹²


@kernel(interpret_below=0)
def scan_rows(
    text: np.ndarray,
    delimiter: int,
    quote: int,
    marks: np.ndarray,
    numbers: np.ndarray,
    places: np.ndarray,
    others: np.ndarray,
) -> tuple[int, int]:
    """Read bytes that end in a newline. Return the number of rows, or IRREGULAR, and of other cells.

    Fills `numbers[column, row]` for plain numbers, and otherwise `places[column, row]` with a row of
    `others`, which holds the cell's column, start and end, and whether it is a number too hard to round.
    """
    recent = np.full(_SLOTS, PLAIN)
    position = rows = other_count = 0
    while position < len(text):
        if text[position] == _NEWLINE:
            position += 1
            continue
        if rows == numbers.shape[1]:
            return IRREGULAR, 0
        for column in range(len(marks)):
            start = _past_blanks(text, position, delimiter)
            is_quoted = text[start] == quote
            start += is_quoted
            value, end = _plain_number(text, start, marks[column])
            place = PLAIN
            is_number = not np.isnan(value) and _ends_cell(text[end], delimiter, quote, is_quoted)
            if not is_number or np.isinf(value):
                while text[end] != _NEWLINE and not _ends_cell(text[end], delimiter, quote, is_quoted):
                    end += 1
                place = _place_among(others, other_count, recent, text, column, start, end)
                others[place, 3] = is_number
                other_count += place == other_count
            numbers[column, rows], places[column, rows] = value, place
            if (is_quoted and text[end] != quote) or (delimiter == BLANKS and start == end):
                return IRREGULAR, 0
            position = _next_cell(text, end + is_quoted, delimiter, column == len(marks) - 1)
            if position == IRREGULAR:
                return IRREGULAR, 0
        rows += 1
    return rows, other_count


@lean_subroutine
def _past_blanks(text: np.ndarray, position: int, delimiter: int) -> int:
    while text[position] == _SPACE or (delimiter == BLANKS and text[position] == _TAB):
        position += 1
    return position


@lean_subroutine
def _ends_cell(byte: int, delimiter: int, quote: int, is_quoted: bool) -> bool:
    if is_quoted:
        return byte == quote
    return (byte == delimiter) | (byte == _NEWLINE) | ((delimiter == BLANKS) & (byte <= _SPACE))


@lean_subroutine
def _next_cell(text: np.ndarray, end: int, delimiter: int, is_last: bool) -> int:
    if is_last:
        end = _past_blanks(text, end, delimiter)
        return end + 1 if text[end] == _NEWLINE else IRREGULAR
    is_blank = delimiter == BLANKS and (text[end] == _SPACE or text[end] == _TAB)
    return end + 1 if is_blank or text[end] == delimiter else IRREGULAR


@lean_subroutine
def _plain_number(text: np.ndarray, start: int, mark: int) -> tuple[float, int]:
    """Return the number that starts here as `_rounded` gives it, or NaN, and where it ends."""
    is_negative = text[start] == _MINUS
    first = start + (is_negative | (text[start] == _PLUS))
    whole, dropped, end = _digits(text, first, 0)
    exponent, count = dropped, end - first
    if text[end] == mark and _ZERO <= text[end + 1] <= _NINE:
        first = end + 1
        whole, dropped, end = _digits(text, first, whole)
        exponent, count = exponent - (end - first - dropped), count + end - first
    if count == 0:
        return np.nan, end
    if text[end] == _SMALL_E or text[end] == _CAPITAL_E:
        sign = text[end + 1]
        first = end + 1 + ((sign == _MINUS) | (sign == _PLUS))
        power, _, end = _digits(text, first, 0)
        if not 0 < end - first <= 4:
            return np.nan, end
        exponent += -power if sign == _MINUS else power
    return _rounded(whole, exponent) * (1 - 2 * is_negative) + 0.0, end


@lean_subroutine
def _digits(text: np.ndarray, position: int, whole: int) -> tuple[int, int, int]:
    """Append digits to a whole number. Return it, how many did not fit, and where they end."""
    dropped = 0
    while _ZERO <= text[position] <= _NINE:
        if whole < _FULL:
            whole = 10 * whole + (int(text[position]) - _ZERO)
        else:
            dropped += 1
        position += 1
    return whole, dropped, position


@lean_subroutine
def _rounded(whole: int, exponent: int) -> float:
    """Return whole·10^exponent as its nearest float would be rounded to 15 digits, or ∞ if that is unsure."""
    if whole >= _TOO_LONG:
        if whole < 10 * _TOO_LONG:
            digits, unit, cut = whole // 10, 10, 1
        elif whole < 100 * _TOO_LONG:
            digits, unit, cut = whole // 100, 100, 2
        else:
            digits, unit, cut = whole // 1000, 1000, 3
        past_half = float(whole - digits * unit - unit // 2)
        # The nearest float is within whole / 2⁵³ of the decimal, and dropped digits add less than 1.
        if abs(past_half) <= (whole >> 53) + 1:
            past_half += _float_error(whole, exponent)
            if not abs(past_half) > _SLACK:
                return np.inf
        whole, exponent = digits + (past_half > 0), exponent + cut
    if abs(exponent) >= len(_POWERS):
        return np.inf
    return whole / _POWERS[-exponent] if exponent < 0 else whole * _POWERS[exponent]


@lean_subroutine
def _float_error(whole: int, exponent: int) -> float:
    """Return how far the nearest float lies above a decimal fraction, in its last digit; NaN if unsure."""
    if not -len(_POWERS) < exponent < 0:
        return np.nan
    power = _POWERS[-exponent]
    guess = whole / power
    product = guess * power
    remainder = (whole - int(product)) + (int(product) - product) - _product_error(guess, power)
    nearest = guess + (remainder - _SLACK) / power
    if nearest != guess + (remainder + _SLACK + (whole >= _FULL)) / power:  # digits may have been dropped
        return np.nan
    return (nearest - guess) * power - remainder


@lean_subroutine
def _product_error(a: float, b: float) -> float:
    """Return exactly what the float a·b falls short of the true product, by Dekker's splitting."""
    a_high, b_high = a * _SPLITTER - (a * _SPLITTER - a), b * _SPLITTER - (b * _SPLITTER - b)
    a_low, b_low = a - a_high, b - b_high
    return a_high * b_high - a * b + a_high * b_low + a_low * b_high + a_low * b_low


@lean_subroutine
def _place_among(
    others: np.ndarray, count: int, recent: np.ndarray, text: np.ndarray, column: int, start: int, end: int
) -> int:
    """Return the row of `others` that holds this text, appending one unless it was seen recently."""
    slot = column % _SLOTS
    for position in range(start, end):
        slot = (31 * slot + int(text[position])) % _SLOTS
    place = recent[slot]
    is_same = (
        place != PLAIN and others[place, 0] == column and others[place, 2] - others[place, 1] == end - start
    )
    for offset in range(end - start):
        is_same = is_same and text[start + offset] == text[others[place, 1] + offset]
    if not is_same:
        recent[slot] = place = count
        others[count, 0], others[count, 1], others[count, 2] = column, start, end
    return place
