"""Builds libjpeg-turbo, Opus and libcrypto for ARM with NEON and assembly, and runs their tests."""

import argparse
import re
import shlex
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from .. import install
from ..cells import CLANG, SELECTORS
from ..shell import JOBS, Command, Failure, capture
from ..suites import Score

NAMES = ["simd-libraries"]
TRIPLE = "arm-linux-gnueabihf"
QEMU = ["qemu-arm", "-L", f"/usr/{TRIPLE}"]
MAKE = ["make", f"-j{JOBS}"]


def require_code(library: Path, *names: str) -> None:
    """A build system that finds fault with the compiler quietly takes the plain C instead."""
    code = capture([CLANG.with_name("llvm-objdump"), "-d", library])
    if missing := [name for name in names if name not in code]:
        raise Failure(f"{library.name} has no {', '.join(missing)}")


def count(pattern: str, report: str) -> int:
    if not (found := re.search(pattern, report)) or not int(found[1]):
        raise Failure(f"no test has run\n{report}")
    return int(found[1])


def libjpeg(compiler: list[str], work: Path, intrinsics: bool) -> int:
    options = {
        "CMAKE_SYSTEM_NAME": "Linux",
        "CMAKE_SYSTEM_PROCESSOR": "arm",
        "CMAKE_C_COMPILER": compiler[0],
        "CMAKE_C_FLAGS": shlex.join(compiler[1:]),
        "CMAKE_CROSSCOMPILING_EMULATOR": ";".join(QEMU),
        "ENABLE_SHARED": "0",
        "REQUIRE_SIMD": "1",
        "NEON_INTRINSICS": str(int(intrinsics)),
    }
    source = install.upstream_source("libjpeg-turbo")
    capture(["cmake", "-GNinja", source, *(f"-D{k}={v}" for k, v in options.items())], work)
    capture(["ninja"], work)
    require_code(work / "libjpeg.a", "vqdmulh.s16", "vld4.8")
    return count(r"0 tests failed out of (\d+)", capture(["ctest", f"-j{JOBS}"], work))


def opus(compiler: list[str], work: Path, fixed: bool) -> int:
    configure = install.upstream_source("opus") / "configure"
    # Its search for NEON would read the host's /proc/cpuinfo. With check-asm it compares the
    # result of each routine for NEON with the plain one's.
    options = ["--disable-rtcd", "--disable-shared", "--disable-doc", "--enable-assertions"]
    options += ["--enable-fixed-point", "--enable-check-asm"] * fixed
    capture([configure, f"--host={TRIPLE}", f"CC={shlex.join(compiler)}", *options], work)
    capture(MAKE, work)
    require_code(work / ".libs/libopus.a", "vmlal.s16" if fixed else "celt_pitch_xcorr_float_neon")
    programs = [path for path in work.glob("*/tests/test_unit_*") if not path.suffix]
    programs += [work / f"tests/test_opus_{name}" for name in ("api", "padding", "projection")]
    tests = " ".join(str(path.relative_to(work)) for path in programs)
    check = [*MAKE, "check-TESTS", f"LOG_COMPILER={shlex.join(QEMU)}", f"TESTS={tests}"]
    return count(r"# PASS: +(\d+)", capture(check, work))


# The programs that reach each file of assembly.
CRYPTO_TESTS = {
    "test_bn": "bntest",
    "test_ec": "ectest",
    "test_evp": "evp_test",
    "test_sha": "sha_test",
    "test_internal_chacha": "chacha_internal_test",
    "test_internal_modes": "modes_internal_test",
    "test_internal_poly1305": "poly1305_internal_test",
}


def libcrypto(compiler: list[str], work: Path) -> int:
    configure = install.upstream_source("openssl") / "Configure"
    tools = [f"CC={shlex.join(compiler)}", f"AR={TRIPLE}-ar", f"RANLIB={TRIPLE}-ranlib"]
    capture(["perl", configure, "linux-armv4", "no-shared", "no-module", *tools], work)
    capture([*MAKE, "build_generated"], work)
    capture([*MAKE, "apps/openssl", *(f"test/{name}" for name in CRYPTO_TESTS.values())], work)
    require_code(work / "libcrypto.a", "vmull.p8", "vtbl.8", "vmlal.u32")
    passed = 0
    # It picks its routines by the core: with the cryptographic extension, or with NEON alone.
    for cpu in ("max", "cortex-a15"):
        settings = [f"EXE_SHELL={shlex.join([*QEMU, '-cpu', cpu])}", f"HARNESS_JOBS={JOBS}"]
        test: Command = ["env", *settings, "make", "run_tests", f"TESTS={' '.join(CRYPTO_TESTS)}"]
        passed += count(r"All tests successful.\nFiles=\d+, Tests=(\d+)", capture(test, work))
    return passed


@dataclass(frozen=True)
class Build:
    name: str
    # Takes the compiler and an empty folder, and returns the number of tests that passed.
    run: Callable[[list[str], Path], int]
    flags: tuple[str, ...] = ()
    selectors: tuple[str, ...] = tuple(SELECTORS)

    def check(self, selector: str, work: Path) -> None:
        compiler = [str(CLANG), f"--target={TRIPLE}", "-mfpu=neon", "-Qunused-arguments"]
        compiler += [*self.flags, *(f"-mllvm={option}" for option in SELECTORS[selector])]
        work.mkdir(parents=True, exist_ok=True)
        print(f"{work.name}: {self.run(compiler, work)} tests pass")


BUILDS = [
    Build("libjpeg-turbo", partial(libjpeg, intrinsics=True)),
    Build("libjpeg-turbo-assembly", partial(libjpeg, intrinsics=False), (), ("SelectionDAG",)),
    Build("opus-fixed", partial(opus, fixed=True)),
    Build("opus-float", partial(opus, fixed=False), ("-mthumb",)),
    Build("libcrypto", libcrypto, (), ("SelectionDAG",)),
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", choices=NAMES)
    parser.add_argument("--only", default="", help="a pattern for such as opus-fixed.FastISel")
    parser.add_argument("--keep", type=Path, help="build in this folder, and leave the results")
    args = parser.parse_args()
    install.packages([*install.RUN_PACKAGES, "make", "perl"])
    score = Score(only=args.only)
    with tempfile.TemporaryDirectory() as scratch:
        work = (args.keep or Path(scratch)).resolve()
        for build in BUILDS:
            for selector in build.selectors:
                name = f"{build.name}.{selector}"
                score.step(name, partial(build.check, selector, work / name))
    return score.finish()
