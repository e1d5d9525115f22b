"""Runs a module's text as a driver would whose null is all ones, and whose one work-group
variable is at address 0. Only a conversion between a pointer and an integer could tell."""

import re
import sys
from itertools import count
from pathlib import Path

from trellis import spirv
from trellis.shell import capture

path = Path(sys.argv[1])
text = path.read_text()
storage = dict(re.findall(r"(%\d+) = OpTypePointer (\w+)", text))
types = dict(re.findall(r"(%\d+) = Op\w+ (%\d+)", text))
(long,) = re.findall(r"(%\d+) = OpTypeInt 64", text)
(boolean,) = re.findall(r"(%\d+) = OpTypeBool", text)
(shared,) = re.findall(r"(%\d+) = OpVariable %\d+ Workgroup", text)
numbers = count()


def convert(found):
    result, opcode, to, value = found.groups()
    n = f"%new{next(numbers)}"
    is_local = storage[to if opcode == "UToPtr" else types[value]] == "Workgroup"
    lines = [f"{n}base = OpConvertPtrToU {long} {shared}"]
    base = f"{n}base" if is_local else "%zero"
    if opcode == "PtrToU":
        lines += [
            f"{n}real = OpConvertPtrToU {long} {value}",
            f"{n}moved = OpISub {long} {n}real {base}",
            f"{n}null = OpIEqual {boolean} {n}real %zero",
            f"{result} = OpSelect {long} {n}null %ones {n}moved",
        ]
    else:
        lines += [
            f"{n}moved = OpIAdd {long} {value} {base}",
            f"{n}null = OpIEqual {boolean} {value} %ones",
            f"{n}real = OpSelect {long} {n}null %zero {n}moved",
            f"{result} = OpConvertUToPtr {to} {n}real",
        ]
    return "\n".join(lines)


text = re.sub(r"(%\d+) = OpConvert(PtrToU|UToPtr) (%\d+) (%\d+)", convert, text)
constants = f"%zero = OpConstant {long} 0\n%ones = OpConstant {long} {2**64 - 1}"
path.write_text(text.replace("OpTypeInt 64 0", f"OpTypeInt 64 0\n{constants}"))
module = path.with_suffix(".spv")
capture([spirv.tool("spirv-as"), "--target-env", "spv1.3", path, "-o", module])
words, _ = spirv.SPIRV64.run_kernel(module, 64, [0] * 64, optimize=False)
sys.exit(f"these lines fail: {set(words) - {1}}" if set(words) != {1} else 0)
