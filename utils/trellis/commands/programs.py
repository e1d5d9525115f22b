"""Compiles and runs corpora with each selector, at -O0 and -O2."""

import argparse
import re
import tempfile
from pathlib import Path

from .. import corpora, hvx, install, libraries, mve
from ..shell import Failure

NAMES = [*corpora.PROGRAMS, *libraries.LIBRARIES, "googletest", "torture", "cores", "hvx", "mve"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="*", default=NAMES, help=f"of {', '.join(NAMES)}")
    parser.add_argument("--every", type=int, default=1, help="take every Nth torture test")
    parser.add_argument("--only", default="", help="only cases whose 'NAME CELL' matches this")
    args = parser.parse_args()
    if unknown := set(args.corpus) - set(NAMES):
        parser.error(f"unknown corpus: {', '.join(unknown)}")
    install.packages(install.RUN_PACKAGES + install.CORPUS_PACKAGES)

    faults = 0
    with tempfile.TemporaryDirectory() as scratch:
        for name in args.corpus:
            if name == "torture":
                cases = corpora.torture_cases(Path(scratch), args.every)
            elif name == "cores":
                cases = corpora.core_cases(Path(scratch), args.every)
            elif name == "hvx":
                cases = hvx.cases(Path(scratch))
            elif name == "mve":
                cases = mve.cases(Path(scratch))
            elif name in libraries.LIBRARIES:
                cases = libraries.cases(name, Path(scratch))
            elif name == "googletest":
                cases = corpora.googletest_cases(Path(scratch))
            else:
                cases = corpora.program_cases(name, Path(scratch))
            cases = [case for case in cases if re.search(args.only, f"{case.name} {case.cell}")]
            if not cases:
                raise Failure(f"no case of {name} matches '{args.only}'")
            faults += corpora.run_cases(name, cases)
    return int(faults != 0)
