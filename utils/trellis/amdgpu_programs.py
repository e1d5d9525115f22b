"""Makes an AMDGPU kernel of a run test that was written for any target."""

import re
from pathlib import Path

from . import expectations
from .expectations import Function, bits, width
from .shell import LLVM, capture

# Added to a line's number if it fails with arguments that all lanes share.
UNIFORM = 1_000_000

SPELLINGS = {
    r"ptr @llvm.stacksave.p0": "ptr addrspace(5) @llvm.stacksave.p5",
    r"@llvm.stackrestore.p0\(ptr": "@llvm.stackrestore.p5(ptr addrspace(5)",
    r'syncscope\("device"\)': 'syncscope("agent")',
    r'syncscope\("subgroup"\)': 'syncscope("wavefront")',
}


def place_in_address_spaces(source: str) -> str:
    """Variables become global, and the stack private. Their users keep flat pointers."""
    if "addrspace(5)" in source:
        return source
    for pattern, spelling in SPELLINGS.items():
        source = re.sub(pattern, spelling, source)
    for name in re.findall(r"^(@[\w.]+) = (?:global|constant) ", source, re.M):
        cast = f"addrspacecast (ptr addrspace(1) {name} to ptr)"
        source = re.sub(rf"(?<!^){re.escape(name)}(?![\w.])", cast, source, flags=re.M)
        source = source.replace(f"\n{name} = ", f"\n{name} = addrspace(1) ")
    return source


class Table:
    """A function's expectations in constant memory, a row for each, in 64-bit words."""

    def __init__(self, function: Function) -> None:
        self.name = f"@expect.table.{function.name}"
        self.types = ["i32", "i1", function.result, *function.parameters]
        self.sizes = [(width(ir_type) + 63) // 64 for ir_type in self.types]
        self.words = [
            bits(ir_type, text) >> 64 * part & 2**64 - 1
            for line, args, result in function.cases
            for ir_type, size, text in zip(
                self.types,
                self.sizes,
                [str(line), str(int(result == "nan")), result, *args],
                strict=True,
            )
            for part in range(size)
        ]

    def define(self) -> str:
        words = ", ".join(f"i64 {word}" for word in self.words)
        return f"{self.name} = internal addrspace(4) constant [{len(self.words)} x i64] [{words}]\n"

    def load_row(self) -> str:
        """Sets %v0, %v1 and so on from the row %case."""
        row, lines = f"[{sum(self.sizes)} x i64]", []
        for n, ir_type in enumerate(self.types):
            size, integer = self.sizes[n], f"i{width(ir_type)}"
            place = f"ptr addrspace(4) {self.name}, i32 %case, i32 {sum(self.sizes[:n])}"
            resize = "bitcast" if width(ir_type) == 64 * size else "trunc"
            lines += [
                f"%p{n} = getelementptr inbounds {row}, {place}",
                f"%w{n} = load i{64 * size}, ptr addrspace(4) %p{n}, align 8",
                f"%i{n} = {resize} i{64 * size} %w{n} to {integer}",
                f"%v{n} = bitcast {integer} %i{n} to {ir_type}",
            ]
        return "\n  ".join(lines)


def checker(function: Function, table: Table, uniform: bool) -> str:
    """A function that tries each expectation, and returns the line of one that fails, or %before.

    Each lane starts at another expectation. Or all take the same, and the function under test is
    inlined, since only then can its arguments be known to be uniform.
    """
    result, integer, count = function.result, f"i{width(function.result)}", len(function.cases)
    args = ", ".join(f"{ir_type} %v{n}" for n, ir_type in enumerate(function.parameters, 3))
    is_nan = "false" if result == integer else "%unordered"
    return f"""
define internal i32 @expect.{int(uniform)}.{function.name}(i32 %before, i32 %first) {{
entry:
  br label %loop
loop:
  %status = phi i32 [ %before, %entry ], [ %status.next, %loop ]
  %trip = phi i32 [ 0, %entry ], [ %trip.next, %loop ]
  %sum = add i32 %trip, {0 if uniform else "%first"}
  %past = icmp uge i32 %sum, {count}
  %wrapped = sub i32 %sum, {count}
  %case = select i1 %past, i32 %wrapped, i32 %sum
  {table.load_row()}
  %result = call {result} @{function.name}({args}) {"alwaysinline" if uniform else "noinline"}
  %bits = bitcast {result} %result to {integer}
  %same = icmp eq {integer} %bits, %i2
  {"" if result == integer else f"%unordered = fcmp uno {result} %result, %result"}
  %right = select i1 %v1, i1 {is_nan}, i1 %same
  %line = add i32 %v0, {UNIFORM * uniform}
  %status.next = select i1 %right, i32 %status, i32 %line
  %trip.next = add i32 %trip, 1
  %more = icmp ult i32 %trip.next, {count}
  br i1 %more, label %loop, label %done
done:
  ret i32 %status.next
}}
"""


def add_main(source: str, functions: list[Function]) -> str:
    lanes = {count: f"%of{count}" for count in sorted({len(f.cases) for f in functions})}
    parts, calls = [source], [f"{name} = urem i32 %id, {count}" for count, name in lanes.items()]
    status = "0"
    for function in functions:
        table = Table(function)
        parts += [table.define(), checker(function, table, False), checker(function, table, True)]
        for kind in (1, 0):
            args = f"i32 {status}, i32 {lanes[len(function.cases)]}"
            status = f"%status{len(calls)}"
            calls.append(f"{status} = call i32 @expect.{kind}.{function.name}({args})")
    body = "\n  ".join(["%id = call i32 @llvm.amdgcn.workitem.id.x()", *calls])
    return "".join(parts) + f"define internal i32 @main() {{\n  {body}\n  ret i32 {status}\n}}\n"


CALL_MAIN = """
define amdgpu_kernel void @test(ptr addrspace(1) %out) {
  %status = call i32 @main()
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %status, ptr addrspace(1) %slot
  ret void
}
"""


def make_kernel(source: str, triple: str, output: Path) -> None:
    """Each item of the kernel `test` stores what main returns."""
    functions = expectations.parse(source)
    source = place_in_address_spaces(source)
    output.write_text((add_main(source, functions) if functions else source) + CALL_MAIN)
    if functions:
        passes = [f"-mtriple={triple}", "-passes=always-inline", "-S"]
        capture([LLVM / "bin/opt", *passes, output, "-o", output])


def describe(status: int) -> str:
    how = ", with uniform arguments" if status // UNIFORM == 1 else ""
    return f"main returned {status % UNIFORM if how else status}{how}"
