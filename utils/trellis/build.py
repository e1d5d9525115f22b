"""The quick build."""

import shutil
from pathlib import Path

from . import amdgpu, install, runtimes, sysroot, training, vulkan_library
from .shell import BUILD, ROOT, failure_of, run


def keep_license(name: str, file: Path) -> None:
    """Others' libraries are installed with their licenses."""
    (BUILD / "licenses").mkdir(exist_ok=True)
    shutil.copyfile(file, BUILD / "licenses" / f"{name}.txt")


def provide_sysroot() -> None:
    sysroot.provide()
    sources = install.conda_prefix("zig", sysroot.ZIG_VERSION) / "lib/zig"
    keep_license("musl", sources / "libc/musl/COPYRIGHT")
    for name in ("libcxx", "libcxxabi", "libunwind"):
        keep_license(name, sources / name / "LICENSE.TXT")


def provide_device_libraries() -> None:
    amdgpu.provide_device_libraries()
    prefix = install.conda_prefix(*amdgpu.DEVICE_LIBRARIES)
    keep_license("rocm-device-libs", prefix / "share/doc/ROCm-Device-Libs/LICENSE.TXT")


def provide_vulkan_library() -> None:
    vulkan_library.provide()
    keep_license("libclc", vulkan_library.LICENSE)


def provide_runtimes() -> None:
    has_sysroot = (BUILD / "hexagon-sysroot").exists()
    for system in [*runtimes.ARM_SYSTEMS, *[runtimes.HEXAGON] * has_sysroot]:
        runtimes.provide(system)
    keep_license("compiler-rt", runtimes.sources() / runtimes.LICENSE)


def order_functions() -> None:
    """Once is enough: a function that the graph lacks only goes to the end."""
    if not training.GRAPH.stat().st_size:
        training.record_call_graph()
        run(["ninja", "-C", BUILD])


def quick_build() -> None:
    install.packages(install.BUILD_PACKAGES)
    if not (BUILD / "build.ninja").exists():
        cache = ROOT / "cmake/caches/Quick.cmake"
        run(["cmake", "-S", ROOT, "-B", BUILD, "-G", "Ninja", "-C", cache])
    run(["ninja", "-C", BUILD])
    # The compiler is whole without these.
    if message := failure_of(provide_sysroot):
        print(f"There is no Hexagon sysroot: {message}. Or give clang your own, with --sysroot.")
    if message := failure_of(provide_device_libraries):
        print(f"There are no AMDGPU device libraries: {message}. Or give clang --rocm-path.")
    if message := failure_of(provide_vulkan_library):
        print(f"clang cannot compile for Vulkan, for want of OpenCL's functions: {message}")
    if message := failure_of(provide_runtimes):
        print(f"Programs with coverage, profiles or UBSan will not link: {message}")
    if message := failure_of(order_functions):
        print(f"The compilers are a little slower than they could be: {message}")
