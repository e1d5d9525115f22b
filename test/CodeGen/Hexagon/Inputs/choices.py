"""PREFIX: compares the instructions that we and upstream choose for intrinsics."""

import re
import sys
from pathlib import Path

from hvx_protos import INCLUDES, read

from trellis.cells import CLANG, LEVELS, LLC, SELECTORS
from trellis.shell import LLVM, capture

HEADERS = LLVM / "lib/clang/19/include"
# Accesses, copies and the making of masks come with the operands.
PLUMBING = re.compile(
    r"mem|^(if|jump|.*frame|dealloc|nop)|^[\w:]+ = [\w:#-]+$"
    r"|= (add|and|combine|vcombine)\(|vand\(\w+,r\)"
)


def choices(assembly):
    """By function, its instructions without the numbers of their registers."""
    found = {}
    for name, body in re.findall(r"^(Q6_\w+):(.*?)^\.Lfunc_end", assembly, re.M | re.S):
        lines = (re.sub(r"//.*|[{}]", "", line).strip() for line in body.splitlines())
        shapes = {re.sub(r"\b([rvqp])\d+(:\d+)?", r"\1", line) for line in lines}
        found[name] = {s for s in shapes if re.search(r"^[^.].*=", s) and not PLUMBING.search(s)}
    return found


def compare(title, text, cpu, *features):
    source, module = Path(f"{sys.argv[1]}.{title}.c"), f"{sys.argv[1]}.{title}.bc"
    source.write_text(text)
    flags = [f"-Xclang={word}" for name in features for word in ("-target-feature", f"+{name}")]
    options = ["--target=hexagon", f"-mcpu={cpu}", *flags, "-O1", "-w", "-ffreestanding"]
    capture([CLANG, *options, "-c", "-emit-llvm", source, "-o", module])
    target = [f"-mcpu={cpu}", "-mattr=" + ",".join(f"+{name}" for name in features)]
    theirs = choices(capture([LLVM / "bin/llc", *target, "-O1", module, "-o", "-"]))
    for selector, chosen in SELECTORS.items():
        for level in LEVELS:
            output = Path(f"{module}.s")
            capture([LLC, *target, *chosen, level, "-verify-machineinstrs", module, "-o", output])
            assembler = [LLVM / "bin/llvm-mc", "-triple=hexagon", *target, "-filetype=obj"]
            capture([*assembler, output, "-o", f"{module}.o"])
            ours = choices(output.read_text())
            for name in theirs:
                if ours[name] != theirs[name]:
                    sys.exit(
                        f"{title}, {selector}{level}: {name} has {ours[name]}, not {theirs[name]}"
                    )
    print(f"{title}: {len(theirs)} functions")


functions = [
    f"void {name}{rest}" for intrinsic in read(HEADERS) for name, rest in intrinsic.calls()
]
for size in ("64b", "128b"):
    text = "\n".join([INCLUDES, *functions])
    compare(f"hvx-{size}", text, "hexagonv73", "hvxv73", f"hvx-length{size}", "hvx-ieee-fp")

functions = ["#include <hexagon_protos.h>", "typedef int Word32; typedef long long Word64;"]
AUDIO = r"AUDIO__\n/\* =+\n.*\n.*Prototype: (\w+) (\w+)\((.*)\)"
for result, name, listed in re.findall(AUDIO, (HEADERS / "hexagon_protos.h").read_text()):
    given = ", ".join("5" if " I" in part else part.split()[1] for part in listed.split(", "))
    functions.append(f"{result} {name}_0({listed}) {{ return {name}({given}); }}")
compare("audio", "\n".join(functions), "hexagonv67t", "audio")
