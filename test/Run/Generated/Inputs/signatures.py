"""Prints C that passes random signatures between two compilers, in both directions.

The same text is compiled twice, once with PEER defined. Each side defines a callee and a
caller for every signature, and its caller calls the other side's callee.
"""

import random
import sys

rng = random.Random(int(sys.argv[1]))
# Passes no structure to a variadic function.
PLAIN = "plain-variadics" in sys.argv
INTEGERS = ["signed char", "unsigned char", "short", "unsigned short", "int", "long long"]
FLOATS = ["float", "double"]
PROMOTED = ["int", "long long", "double"]

print("""#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef PEER
#define HERE(name) peer_##name
#define THERE(name) our_##name
#else
#define HERE(name) our_##name
#define THERE(name) peer_##name
#endif
#define CHECK(holds) if (!(holds)) printf("line %d: %s\\n", __LINE__, #holds), exit(1)
typedef int int_pair __attribute__((vector_size(8)));
typedef float float_quad __attribute__((vector_size(16)));""")

# Each type's scalar leaves: how to reach one, and its type.
leaves = {name: [("", name)] for name in INTEGERS + FLOATS}
leaves["int_pair"] = [(f"[{i}]", "int") for i in range(2)]
leaves["float_quad"] = [(f"[{i}]", "float") for i in range(4)]
records = []
for number in range(30):
    # Half are homogeneous aggregates, or just too long to be.
    kinds = [rng.choice(FLOATS)] if number % 2 else INTEGERS + FLOATS + records[:3]
    members = [(rng.choice(kinds), rng.choice([1, 1, 1, 2, 3])) for _ in range(rng.randint(1, 3))]
    if number % 10 == 4:
        members.append((rng.choice(INTEGERS), 37))
    name = f"struct s{number}"
    print(name, "{", *(f"{kind} m{i}[{n}];" for i, (kind, n) in enumerate(members)), "};")
    leaves[name] = [
        (f".m{i}[{j}]{path}", scalar)
        for i, (kind, n) in enumerate(members)
        for j in range(n)
        for path, scalar in leaves[kind]
    ]
    records.append(name)


def sample(variable, kind):
    """Statements that fill a variable, and statements that check it."""
    pairs = []
    for path, scalar in leaves[kind]:
        value = rng.randint(-9999, 9999) / 8 if scalar in FLOATS else rng.getrandbits(63)
        pairs.append((variable + path, f"({scalar}){value}"))
    fill = " ".join(f"{place} = {value};" for place, value in pairs)
    return fill, " ".join(f"CHECK({place} == {value});" for place, value in pairs)


COUNT = 40
for number in range(COUNT):
    pool = rng.choice([list(leaves), INTEGERS + FLOATS * 3, FLOATS * 5 + records[1::2] + ["int"]])
    named = [rng.choice(pool) for _ in range(rng.randint(1, 14))]
    unnamed = []
    if number % 3 == 0:
        named = named[:2] + [rng.choice(PROMOTED)]
        unnamed = [rng.choice(PROMOTED * 8 + records) for _ in range(rng.randint(1, 7))]
        if PLAIN:
            named = [rng.choice(PROMOTED) for _ in named]
            unnamed = [rng.choice(PROMOTED) for _ in unnamed]
    result, kinds = rng.choice(pool), named + unnamed
    samples = [sample(f"a{i}", kind) for i, kind in enumerate(kinds)]
    fill_result, check_result = sample("r", result)
    parameters = ", ".join(
        [f"{kind} a{i}" for i, kind in enumerate(named)] + ["..."] * bool(unnamed)
    )

    print(f"{result} THERE(callee{number})({parameters});")
    print(f"{result} HERE(callee{number})({parameters}) {{")
    if unnamed:
        print(f"va_list list; va_start(list, a{len(named) - 1});")
    for i, kind in enumerate(unnamed, len(named)):
        print(f"{kind} a{i} = va_arg(list, {kind});")
    print(*(check for _, check in samples), sep="\n")
    print(f"{result} r; {fill_result} return r; }}")
    print(f"void THERE(caller{number})(void); void HERE(caller{number})(void) {{")
    print(*(f"{kind} a{i}; {samples[i][0]}" for i, kind in enumerate(kinds)), sep="\n")
    arguments = ", ".join(f"a{i}" for i in range(len(kinds)))
    print(f"{result} r = THERE(callee{number})({arguments}); {check_result} }}")

print("#ifndef PEER\nint main(void) {")
print(*(f"our_caller{number}(); peer_caller{number}();" for number in range(COUNT)), sep="\n")
print("}\n#endif")
