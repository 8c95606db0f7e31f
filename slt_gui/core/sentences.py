"""Fitting a phrase into a sentence. Only the first letter changes: "VC" and users' names stay as they are."""


def capitalised(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def uncapitalised(phrase: str) -> str:
    return phrase[:1].lower() + phrase[1:]
