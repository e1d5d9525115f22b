"""What utils/check leaves out on a machine that has only Debian's packages."""

import os
import re
import tomllib

from .shell import ROOT

NEEDS = tomllib.loads((ROOT / "test/needs-conda.toml").read_text())


def narrow() -> list[str]:
    """Keeps the run tests from the cells that cannot run. Returns lit's options for the rest."""
    cells = "|".join(need["cells"] for need in NEEDS.values() if "cells" in need)
    os.environ["TRELLIS_ONLY"] = f"^(?!{cells})"
    tests = "|".join(re.escape(name) for need in NEEDS.values() for name in need.get("tests", []))
    return [f"--filter-out=:: ({tests})"]


def describe() -> str:
    lines = [f"  {need['suites']}, for want of {name}" for name, need in NEEDS.items()]
    advice = "Install micromamba, mamba or conda, and utils/check fetches those from conda-forge."
    return "\n".join(["Left out:", *lines, advice])
