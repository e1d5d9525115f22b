"""How time and memory grow with the input, in shapes that tend to be quadratic."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from ..shell import LLVM, capture
from .targets import GPU, Target
from .timing import Cost, Tool, best_costs, our_tools

FACTOR = 10
# Upstream is stopped on the larger input when it has grown this much, or taken this long.
PATIENCE, LONGEST_SECONDS = 40, 10
# Of the smaller input, which has to take long enough to be timed.
SIZES = {"-O0": 3000, "-O2": 1000}
OPERATIONS = ["add", "xor", "mul", "sub"]
Lines = Iterator[str]
# POINTER stands for a pointer to global memory, and SPACE for its address space.
HEADER = "define i32 @{}(POINTER %p, i32 %v0) {{\nentry:"


def step(n: int, source: str) -> Lines:
    """Reads, changes and writes an element, and leaves the result in %v{n + 1}."""
    yield f"%a{n} = getelementptr i32, POINTER %p, i32 {n % 61}"
    yield f"%l{n} = load i32, POINTER %a{n}"
    yield f"%v{n + 1} = {OPERATIONS[n % 4]} i32 {source}, %l{n}"
    yield f"store i32 %v{n + 1}, POINTER %a{n}"


def long_block(size: int) -> Lines:
    yield HEADER.format("f")
    for n in range(size):
        yield from step(n, f"%v{n}")
    yield f"ret i32 %v{size} }}"


def many_blocks(size: int) -> Lines:
    yield HEADER.format("f") + " br label %b0\nb0: %x0 = add i32 %v0, 1"
    for n in range(size // 2):
        yield f"%c{n} = icmp ult i32 %x{n}, {n + 99}"
        yield f"br i1 %c{n}, label %t{n}, label %b{n + 1}\nt{n}:"
        yield from step(n, f"%x{n}")
        yield f"br label %b{n + 1}\nb{n + 1}:"
        yield f"%x{n + 1} = phi i32 [%x{n}, %b{n}], [%v{n + 1}, %t{n}]"
    yield f"ret i32 %x{size // 2} }}"


def many_functions(size: int) -> Lines:
    for n in range(size // 4):
        yield HEADER.format(f"f{n}")
        yield from step(n, "%v0")
        yield f"%r = call i32 @f{n - 1}(POINTER %p, i32 %v{n + 1})" if n else "%r = add i32 %v1, 1"
        yield "ret i32 %r }"


def wide_switch(size: int) -> Lines:
    cases = range(size // 2)
    yield HEADER.format("f") + " switch i32 %v0, label %end ["
    yield from (f"i32 {n * 3}, label %b{n}" for n in cases)
    yield "]"
    for n in cases:
        yield f"b{n}:"
        yield from step(n, str(n + 2))
        yield "br label %end"
    yield "end: %r = phi i32 [0, %entry]" + "".join(f", [%v{n + 1}, %b{n}]" for n in cases)
    yield "ret i32 %r }"


def many_phis(size: int) -> Lines:
    count = size // 4
    yield HEADER.format("f") + " br label %loop\nloop:"
    yield from (f"%x{n} = phi i32 [{n}, %entry], [%y{n}, %loop]" for n in range(count))
    yield "%l = load volatile i32, POINTER %p"
    for n in range(count):
        yield f"%y{n} = {OPERATIONS[n % 4]} i32 %x{n}, {f'%y{n - 1}' if n else '%l'}"
    yield f"%c = icmp ult i32 %y{count - 1}, %v0\nbr i1 %c, label %loop, label %end"
    yield f"end: ret i32 %y{count - 1} }}"


def many_globals(size: int) -> Lines:
    yield from (f"@g{n} = SPACE global i32 {n}" for n in range(size))
    for first in range(0, size, 50):
        yield HEADER.format(f"f{first}")
        yield from (f"store i32 %v0, POINTER @g{n}" for n in range(first, min(first + 50, size)))
        yield "ret i32 %v0 }"


SHAPES: dict[str, Callable[[int], Lines]] = {
    "long block": long_block,
    "many blocks": many_blocks,
    "many functions": many_functions,
    "wide switch": wide_switch,
    "many phis": many_phis,
    "many globals": many_globals,
}


def write_module(target: Target, shape: str, size: int, work: Path) -> Path:
    space = "addrspace(1)" if isinstance(target, GPU) else ""
    text = "\n".join(SHAPES[shape](size)).replace("POINTER", "ptr SPACE").replace("SPACE", space)
    source = work / f"{shape.replace(' ', '-')}-{size}.ll"
    source.write_text(text)
    capture([LLVM / "bin/llvm-as", source])
    return source.with_suffix(".bc")


def grow(start: Cost, small: Cost, large: Cost) -> tuple[float, float]:
    """How many times the time and the memory grow, less those of start-up."""
    # Less than a huge page is lost among those that start-up leaves part full.
    return (
        (large.seconds - start.seconds) / (small.seconds - start.seconds),
        (large.megabytes - start.megabytes) / max(small.megabytes - start.megabytes, 2),
    )


def describe_peer(tool: Tool, level: str, start: Cost, small: Cost, module: Path) -> str:
    allowed = start.seconds + min(PATIENCE * (small.seconds - start.seconds), LONGEST_SECONDS)
    patient = replace(tool, command=("timeout", str(allowed), *tool.command))
    if large := best_costs([patient], level, module, 1).get(patient):
        return f"{grow(start, small, large)[0]:.0f}"
    return f"over {grow(start, small, Cost(allowed, 0))[0]:.0f}"


def describe(target: Target, shape: str, level: str, repeats: int, work: Path) -> str:
    """Each selector's growth of time, the most of memory, and that of the faster peer's time."""
    ours, size = our_tools(target.flags), SIZES[level]
    peers = [Tool(program, "", (program, *target.flags)) for program in target.peer_programs]
    tiny, usual, huge = (write_module(target, shape, n, work) for n in (4, size, FACTOR * size))
    start = best_costs([*ours, *peers], level, tiny, 3 * repeats)
    small = best_costs(ours, level, usual, 3 * repeats)
    large = best_costs(ours, level, huge, repeats)
    ratios = [grow(start[tool], small[tool], large[tool]) for tool in ours]
    times = " ".join(f"{time:.0f}" for time, _ in ratios)
    theirs = best_costs(peers, level, usual, 1)
    peer = min(theirs, key=lambda tool: theirs[tool].seconds, default=None)
    beside = describe_peer(peer, level, start[peer], theirs[peer], huge) if peer else "fails"
    return f"{times} / {max(memory for _, memory in ratios):.0f} ({beside})"
