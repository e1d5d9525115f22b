"""UTILS FOLDER: compiles an SjLj runtime into FOLDER. Debian's ARM libraries have none."""

import sys
from pathlib import Path

sys.path.insert(0, sys.argv[1])
from trellis import cells, install, shell, sysroot

folder = Path(sys.argv[2])
folder.mkdir(exist_ok=True)
sources = install.conda_prefix("zig", sysroot.ZIG_VERSION) / "lib/zig"
macros = [macro for macro in sysroot.EXCEPTION_MACROS if "_HAS_" not in macro]
macros += ["_LIBUNWIND_HAS_NO_THREADS", "_LIBCXXABI_HAS_NO_THREADS", "_LIBCPP_HAS_THREADS=0"]
flags = [
    *("--target=arm-linux-gnueabihf", "-fsjlj-exceptions", "-O1", "-w", "-nostdinc++"),
    *(f"-D{macro}" for macro in macros),
    *(f"-I{sources / name}" for name in sysroot.EXCEPTION_INCLUDES),
]
names = [name for name in sysroot.EXCEPTION_SOURCES if "libcxxabi" in name and "guard" not in name]
for name in [*names, "libunwind/src/Unwind-sjlj.c"]:
    standard = ["-std=c++23"] if name.endswith(".cpp") else []
    shell.run([cells.CLANG, *flags, *standard, "-c", sources / name], cwd=folder)
