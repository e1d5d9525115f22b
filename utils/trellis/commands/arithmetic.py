"""Calls each of AMDGPU's computing intrinsics on seeded operands, in our code and in upstream's."""

import argparse
import random
import re
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from .. import amdgpu, gpu
from ..amdgpu import AMDGPU
from ..amdgpu_arithmetic import Call, list_calls
from ..cells import Cell, choose
from ..shell import Command, Failure, failure_of, in_parallel

NAMES = ["gpu-intrinsics"]
# An item's widest operand or result has this many words.
ITEMS, WORDS = 64, 32
OPERANDS = 8
START = """define amdgpu_kernel void @{}(ptr addrspace(1) %out, ptr addrspace(1) %in) {{
  %own = call i32 @llvm.amdgcn.workitem.id.x()
  %shared = and i32 %own, 15
"""


def write_call(call: Call, slot: int, device: AMDGPU) -> str:
    """gfx11 multiplies matrices whose factors are the same in every 16 lanes."""
    lines, given = [], []
    lane = "%shared" if device.generation == 11 and "wmma" in call.name else "%own"
    row = f"getelementptr [{ITEMS} x [{WORDS} x i32]], ptr addrspace(1)"
    for index, (kind, number) in enumerate(call.operands):
        name = f"%v{slot}.{index}"
        given.append(f"{kind} {name if number is None else number}")
        if number is None:
            lines.append(f"{name}.at = {row} %in, i32 {index}, i32 {lane}")
            lines.append(f"{name} = load volatile {kind}, ptr addrspace(1) {name}.at, align 16")
    lines.append(f"%r{slot} = call {call.result} @llvm.amdgcn.{call.name}({', '.join(given)})")
    lines.append(f"%to{slot} = {row} %out, i32 {slot}, i32 %own")
    lines.append(f"store {call.result} %r{slot}, ptr addrspace(1) %to{slot}, align 16")
    return "".join(f"  {line}\n" for line in lines)


def write_kernel(name: str, calls: list[Call], device: AMDGPU) -> str:
    body = "".join(write_call(call, slot, device) for slot, call in enumerate(calls))
    return f"{START.format(name)}{body}  ret void\n}}\n"


def find_offered(device: AMDGPU) -> list[Call]:
    """The calls that our llc does not refuse."""
    calls = list(list_calls(device))
    text = "".join(write_kernel(f"k{index}", [call], device) for index, call in enumerate(calls))
    llc = [*device.llc, "-O0", "-o", "-"]
    errors = subprocess.run(llc, input=text, text=True, capture_output=True, check=False).stderr
    refused = set(map(int, re.findall(r"in 'k(\d+)': ", errors)))
    return [
        call
        for index, call in enumerate(calls)
        if index not in refused and call.is_simulated(device)
    ]


def compiles(call: Call, device: AMDGPU) -> bool:
    llc: Command = [*device.llc, "--disable-symbolication", "-o", "-"]
    text = write_kernel("test", [call], device)
    return not subprocess.run(
        llc, input=text, text=True, capture_output=True, check=False
    ).returncode


def run(cell: Cell[gpu.Device], ir: Path, count: int) -> list[int]:
    # With the second bit of each byte clear, every float of every width is finite.
    seeded = random.Random(1)
    given = [seeded.getrandbits(32) & 0xBFBFBFBF for _ in range(OPERANDS * ITEMS * WORDS)]
    module = cell.machine.compile(cell, ir, ir.parent)
    return cell.machine.run_kernel(module, ITEMS, [0] * count * ITEMS * WORDS, given)[0]


def compare(cell: Cell[gpu.Device], ir: Path, calls: list[Call], expected: list[int]) -> None:
    words = zip(run(cell, ir, len(calls)), expected, strict=True)
    wrong = {
        calls[at // (ITEMS * WORDS)] for at, (got, wanted) in enumerate(words) if got != wanted
    }
    if wrong:
        raise Failure(", ".join(sorted(f"{call.name} of {call.result}" for call in wrong)))


def check(cells: list[Cell[gpu.Device]], work: Path) -> list[str]:
    """Returns the faults of one device's cells."""
    device = cells[0].machine
    assert isinstance(device, AMDGPU)
    upstream = AMDGPU(device.name, device.triple, upstream_llc=True)
    offered, ir = find_offered(device), work / f"{device.name}.ll"
    calls = [call for call in offered if compiles(call, upstream)]
    ir.write_text(write_kernel("test", calls, device))
    lacking = ", ".join(sorted({call.name for call in offered if call not in calls}))
    print(f"{device.name}: {len(calls)} calls. Upstream lacks a form of: {lacking or 'none'}")
    expected = run(Cell(upstream, amdgpu.UPSTREAM, "-O2"), ir, len(calls))
    faults = [(cell, failure_of(partial(compare, cell, ir, calls, expected))) for cell in cells]
    return [f"{cell}: {fault}" for cell, fault in faults if fault]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", choices=NAMES)
    parser.add_argument("--only", default="", help="a pattern for the cells")
    args = parser.parse_args()
    cells = choose(gpu.cells(AMDGPU(cpu, amdgpu.TRIPLE) for cpu in amdgpu.CPUS), args.only)
    devices = list(dict.fromkeys(cell.machine for cell in cells))
    with tempfile.TemporaryDirectory() as scratch:

        def check_device(device: gpu.Device) -> list[str]:
            return check([cell for cell in cells if cell.machine == device], Path(scratch))

        faults = [f for _, own in in_parallel(NAMES[0], check_device, devices) for f in own]
    for fault in faults:
        print(f"FAIL: {fault}")
    print(f"{len(cells) - len(faults)} passed, {len(faults)} failed")
    return int(bool(faults))
