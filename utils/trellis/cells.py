"""The configurations that code is compiled in, and how each is compiled and run."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from . import install, sysroot
from .shell import BUILD, CACHE, LLVM, Command, Failure, Item, capture

SELECTORS = {
    "FastISel": ["-fast-isel"],
    "GlobalISel": ["-global-isel"],
    "SelectionDAG": ["-fast-isel=false", "-global-isel=false"],
}
LEVELS = ["-O0", "-O2"]
# These give the host the data model of ARM and Hexagon.
HOST_FLAGS = [
    *("-m32", "-msse2", "-mfpmath=sse", "-funsigned-char"),
    *("-idirafter", "/usr/include/x86_64-linux-gnu"),
]
THUMB_MODE = "-mattr=+thumb-mode"
PICOLIBC = Path("/usr/lib/picolibc/arm-none-eabi")

CLANG = Path(os.environ.get("TRELLIS_BIN", BUILD / "bin")) / "clang"
# Set to the fork's llc, which then generates all code, from the IR that CLANG makes.
OTHER_LLC = os.environ.get("TRELLIS_LLC")
LLC = Path(OTHER_LLC or CLANG.with_name("llc"))


class Named(Protocol):
    @property
    def name(self) -> str: ...


Where = TypeVar("Where", bound=Named, covariant=True)


@dataclass(frozen=True)
class Cell(Generic[Where]):
    """One way to compile: for a CPU's platform or a GPU's device, with a selector, at a level."""

    machine: Where
    selector: str
    level: str

    def __str__(self) -> str:
        return f"{self.machine.name}.{self.selector}{self.level}"


@dataclass(frozen=True)
class Platform(ABC):
    """A triple and the options that change its ABI or its instructions."""

    name: str
    triple: str
    clang_flags: tuple[str, ...] = ()
    llc_flags: tuple[str, ...] = ()
    pic: bool = False

    @property
    def driver_flags(self) -> list[str]:
        return [f"--target={self.triple}", *self.clang_flags, "-fPIC" if self.pic else "-fno-pie"]

    @property
    def llc(self) -> Command:
        model = "pic" if self.pic else "static"
        return [LLC, f"-mtriple={self.triple}", f"-relocation-model={model}", *self.llc_flags]

    @property
    @abstractmethod
    def target(self) -> str: ...

    @property
    @abstractmethod
    def peer(self) -> Command:
        """Another compiler for the same ABI."""

    @abstractmethod
    def link(self, objects: Sequence[Path], program: Path, cxx: bool = False) -> None: ...

    @property
    @abstractmethod
    def emulator(self) -> Command:
        """Runs the program that is named after it."""

    def compile(
        self, cell: "Cell[Platform]", source: Path, output: Path, flags: Sequence[str] = ()
    ) -> Path:
        """Compiles C, C++ or IR to an object."""
        # The fork makes the same code, and its unoptimized verifier would take hours.
        options = [*SELECTORS[cell.selector], *([] if OTHER_LLC else ["-verify-machineinstrs"])]
        llc = self.llc
        if source.suffix not in (".ll", ".bc"):
            clang: Command = [CLANG, *self.driver_flags, cell.level, *flags, "-c", source]
            if not OTHER_LLC:
                # The limit is for hangs. LLVM's verifier alone can take ten minutes over one file.
                capture([*clang, *(f"-mllvm={o}" for o in options), "-o", output], timeout=1800)
                return output
            source = output.with_suffix(".bc")
            capture([*clang, "-emit-llvm", "-o", source])
            if THUMB_MODE in llc:
                # The module's triple says as much, and does not overrule a function's attribute.
                llc = [word for word in llc if word not in (THUMB_MODE, f"-mtriple={self.triple}")]
        level = cell.level.replace("-Oz", "-O2")
        capture([*llc, *options, level, "-filetype=obj", source, "-o", output])
        return output

    def execute(self, program: Path, *args: str | Path) -> str:
        return capture([*self.emulator, program, *args], timeout=120)


@dataclass(frozen=True)
class ARM(Platform):
    # What qemu is to be, if not the core that has everything.
    cpu: str = "max"

    @property
    def target(self) -> str:
        return "arm"

    @property
    def peer(self) -> Command:
        if any("neon" in flag for flag in self.clang_flags) and "softfp" not in self.name:
            return [LLVM / "bin/clang", *self.driver_flags, "-O1"]
        return [f"{self.triple}-gcc", "-march=armv7-a+fp", "-Wno-psabi", "-O1"]

    def link(self, objects: Sequence[Path], program: Path, cxx: bool = False) -> None:
        mode = ["-pie"] if self.pic else ["-static"]
        driver: Command = [CLANG, "--driver-mode=g++"] if cxx else [CLANG]
        libraries = ["-lm", "-latomic"]
        capture([*driver, f"--target={self.triple}", *mode, *objects, *libraries, "-o", program])

    @property
    def emulator(self) -> Command:
        return ["qemu-arm", "-cpu", self.cpu, "-L", f"/usr/{self.triple}"]


class BigEndian(ARM):
    """Debian has no C library for it, so programs take the musl that zig builds on first use."""

    @cached_property
    def zig(self) -> Path:
        return install.conda_prefix("zig", sysroot.ZIG_VERSION)

    @property
    def driver_flags(self) -> list[str]:
        layers = ["arm-linux-musl", "generic-musl", "arm-linux-any", "any-linux-any"]
        headers = [f"-idirafter{self.zig}/lib/zig/libc/include/{layer}" for layer in layers]
        return [*super().driver_flags, "-nostdlibinc", *headers]

    @property
    def peer(self) -> Command:
        # It passes vectors as AAPCS says only if it has NEON.
        unit = ["-mfpu=neon"] * ("-mfpu=vfpv3" in self.clang_flags)
        return [LLVM / "bin/clang", *self.driver_flags, *unit, "-O1"]

    def link(self, objects: Sequence[Path], program: Path, cxx: bool = False) -> None:
        caches = [f"ZIG_{kind}_CACHE_DIR={CACHE}/zig-armeb" for kind in ("GLOBAL", "LOCAL")]
        target = ["-target", "armeb-linux-musleabihf", "-O2", "-static"]
        capture(["env", *caches, self.zig / "bin/zig", "cc", *target, *objects, "-o", program])

    @property
    def emulator(self) -> Command:
        return ["qemu-armeb", "-cpu", self.cpu]


@dataclass(frozen=True)
class Board(Platform):
    """A microcontroller with picolibc, whose output and exit status reach us by semihosting."""

    machine: str = ""
    # The folder of the C library and of libgcc for this CPU and ABI.
    multilib: str = ""
    flash: int = 0
    flash_size: int = 1 << 21
    ram: int = 0x20000000

    @property
    def target(self) -> str:
        return "arm"

    @property
    def driver_flags(self) -> list[str]:
        return [*super().driver_flags, "-fshort-enums", f"-isystem{PICOLIBC}/include"]

    @property
    def peer(self) -> Command:
        return [LLVM / "bin/clang", *self.driver_flags, "-O1"]

    def link(self, objects: Sequence[Path], program: Path, cxx: bool = False) -> None:
        # lld does not take picolibc's script.
        libc = PICOLIBC / "lib" / self.multilib
        libgcc = Path(capture(["arm-none-eabi-gcc", "-print-libgcc-file-name"]).strip()).parent
        sizes = {"flash_size": self.flash_size, "ram_size": 1 << 21}
        memory = {"flash": self.flash, "ram": self.ram, **sizes}
        symbols = [f"--defsym=__{name}={value}" for name, value in memory.items()]
        # Nothing unwinds here, but IR may have tables, which the script does not mark.
        symbols += ["--defsym=__exidx_start=0", "--defsym=__exidx_end=0"]
        layout = [*symbols, "--defsym=__stack_size=0x100000", f"-T{PICOLIBC}/lib/picolibc.ld"]
        folders = [f"-L{libc}", f"-L{libgcc}/{self.multilib}"]
        libraries = ["--start-group", "-lc", "-lm", "-lsemihost", "-lgcc", "--end-group"]
        inputs: Command = [*objects, libc / "crt0-semihost.o", *folders, *libraries]
        capture(["arm-none-eabi-ld", "-z", "noexecstack", *layout, *inputs, "-o", program])

    @property
    def emulator(self) -> Command:
        quiet = ["-nographic", "-monitor", "none", "-serial", "none", "-nic", "none"]
        console = ["-chardev", "stdio,id=out", "-semihosting-config", "enable=on,chardev=out"]
        return ["qemu-system-arm", "-M", *self.machine.split(), *quiet, *console, "-kernel"]


def board(cpu: str, triple: str, machine: str, multilib: str, **memory: int) -> Board:
    flags = (f"-mcpu=cortex-{cpu}",)
    return Board(
        f"board-{cpu}", triple, flags, flags, False, machine, f"thumb/{multilib}", **memory
    )


class Hexagon(Platform):
    """Objects for any Hexagon triple run as static programs under musl."""

    @property
    def target(self) -> str:
        return "hexagon"

    @property
    def driver_flags(self) -> list[str]:
        root = BUILD / "hexagon-sysroot"
        musl = self.triple == sysroot.TRIPLE
        return [
            *super().driver_flags,
            f"--sysroot={root}" if musl else f"-isystem{root}/usr/include",
        ]

    @property
    def peer(self) -> Command:
        # Exceptions do not get through its optimized frames, even when it compiles them all.
        return [LLVM / "bin/clang", *self.driver_flags, "-G0", "-O0"]

    def link(self, objects: Sequence[Path], program: Path, cxx: bool = False) -> None:
        driver: Command = [CLANG, "--driver-mode=g++"] if cxx else [CLANG]
        capture([*driver, f"--target={sysroot.TRIPLE}", *objects, "-o", program])

    @property
    def emulator(self) -> Command:
        return ["qemu-hexagon"]


def newer_qemu() -> Path:
    """Debian 12's stops at V67, and tells a program that it has no threads."""
    folder = install.unpacked_packages("qemu-user-trixie", ["qemu-user"], "trixie")
    return folder / "usr/bin/qemu-hexagon"


