"""Adds to Hexagon's sysroot what our own compiler builds: libc++, and the shared libraries."""

import os
import shlex
import shutil
from pathlib import Path

from . import install
from .shell import BUILD, LLVM, Command, capture, in_parallel

LOADER = "ld-musl-hexagon.so.1"
# zig's copy of libc++ leaves these to the command line.
CONFIGURATION = {
    "ABI_VERSION": "1",
    "ABI_NAMESPACE": "__1",
    "HARDENING_MODE_DEFAULT": "_LIBCPP_HARDENING_MODE_NONE",
    "PSTL_BACKEND_SERIAL": "",
    "HAS_VENDOR_AVAILABILITY_ANNOTATIONS": "0",
    "HAS_TIME_ZONE_DATABASE": "0",
    **{f"HAS_{name}": "1" for name in ("THREADS", "MONOTONIC_CLOCK", "MUSL_LIBC", "TERMINAL")},
    **{f"HAS_{name}": "1" for name in ("FILESYSTEM", "RANDOM_DEVICE", "LOCALIZATION", "UNICODE")},
    "HAS_WIDE_CHARACTERS": "1",
}
# The first is in libc++abi, and the others are for other targets or settings.
LEFT_OUT = {"new.cpp", "int128_builtins.cpp", "cxa_noexception.cpp"}
# A static program cannot have their model of thread-local variables.
THREAD_LOCAL = {"cxa_exception_storage.cpp", "cxa_thread_atexit.cpp"}


def compiler(root: Path) -> Command:
    options = ["--no-default-config", f"--sysroot={root}", "-fomit-frame-pointer", "-w"]
    return [BUILD / "bin/clang", "--target=hexagon-unknown-linux-musl", *options]


def add_headers(root: Path, sources: Path) -> None:
    headers = root / "usr/include/c++/v1"
    for name in ("libcxx", "libcxxabi"):
        shutil.copytree(sources / name / "include", headers, dirs_exist_ok=True)
    site = "".join(f"#define _LIBCPP_{name} {value}\n" for name, value in CONFIGURATION.items())
    (headers / "__config_site").write_text(f"#pragma once\n{site}")
    for path in [headers / "__config", *headers.glob("__configuration/*.h")]:
        path.write_text("#include <__config_site>\n" + path.read_text())


def add_cxx_library(root: Path, sources: Path, work: Path) -> None:
    """Leaves in `work` the objects of the shared one."""
    add_headers(root, sources)
    folders = ["libcxx/src", "libcxx/src/filesystem", "libcxx/src/ryu", "libcxxabi/src"]
    files = [
        f for folder in folders for f in (sources / folder).glob("*.cpp") if f.name not in LEFT_OUT
    ]
    macros = ["NDEBUG", "_LIBCPP_BUILDING_LIBRARY", "LIBCXX_BUILDING_LIBCXXABI"]
    macros += ["_LIBCXXABI_BUILDING_LIBRARY", "LIBC_NAMESPACE=__llvm_libc_common_utils"]
    flags = [
        *("-std=c++23", "-O2", "-ffunction-sections", "-fdata-sections", "-fvisibility=hidden"),
        *(f"-D{macro}" for macro in macros),
        *(f"-I{sources / folder}" for folder in ("libcxx/src", "libcxx/libc", "libunwind/include")),
    ]

    def build(source: Path) -> Path:
        """Returns the object for the archive."""
        output = work / f"{source.parent.parent.name}-{source.stem}.o"
        capture([*compiler(root), *flags, "-fPIC", "-c", source, "-o", output])
        if source.name not in THREAD_LOCAL:
            return output
        capture([*compiler(root), *flags, "-c", source, "-o", output.with_suffix(".static")])
        return output.with_suffix(".static")

    objects = [path for _, path in in_parallel("libc++", build, sorted(files))]
    archiver, lib = LLVM / "bin/llvm-ar", root / "usr/lib"
    for name, is_abi in (("libc++abi", True), ("libc++", False)):
        members = sorted(path for path in objects if path.name.startswith("libcxxabi") == is_abi)
        capture([archiver, "rcs", lib / f"{name}.a", *members])
    # The unwinder is with the routines that every program links.
    capture([archiver, "rcs", lib / "libunwind.a"])


def add_shared_libraries(root: Path, sources: Path, work: Path) -> None:
    """musl's loader is in no copy that zig has, and Hexagon in none that Debian has."""
    install.packages(["make"])
    musl, lib = work / "musl", root / "usr/lib"
    shutil.copytree(install.upstream_source("musl", "trixie"), musl)
    for port in (sources / "libc/musl").glob("**/hexagon"):
        shutil.copytree(port, musl / port.relative_to(sources / "libc/musl"))
    shutil.copy(root / "usr/include/elf.h", musl / "include")
    bits = musl / "arch/hexagon/bits"
    for name in ("alltypes.h", "syscall.h"):
        shutil.copy(root / "usr/include/bits" / name, bits)
        (bits / f"{name}.in").touch()
    # make would split a path that has spaces.
    (musl / "cc").write_text(f'#!/bin/sh\nexec {shlex.join(map(str, compiler(root)))} "$@"\n')
    (musl / "cc").chmod(0o755)
    shutil.copy(lib / "libclang_rt.builtins-hexagon.a", musl / "builtins.a")
    settings = [
        "ARCH=hexagon",
        "CC=./cc",
        "CFLAGS_AUTO=-O2 -fno-strict-aliasing",
        "LIBCC=builtins.a",
    ]
    settings += ["LDFLAGS_AUTO=-Wl,--exclude-libs=ALL,--dynamic-list=dynamic.list,--no-undefined"]
    made = ["lib/libc.so", "lib/Scrt1.o", "lib/crti.o"]
    capture(["make", f"-j{os.cpu_count()}", *settings, *made], cwd=musl)
    for name in made:
        shutil.copy(musl / name, lib)
    # The driver gives crt1.o to every program, position-independent or not.
    (lib / "Scrt1.o").replace(lib / "crt1.o")
    (root / "lib").mkdir()
    (root / "lib" / LOADER).symlink_to("../usr/lib/libc.so")

    linking: Command = ["-shared", "-Wl,-soname,libc++.so", "-o", lib / "libc++.so"]
    capture([*compiler(root), *linking, *sorted(work.glob("*.o"))])
    (lib / "libc++abi.so").write_text("INPUT(-lc++)\n")
