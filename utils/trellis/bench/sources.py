"""Counts each backend's lines of source, and upstream's."""

import re
import tarfile
from collections import Counter

from .. import upstream
from ..shell import ROOT

SOURCE = re.compile(
    r"llvm/(?:lib|include/llvm)/(?:Target|CodeGen)/(ARM|Hexagon|AMDGPU|SPIRV|ISelCommon)/.*\.(?:cpp|h|td|def|inc)$"
)


def count(text: bytes) -> int:
    return sum(bool(line.strip()) for line in text.splitlines())


def our_lines() -> Counter[str]:
    lines: Counter[str] = Counter()
    for path in (ROOT / "llvm").rglob("*"):
        if found := SOURCE.search(path.as_posix()):
            lines[found[1]] += count(path.read_bytes())
    return lines


def upstream_lines() -> Counter[str]:
    lines: Counter[str] = Counter()
    with tarfile.open(upstream.download(), "r|xz") as archive:
        for member in archive:
            if (found := SOURCE.search(member.name)) and (file := archive.extractfile(member)):
                lines[found[1]] += count(file.read())
    return lines
