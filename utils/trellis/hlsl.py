"""Compiles HLSL with clang 22, and rewrites its IR so that LLVM 19 can read it."""

import re
from collections.abc import Sequence
from pathlib import Path

from .shell import capture

TRIPLE = "spirv-unknown-vulkan1.3-compute"

# What LLVM 19 cannot parse. Each only promises something to the optimizer, so it can go.
NEWER = [
    (r"^target datalayout = .*", ""),
    (r" (?:captures|initializes|nofpclass|dead_on_return)\((?:[^()]|\([^()]*\))*\)", ""),
    (r" (?:samesign|dead_on_return|nocreateundeforpoison)\b", ""),
    (r" memory\([^()]*(?:errnomem|target_mem)[^()]*\)", ""),
    (r"(?<=fpext|trunc)(?: (?:reassoc|nnan|ninf|nsz|arcp|contract|afn|fast))+", ""),
    # A lifetime marker has lost its size.
    (r"^.*@llvm\.lifetime\.(?:start|end)\..*", ""),
    (r"^(attributes #\d+ = \{)\s*\}", r"\1 willreturn }"),
]
# The strings in a module are the user's, and are left alone.
STRING = re.compile(r'"[^"\n]*"')


def downgrade(ir: str) -> str:
    # LLVM 19 would give this type the size of a pointer.
    ir = re.sub(r'target\("spirv\.Padding", (\d+)\)', r"[\1 x i8]", ir)
    strings: list[str] = STRING.findall(ir)
    numbers = iter(range(len(strings)))
    ir = STRING.sub(lambda _: f'"{next(numbers)}"', ir)
    for pattern, replacement in NEWER:
        ir = re.sub(pattern, replacement, ir, flags=re.M)
    return STRING.sub(lambda found: strings[int(found[0][1:-1])], ir)


def compile_shader(source: Path, flags: Sequence[str]) -> str:
    """The driver would want hlsl.h, which Debian does not ship."""
    front_end = ["clang-22", "-cc1", "-triple", TRIPLE, "-x", "hlsl", "-hlsl-entry", "main"]
    return downgrade(capture([*front_end, *flags, "-emit-llvm", source, "-o", "-"]))
