"""Libraries of many files, from Debian's sources, each with a program that works it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import install
from .cells import CORPUS_PLATFORMS, HOST_FLAGS, SELECTORS, Cell, Platform, cells
from .corpora import INPUTS, Case
from .shell import LLVM, Failure, capture


def join_sqlite() -> Path:
    """Its authors ship it as one file, which their own makefile puts together."""

    def fill(folder: Path) -> None:
        install.packages(["make", "tcl"])
        capture([install.upstream_source("sqlite3") / "configure", "--disable-tcl"], folder)
        capture(["make", "sqlite3.c"], folder)

    return install.unpacked("sqlite3-joined", fill)


@dataclass(frozen=True)
class Library:
    name: str
    root: Callable[[], Path]
    pattern: str
    # Programs, and what needs an operating system.
    left_out: Sequence[str]
    headers: str = "."
    settings: Sequence[str] = ()
    bare_settings: Sequence[str] = ()

    @property
    def sources(self) -> list[Path]:
        found = sorted(self.root().glob(self.pattern))
        return [source for source in found if source.stem not in self.left_out]

    @property
    def driver(self) -> Path:
        return INPUTS / f"{self.name}.c"

    @property
    def flags(self) -> list[str]:
        return ["-w", "-ffp-contract=off", f"-I{self.root() / self.headers}", *self.settings]


LIBRARIES = {
    library.name: library
    for library in [
        Library(
            "zlib",
            partial(install.upstream_source, "zlib"),
            "*.c",
            ["gzclose", "gzlib", "gzread", "gzwrite"],
        ),
        Library(
            "lua",
            partial(install.upstream_source, "lua5.4"),
            "src/*.c",
            ["lua", "luac"],
            "src",
            # It would seed its hashes and its sorts from the clock.
            ["-Dluai_makeseed(L)=1", "-Dl_randomizePivot()=1"],
        ),
        Library(
            "mbedtls",
            partial(install.upstream_source, "mbedtls"),
            "library/*.c",
            ["net_sockets", "timing", "x509_crt"],
            "include",
            bare_settings=["-DMBEDTLS_NO_PLATFORM_ENTROPY"],
        ),
        Library(
            "sqlite",
            join_sqlite,
            "sqlite3.c",
            [],
            settings=["-DSQLITE_THREADSAFE=0", "-DSQLITE_OMIT_LOAD_EXTENSION"],
            bare_settings=["-DSQLITE_OS_OTHER"],
        ),
    ]
}


def link(platform: Platform, objects: Sequence[Path], program: Path) -> None:
    """The last object is the driver, which takes only what it needs from the others."""
    archive = program.with_name(f"{program.name}.a")
    archive.unlink(missing_ok=True)
    capture([LLVM / "bin/llvm-ar", "rc", archive, *objects[:-1]])
    platform.link([objects[-1], archive], program)


def run_on_host(library: Library, work: Path) -> str:
    program = work / f"{library.name}.host"
    host = [*HOST_FLAGS, "-O1", *library.flags, "-ffunction-sections", "-Wl,--gc-sections"]
    capture([LLVM / "bin/clang", *host, library.driver, *library.sources, "-lm", "-o", program])
    if not (printed := capture([program])):
        raise Failure(f"the host's build of {library.name} prints nothing")
    return printed


def cases(name: str, work: Path) -> list[Case]:
    library = LIBRARIES[name]
    expected = run_on_host(library, work)

    def check(cell: Cell[Platform]) -> None:
        folder = work / f"{name}.{cell}"
        folder.mkdir()
        objects = [
            cell.machine.compile(cell, source, folder / f"{n}.o", library.flags)
            for n, source in enumerate([*library.sources, library.driver])
        ]
        link(cell.machine, objects, folder / name)
        if (output := cell.machine.execute(folder / name)) != expected:
            raise Failure(f"printed\n{output}but the host's build printed\n{expected}")

    small = [Cell(platform, s, "-Oz") for platform in CORPUS_PLATFORMS for s in SELECTORS]
    return [Case(name, cell, partial(check, cell)) for cell in [*cells(CORPUS_PLATFORMS), *small]]
