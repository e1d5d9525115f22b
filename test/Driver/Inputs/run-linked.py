"""Each module is valid, and its kernel writes ones."""

import sys
from pathlib import Path

from trellis import spirv
from trellis.shell import capture

for module in map(Path, sys.argv[1:]):
    capture([spirv.tool("spirv-val"), module])
    assert spirv.SPIRV64.run_kernel(module, 8, [0] * 8)[0] == [1] * 8
