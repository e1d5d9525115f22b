"""Has llvm-reduce shrink a file on which a cell is wrong, and makes a run test of what is left.

llvm-reduce does not keep a program's meaning, so each candidate is judged anew: two right cells
have to agree on it, one of them after `opt -O2`, which exposes most undefined behaviour.
"""

import re
import time
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from .. import expectations
from ..cells import Cell
from ..shell import LLVM, Failure, capture
from .bisection import witnesses
from .comparison import Result
from .machines import Machine
from .outcomes import Outcome
from .shrinking import shrink
from .subject import Options, Subject

UNDEFINED = re.compile(r"\b(undef|unreachable)\b|(?:ret|call|store|br) [^<\n]*\bpoison\b")
EXPECTATION = re.compile(r"^; EXPECT:.*", re.M)
NOISE = re.compile(r"^(;|source_filename|target datalayout|!|$)")


@dataclass(frozen=True)
class Criterion:
    bad: Cell[Machine]
    good: tuple[Cell[Machine], ...]
    options: Options
    # How the bad cell fails, if it is llc or the linker that does.
    breakdown: str
    # Whether the original holds what looks like undefined behaviour.
    looks_undefined: bool
    # How long the first right cell gets. Many candidates never end, and losing one costs little.
    patience: float

    def right_outcome(self, candidate: Path, work: Path) -> Outcome | None:
        """What the candidate should do, if it is well defined and the bad cell does otherwise."""
        subject = Subject(candidate, self.options, work)
        if self.breakdown:
            mishap = subject.run(self.bad).mishap
            return Outcome() if re.sub(r"\d", "", mishap) == self.breakdown else None
        if not subject.is_kernel and not re.search(r"^define .*i32 @main\(", subject.text, re.M):
            return None
        hasty = Subject(candidate, replace(self.options, seconds=self.patience), work)
        right = hasty.run(self.good[0])
        if right.mishap:
            return None
        wrong = subject.run(self.bad)
        if wrong.mishap.startswith(("llc fails", "does not link")):
            return None
        if not wrong.difference(right, self.options.tolerance):
            return None
        optimized = optimize(subject.ir(self.bad.machine, self.bad.level), self.bad)
        if UNDEFINED.search(optimized.read_text()) and not self.looks_undefined:
            return None
        second = subject.build_and_run((self.good[-1], optimized))
        return None if second.difference(right, self.options.tolerance) else right


def optimize(ir: Path, cell: Cell[Machine]) -> Path:
    text = re.sub(r"\b(optnone|noinline)\b", "nocallback", ir.read_text())
    output = ir.with_suffix(".optimized.ll")
    output.write_text(text)
    flags = ["-O2", "-S", "-vectorize-loops=false", "-vectorize-slp=false"]
    capture([LLVM / "bin/opt", f"-mtriple={cell.machine.triple}", *flags, output, "-o", output])
    return output


def isolate_expectation(text: str, line: int) -> str:
    """A program whose main makes the one call, and returns a byte that depends on every bit."""
    for function in expectations.parse(text):
        for arguments in [args for at, args, _ in function.cases if at == line]:
            pairs = zip(function.parameters, arguments, strict=True)
            values = ", ".join(expectations.constant(*pair) for pair in pairs)
            width = expectations.width(function.result)
            size = width // 8 + 1
            return f"""{EXPECTATION.sub("", text)}
define i32 @main() {{
  %result = call {function.result} @{function.name}({values}) noinline
  %bits = bitcast {function.result} %result to i{width}
  %wide = zext i{width} %bits to i{8 * size}
  %rest = urem i{8 * size} %wide, 251
  %status = trunc i{8 * size} %rest to i8
  %word = zext i8 %status to i32
  ret i32 %word
}}
"""
    raise Failure(f"line {line} holds no expectation")


def starting_point(subject: Subject, wrong: Result) -> Path:
    start = subject.work / "start.ll"
    text = subject.program(wrong.cell.machine, wrong.cell.level)
    failed = wrong.outcome and re.match(r"line (\d+):", wrong.outcome.output)
    if subject.expecting and failed:
        start.write_text(isolate_expectation(text, int(failed[1])))
        keep = ["-passes=internalize,globaldce", "-internalize-public-api-list=main", "-S"]
        capture([LLVM / "bin/opt", *keep, start, "-o", start])
    else:
        start.write_text(EXPECTATION.sub("", expectations.add_main(text)))
    return start


def as_run_test(ir: str, cell: Cell[Machine], right: Outcome, options: Options) -> str:
    head = [f"; {cell} gets this wrong."]
    head += [f"; ARGS: {' '.join(options.arguments)}"] * bool(options.arguments)
    head += [f"; STATUS: {right.status}"] * bool(right.status)
    head += [f"; PRINTS: {line}" for line in right.output.splitlines()]
    lines = [re.sub(r"\s+; preds.*", "", line) for line in ir.splitlines() if not NOISE.match(line)]
    return "\n".join([*head, *lines, ""])


def measure_run(ir: Path, cell: Cell[Machine], options: Options, work: Path) -> float:
    """The seconds that it takes to build and run."""
    start = time.monotonic()
    Subject(ir, options, work).run(cell)
    return time.monotonic() - start


def reduce(subject: Subject, wrong: Result) -> str:
    bad, work = wrong.cell, subject.work
    options = replace(subject.options, seconds=min(subject.options.seconds, 10))
    if launch := subject.how(bad.machine).launch:
        options = replace(options, kernel=launch.kernel, arguments=list(launch.arguments))
    mishap = wrong.outcome.mishap if wrong.outcome else ""
    breakdown = re.sub(r"\d", "", mishap) if mishap.startswith(("llc", "does not link")) else ""
    good = (
        ()
        if breakdown
        else tuple(islice(witnesses(subject, wrong, subject.ir(bad.machine, bad.level)), 2))
    )
    if not good and not breakdown:
        raise Failure(f"no cell of {bad.machine.name} is right, so none can judge a smaller file")
    start = starting_point(subject, wrong)
    looks_undefined = bool(UNDEFINED.search(optimize(start, bad).read_text()))
    criterion = Criterion(bad, good, options, breakdown, looks_undefined, options.seconds)
    if not criterion.right_outcome(start, work):
        raise Failure(
            f"{bad} is right on the failing part alone, or the optimizer changes its result"
        )

    # No candidate that is of use runs much longer than the original.
    took = measure_run(start, good[0] if good else bad, options, work)
    seconds = min(options.seconds, 0.1 + 4 * took)
    hasty = replace(criterion, options=replace(options, seconds=seconds), patience=1.5 * took)
    reduced = shrink(start, lambda *given: hasty.right_outcome(*given) is not None)
    right = criterion.right_outcome(reduced, work)
    if not right:
        raise Failure(f"{bad} is wrong on the reduced file only now and then")
    return as_run_test(reduced.read_text(), bad, right, options)
