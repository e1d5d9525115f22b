"""Tries each selector on both sides of each limit."""

import re
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from trellis import amdgpu
from trellis.cells import LLC, SELECTORS
from trellis.verdicts import Kind, judge

SECONDS, MEMORY = 60, 2 << 30
ARM, THUMB = "-mtriple=armv7-linux-gnueabihf", "-mtriple=thumbv7-linux-gnueabihf"
HEXAGON, SPIRV = "-mtriple=hexagon-unknown-linux-musl", "-mtriple=spirv64"


@dataclass(frozen=True)
class Limit:
    flags: str
    program: Callable[[int], str]
    fits: int | None
    exceeds: int
    message: str


def gpu(cpu="gfx900"):
    return f"-mtriple={amdgpu.TRIPLE} -mcpu={cpu}"


def listed(count, item, separator=", "):
    return separator.join(item.replace("#", str(n)) for n in range(count))


def frame(size, head="void @big", space=0, more=""):
    return f"""define {head}() {{
      %room = alloca [{size} x i8], addrspace({space})
      store volatile i8 1, ptr addrspace({space}) %room
      {more}
      ret void
    }}
    """


def private(size):
    return frame(size, "amdgpu_kernel void @big", 5)


def call_chain(size):
    caller = frame(size, "amdgpu_kernel void @big", 5, "call void @callee()")
    return frame(size, "void @callee", 5) + caller


def lds(size):
    return f"""@shared = internal addrspace(3) global [{size} x i8] poison
    define amdgpu_kernel void @big() {{
      store volatile i8 1, ptr addrspace(3) @shared
      ret void
    }}"""


def value(size):
    return f"""define void @big(ptr %p) {{
      %v = load [{size} x i8], ptr %p
      %changed = insertvalue [{size} x i8] %v, i8 1, 0
      store [{size} x i8] %changed, ptr %p
      ret void
    }}"""


def argument(size):
    return f"""define void @big(ptr %p) {{
      %v = load [{size} x i32], ptr %p
      call void %p([{size} x i32] %v)
      ret void
    }}"""


def vector_argument(lanes):
    return f"""define void @big(ptr %p, <{lanes} x i32> %v) {{
      call void %p(<{lanes} x i32> %v)
      ret void
    }}"""


def vector_bits(lanes):
    vector, integer = f"<{lanes} x i32>", f"i{32 * lanes}"
    return f"""define void @big(ptr %p) {{
      %v = load {vector}, ptr %p
      %bits = bitcast {vector} %v to {integer}
      %flipped = xor {integer} %bits, 1
      %back = bitcast {integer} %flipped to {vector}
      store {vector} %back, ptr %p
      ret void
    }}"""


def variable(size):
    return f"@big = global [{size} x i8] zeroinitializer"


def two_variables(size):
    return variable(size).replace("big", "first") + "\n" + variable(size)


def branch(size):
    return f"""define void @big(i1 %skip) {{
      br i1 %skip, label %end, label %gap
    gap:
      call void asm sideeffect ".space {size}", ""()
      br label %end
    end:
      ret void
    }}"""


def parameters(count):
    return f"define spir_func void @big({listed(count, 'i32')}) {{ ret void }}"


def variables(count):
    return listed(count, "@g# = addrspace(1) global i32 0", "\n")


def name(size):
    return f"define spir_func void @{'n' * size}() {{ ret void }}"


def constants(count):
    return f"@big = addrspace(1) global [{count} x i32] [{listed(count, 'i32 #')}]"


MIB = 1 << 20
FRAME = "'big': a stack frame of .* bytes exceeds the limit of "
RANGE = "in 'big': .* out of range: the limit is "
LIMITS = [
    *(Limit(cpu, frame, 2047 * MIB, 2047 * MIB + 1, FRAME) for cpu in (ARM, THUMB, HEXAGON)),
    Limit(ARM, frame, None, (1 << 64) - 1, FRAME),
    *(
        Limit(cpu, value, 65000, 10**9, "'big': a value of 1000000000 bytes .* limit of 65000")
        for cpu in (ARM, HEXAGON)
    ),
    Limit(ARM, argument, 8000, 16251, "a value of 65004 bytes"),
    Limit(ARM, vector_argument, 8192, 16384, "a value of 65536 bytes"),
    Limit(HEXAGON, vector_argument, 4096, 16384, "a value of 65536 bytes"),
    *(Limit(cpu, vector_bits, 8192, 16384, "a value of 65536 bytes") for cpu in (ARM, HEXAGON)),
    *(Limit(cpu, two_variables, 10**9, 3 * 10**9, "'big' .* before it") for cpu in (ARM, HEXAGON)),
    *(
        Limit(cpu, variable, 1 << 31, 1 << 32, "'big' of 4294967296 bytes")
        for cpu in (ARM, HEXAGON)
    ),
    Limit(ARM, branch, 31 * MIB, 33 * MIB, RANGE + "32 MiB"),
    Limit(THUMB, branch, 15 * MIB, 17 * MIB, RANGE + "16 MiB"),
    Limit(SPIRV, parameters, 255, 256, "at most 255 parameters"),
    Limit(SPIRV, variables, 65535, 65536, "at most 65535 global variables"),
    Limit(SPIRV, name, 65535, 65536, "at most 65535 bytes in a name"),
    Limit(SPIRV, constants, None, 1 << 22, "at most 4194302 ids in a module"),
]
if amdgpu.is_built():
    LIMITS += [
        Limit(gpu(), value, 65000, 65001, "'big': a value of 65001 bytes exceeds"),
        Limit(gpu(), lds, 65536, 65537, "'big': .*65537 bytes.* 65536"),
        Limit(gpu(), private, 131000, 131057, FRAME + "131056"),
        Limit(gpu("gfx1100"), private, 262000, 262137, FRAME + "262136"),
        Limit(gpu("gfx1200"), private, 2097000, 2097145, FRAME + "2097144"),
        Limit(gpu(), call_chain, 65000, 66000, "'big': a stack of .* with its callees'"),
    ]


def faults(limit, source):
    for size, due in ((limit.fits, Kind.COMPILED), (limit.exceeds, Kind.REFUSED)):
        if size is None:
            continue
        text = limit.program(size)
        source.write_text(text)
        for flags in SELECTORS.values() if "define" in text else [[]]:
            verdict = judge([LLC, *limit.flags.split(), *flags, "-O0", source], SECONDS, MEMORY)
            is_clear = due == Kind.COMPILED or re.search(limit.message, verdict.message)
            if verdict.kind != due or not is_clear:
                yield f"{limit.program.__name__}({size}) {limit.flags} {flags}: {verdict}"[:400]


with tempfile.TemporaryDirectory() as scratch:
    found = [fault for limit in LIMITS for fault in faults(limit, Path(scratch) / "limit.ll")]
sys.exit("\n".join(found) or 0)
