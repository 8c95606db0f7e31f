"""Fitting a phrase into a sentence."""


def capitalised(phrase: str) -> str:
    """Unlike `str.capitalize`, this leaves "VC" and users' names as they are."""
    return phrase[:1].upper() + phrase[1:]


def uncapitalised(phrase: str) -> str:
    return phrase[:1].lower() + phrase[1:]


def shortened(phrase: str, longest: int = 40) -> str:
    return phrase if len(phrase) <= longest else phrase[: longest - 1] + "…"
