"""Installs what is missing: Debian's packages, and tools from conda-forge."""

import fcntl
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from .shell import CACHE, LLVM, Failure, capture, failure_of, run

BUILD_PACKAGES = [
    *("ccache", "clang-19", "clang-tools-19", "cmake", "git", "lld-19", "ninja-build"),
    *("libclang-19-dev", "libclang-common-19-dev", "liblld-19-dev", "libpolly-19-dev"),
    *("llvm-19-dev", "llvm-19-tools"),
    *("libxml2-dev", "libz3-dev", "libzstd-dev", "zlib1g-dev"),
    # The linkers and libraries that clang needs to make ARM programs.
    *("g++-arm-linux-gnueabihf", "gcc-arm-linux-gnueabi", "libc6-dev-armel-cross"),
    "libstdc++-12-dev-armel-cross",
    # spirv-link, which clang runs unless it is given -c.
    "spirv-tools",
    # What finds the order of the compilers' functions.
    "valgrind",
    # What CPack finds the .deb's dependencies with.
    *("dpkg-dev", "file"),
]
RUN_PACKAGES = [
    *("gcc-arm-none-eabi", "picolibc-arm-none-eabi", "qemu-system-arm", "qemu-user"),
    # For programs that use the library.
    *("g++", "pkgconf"),
]
FUZZ_PACKAGES = ["libclang-rt-19-dev"]
DISTCC_PACKAGES = ["distcc", "make"]
CORPUS_PACKAGES = [
    *("duktape-dev", "gcc-12-source", "googletest", "libstb-dev", "libxxhash-dev", "xz-utils"),
    *("csmith", "gdb-multiarch", "libcsmith-dev", "libstdc++-arm-none-eabi-picolibc"),
    # For the host's build, which has the target's data model.
    *("lib32gcc-12-dev", "libc6-dev-i386"),
]


def is_installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}\n", package]
    return "installed" in subprocess.run(query, capture_output=True, text=True).stdout.split()


def packages(names: Sequence[str]) -> None:
    """On a system without apt, whoever has put LLVM in its place has seen to the rest."""
    if not shutil.which("apt-get"):
        if not LLVM.exists():
            raise Failure(f"this needs Debian 12, or LLVM 19 in {LLVM} and: {' '.join(names)}")
        return
    missing = [name for name in names if not is_installed(name)]
    if not missing:
        return
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if sudo and not shutil.which("sudo"):
        raise Failure("as root, run: apt-get install " + " ".join(missing))
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet", "--yes"]
    run([*apt, "update"])
    if message := failure_of(lambda: capture([*apt, "install", "--simulate", *missing])):
        complaints = "; ".join(re.findall(r"(?m)^E: (.*)", message))
        raise Failure(f"this needs Debian 12, with its security archive. apt says: {complaints}")
    run([*apt, "install", "--no-install-recommends", *missing])


def fetch(kind: str, arguments: Sequence[str], folder: Path, release: str) -> None:
    """Runs apt-get in `folder`, with lists of its own so that the system's stay.

    The lists are of a kind, deb or deb-src, and by default of the system's release.
    """
    archives = ["apt-get", "indextargets", "--no-release-info"]
    entries = capture([*archives, "--format", f"{kind} $(REPO_URI) $(RELEASE) main"])
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        (work / "lists/partial").mkdir(parents=True)
        debian = {line for line in entries.splitlines() if re.search(r"/debian[\w-]*/ ", line)}
        if release:
            main = next(line for line in sorted(debian) if "/debian/ " in line)
            debian = {f"{kind} {main.split()[1]} {release} main"}
        (work / "sources.list").write_text("\n".join(debian))
        apt = [
            "apt-get",
            f"-oDir::Etc::SourceList={work}/sources.list",
            "-oDir::Etc::SourceParts=/dev/null",
            f"-oDir::State::Lists={work}/lists",
            f"-oDir::Cache={work}",
        ]
        capture([*apt, "update"])
        capture([*apt, *arguments], cwd=folder)


def source_package(name: str, folder: Path, *options: str, release: str = "") -> None:
    fetch("deb-src", ["source", *options, name], folder, release)


def unpacked(name: str, fill: Callable[[Path], None]) -> Path:
    """A folder of the cache, which is filled once."""
    folder = CACHE / name
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            unfinished = CACHE / f"{name}.partial"
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir()
            fill(unfinished)
            unfinished.rename(folder)
    return folder


def untar(archive: Path, folder: Path) -> None:
    capture(["tar", "-xf", archive, "--strip-components=1"], folder)


def upstream_source(name: str, release: str = "") -> Path:
    """The source of a Debian package, as its authors released it."""

    def fill(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            source_package(name, Path(scratch), "--download-only", release=release)
            untar(min(Path(scratch).glob("*.orig.tar.*")), folder)

    return unpacked(f"{name}-source", fill)


def unpacked_packages(title: str, names: Sequence[str], release: str) -> Path:
    """The files of another release's packages, in a folder that stands for the root."""

    def fill(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            fetch("deb", ["download", *names], Path(scratch), release)
            for package in Path(scratch).glob("*.deb"):
                capture(["dpkg-deb", "--extract", package, folder])

    return unpacked(title, fill)


def conda_manager() -> str | None:
    return next(filter(shutil.which, ["micromamba", "mamba", "conda"]), None)


def conda_prefix(name: str, version: str) -> Path:
    """Where the conda-forge package `name` is installed."""
    prefix = CACHE / f"{name}-{version}"
    if not any(prefix.glob(f"conda-meta/{name}-{version}*.json")):
        manager = conda_manager()
        if not manager:
            raise Failure(f"install micromamba, mamba or conda, to get {name} {version}")
        create = [manager, "create", "--quiet", "--yes", "--channel=conda-forge"]
        run([*create, "--prefix", prefix, f"{name}={version}"])
    return prefix


def conda_tool(name: str, version: str) -> Path:
    """The program `name`, from the conda-forge package of the same name."""
    return conda_prefix(name, version) / "bin" / name
