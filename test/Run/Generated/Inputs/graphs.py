"""Prints a shader whose control flow is a random reducible graph, with Python as its oracle."""

import random
import sys

rng = random.Random(sys.argv[1])
SIZE = int(sys.argv[2])
FUEL = 3 * SIZE

# Edges go forwards, or back to a block that dominates their source. The last block returns.
edges, dominators = [], [{0}] + [None] * SIZE
for block in range(SIZE):
    ahead = [block + 1] + [
        min(block + rng.choice([2, 3, 5, SIZE // 3]), SIZE) for _ in range(rng.choice([0, 1, 1, 3]))
    ]
    for target in ahead:
        dominators[target] = (dominators[target] or dominators[block]) & dominators[block] | {
            target
        }
    loops = sorted(dominators[block] - {0})[-4:]
    edges.append((ahead, rng.choice(loops) if loops and rng.random() < 0.4 else None))

print(f"""; ORACLE: def word(i):
; ORACLE:     edges, block, state, fuel = {edges}, 0, i, {FUEL}
; ORACLE:     while block != {SIZE}:
; ORACLE:         state, fuel = (state * 1103515245 + block) % 2**32, fuel - 1
; ORACLE:         ahead, back = edges[block]
; ORACLE:         pick = (state >> 20) % 5
; ORACLE:         if back and fuel > 0 and state >> 30 == 1: block = back
; ORACLE:         else: block = ahead[pick if pick < len(ahead) else 0]
; ORACLE:     return state
""")

BUFFER = 'target("spirv.VulkanBuffer", [0 x i32], 12, 1)'
print(f"""declare {BUFFER} @llvm.spv.resource.handlefrombinding(i32, i32, i32, i32, ptr)
declare ptr addrspace(11) @llvm.spv.resource.getpointer({BUFFER}, i32)
define void @main() "hlsl.numthreads"="16,1,1" "hlsl.shader"="compute" {{
  %state = alloca i32
  %fuel = alloca i32
  %id = call i32 @llvm.spv.thread.id(i32 0)
  store i32 %id, ptr %state
  store i32 {FUEL}, ptr %fuel
  br label %b0""")
for n, (ahead, back) in enumerate(edges):
    print(f"""b{n}:
  %old{n} = load i32, ptr %state
  %scaled{n} = mul i32 %old{n}, 1103515245
  %new{n} = add i32 %scaled{n}, {n}
  store i32 %new{n}, ptr %state
  %had{n} = load i32, ptr %fuel
  %left{n} = sub i32 %had{n}, 1
  store i32 %left{n}, ptr %fuel
  %high{n} = lshr i32 %new{n}, 20
  %pick{n} = urem i32 %high{n}, 5""")
    if back:
        print(f"""  %top{n} = lshr i32 %new{n}, 30
  %wants{n} = icmp eq i32 %top{n}, 1
  %may{n} = icmp sgt i32 %left{n}, 0
  %loops{n} = and i1 %wants{n}, %may{n}
  br i1 %loops{n}, label %b{back}, label %on{n}
on{n}:""")
    cases = " ".join(f"i32 {pick}, label %b{target}" for pick, target in enumerate(ahead) if pick)
    print(f"  switch i32 %pick{n}, label %b{ahead[0]} [{cases}]")
print(f"""b{SIZE}:
  %result = load i32, ptr %state
  %out = call {BUFFER} @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %slot = call ptr addrspace(11) @llvm.spv.resource.getpointer({BUFFER} %out, i32 %id)
  store i32 %result, ptr addrspace(11) %slot
  ret void
}}""")
