"""Prints a run test with switches too wide for a chain of tests and too sparse for one table."""

for bits, stride in ((8, 3), (32, 1009), (64, 2**40 + 1), (128, 2**100 + 7)):
    keys = [stride * n for n in range(-40, 40)]
    # In the middle of the wider ones there is room for a table.
    keys += range(1, 70) if bits > 8 else []
    name, kind = f"@pick{bits}", f"i{bits}"
    # Every third case shares its destination, which has a phi, as the default's has.
    results = {key: index if index % 3 else 1000 for index, key in enumerate(keys)}
    probes = [*keys[::7], keys[-1], keys[0] - 1, keys[5] + 1, keys[79] + 1]
    print(f"@probes{bits} = global [{len(probes)} x {kind}] [")
    print(", ".join(f"{kind} {probe}" for probe in probes), "]")
    for index, probe in enumerate(probes):
        print(f"; EXPECT: {name}({index}) == {results.get(probe, 999)}")
    print(f"define i32 {name}(i32 %index) {{\nentry:")
    print(f"%at = getelementptr {kind}, ptr @probes{bits}, i32 %index")
    print(f"%key = load {kind}, ptr %at\nswitch {kind} %key, label %end [")
    for key, result in results.items():
        print(f"{kind} {key}, label %case{result}")
    shared = ", ".join("[1000, %entry]" for result in results.values() if result == 1000)
    print(f"]\ncase1000:\n%shared = phi i32 {shared}\nbr label %end")
    own = [result for result in results.values() if result != 1000]
    for result in own:
        print(f"case{result}:\nbr label %end")
    print("end:\n%result = phi i32 [999, %entry], [%shared, %case1000]")
    print(*(f", [{result}, %case{result}]" for result in own), "\nret i32 %result\n}")