class NewHexagon(Hexagon):
    @property
    def emulator(self) -> Command:
        return [newer_qemu()]


def with_vectors(version: int, pic: bool = False) -> Hexagon:
    """qemu has only vectors of 128 bytes."""
    clang = (f"-mv{version}", "-mhvx", "-mhvx-length=128b")
    llc = (f"-mcpu=hexagonv{version}", f"-mattr=+hvxv{version},+hvx-length128b")
    kind = NewHexagon if version > 67 else Hexagon
    return kind(f"hvx-v{version}{'-pic' * pic}", sysroot.TRIPLE, clang, llc, pic)


# One platform of each target, for benchmarks and the demonstration.
MAIN_PLATFORMS = [
    ARM("armhf", "arm-linux-gnueabihf"),
    Hexagon("hexagon", sysroot.TRIPLE, ("-mv67",), ("-mcpu=hexagonv67",)),
]
THUMB = ARM("thumb", "arm-linux-gnueabihf", ("-mthumb",), (THUMB_MODE,))
NEON = ARM("neon", "arm-linux-gnueabihf", ("-mfpu=neon",), ("-mattr=+neon",))
BIG_ENDIAN = BigEndian("armeb", "armeb-linux-gnueabihf", ("-march=armv7-a", "-mfpu=vfpv3"))


