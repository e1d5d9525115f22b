"""Runs the kernels of launches.cl from source on OpenCL, and in every cell on Vulkan."""

import math
import struct
import sys
from pathlib import Path

from trellis import gpu, spirv
from trellis.shell import capture

source, work = map(Path, sys.argv[1:])
work.mkdir(parents=True, exist_ok=True)
# The counts of floats.
FILES = {"out": 2560, "from": 64, "to": 64}


def value(form, *numbers):
    return "bytes:" + struct.pack(form, *numbers).hex()


LAUNCHES = {
    "sample": ("8,8", "4,2", [f"buf:{work}/out", f"image:{work}/from", f"storage:{work}/to"]),
    "arguments": (
        "24",
        "8",
        [
            *(f"buf:{work}/out", value("b", -3), "local:32", f"buf:{work}/from"),
            *(value("4h", 1, 2, 3, -4), value("b3f", 5, 0.5, 1.5, 2.5)),
            *(value("16f", *range(16)), value("4d", 3, 5, 7, 0)),
        ],
    ),
}


def run(command):
    for name, count in FILES.items():
        (work / name).write_bytes(struct.pack(f"{count}f", *(n * 7 % 23 for n in range(count))))
    capture(command)
    return [x for name in FILES for x in memoryview((work / name).read_bytes()).cast("f")]


device = spirv.VULKAN_KERNELS
expected = {}
for kernel, (whole, group, arguments) in LAUNCHES.items():
    command = spirv.opencl_command(source, kernel, f"{whole}/{group}", optimize=True)
    expected[kernel] = run([*command, *(a.replace("storage:", "image:") for a in arguments)])
for cell in gpu.cells([device]):
    module = device.compile(cell, device.emit_ir(source, cell.level, [], work / "k.bc"), work)
    for kernel, (whole, group, arguments) in LAUNCHES.items():
        sizes = [f"--global={whole}", f"--local={group}"]
        got = run([*device.launcher, module, kernel, *sizes, *arguments])
        for index, pair in enumerate(zip(got, expected[kernel], strict=True)):
            assert math.isclose(*pair, abs_tol=1e-4), (str(cell), kernel, index, pair)
