"""Names each #include that goes against the order of the shared layer's folders."""

import re
import sys
from pathlib import Path

# What each folder may use, besides itself and Pass.h.
BELOW = {
    "MC": [],
    "IR": [],
    "Machine": ["IR"],
    "Select": ["IR", "Machine"],
    "CPU": ["IR", "Machine", "Select"],
}
FOLDERS = ["Prepare", "Select", "FastISel", "GISel", "SelectionDAG", "Machine", "MCTargetDesc"]

llvm = Path(sys.argv[1]) / "llvm"
faults, seen = [], 0
for root in (llvm / "include/llvm/CodeGen/ISelCommon", llvm / "lib/CodeGen/ISelCommon"):
    for own, below in BELOW.items():
        for path in (root / own).rglob("*.*"):
            for used in re.findall(r'include ".*?(?:ISelCommon|\.\.)/(\w+)/', path.read_text()):
                seen += 1
                if used in BELOW and used not in [own, *below]:
                    faults.append(f"{path} uses {used}")
for name in ("AMDGPU", "ARM", "Hexagon", "SPIRV"):
    target = llvm / "lib/Target" / name
    faults += [f"{name} has no {folder}" for folder in FOLDERS if not (target / folder).is_dir()]
    if name in ("AMDGPU", "SPIRV"):
        sources = target.rglob("*.*")
        faults += [f"{path} uses CPU" for path in sources if "ISelCommon/CPU/" in path.read_text()]
assert seen, "no #include was found"
sys.exit("\n".join(faults) or 0)
