"""Builds Linux 6.1 and BusyBox from Debian's sources, unpatched, and boots them on qemu."""

import argparse
import re
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from .. import install
from ..cells import CLANG, SELECTORS
from ..shell import JOBS, ROOT, Command, Failure, capture
from ..suites import Score

NAMES = ["linux"]
PACKAGES = ["bc", "bison", "bzip2", "flex", "gcc", "libssl-dev", "linux-source-6.1", "make"]
INPUTS = ROOT / "test/Corpus/linux"


@dataclass(frozen=True)
class Kernel:
    base: str
    additions: str = ""
    is_thumb: bool = False
    selector: str = ""
    # Anything but an image is only compiled.
    goal: str = "zImage"


KERNELS = {
    "FastISel": Kernel("tinyconfig", "small.config", is_thumb=True, selector="FastISel"),
    "GlobalISel": Kernel("tinyconfig", "small.config", selector="GlobalISel"),
    "a32": Kernel("vexpress_defconfig", "large.config"),
    "thumb": Kernel("vexpress_defconfig", "large.config", is_thumb=True),
    "every-board": Kernel("multi_v7_defconfig", goal="arch/arm/"),
}


def kernel_source() -> Path:
    archive = Path("/usr/src/linux-source-6.1.tar.xz")
    return install.unpacked("linux-6.1", partial(install.untar, archive))


def build_busybox(work: Path) -> Path:
    make: Command = [
        *("make", f"-j{JOBS}", "-C", install.upstream_source("busybox"), f"O={work}", "HOSTCC=gcc"),
        *(f"CC={CLANG} --target=arm-linux-gnueabihf", "CROSS_COMPILE=arm-linux-gnueabihf-"),
        "LDFLAGS=--static",
    ]
    if not (work / "busybox").exists():
        work.mkdir(exist_ok=True)
        capture([*make, "defconfig"])
        capture(make)
    return work / "busybox"


def build_kernel(kernel: Kernel, work: Path) -> Path:
    flags = " ".join(f"-mllvm {option}" for option in SELECTORS.get(kernel.selector, []))
    make: Command = [
        *("make", f"-j{JOBS}", "-C", kernel_source(), f"O={work}", "ARCH=arm"),
        *(f"LLVM={CLANG.parent}/", "HOSTCC=gcc", f"KCFLAGS={flags}"),
    ]
    capture([*make, kernel.base])
    wanted = (INPUTS / kernel.additions).read_text() if kernel.additions else ""
    wanted += f"CONFIG_THUMB2_KERNEL={'y' if kernel.is_thumb else 'n'}\n"
    with (work / ".config").open("a") as config:
        config.write(wanted)
    capture([*make, "olddefconfig"])
    if lost := set(re.findall(r"\w+=y", wanted)) - set((work / ".config").read_text().split()):
        raise Failure(f"the configuration has lost {', '.join(lost)}")
    capture([*make, "--silent", "--keep-going", kernel.goal])
    return work / "arch/arm/boot" / kernel.goal


def boot(image: Path, busybox: Path, work: Path) -> None:
    files = [f"dir /{folder} 755 0 0" for folder in ("bin", "dev", "proc")]
    files += [f"file /bin/busybox {busybox} 755 0 0", f"file /init {INPUTS}/init 755 0 0"]
    (work / "files").write_text("\n".join([*files, "nod /dev/console 600 0 0 c 5 1\n"]))
    capture(["sh", "-c", "usr/gen_init_cpio files > initrd"], work)
    machine = ["-M", "virt", "-cpu", "max", "-nographic", "-nic", "none", "-no-reboot"]
    machine += ["-smp", "2" if "CONFIG_SMP=y" in (work / ".config").read_text() else "1"]

    start: Command = ["-kernel", image, "-initrd", work / "initrd", "-append", "panic=-1"]
    printed = capture(["qemu-system-arm", *machine, *start], timeout=300)
    if not re.search("The shell works: .*clang", printed) or re.search("WARNING:|BUG:", printed):
        raise Failure(printed)


def check(name: str, work: Path) -> None:
    image = build_kernel(KERNELS[name], work / name)
    if image.is_file():
        boot(image, build_busybox(work / "busybox"), work / name)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", choices=NAMES)
    parser.add_argument("--only", default="", help=f"a pattern for {', '.join(KERNELS)}")
    parser.add_argument("--keep", type=Path, help="build in this folder, and leave the results")
    args = parser.parse_args()
    if not (chosen := [name for name in KERNELS if re.search(args.only, name)]):
        raise Failure(f"no kernel matches '{args.only}'")
    install.packages(install.RUN_PACKAGES + PACKAGES)
    score = Score()
    with tempfile.TemporaryDirectory() as scratch:
        for name in chosen:
            score.step(name, partial(check, name, (args.keep or Path(scratch)).resolve()))
    return score.finish()
