"""The quick build."""

from . import amdgpu, install, sysroot
from .shell import BUILD, ROOT, failure_of, run


def quick_build() -> None:
    install.packages(install.BUILD_PACKAGES)
    if not (BUILD / "build.ninja").exists():
        cache = ROOT / "cmake/caches/Quick.cmake"
        run(["cmake", "-S", ROOT, "-B", BUILD, "-G", "Ninja", "-C", cache])
    run(["ninja", "-C", BUILD])
    # The compiler is whole without these.
    if message := failure_of(sysroot.provide):
        print(f"There is no Hexagon sysroot: {message}. Or give clang your own, with --sysroot.")
    if message := failure_of(amdgpu.provide_device_libraries):
        print(f"There are no AMDGPU device libraries: {message}. Or give clang --rocm-path.")
