"""The counts from which growth functions are made."""


def sauer_sum(n: int, d: float) -> int:
    """Return Σ_{i≤d} C(n, i): the most labelings of n points in a class of VC dimension d."""
    if d >= n:
        return 1 << n
    total, term = 0, 1
    for i in range(int(d) + 1):
        total += term
        term = term * (n - i) // (i + 1)
    return total


def cover_count(n: int, dimension: int) -> int:
    """Count the labelings of n vectors in general position by hyperplanes through 0 (Cover 1965)."""
    return 2 * sauer_sum(n - 1, dimension - 1) if n else 1
