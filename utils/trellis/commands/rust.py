"""Compiles what rustc makes of core, alloc and a program without std, and runs the program."""

import argparse
import tempfile
from functools import cache, partial
from pathlib import Path

from .. import install
from ..cells import BOARDS, MAIN_PLATFORMS, Cell, Platform, cells, choose
from ..shell import ROOT, Command, Failure, capture
from ..suites import check_each

NAMES = ["rust"]
PROGRAM = ROOT / "test/Corpus/Inputs/no_std.rs"
# The last of Debian 12's that is on LLVM 19.
VERSION = "1.85.0+dfsg3-1~deb12u3"
PACKAGES = ["rustc-web", "libstd-rust-web-1.85", "libstd-rust-web-dev", "rust-web-src"]
TARGETS = {
    "armhf": "armv7-unknown-linux-gnueabihf",
    "board-m4": "thumbv7em-none-eabihf",
    "hexagon": "hexagon-unknown-linux-musl",
}
# rustc insists on a crate of this name. The routines themselves come from the C toolchain.
BUILTINS = "#![feature(compiler_builtins)]\n#![compiler_builtins]\n#![no_std]\n"


@cache
def root() -> Path:
    names = [f"{name}={VERSION}" for name in PACKAGES]
    return install.unpacked_packages("rustc-1.85", names, "bookworm") / "usr"


def rustc(*arguments: str | Path, cwd: Path) -> None:
    libraries = next(root().glob("lib/*-linux-gnu"))
    environment = ["env", "RUSTC_BOOTSTRAP=1", f"LD_LIBRARY_PATH={libraries}"]
    options = [f"--sysroot={root()}", "--edition=2021", "-Cpanic=abort", "-Ccodegen-units=1"]
    capture([*environment, root() / "bin/rustc", *options, "-Awarnings", *arguments], cwd)


def build_libraries(target: str, folder: Path) -> None:
    """They hold bitcode alone, so that none of the code is upstream's."""
    sources = next(root().glob("src/rustc-*/library"))
    (folder / "builtins.rs").write_text(BUILTINS)
    options = [f"--target={target}", "--crate-type=rlib", "-O", "-Clinker-plugin-lto", "-L."]
    for name, source in (
        ("core", sources / "core/src/lib.rs"),
        ("compiler_builtins", folder / "builtins.rs"),
        ("alloc", sources / "alloc/src/lib.rs"),
    ):
        rustc(*options, f"--crate-name={name}", "--emit=link,llvm-bc", source, cwd=folder)


def libraries(target: str) -> Path:
    return install.unpacked(f"rust-libraries-{target}", partial(build_libraries, target))


def run_on_host(work: Path) -> str:
    rustc("--crate-type=staticlib", "-O", "-Clto", PROGRAM, "-o", "host.a", cwd=work)
    # The prebuilt libraries could unwind, though nothing here does.
    capture(["cc", "-Wl,--defsym=rust_eh_personality=0", "host.a", "-o", "host"], work)
    return capture([work / "host"])


def check(expected: str, work: Path, cell: Cell[Platform]) -> None:
    platform, stem = cell.machine, work / str(cell)
    target = TARGETS[platform.name]
    ir, program = Path(f"{stem}.bc"), Path(f"{stem}.elf")
    options: Command = [f"--target={target}", f"-Copt-level={cell.level[2:]}", "-g", "-Clto"]
    outputs = ["--crate-type=staticlib", f"--emit=llvm-bc={ir}", f"--out-dir={stem}"]
    rustc(*options, "-L", libraries(target), *outputs, PROGRAM, cwd=work)
    platform.link([platform.compile(cell, ir, Path(f"{stem}.o"))], program)
    if (printed := platform.execute(program)) != expected:
        raise Failure(f"printed\n{printed}but the host's build printed\n{expected}")
    for name in ("core", "alloc"):
        platform.compile(cell, libraries(target) / f"{name}.bc", Path(f"{stem}.o"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", choices=NAMES)
    parser.add_argument("--only", default="", help="a pattern for the cells")
    args = parser.parse_args()
    platforms = [platform for platform in MAIN_PLATFORMS + BOARDS if platform.name in TARGETS]
    chosen = choose(cells(platforms), args.only)
    with tempfile.TemporaryDirectory() as scratch:
        step = partial(check, run_on_host(Path(scratch)), Path(scratch))
        return check_each("rust", step, {str(cell): cell for cell in chosen})
