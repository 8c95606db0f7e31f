"""A catalogue finds classes, learners, distributions or experiments by name."""

from __future__ import annotations

import difflib
import pkgutil
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from slt_gui.core.parameters import Configurable, Kind, ParameterError, check_names, parameters_of

Entry = TypeVar("Entry", bound=Configurable)


def unknown_name(noun: str, name: object, known: Iterable[str]) -> ParameterError:
    """Return the error for a name that is not known, with the nearest one that is."""
    close = difflib.get_close_matches(str(name).lower(), list(known), n=1)
    offer = f"did you mean {close[0]!r}?" if close else "choose from " + ", ".join(known)
    return ParameterError(f"there is no {noun} named {name!r:.60}; {offer}")


class Catalogue(Generic[Entry]):
    """Names, each with the "module:Class" that implements it. A module is imported when first asked for."""

    def __init__(self, noun: str, package: str, entries: Mapping[str, str]) -> None:
        self.noun = noun
        self._paths = {name: f"{package}.{path}" for name, path in entries.items()}

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def type_of(self, name: str) -> type[Entry]:
        if not isinstance(name, str) or name not in self._paths:
            raise unknown_name(self.noun, name, self)
        entry: type[Entry] = pkgutil.resolve_name(self._paths[name])
        return entry

    def create(self, name: str, /, **settings: Any) -> Entry:
        entry = self.type_of(name)
        check_names(name, parameters_of(entry), settings)
        return entry(**settings)

    def from_json(self, saved: Mapping[str, Any]) -> Entry:
        """Build an entry from its name and settings, as `to_json` gives them."""
        settings = dict(saved)
        return self.create(settings.pop("name", None), **settings)


@dataclass(frozen=True)
class MemberOf(Kind):
    """A parameter that is itself an entry of a catalogue: given as it is, by name, or as saved."""

    catalogue: Catalogue[Any]
    base: type

    @property
    def expects(self) -> str:
        return f"a {self.catalogue.noun} or its name"

    def read(self, value: Any) -> Any:
        if isinstance(value, self.base):
            return value
        return self.catalogue.create(value) if isinstance(value, str) else self.catalogue.from_json(value)

    def to_json(self, value: Configurable) -> dict[str, Any]:
        return value.to_json()

    def to_text(self, value: Configurable) -> str:
        return value.name
