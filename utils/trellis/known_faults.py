"""The failures that test/known-faults.toml excuses: each in its cells, with its symptoms."""

import os
import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from .shell import ROOT, Failure

LIST = Path(os.environ.get("TRELLIS_KNOWN_FAULTS", ROOT / "test/known-faults.toml"))


@dataclass(frozen=True)
class Entry:
    """The list's first lines say what the fields mean."""

    name: str
    cells: str
    symptoms: list[str]
    reason: str


class KnownFaults:
    def __init__(self, suite: str, names: Iterable[str]) -> None:
        """`names` are all of the suite's programs, even if only some will run."""
        try:
            self.entries = [Entry(**row) for row in tomllib.loads(LIST.read_text()).get(suite, [])]
        except (tomllib.TOMLDecodeError, TypeError) as error:
            raise Failure(f"{LIST}: {error}") from error
        names = list(names)
        for entry in self.entries:
            if not any(re.fullmatch(entry.name, name) for name in names):
                raise Failure(f"{LIST}: {suite} has no program '{entry.name}'")
            if not entry.symptoms or any(re.search(symptom, "") for symptom in entry.symptoms):
                raise Failure(f"{LIST}: '{entry.name}' needs a symptom")

    def surprises(self, name: str, cell: str, faults: Sequence[str]) -> list[str]:
        """The faults that are not listed, and the listed symptoms that did not show."""
        symptoms = [
            symptom
            for entry in self.entries
            if re.fullmatch(entry.name, name) and re.fullmatch(entry.cells, cell)
            for symptom in entry.symptoms
        ]
        new = [fault for fault in faults if not any(re.search(s, fault) for s in symptoms)]
        gone = [s for s in symptoms if not any(re.search(s, fault) for fault in faults)]
        return new + [f"'{symptom}' is listed in {LIST.name}, and did not show" for symptom in gone]
