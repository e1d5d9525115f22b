"""Builds compiler-rt's libraries for coverage, profiles and UBSan, with our own clang."""

import shutil
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import install, sysroot, upstream
from .shell import BUILD, LLVM, Command, capture, in_parallel

# The last number rises when the recipe changes.
VERSION = f"{upstream.VERSION}-1"
LICENSE = "compiler-rt/LICENSE.TXT"
COMMON = ["sanitizer_common/*.cpp", "interception/interception_linux.cpp"]
LIBRARIES = {
    "profile": ["profile/*.c", "profile/*.cpp"],
    "ubsan_minimal": ["ubsan_minimal/*.cpp"],
    "ubsan_standalone": [*COMMON, "ubsan/*.cpp"],
    "ubsan_standalone_cxx": ["ubsan/*_cxx.cpp", "ubsan/ubsan_type_hash*.cpp"],
}
# Parts of the names of files for other systems, and of one for programs with no C library.
ELSEWHERE = ["_win", "Windows", "_mac", "Darwin", "uchsia", "bsd", "_solaris", "AIX", "_nolibc"]
MACROS = [
    *(f"COMPILER_RT_HAS_{name}=1" for name in ("ATOMICS", "FCNTL_LCK", "UNAME")),
    # Hexagon's syntax lacks the assembly that would rename memcpy, which UBSan does not need.
    "SANITIZER_COMMON_NO_REDEFINE_BUILTINS",
    "UBSAN_CAN_USE_CXXABI",
]


@dataclass(frozen=True)
class System:
    triple: str
    # Where clang looks for a library, under its own folder of them.
    place: str
    macros: tuple[str, ...] = ()


ARM_SYSTEMS = [
    System("arm-linux-gnueabihf", "linux/libclang_rt.{}-armhf.a"),
    System("arm-linux-gnueabi", "linux/libclang_rt.{}-arm.a"),
]
# The sources do not know its jump, and expect stat64 of musl.
HEXAGON = System(
    sysroot.TRIPLE,
    f"{sysroot.TRIPLE}/libclang_rt.{{}}.a",
    ("ASM_TAIL_CALL=jump", "_LARGEFILE64_SOURCE"),
)


def sources() -> Path:
    def fill(folder: Path) -> None:
        parts = [f"*/compiler-rt/{part}" for part in ("lib", "include", "LICENSE.TXT")]
        unpack: Command = ["tar", "-xf", upstream.download(), "--strip-components=1", "--wildcards"]
        capture([*unpack, "--no-wildcards-match-slash", *parts], folder)

    return install.unpacked(f"compiler-rt-{upstream.VERSION}", fill)


def members(library: str) -> list[Path]:
    found = {file for pattern in LIBRARIES[library] for file in sources().glob(f"*/lib/{pattern}")}
    if library == "ubsan_standalone":
        found -= set(members("ubsan_standalone_cxx"))
    return sorted(file for file in found if not any(part in file.name for part in ELSEWHERE))


def build(system: System, folder: Path) -> None:
    root = sources() / "compiler-rt"
    flags: Command = [
        *(f"--target={system.triple}", "-O2", "-w", "-fPIC", "-fno-builtin", "-funwind-tables"),
        *("-fvisibility=hidden", "-fno-exceptions", "-fno-stack-protector", "-nostdinc++"),
        *(f"-D{macro}" for macro in [*MACROS, *system.macros]),
        *(f"-I{root}/lib", f"-I{root}/include", f"-ffile-prefix-map={root}=compiler-rt"),
    ]

    def compile_file(work: str, has_rtti: bool, source: Path) -> Path:
        output = Path(work, f"{source.stem}.o")
        rtti = "-frtti" if has_rtti else "-fno-rtti"
        capture([BUILD / "bin/clang", *flags, rtti, "-c", source, "-o", output])
        return output

    for library in LIBRARIES:
        archive = folder / system.place.format(library)
        archive.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory() as work:
            step = partial(compile_file, work, library.endswith("_cxx"))
            objects = in_parallel(f"{library} for {system.triple}", step, members(library))
            capture([LLVM / "bin/llvm-ar", "rcs", archive, *(path for _, path in objects)])


def provide(system: System) -> None:
    folder = install.unpacked(f"runtimes-{system.triple}-{VERSION}", partial(build, system))
    shutil.copytree(folder, BUILD / "lib/clang/19/lib", dirs_exist_ok=True)
