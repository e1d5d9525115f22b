"""The formatters and static checkers."""

import json
import os
import re
import shlex
from collections.abc import Callable
from pathlib import Path

from . import install
from .shell import BUILD, LLVM, ROOT, Command, Failure, capture, failure_of, in_parallel

PACKAGES = ["clang-format-19", "clang-tidy-19", "mypy"]
RUFF_VERSION = "0.16.9"
SOURCE_FLAG = re.compile(r"-(D|I|isystem|std=|fno-(rtti|exceptions))")


def scripts() -> list[Path]:
    entries = [path for path in (ROOT / "utils").iterdir() if path.is_file()]
    return [*entries, ROOT / "llvm/tools/isel-diff/isel-diff", ROOT / "clang/config/spirv-link"]


def clang_format() -> None:
    folders = [ROOT / "llvm", ROOT / "clang", ROOT / "lld"]
    files = [path for folder in folders for kind in ("*.h", "*.cpp") for path in folder.rglob(kind)]
    files += (ROOT / "utils/hosts").iterdir()
    capture([LLVM / "bin/clang-format", "--dry-run", "--Werror", *files])


def clang_tidy() -> None:
    """Each file is checked again only if it, a header or the configuration has changed.

    It is read as the fork reads it: with assertions, and with no precompiled header to hide a
    missing #include.
    """
    stamps = BUILD / "tidy"
    stamps.mkdir(exist_ok=True)
    capture(["ninja", "-C", BUILD, "tidy-scope"])
    program: Command = [LLVM / "bin/clang-tidy", "--quiet", f"--load={BUILD}/tidy-scope.so"]

    def check(entry: dict[str, str]) -> str | None:
        stamp = stamps / Path(entry["file"]).relative_to(ROOT).as_posix().replace("/", "-")
        compiled = BUILD / entry["command"].partition(" -o ")[2].split()[0]
        newest = max(map(os.path.getmtime, [compiled, ROOT / ".clang-tidy"]))
        if stamp.exists() and stamp.stat().st_mtime > newest:
            return None
        flags = shlex.split(entry["command"].replace("-isystem ", "-isystem"))[1:]
        flags = [flag for flag in flags if SOURCE_FLAG.match(flag)]
        tidy: Command = [*program, entry["file"], "--", *flags, "-UNDEBUG"]
        if message := failure_of(lambda: capture(tidy)):
            return message
        stamp.touch()
        return None

    entries = json.loads((BUILD / "compile_commands.json").read_text())
    entries = [entry for entry in entries if not Path(entry["file"]).is_relative_to(BUILD)]
    if messages := [message for _, message in in_parallel("clang-tidy", check, entries) if message]:
        raise Failure("\n".join(messages))


def ruff() -> None:
    program = install.conda_tool("ruff", RUFF_VERSION)
    files: Command = ["utils", "test", *scripts(), *ROOT.glob("test/**/lit.local.cfg")]
    capture([program, "check", *files], cwd=ROOT)
    capture([program, "format", "--diff", *files], cwd=ROOT)


def mypy() -> None:
    capture(["mypy", "--scripts-are-modules", "utils/trellis", *scripts()], cwd=ROOT)


CHECKS: dict[str, Callable[[], None]] = {
    "clang-format": clang_format,
    "clang-tidy": clang_tidy,
    "ruff": ruff,
    "mypy": mypy,
}
