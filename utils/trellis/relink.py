"""Makes an llc like the quick build's, but with some selectors' tables generated anew."""

import json
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .shell import BUILD, LLVM, ROOT, Failure, capture, in_parallel

# Each selector's TableGen backend, and the file that includes its table.
TABLES = {
    "FastISel": ("-gen-fast-isel", "FastISel", "FastISel"),
    "GlobalISel": ("-gen-global-isel", "GlobalISel", "InstructionSelector"),
    "SelectionDAG": ("-gen-dag-isel", "DAGISel", "ISelDAGToDAG"),
}


@dataclass(frozen=True)
class Table:
    target: str
    selector: str
    flags: Sequence[str] = ()
    # Each is a file of the description, a text in it, and what takes its place.
    edits: Sequence[tuple[str, str, str]] = ()

    def generate(self, work: Path) -> Path:
        backend, name, _ = TABLES[self.selector]
        code = shutil.ignore_patterns("*.cpp", "*.h")
        shutil.copytree(
            ROOT / "llvm/lib/Target" / self.target, work, ignore=code, dirs_exist_ok=True
        )
        for file, old, new in self.edits:
            text = (work / file).read_text()
            if old not in text:
                raise Failure(f"{file} does not hold '{old}'")
            (work / file).write_text(text.replace(old, new))
        table = work / f"{self.target}Gen{name}.inc"
        includes = [f"-I{ROOT}/llvm/include", f"-I{LLVM}/include"]
        options = [backend, *self.flags, *includes, f"{self.target}.td"]
        capture([LLVM / "bin/llvm-tblgen", *options, "-o", table], cwd=work)
        return table

    def folder(self, work: Path) -> Path:
        return work / self.target / self.selector

    def compile(self, work: Path) -> Path:
        compiled = self.generate(self.folder(work)).with_suffix(".o")
        source = f"/{self.target}{TABLES[self.selector][2]}.cpp"
        entries = json.loads((BUILD / "compile_commands.json").read_text())
        command = next(entry["command"] for entry in entries if entry["file"].endswith(source))
        compiler, *flags = shlex.split(command)
        quickly = ["-Xclang", "-disable-llvm-passes", "-w"]
        capture([compiler, f"-I{compiled.parent}", *flags, *quickly, "-o", compiled], cwd=BUILD)
        return compiled


def make_llc(tables: Sequence[Table], work: Path) -> Path:
    objects = [o for _, o in in_parallel("tables", lambda table: table.compile(work), tables)]
    link = capture(["ninja", "-t", "commands", "-s", "bin/llc"], cwd=BUILD)
    linker, *flags = [word for word in shlex.split(link) if word not in (":", "&&")]
    # Objects that come first stand in for the libraries' members.
    capture([linker, *objects, *flags, "-o", work / "llc"], cwd=BUILD)
    return work / "llc"
