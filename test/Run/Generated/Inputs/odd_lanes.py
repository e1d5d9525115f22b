"""Prints a run test that reads and replaces one lane of a vector in memory, where lanes have no
address of their own. Lanes are numbered as a little-endian target does."""

import random

SHAPES = [(8, 1), (12, 1), (32, 1), (4, 2), (6, 4), (5, 7), (4, 12), (4, 24), (3, 48), (3, 65)]
draw = random.Random(1)

for count, bits in SHAPES:
    vector, whole, lane = f"<{count} x i{bits}>", f"i{count * bits}", f"i{bits}"
    start = f"""%p = alloca [64 x i8], align 32
  %given = bitcast {whole} %all to {vector}
  store volatile {vector} %given, ptr %p
  br label %edit
edit:
  %v = load {vector}, ptr %p"""
    for name, index in (("last", count - 1), ("any", "%n")):
        name = f"{name}_{count}x{bits}"
        for n in {count - 1, 1 if index == "%n" else count - 1}:
            given = draw.getrandbits(count * bits)
            old = given >> n * bits & (1 << bits) - 1
            new = old ^ (1 << bits) - 1
            print(f"; EXPECT: @get_{name}({given}, {n}) == {old}")
            print(
                f"; EXPECT: @put_{name}({given}, {n}, {new}) == {given ^ (old ^ new) << n * bits}"
            )
        print(f"""define {lane} @get_{name}({whole} %all, i32 %n) noinline {{
  {start}
  %r = extractelement {vector} %v, i32 {index}
  ret {lane} %r
}}
define {whole} @put_{name}({whole} %all, i32 %n, {lane} %new) noinline {{
  {start}
  %w = insertelement {vector} %v, {lane} %new, i32 {index}
  store {vector} %w, ptr %p
  %after = load volatile {vector}, ptr %p
  %r = bitcast {vector} %after to {whole}
  ret {whole} %r
}}""")
