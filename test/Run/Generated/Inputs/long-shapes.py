"""Prints a run test with a block that is cut, and a phi whose edges meet in stages."""

STEPS, CASES = 1200, 300
values = [(n * 2654435761 + 1) % 2**31 for n in range(STEPS)]
expected = 5
for value in values:
    expected = (expected * 3 ^ value) % 2**32

print(f"; EXPECT: @long_block(5) == {expected}")
print("define i32 @long_block(i32 %x0) {\n%slot = alloca i32")
for n, value in enumerate(values):
    print(f"%y{n} = mul i32 %x{n}, 3\n%x{n + 1} = xor i32 %y{n}, {value}")
print(f"store volatile i32 %x{STEPS}, ptr %slot\n%result = load volatile i32, ptr %slot")
print("ret i32 %result\n}")

for n in (0, 127, 128, CASES - 1):
    print(f"; EXPECT: @wide_join({n}) == {values[n] + n}")
print(f"; EXPECT: @wide_join({CASES}) == 1")
print("define i32 @wide_join(i32 %x) {\nentry:\nswitch i32 %x, label %end [")
print(*(f"i32 {n}, label %case{n}" for n in range(CASES)), "]", sep="\n")
for n in range(CASES):
    print(f"case{n}:\n%sum{n} = add i32 %x, {values[n]}\nbr label %end")
print("end:\n%result = phi i32 [1, %entry]", *(f", [%sum{n}, %case{n}]" for n in range(CASES)))
print("ret i32 %result\n}")
