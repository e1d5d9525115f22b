"""Compiles OpenCL corpora in every GPU cell, and checks the modules."""

import argparse
import tempfile
from pathlib import Path

from .. import amdgpu, gpu, kernels, spirv

# The last stands for all.
NAMES = [*kernels.CORPORA, "opencl"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+", choices=NAMES)
    parser.add_argument("--every", type=int, default=1, help="take every Nth program")
    parser.add_argument("--only", default="", help="only cases whose 'NAME CELL' matches this")
    parser.add_argument("--keep", type=Path, help="keep the modules, and reuse the IR, here")
    parser.add_argument(
        "--cpu", choices=[*amdgpu.CHIPS, *amdgpu.CPUS], help="AMDGPU alone, for this CPU"
    )
    amdgpu.add_options(parser)
    args = parser.parse_args()
    names = kernels.CORPORA if "opencl" in args.corpus else args.corpus
    devices = amdgpu.devices(args, [args.cpu or amdgpu.CPUS[0]])
    if not (args.cpu or args.upstream):
        spirv.install_runtimes()
        devices += [spirv.SPIRV64, spirv.SPIRV32, spirv.VULKAN_KERNELS]
    cells = gpu.cells(devices)
    with tempfile.TemporaryDirectory() as scratch:
        work = (args.keep or Path(scratch)).resolve()
        faults = [kernels.run_corpus(n, cells, work, args.every, args.only) for n in names]
    return int(any(faults))
