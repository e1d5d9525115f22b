"""Counts the instructions that llc executes, which no load on the machine changes."""

import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ..cells import LLC
from ..shell import CACHE, ROOT, capture, in_parallel, run
from .comparison import table
from .targets import Target
from .timing import OURS, Tool

# How much slower than the other commit the tree may be.
MOST = 1.1
# Of a corpus of many files, every so many are taken.
STRIDE = 8
CORPORA = ["stb_image", "darktable"]


def build_llc(revision: str) -> Path:
    """That commit's llc, which is kept."""
    commit = capture(["git", "rev-parse", "--verify", f"{revision}^{{commit}}"], cwd=ROOT).strip()
    llc = CACHE / "bench" / commit / "llc"
    if not llc.exists():
        with tempfile.TemporaryDirectory() as scratch:
            tree = Path(scratch)
            capture(["git", "archive", "--output", tree / "tree.tar", commit], cwd=ROOT)
            shutil.unpack_archive(tree / "tree.tar", tree)
            capture(["cmake", "-Bbuild", "-GNinja", "-Ccmake/caches/Quick.cmake"], cwd=tree)
            run(["ninja", "-Cbuild", "trellis-llc"], cwd=tree)
            llc.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(tree / "build/bin/llc", llc)
    return llc


def count(tool: Tool, level: str, module: Path) -> int:
    with tempfile.NamedTemporaryFile("r") as counts:
        options = ["--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={counts.name}"]
        capture(["valgrind", *options, *tool.invocation(level, module)])
        return int(re.findall(r"(?m)^summary: (\d+)", counts.read())[0])


def compare(target: Target, level: str, other: Path, work: Path) -> tuple[int, int]:
    """The counts of the other llc and of ours, less those for an empty module."""
    (corpus,) = set(CORPORA) & set(target.corpora)
    modules = [target.emit(source, level, work) for source in target.sources(corpus)[::STRIDE]]
    empty = target.empty_module(work)

    def total(tool: Tool) -> int:
        start = count(tool, level, empty)
        return sum(count(tool, level, module) - start for module in modules)

    tools = [
        Tool(name, "", (str(llc), *target.flags)) for name, llc in (("other", other), (OURS, LLC))
    ]
    (_, before), (_, now) = in_parallel(f"{target.name} {level}", total, tools)
    return before, now


def keeps_pace(cases: Sequence[tuple[Target, str]], revision: str, work: Path) -> bool:
    other = build_llc(revision)
    counts = [compare(target, level, other, work) for target, level in cases]
    rows = (
        [
            target.name,
            f"`{level}`",
            f"{before / 1e6:,.0f}",
            f"{now / 1e6:,.0f}",
            f"{now / before:.3f}",
        ]
        for (target, level), (before, now) in zip(cases, counts, strict=True)
    )
    header = ["Target", "Level", revision, "This tree", "Ratio"]
    print(table("Millions of instructions that llc executes", header, rows))
    return all(now <= MOST * before for before, now in counts)
