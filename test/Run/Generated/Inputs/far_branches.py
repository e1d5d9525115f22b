"""Prints an AMDGPU kernel whose branches cross more than the 128 KiB that their field can span.

They are uniform and divergent, forwards and backwards, and values are live across them.
"""

import random

# A step is two instructions with a literal each, so at least 16 bytes.
rng = random.Random(0)
STEPS = [(rng.getrandbits(30) | 256, rng.getrandbits(30) | 256) for _ in range(8300)]


def run(lane):
    x = lane
    for trip in range(lane % 4 + 1):
        if trip != 1 and (lane >> trip & 4 or trip == 3):
            for mask, addend in STEPS:
                x = ((x ^ mask) + addend) % 2**32
    return x + lane % 4


steps = "\n".join(
    f"%m{n} = xor i32 %x{n}, {mask}\n%x{n + 1} = add i32 %m{n}, {addend}"
    for n, (mask, addend) in enumerate(STEPS)
)
print(f"""; ORACLE: def word(i): return {[run(lane) for lane in range(64)]}[i]
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %given) {{
entry:
%id = call i32 @llvm.amdgcn.workitem.id.x()
%last = and i32 %id, 3
br label %loop
loop:
%trip = phi i32 [ 0, %entry ], [ %next, %latch ]
%x0 = phi i32 [ %id, %entry ], [ %x, %latch ]
%second = icmp eq i32 %trip, 1
br i1 %second, label %latch, label %choose
choose:
%shifted = lshr i32 %id, %trip
%bit = and i32 %shifted, 4
%chosen = icmp ne i32 %bit, 0
%fourth = icmp eq i32 %trip, 3
%enters = or i1 %chosen, %fourth
br i1 %enters, label %far, label %latch
far:
{steps}
br label %latch
latch:
%x = phi i32 [ %x0, %loop ], [ %x0, %choose ], [ %x{len(STEPS)}, %far ]
%next = add i32 %trip, 1
%done = icmp eq i32 %trip, %last
br i1 %done, label %exit, label %loop
exit:
%result = add i32 %x, %trip
%slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
store i32 %result, ptr addrspace(1) %slot
ret void
}}""")
