"""complete|honest TARGET...: walks each target's list of settings, as docs/settings.md says."""

import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from settings_emitted import emitted
from settings_probes import PROBES, WITNESSES, Witness

from trellis.cells import CLANG, LLC
from trellis.shell import LLVM, ROOT

STRINGS = r'((?:\s*"[^"]*")+)'
ROW = re.compile(rf'^SETTING\((\w+), (\w+),{STRINGS},{STRINGS}\)|^#include "(.*)"', re.M)
KEYWORDS = re.findall(
    r'^def \w+ : (?:Enum|Int|Type)Attr<"(\w+)"',
    (LLVM / "include/llvm/IR/Attributes.td").read_text(),
    re.M,
)


@dataclass(frozen=True)
class Row:
    kind: str
    fate: str
    name: str
    reason: str

    def covers(self, kind, name):
        prefix = self.name.removesuffix("*")
        matches = name.startswith(prefix) if prefix != self.name else name == self.name
        return matches and kind == self.kind


def read_rows(path):
    text = path.read_text()
    found = ROW.findall(text)
    if len(found) != len(re.findall(r"^(SETTING|#include)", text, re.M)):
        sys.exit(f"{path} has a row that this test cannot read")
    for kind, fate, names, reason, included in found:
        if included:
            yield from read_rows(ROOT / "llvm/include" / included)
            continue
        names, reason = ("".join(re.findall(r'"([^"]*)"', part)) for part in (names, reason))
        yield from (Row(kind, fate, name, reason) for name in names.split(", "))


def rows_in_force(target):
    """An earlier row hides a later one."""
    rows = []
    for row in read_rows(ROOT / f"llvm/lib/Target/{target}/{target}Settings.def"):
        if not any(earlier.covers(row.kind, row.name) for earlier in rows):
            rows.append(row)
    return rows


def check_complete(target):
    # These prefixes explain an option only to the other targets.
    own = rf"-(enable-)?{'amd(gpu|hsa)' if target == 'AMDGPU' else target.lower()}-\*"
    rows = [row for row in rows_in_force(target) if not re.fullmatch(own, row.name)]
    for kind, name in sorted(emitted(target)):
        if not any(row.covers(kind, name) for row in rows):
            yield f"{kind} '{name}' is neither used, refused nor explained"
    for row in rows:
        if len(row.reason.split()) < 2 or row.name == "*":
            yield f"{row.kind} '{row.name}' has no reason of its own"


def spell(name, value):
    if name in KEYWORDS:
        return name if value == "true" else f"{name}({value})"
    return f'"{name}"="{value}"'


def compile_probe(target, witness, kind=None, name=None):
    """The exit status, the messages and the output, with the setting or without it."""
    probe = PROBES[witness.probe or target]
    places = dict.fromkeys(["function", "call", "variable", "flag"], "")
    places["function"] = witness.attributes
    flags = [*probe.flags, *witness.flags]
    module_flags = list(witness.module_flags)
    if kind == "Attribute":
        for place in witness.places:
            places[place] += " " + spell(name, witness.value)
    elif kind == "ModuleFlag":
        module_flags.append((name, witness.value))
    elif kind == "Feature":
        flags.append(f"-mattr={'-' if witness.value == 'false' else '+'}{name}")
    elif kind == "Option":
        flags += witness.option.split() if witness.option else [name]
    places["flag"] = ", ".join(f"!{number}" for number in range(len(module_flags)))
    text = probe.text
    for number, (key, value) in enumerate(module_flags):
        node = "i32 1" if value == "true" else f"i32 {value}" if value.isdigit() else f'!"{value}"'
        text += f'!{number} = !{{i32 1, !"{key}", {node}}}\n'
    for place, filling in places.items():
        text = text.replace(f"${place}", filling)
    with tempfile.TemporaryDirectory() as scratch:
        tool = {"llc": LLC}.get(probe.tool, CLANG.with_name(probe.tool))
        command = [tool, *flags, "-", "-o", "out"]
        done = subprocess.run(command, input=text, cwd=scratch, capture_output=True, text=True)
        made = sorted(Path(scratch).iterdir())
        return done.returncode, done.stderr, [path.read_bytes() for path in made]


def check_row(target, row):
    keys = [f"{start} {row.name}" for start in (f"{target} {row.kind}", target, row.kind)]
    keys.append(row.name)
    witness = next((WITNESSES[key] for key in keys if key in WITNESSES), Witness())
    name, has_value, value = (witness.name or row.name.replace("*", "x")).partition("=")
    if has_value:
        witness = witness.with_value(value)
    if row.fate == "Moot" and (row.kind == "Option" or witness.is_unwritable):
        return None
    status, messages, made = compile_probe(target, witness, row.kind, name)
    if row.fate == "Refused":
        named = row.kind == "Option" or f"'{name}'" in messages
        if status != 1 or made or not named or "not supported" not in messages:
            return f"is not refused by name: status {status}, {messages}"
    elif status != witness.status or "not a recognized" in messages:
        return f"does not compile: {messages}"
    elif row.fate == "Used":
        without = compile_probe(target, witness)
        if without[0] != 0 or (status, messages, made) == without:
            return f"has no effect {without[1]}"
    return None


def check_honest(target):
    unlisted = [Row(kind, "Refused", "unheard-of", "") for kind in ("Attribute", "ModuleFlag")]
    unlisted += [
        Row("Feature", "Refused", "unheard.of", ""),
        Row("Attribute", "Moot", "my.note", ""),
    ]
    for row in [*rows_in_force(target), *unlisted]:
        if complaint := check_row(target, row):
            yield f"{row.kind} '{row.name}' is listed as {row.fate}, but {complaint}"


check = {"complete": check_complete, "honest": check_honest}[sys.argv[1]]
faults = [f"{target}: {fault}" for target in sys.argv[2:] for fault in check(target)]
sys.exit("\n".join(faults) or 0)
