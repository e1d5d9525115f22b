"""Runs llvm-reduce with a judge in this process, since starting Python would take longer."""

import os
import re
import shlex
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from threading import Thread

from ..shell import JOBS, LLVM, Command, Failure, capture, failure_of
from .bridges import TYPE

# Whether a candidate still shows the fault. It is given a folder to work in.
Judge = Callable[[Path, Path], bool]
# Each of these removes in one step what would take llvm-reduce hundreds, if the fault stays.
SHORTCUTS = ["internalize,globaldce", "sroa", "simplifycfg"]
# The others seldom remove anything that a reader would mind.
PASSES = [
    *("functions", "simplify-conditionals-true", "simplify-conditionals-false"),
    *("unreachable-basic-blocks", "instructions", "functions", "simplify-cfg", "global-variables"),
    *("arguments", "simplify-instructions", "operands-skip", "operands-one", "basic-blocks"),
    *("strip-debug-info", "metadata", "named-metadata", "module-data", "attributes"),
]
FUNCTION = re.compile(r"^(define ([^@]*)@.*\n)(?:.*\n)*?\}$", re.M)
# The test names a candidate and a pipe of its own, on which it then waits for the status.
TEST = """#!/bin/sh
answer={folder}/$$
mkfifo "$answer" && printf '%s %s\\n' $$ "$1" > {folder}/questions || exit 1
read -r status < "$answer"
exit "$status"
"""


class Bench:
    """Judges each text once, and shows how far the reduction has come."""

    def __init__(self, judge: Judge, folder: Path) -> None:
        self.judge, self.folder = judge, folder
        self.verdicts: dict[bytes, bool] = {}
        self.shortest = sys.maxsize

    def accepts(self, candidate: Path) -> bool:
        text = re.sub(rb"; ModuleID = .*\n", b"", candidate.read_bytes())
        if text not in self.verdicts:
            with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
                try:
                    self.verdicts[text] = self.judge(candidate, Path(scratch))
                except Failure:
                    self.verdicts[text] = False
            self.show(text.count(b"\n") if self.verdicts[text] else self.shortest)
        return self.verdicts[text]

    def show(self, lines: int) -> None:
        if sys.stderr.isatty() or lines < self.shortest * 3 // 4:
            self.shortest = min(self.shortest, lines)
            report = f"reducing: {self.shortest} lines after {len(self.verdicts)} tries"
            print(report, end="\033[K\r" if sys.stderr.isatty() else "\n", file=sys.stderr)

    def answer(self, question: str) -> None:
        asker, _, candidate = question.rstrip("\n").partition(" ")
        status = 1
        try:
            status = int(not self.accepts(Path(candidate)))
        finally:
            (self.folder / asker).write_text(f"{status}\n")
            (self.folder / asker).unlink()


def hollow(function: re.Match[str]) -> str:
    result = re.findall(TYPE, function[2])[-1]
    return f"{function[1]}  ret {result}{' zeroinitializer' * (result != 'void')}\n}}"


def hollow_functions(start: Path, bench: Bench) -> None:
    """llvm-reduce would leave only their declarations, which do not link."""
    shorter = start.with_name("shorter.ll")
    groups = [[function[1] for function in FUNCTION.finditer(start.read_text())]]
    while groups:
        group = groups.pop()
        text = start.read_text()
        for function in FUNCTION.finditer(text):
            if function[1] in group:
                text = text.replace(function[0], hollow(function))
        shorter.write_text(text)
        if bench.accepts(shorter):
            shorter.replace(start)
        elif len(group) > 1:
            groups += [group[: len(group) // 2], group[len(group) // 2 :]]


def take_shortcuts(start: Path, bench: Bench) -> None:
    shorter = start.with_name("shorter.ll")
    for passes in SHORTCUTS:
        shorter.write_text(start.read_text().replace(" optnone ", " "))
        options = [f"-passes={passes}", "-internalize-public-api-list=main", "-S"]
        command: Command = [LLVM / "bin/opt", *options, shorter, "-o", shorter]
        if not failure_of(partial(capture, command)) and bench.accepts(shorter):
            shorter.replace(start)


def shrink(start: Path, judge: Judge) -> Path:
    folder = Path(tempfile.mkdtemp(dir=start.parent))
    bench, test, reduced = Bench(judge, folder), folder / "test", folder / "reduced.ll"
    hollow_functions(start, bench)
    take_shortcuts(start, bench)
    test.write_text(TEST.format(folder=shlex.quote(str(folder))))
    test.chmod(0o755)
    os.mkfifo(folder / "questions")

    # With a writer of our own, the pipe stays open between questions.
    pipe = os.open(folder / "questions", os.O_RDWR)

    def serve() -> None:
        with ThreadPoolExecutor(JOBS) as pool, open(pipe, closefd=False) as questions:
            for question in iter(questions.readline, "\n"):
                pool.submit(bench.answer, question)

    server = Thread(target=serve)
    server.start()
    try:
        options = [f"--test={test}", f"-j={JOBS}", f"--delta-passes={','.join(PASSES)}"]
        capture([LLVM / "bin/llvm-reduce", *options, start, "-o", reduced], folder)
    finally:
        os.write(pipe, b"\n")
        server.join()
        os.close(pipe)
    return reduced
