"""Prints a run test with a very long block, a very wide switch and a great many phis."""

STEPS, CASES, PHIS = 1200, 1100, 1050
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

state, last = values[:PHIS], 0
for _ in range(3):
    for n in range(PHIS):
        state[n] = last = (state[n] + last * 3) % 2**32
print(f"; EXPECT: @many_phis(3) == {last}")
print("define i32 @many_phis(i32 %rounds) {\nentry:\nbr label %loop\nloop:")
print("%left = phi i32 [%rounds, %entry], [%fewer, %loop]")
print(f"%y0 = phi i32 [0, %entry], [%y{PHIS}, %loop]")
for n in range(PHIS):
    print(f"%x{n} = phi i32 [{values[n]}, %entry], [%y{n + 1}, %loop]")
for n in range(PHIS):
    print(f"%t{n} = mul i32 %y{n}, 3\n%y{n + 1} = add i32 %x{n}, %t{n}")
print("%fewer = sub i32 %left, 1\n%done = icmp eq i32 %fewer, 0")
print(f"br i1 %done, label %end, label %loop\nend:\nret i32 %y{PHIS}\n}}")
