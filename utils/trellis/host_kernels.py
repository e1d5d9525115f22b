"""Runs a kernel's source on the host, one item after another, as the reference for a GPU.

The kernel has a word for each line of its source and each item, so that a difference names both.
"""

import ctypes
import tempfile
from collections.abc import Sequence
from pathlib import Path

from .gpu import Words
from .shell import LLVM, Failure, capture


def run(source: Path, flags: Sequence[str], items: int, given: Words) -> list[int]:
    """The source reads its item's number from the variable `host_item`."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "kernel.so"
        capture([LLVM / "bin/clang", *flags, "-w", "-shared", "-fPIC", source, "-lm", "-o", path])
        library = ctypes.CDLL(str(path))
    out = (ctypes.c_uint32 * (items * (source.read_text().count("\n") + 1)))()
    for item in range(items):
        ctypes.c_uint32.in_dll(library, "host_item").value = item
        library.test(out, (ctypes.c_uint32 * len(given))(*given))
    if not any(out):
        raise Failure(f"{source} records nothing")
    return list(out)


def compare(words: Words, reference: Words, items: int) -> None:
    wrong: dict[int, str] = {}
    for index, (got, wanted) in enumerate(zip(words, reference, strict=True)):
        if got != wanted:
            line, item = divmod(index, items)
            wrong.setdefault(line, f"line {line}: item {item} has {got:#x}, not {wanted:#x}")
    if wrong:
        raise Failure("\n".join(wrong.values()))
