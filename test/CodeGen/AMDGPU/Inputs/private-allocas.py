"""Moves the allocas of the IR on standard input to AMDGPU's private address space."""

import re
import sys

private = r"  %\1.own = \2, addrspace(5)\n  %\1 = addrspacecast ptr addrspace(5) %\1.own to ptr"
print(re.sub(r"  %(\w+) = (alloca .*)", private, sys.stdin.read()))
