"""Makes a musl sysroot for Hexagon, from the sources that zig carries.

zig's own LLVM compiles the static C library, so linking with it checks our calling convention.
"""

import fcntl
import re
import shutil
import tempfile
from pathlib import Path

from . import install
from .shell import BUILD, CACHE, capture, failure_of, in_parallel
from .sysroot_libraries import add_cxx_library, add_shared_libraries

TRIPLE = "hexagon-unknown-linux-musl"
ZIG_VERSION = "0.15.2"
# The newest that qemu 7.2 runs. One newer object would mark a whole program as newer.
CPU = "hexagonv67"
# The last number rises when the recipe changes, so that no cache keeps an older sysroot.
FOLDER = CACHE / f"hexagon-sysroot-{ZIG_VERSION}-3"
HEADER_LAYERS = ["any-linux-any", "generic-musl", "hexagon-linux-any", "hexagon-linux-musl"]

# C's cleanups need these too, so they are with the routines that every program links.
UNWINDER_SOURCES = [
    *(f"libunwind/src/{name}" for name in ("libunwind.cpp", "gcc_personality_v0.c")),
    *(f"libunwind/src/UnwindLevel1{name}.c" for name in ("", "-gcc-ext")),
    *(f"libunwind/src/UnwindRegisters{name}.S" for name in ("Save", "Restore")),
]
UNWINDER_MACROS = ["NDEBUG", "_GNU_SOURCE", "_LIBUNWIND_IS_NATIVE_ONLY"]


class Builder:
    def __init__(self, root: Path, work: Path) -> None:
        self.program = install.conda_tool("zig", ZIG_VERSION)
        self.sources = self.program.parents[1] / "lib/zig"
        self.include, self.lib, self.work = root / "usr/include", root / "usr/lib", work

    def zig(self, *args: str | Path, errors: bool = False) -> str:
        caches = [f"ZIG_{kind}_CACHE_DIR={self.work}/cache" for kind in ("GLOBAL", "LOCAL")]
        return capture(["env", *caches, self.program, *args], cwd=self.work, errors=errors)

    def compile(self, source: Path, *flags: str) -> Path:
        output = self.work / f"{source.stem}.o"
        self.zig("clang", f"--target={TRIPLE}", f"-mcpu={CPU}", *flags, "-c", source, "-o", output)
        return output

    def add_c_library(self) -> None:
        """zig builds its libraries on first use, so this links an empty program."""
        for layer in HEADER_LAYERS:
            shutil.copytree(self.sources / "libc/include" / layer, self.include, dirs_exist_ok=True)
        (self.work / "empty.c").write_text("int main(void) { return 0; }")
        options = ["-target", "hexagon-linux-musl", f"-mcpu={CPU}", "-O2", "-fPIC", "-static"]
        log = self.zig("cc", *options, "-v", "empty.c", "-o", "empty", errors=True)
        (link,) = re.findall(r"^ld.lld .* -o empty .*", log, re.M)

        def built(name: str) -> Path:
            return Path(self.work, re.findall(rf"cache/o/\w+/{re.escape(name)}", link)[0])

        self.lib.mkdir()
        shutil.copy(built("crt1.o"), self.lib)
        shutil.copy(built("libc.a"), self.lib)
        shutil.copy(built("libcompiler_rt.a"), self.lib / "libclang_rt.builtins-hexagon.a")
        self.zig("ar", "qL", self.lib / "libc.a", built("libzigc.a"))
        # musl keeps everything in libc.
        for name in ("m", "pthread", "dl", "rt"):
            self.zig("ar", "q", self.lib / f"lib{name}.a")

    def add_clone(self) -> None:
        """zig leaves this one function out."""
        musl = self.sources / "libc/musl"
        folders = [
            musl / name for name in ("arch/hexagon", "arch/generic", "src/include", "src/internal")
        ]
        flags = ["-O2", "-fPIC", "-nostdinc", *(f"-I{path}" for path in [*folders, self.include])]
        self.zig("ar", "q", self.lib / "libc.a", self.compile(musl / "src/linux/clone.c", *flags))

    def redo_assembly(self) -> None:
        """zig assembles musl's assembly for V68, whatever the CPU."""
        archive = self.lib / "libc.a"
        members = self.zig("ar", "t", archive).splitlines()
        objects = [self.compile(s) for s in self.sources.glob("libc/musl/src/*/hexagon/*.[sS]")]
        names = {path.name for path in objects}
        self.zig("ar", "dP", archive, *(old for old in members if Path(old).name in names))
        self.zig("ar", "q", archive, *objects)

    def add_unwinder(self) -> None:
        flags = [
            *("-O1", "-w", "-G0", "-fPIC", "-funwind-tables", "-nostdinc"),
            *(f"-D{macro}" for macro in UNWINDER_MACROS),
            *(f"-I{self.sources / folder}" for folder in ("libunwind/include", "include")),
            f"-I{self.include}",
        ]

        def build(name: str) -> Path:
            standard = ["-std=c++23", "-fno-exceptions", "-fno-rtti"] * name.endswith(".cpp")
            return self.compile(self.sources / name, *flags, *standard)

        objects = [path for _, path in in_parallel("unwinder", build, UNWINDER_SOURCES)]
        self.zig("ar", "q", self.lib / "libclang_rt.builtins-hexagon.a", *objects)


def make() -> None:
    print(f"Building {FOLDER}, which takes a few minutes", flush=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        root, ours = Path(scratch) / "root", Path(scratch) / "ours"
        builder = Builder(root, Path(scratch))
        builder.add_c_library()
        builder.redo_assembly()
        builder.add_clone()
        builder.add_unwinder()
        ours.mkdir()
        add_cxx_library(root, builder.sources, ours)
        if message := failure_of(lambda: add_shared_libraries(root, builder.sources, ours)):
            print(f"It has only static libraries: {message}. Remove it to try again.")
        # It appears only once it is whole.
        root.rename(FOLDER)


def provide() -> None:
    """Puts the sysroot where clang's configuration file looks for it."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with FOLDER.with_name("hexagon-sysroot.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not FOLDER.exists():
            make()
    link = BUILD / "hexagon-sysroot"
    if link.resolve() != FOLDER.resolve():
        link.unlink(missing_ok=True)
        link.symlink_to(FOLDER)
