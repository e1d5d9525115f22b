"""LLC SOURCE: each chip's descriptors, metadata and flags are upstream's, but for resources."""

import difflib
import re
import sys
import tempfile
from pathlib import Path

from trellis import amdgpu
from trellis.shell import LLVM, capture

RESOURCES = r"next_free|accum_offset|gpr_count|spill_count|private_segment_fixed_size"


def describe(llc, device, ir, compiled):
    capture([llc, *device.target_flags, "-O2", "-filetype=obj", ir, "-o", compiled])
    notes = capture([LLVM / "bin/llvm-readelf", "--file-header", "--notes", compiled])
    symbols = ",".join(re.findall(r"\.symbol: +(\S+)", notes))
    fields = capture([LLVM / "bin/llvm-objdump", f"--disassemble-symbols={symbols}", compiled])
    lines = re.findall(r"^ *(?:Flags|ABI Version):.*", notes, re.M)
    lines += notes[notes.index("amdhsa.kernels") :].splitlines()
    lines += re.findall(r"\.amdhsa_.*", fields)
    assert len(lines) > 200
    return [line for line in lines if not re.search(RESOURCES, line)]


llc, source = sys.argv[1:]
faults = []
with tempfile.TemporaryDirectory() as scratch:
    ir, compiled = Path(scratch, "kernels.ll"), Path(scratch, "kernels.o")
    for name in dict.fromkeys(amdgpu.CHIPS + amdgpu.CPUS):
        device = amdgpu.AMDGPU(name, amdgpu.TRIPLE, upstream_clang=True)
        for version in (4, 5, 6) if name in amdgpu.CPUS else (6,):
            flags = ["-cl-std=CL2.0", "-cl-kernel-arg-info", f"-mcode-object-version={version}"]
            device.emit_ir(Path(source), "-O2", [*flags, "-w"], ir)
            both = [describe(program, device, ir, compiled) for program in (LLVM / "bin/llc", llc)]
            if changes := [line for line in difflib.unified_diff(*both, n=0) if line[0] != "@"]:
                faults.append("\n".join([f"{name}, version {version}", *changes[2:]]))
sys.exit("\n".join(faults) or None)