def core(name: str, cpu: str, emulated: str, *flags: str, pic: bool = False) -> ARM:
    """A core whose programs take the C library of Debian's armel, and run on that core alone."""
    features = [THUMB_MODE] * ("-mthumb" in flags)
    flags = (f"-mcpu={cpu}", *flags)
    return ARM(name, "arm-linux-gnueabi", flags, (f"-mcpu={cpu}", *features), pic, emulated)


CORES = [
    core("v5te", "arm926ej-s", "arm926"),
    core("v5te-thumb-pic", "arm926ej-s", "arm926", "-mthumb", pic=True),
    core("arm1176", "arm1176jzf-s", "arm1176", "-mfloat-abi=softfp"),
    core("r5", "cortex-r5", "cortex-r5f", "-mfloat-abi=softfp", "-mfpu=vfpv3xd"),
    ARM("v8", "arm-linux-gnueabihf", ("-mcpu=cortex-a53",), ("-mcpu=cortex-a53",)),
]
CORPUS_PLATFORMS = [*MAIN_PLATFORMS, THUMB, NEON]
PLATFORMS = [
    *CORPUS_PLATFORMS,
    BIG_ENDIAN,
    BigEndian(
        "thumbeb",
        "thumbeb-linux-gnueabihf",
        ("-march=armv7-a", "-mfpu=vfpv3", "-mthumb"),
        pic=True,
    ),
    # The application profile runs a microcontroller's code too, and has a full C library.
    ARM("m4-pic", "arm-linux-gnueabihf", ("-mcpu=cortex-m4",), ("-mcpu=cortex-m4",), pic=True),
    ARM(
        "armhf-a15-pic",
        "arm-linux-gnueabihf",
        ("-mcpu=cortex-a15", "-mfpu=vfpv4"),
        ("-mcpu=cortex-a15", "-mattr=-neon"),
        pic=True,
    ),
    ARM(
        "a7-softfp",
        "arm-linux-gnueabi",
        ("-mcpu=cortex-a7", "-mfpu=neon-vfpv4", "-mthumb", "-mfloat-abi=softfp"),
        ("-mcpu=cortex-a7", THUMB_MODE),
    ),
    ARM("softfp", "arm-linux-gnueabi", ("-march=armv7-a", "-mfloat-abi=softfp", "-mfpu=vfpv3-d16")),
    ARM(
        "soft-strict",
        "arm-linux-gnueabi",
        ("-march=armv7-a", "-mno-unaligned-access"),
        ("-mattr=+soft-float,+strict-align",),
    ),
    *CORES,
    Hexagon("hexagon-v60-pic", sysroot.TRIPLE, ("-mv60",), ("-mcpu=hexagonv60",), pic=True),
    Hexagon("hexagon-elf", "hexagon-unknown-elf", ("-mv66",), ("-mcpu=hexagonv66",)),
]
# The vectorizer makes other code of the same tests, so these run only those that ask for them.
HVX_PLATFORMS = [with_vectors(60, pic=True), with_vectors(66), with_vectors(73)]
# These have no threads, files or unwinder, so they run only the tests that ask for them.
MICROBIT = "microbit -global nrf51-soc.flash-size=0x200000 -global nrf51-soc.sram-size=0x200000"
SECURE = {"flash": 0x10000000, "ram": 0x38000000}
AN547 = {"flash_size": 512 << 10, "ram": 0x21000000}
M55 = board("m55", "thumbv8.1m.main-none-eabihf", "mps3-an547", "v8-m.main+dp/hard", **AN547)
BOARDS = [
    board("m0", "thumbv6m-none-eabi", MICROBIT, "v6-m/nofp"),
    board("m23", "thumbv8m.base-none-eabi", "mps2-an505", "v8-m.base/nofp", **SECURE),
    board("m3", "thumbv7m-none-eabi", "mps2-an385", "v7-m/nofp"),
    board("m4", "thumbv7em-none-eabihf", "mps2-an386", "v7e-m+fp/hard"),
    board("m7", "thumbv7em-none-eabihf", "mps2-an500", "v7e-m+dp/hard"),
    board("m33", "thumbv8m.main-none-eabihf", "mps2-an505", "v8-m.main+fp/hard", **SECURE),
    M55,
]
# These have all of ARM's vector instructions, and also run only the tests that ask for them.
ALL_OF_NEON = (
    ("-march=armv8.6-a+fp16+fp16fml+crypto", "-mfpu=crypto-neon-fp-armv8"),
    ("-mattr=+v8.3a,+fp16fml,+crypto,+crc,+dotprod,+bf16,+i8mm",),
)
SIMD_PLATFORMS = [
    ARM("simd", "arm-linux-gnueabihf", *ALL_OF_NEON),
    BigEndian("simd-thumbeb", "thumbeb-linux-gnueabihf", *ALL_OF_NEON),
    M55,
]


def cells(platforms: Sequence[Platform] = PLATFORMS) -> list[Cell[Platform]]:
    return [Cell(p, s, level) for p in platforms for s in SELECTORS for level in LEVELS]


def is_wanted(cell: object) -> bool:
    """TRELLIS_ONLY narrows every run to the cells that match it."""
    return bool(re.search(os.environ.get("TRELLIS_ONLY", ""), str(cell)))


def choose(offered: Sequence[Item], pattern: str) -> list[Item]:
    """The cells that match the pattern, and TRELLIS_ONLY too if that is set."""
    chosen = [cell for cell in offered if re.search(pattern, str(cell))]
    if not chosen:
        raise Failure(f"no cell matches '{pattern}'")
    return [cell for cell in chosen if is_wanted(cell)]
