"""UTILS FOLDER: compiles an SjLj runtime into FOLDER. Debian's ARM libraries have none."""

import sys
from pathlib import Path

sys.path.insert(0, sys.argv[1])
from trellis import cells, install, shell, sysroot

folder = Path(sys.argv[2])
folder.mkdir(exist_ok=True)
sources = install.conda_prefix("zig", sysroot.ZIG_VERSION) / "lib/zig"
macros = [
    *sysroot.UNWINDER_MACROS,
    *("_LIBCXXABI_BUILDING_LIBRARY", "LIBCXXABI_NON_DEMANGLING_TERMINATE"),
    *("_LIBCPP_BUILDING_LIBRARY", "_LIBCPP_ABI_VERSION=1", "_LIBCPP_ABI_NAMESPACE=__1"),
    *("_LIBUNWIND_HAS_NO_THREADS", "_LIBCXXABI_HAS_NO_THREADS", "_LIBCPP_HAS_THREADS=0"),
    "_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_NONE",
]
includes = ["libcxx/include", "libcxx/src", "libcxxabi/include", "libunwind/include"]
parts = [
    *("cxa_aux_runtime", "cxa_default_handlers", "cxa_exception", "cxa_exception_storage"),
    *("cxa_handlers", "cxa_personality", "cxa_virtual", "abort_message", "fallback_malloc"),
    *("stdlib_exception", "stdlib_new_delete", "stdlib_typeinfo", "private_typeinfo"),
]
flags = [
    *("--target=arm-linux-gnueabihf", "-fsjlj-exceptions", "-O1", "-w", "-nostdinc++"),
    *(f"-D{macro}" for macro in macros),
    *(f"-I{sources / name}" for name in includes),
]
names = [f"libcxxabi/src/{part}.cpp" for part in parts]
for name in [*names, "libunwind/src/Unwind-sjlj.c"]:
    standard = ["-std=c++23"] if name.endswith(".cpp") else []
    shell.run([cells.CLANG, *flags, *standard, "-c", sources / name], cwd=folder)
