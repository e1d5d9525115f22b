"""The lit suite. docs/testing.md describes it."""

import os
import sys
from pathlib import Path

import lit.formats

config = globals()["config"]
params = globals()["lit_config"].params
TESTS = Path(__file__).resolve().parent
sys.path.insert(0, str(TESTS.parent / "utils"))

from trellis import amdgpu, cells, shell  # noqa: E402

config.name = "Trellis"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".ll", ".mir", ".s", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(TESTS)
config.test_exec_root = str(cells.LLC.parents[1] / "trellis-test")
config.environment["PATH"] = os.pathsep.join([str(shell.LLVM / "bin"), os.environ["PATH"]])
for name in ("HOME", "XDG_CACHE_HOME", "TRELLIS_BIN", "TRELLIS_LLC", "TRELLIS_ONLY", "TRELLIS_SIM"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

# The fork has upstream's drivers, whose messages are not ours to test.
if params.get("build", "quick") == "quick":
    config.available_features.add("quick-clang")
    if not cells.OTHER_LLC:
        config.available_features.add("quick-llc")

if amdgpu.is_built():
    config.available_features.add("amdgpu")


def sample(cells):
    """A pattern that picks these cells, or all for a full run."""
    return "" if "full" in params else cells


amdgpu_sample = (
    "gfx900|gfx90a|gfx1100"
    if "full" in params
    else r"gfx900.(Global.*O0|Selection.*O2)|gfx1200\.Fast.*O0"
)
arm = f"{cells.LLC} -mtriple=armv7-linux-gnueabihf -verify-machineinstrs"
config.substitutions += [
    ("%fast", f"{arm} -fast-isel"),
    ("%global", f"{arm} -global-isel"),
    ("%dag", f"{arm} -fast-isel=false -global-isel=false"),
    ("%mc", str(cells.CLANG.with_name("llvm-mc"))),
    ("%amdgpu-sample", amdgpu_sample),
    (
        "%googletest-sample",
        sample("googletest (armhf.Fast.*O0|thumb.Selection.*O2)|own-tests.*Fast.*O0"),
    ),
    ("%duktape-sample", sample("(armhf|hexagon).*O0|armhf.Sel|thumb.Fast|hexagon.Global")),
    ("%stb-sample", sample("O0|armhf.Fast|thumb.Global|neon.Sel|hexagon")),
    ("%trade-patterns", f"env PYTHONPATH=%utils %python {TESTS}/Tools/Inputs/trade-patterns.py"),
    ("%isel-diff", str(shell.BUILD / "bin/isel-diff")),
    ("%sim", str(amdgpu.SIMULATOR)),
    ("%llc", str(cells.LLC)),
    ("%clang", str(cells.CLANG)),
    ("%python", sys.executable),
    ("%utils", str(TESTS.parent / "utils")),
    ("%sources", params.get("sources", str(TESTS.parent))),
    ("%llvm-prefix", str(shell.LLVM)),
]
