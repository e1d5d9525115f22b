"""Batches functions into a run test, whose expectations come from running them on the host."""

import tempfile
from pathlib import Path

from ..shell import LLVM, capture
from .functions import PARAMETERS, Function

CALLS = 5
# The host's own backend then sees no vector operation, on some of which it is wrong.
SCALARIZE = [["-expand-reductions"], ["-passes=scalarizer", "-scalarize-load-store"]]


def run_on_host(module: str, calls: list[tuple[str, list[int]]]) -> list[str]:
    lines = ['@format = constant [4 x i8] c"%u\\0A\\00"', "declare i32 @printf(ptr, ...)"]
    lines.append("define i32 @main() {")
    for n, (name, numbers) in enumerate(calls):
        arguments = ", ".join(f"{p.type} {x}" for p, x in zip(PARAMETERS, numbers, strict=True))
        lines.append(f"  %r{n} = call i32 @{name}({arguments})")
        lines.append(f"  call i32 (ptr, ...) @printf(ptr @format, i32 %r{n})")
    with tempfile.TemporaryDirectory() as scratch:
        source, program = Path(scratch) / "host.ll", Path(scratch) / "host"
        source.write_text("\n".join([module, *lines, "  ret i32 0", "}"]))
        for options in SCALARIZE:
            capture([LLVM / "bin/opt", *options, "-S", source, "-o", source])
        capture([LLVM / "bin/clang", "-w", source, "-lm", "-o", program])
        return capture([program]).split()


def write(seeds: range, for_host: bool, kind: str = "ir") -> tuple[list[Function], str]:
    declarations: set[str] = set()
    functions = [Function(seed, declarations, for_host, kind) for seed in seeds]
    definitions = [text for function in functions for text in function.definitions]
    return functions, "\n\n".join([*definitions, "\n".join(sorted(declarations))])


def with_expectations(module: str, for_host: str, calls: list[tuple[str, list[int]]]) -> str:
    lines = [
        f"; EXPECT: @{name}({', '.join(map(hex, numbers))}) == {result}\n"
        for (name, numbers), result in zip(calls, run_on_host(for_host, calls), strict=True)
    ]
    return f"{''.join(lines)}\n{module}\n"


def make_test(seeds: range, kind: str = "ir") -> str:
    functions, module = write(seeds, for_host=False, kind=kind)
    _, for_host = write(seeds, for_host=True, kind=kind)
    calls = [(function.name, function.arguments()) for function in functions for _ in range(CALLS)]
    return with_expectations(module, for_host, calls)
