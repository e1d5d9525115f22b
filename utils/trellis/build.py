"""The quick build."""

from . import install
from .shell import BUILD, ROOT, run


def quick_build() -> None:
    install.packages(install.BUILD_PACKAGES)
    if not (BUILD / "build.ninja").exists():
        cache = ROOT / "cmake/caches/Quick.cmake"
        run(["cmake", "-S", ROOT, "-B", BUILD, "-G", "Ninja", "-C", cache])
    run(["ninja", "-C", BUILD])
