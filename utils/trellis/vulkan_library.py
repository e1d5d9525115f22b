"""The built-in functions that clang links into an OpenCL kernel for Vulkan.

Most are libclc's. Debian builds that for no such target, but its build for NVPTX is portable IR.
"""

import hashlib
import re
import shutil
from pathlib import Path

from . import install
from .hlsl import TRIPLE
from .shell import BUILD, LLVM, ROOT, capture

LIBCLC = Path("/usr/lib/clc/nvptx64--.bc")
LICENSE = Path("/usr/share/doc/libclc-19/copyright")
SOURCES = ROOT / "clang/vulkan"
# The backend has the atomics, with OpenCL's own order and scope.
LEFT_OUT = "^_Z[0-9]+(atom|fmaD|fmafff|fmaddd)"
RETARGETING = [
    (r"^target .*|^!llvm\.(ident|module\.flags) .*", ""),
    (r' "target-features"="[^"]*"', ""),
    # Constant memory has another number.
    (r"addrspace\(4\)", "addrspace(2)"),
    (r"U3AS4", "U3AS2"),
    (r"(@_Z\d+)c(onvert_\w+_sat(?:_rt.)?(?:Dv\d+_)?[fd]\()", r"\1C\2"),
    (r"^declare .*@llvm\.fma\..*", ""),
    (r"@llvm\.fma\.f32", "@__fuse_float"),
    (r"@llvm\.fma\.f64", "@__fuse_double"),
    (
        r"\b(define (?:\w+ )?(?:dso_local )?|declare (?:dso_local )?|call )(?=[^@\n]*@_)",
        r"\1spir_func ",
    ),
]
DECLARATIONS = "".join(
    f"declare spir_func {name} @__fuse_{name}({name}, {name}, {name})\n"
    for name in ("float", "double")
)


def compile_source(source: Path, work: Path) -> Path:
    output = work / f"{source.stem}.bc"
    flags = [
        "-cl-std=CL2.0",
        "-cl-no-stdinc",
        "-O2",
        "-Wno-parentheses",
        "-Werror",
        "-emit-llvm",
        "-c",
    ]
    capture(
        [
            BUILD / "bin/clang",
            "--no-default-config",
            f"--target={TRIPLE}",
            *flags,
            source,
            "-o",
            output,
        ]
    )
    return output


def build(work: Path) -> None:
    tools = LLVM / "bin"
    text = capture([tools / "llvm-extract", "-S", "--delete", f"--rfunc={LEFT_OUT}", LIBCLC])
    for old, new in RETARGETING:
        text = re.sub(old, new, text, flags=re.M)
    (work / "libclc.ll").write_text(text + DECLARATIONS)
    parts = [compile_source(source, work) for source in sorted(SOURCES.glob("*.cl"))]
    text = capture([tools / "llvm-link", "-S", *parts, work / "libclc.ll"])
    # It then suits every spelling of the triple, and leaves the program's version as it is.
    text = re.sub(r"^target triple.*|^!(opencl|llvm)\..*", "", text, flags=re.M)
    # Programs give vload and its kin memory of any type.
    text = re.sub(r", !tbaa(\.struct)? !\d+", "", text)
    # clang calls these without the convention of all other functions.
    text = re.sub(r"spir_func (?=[^@\n]*@__(to|translate)_)", "", text)
    (work / "whole.ll").write_text(text)
    capture([tools / "llvm-as", work / "whole.ll", "-o", work / "opencl.bc"])
    for part in [*parts, *work.glob("*.ll")]:
        part.unlink()


def provide() -> None:
    """Puts it where the triple's configuration looks."""
    install.packages(["libclc-19"])
    inputs = [Path(__file__), *sorted(SOURCES.iterdir())]
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, inputs))).hexdigest()
    folder = install.unpacked(f"vulkan-library-{digest[:12]}", build)
    shutil.copytree(folder, BUILD / "vulkan", dirs_exist_ok=True)
