"""Prints the types that PoCL finds for the arguments of argument-names.cl."""

import sys
from pathlib import Path

from trellis import spirv
from trellis.shell import run

module = Path(sys.argv[1])
(buffer := module.with_suffix(".data")).write_bytes(bytes(16))
launch = [module, "test", "1", "-cl-kernel-arg-info", buffer, "bytes:00000000", "local:4"]
run([*spirv.opencl_environment(spirv.POCL), spirv.host("run-opencl", "-lOpenCL"), *launch])
