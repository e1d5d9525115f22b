"""Prints an AMDGPU kernel whose control flow is random, and runs it in Python for its results.

The graph lies in a loop that lanes leave on different trips. Variables are allocas, for mem2reg.
Their first letter tells their kind: d is a word that differs by lane, m a word that only control
flow makes differ, u a word that all lanes in the loop share, w a long, and b and c booleans like
d and m.
"""

import argparse
import random
import re
import subprocess

from twos_complement import signed

parser = argparse.ArgumentParser()
parser.add_argument("seed")
parser.add_argument("--blocks", type=int, default=14)
parser.add_argument("--irreducible", action="store_true")
parser.add_argument("--pressure", action="store_true", help="more values than registers")
parser.add_argument("--even", action="store_true", help="lanes agree on the last trip")
args = parser.parse_args()
rng = random.Random(args.seed)

COUNTS = {"d": 4, "m": 3, "u": 3, "w": 2, "b": 3, "c": 2} | (
    {"d": 270, "u": 110, "b": 30} if args.pressure else {}
)
NAMES = {kind: [f"{kind}{n}" for n in range(count)] for kind, count in COUNTS.items()}
BITS = {"w": 64, "b": 1, "c": 1}
DIVERGENT_SHARE = rng.choice([0.2, 0.6, 1])
CALLS = rng.random() < 0.5
LATCH, EXIT = args.blocks, args.blocks + 1


def bits(name):
    return BITS.get(name[0], 32)


# The kinds of the result and of the sources, the code for %r from %a, %b and %c, and its meaning.
OPERATIONS = [
    ("d", "d dmu", "%p = mul i32 %a, 40503\n%r = add i32 %p, %b", lambda a, b: a * 40503 + b),
    ("d", "d dmu", "%p = lshr i32 %a, 7\n%r = xor i32 %p, %b", lambda a, b: a >> 7 ^ b),
    ("d", "bc dmu dmu", "%r = select i1 %a, i32 %b, i32 %c", lambda a, b, c: b if a else c),
    ("d", "bc d", "%p = sext i1 %a to i32\n%r = sub i32 %b, %p", lambda a, b: a + b),
    ("d", "w", "%p = lshr i64 %a, 19\n%r = trunc i64 %p to i32", lambda a: a >> 19),
    ("m", "mu mu", "%p = mul i32 %a, 69069\n%r = sub i32 %p, %b", lambda a, b: a * 69069 - b),
    ("m", "c mu u", "%r = select i1 %a, i32 %b, i32 %c", lambda a, b, c: b if a else c),
    ("w", "w dmu", "%p = sext i32 %b to i64\n%r = add i64 %a, %p", lambda a, b: a + signed(b, 32)),
    ("w", "bc w w", "%r = select i1 %a, i64 %b, i64 %c", lambda a, b, c: b if a else c),
    ("b", "d dmu", "%r = icmp ult i32 %a, %b", lambda a, b: a < b),
    ("b", "w w", "%r = icmp sle i64 %a, %b", lambda a, b: signed(a, 64) <= signed(b, 64)),
    ("b", "b bc", "%r = xor i1 %a, %b", lambda a, b: a ^ b),
    ("b", "bc bc bc", "%r = select i1 %a, i1 %b, i1 %c", lambda a, b, c: b if a else c),
    ("bc", "c", "%r = xor i1 %a, true", lambda a: not a),
    ("bc", "mu", "%r = trunc i32 %a to i1", lambda a: a),
    ("bc", "", "%r = or i1 true, true", lambda: 1),
    ("bc", "mu u", "%r = icmp sgt i32 %a, %b", lambda a, b: signed(a, 32) > signed(b, 32)),
    # Only the vector unit has floats, whoever shares them.
    ("c", "mu", "%p = sitofp i32 %a to float\n%r = fcmp olt float %p, 0.0", lambda a: a >> 31),
] + [("d", "dmu dmu", "%r = call i32 @mix(i32 %a, i32 %b)", lambda a, b: a * 3 ^ b)] * CALLS
STIR = "%p = mul i32 %a, 1664525\n%r = add i32 %p, %b", lambda a, b: a * 1664525 + b


def pick(kinds):
    return rng.choice(NAMES[rng.choice(kinds)])


def statement():
    result, sources, code, meaning = rng.choice(OPERATIONS)
    return pick(result), [pick(kinds) for kinds in sources.split()], code, meaning


def stir(names):
    return [(name, [name, names[n - 1]], *STIR) for n, name in enumerate(names)]


def random_graph():
    """Each block's statements, what it branches on, its targets, and where it may go back to."""
    blocks, dominators = [], {0: {0}}
    for n in range(args.blocks):
        steps = rng.choices([2, 3, 5, args.blocks], [4, 3, 2, 1], k=rng.choice([0, 1, 1, 1, 3]))
        targets = [n + 1] + [min(n + step, EXIT) for step in steps]
        for target in targets:
            dominators[target] = dominators.get(target, dominators[n]) & dominators[n] | {target}
        earlier = range(n + 1) if args.irreducible else sorted(dominators[n])
        divergent = rng.random() < DIVERGENT_SHARE
        key = pick(("bd" if divergent else "cmu")[len(targets) > 2 :])
        back = (pick("b" if divergent else "c"), rng.choice(earlier[-5:]))
        body = [statement() for _ in range(rng.randrange(6))]
        blocks.append((body, key, targets, back if rng.random() < 0.3 else None))
    return blocks


ALL = [name for names in NAMES.values() for name in names]
SEEDS = [rng.getrandbits(32) for _ in ALL]
BLOCKS = random_graph()
HEADER = stir(NAMES["u"]) + stir(NAMES["d"])
FUEL = 6


def run(lane):
    def execute(statements):
        for result, sources, _, meaning in statements:
            state[result] = int(meaning(*(state[name] for name in sources))) % 2 ** bits(result)

    state = {}
    for name, seed in zip(ALL, SEEDS, strict=True):
        word = seed * (2 * lane + 1 if name[0] in "dwb" else 3) % 2**32
        state[name] = word >> 31 if bits(name) == 1 else word
    for _ in range(4 if args.even else lane % 5 + 1):
        execute(HEADER)
        at, fuel = 0, FUEL
        while at < LATCH:
            body, key, targets, back = BLOCKS[at]
            digest = at
            execute(body)
            if back and (fuel := fuel - 1) > 0 and state[back[0]]:
                at = back[1]
            else:
                choice = state[key] >> max(bits(key) - 2, 0)
                at = targets[choice if choice < len(targets) else 0]
        if at == EXIT:
            break
        digest = LATCH
    for name in ALL:
        digest = (digest * 31 + state[name]) % 2**32
    return digest


lines, serial = [], 0


def emit(code):
    """Gives the one-letter values of some code names of their own."""
    global serial
    serial += 1
    lines.append(re.sub(r"%([a-z])\b", rf"%\1.{serial}", code))


def load(letter, name):
    return f"%{letter} = load i{bits(name)}, ptr addrspace(5) %{name}\n"


def store(name):
    return f"\nstore i{bits(name)} %r, ptr addrspace(5) %{name}"


def emit_statements(statements):
    for result, sources, code, _ in statements:
        emit("".join(map(load, "abc", sources)) + code + store(result))


def emit_block(n, body, key, targets, back):
    # The sum starts with the block that a lane left the loop from.
    lines.append(f"block{n}:\nstore i32 {n}, ptr addrspace(5) %sum")
    emit_statements(body)
    if back:
        emit(f"""{load("a", back[0])}{load("b", "fuel")}%r = sub i32 %b, 1{store("fuel")}
%p = icmp sgt i32 %r, 0
%q = and i1 %p, %a
br i1 %q, label %block{back[1]}, label %on{n}
on{n}:""")
    labels = [f"label %block{target}" for target in targets]
    if len(labels) == 1:
        lines.append(f"br {labels[0]}")
    elif bits(key) == 1:
        emit(f"{load('a', key)}br i1 %a, {labels[1]}, {labels[0]}")
    else:
        cases = " ".join(f"i32 {choice}, {label}" for choice, label in enumerate(labels) if choice)
        emit(f"{load('a', key)}%p = lshr i32 %a, 30\nswitch i32 %p, {labels[0]} [{cases}]")


lines.append(f"""target triple = "amdgcn-amd-amdhsa"
@seeds = addrspace(4) constant [{len(ALL)} x i32] [{", ".join(f"i32 {seed}" for seed in SEEDS)}]
define hidden i32 @mix(i32 %a, i32 %b) noinline {{
%p = mul i32 %a, 3
%r = xor i32 %p, %b
ret i32 %r
}}
define amdgpu_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %given) {{
entry:
%id = call i32 @llvm.amdgcn.workitem.id.x()
%twice = shl i32 %id, 1
%odd = or i32 %twice, 1
%last = urem i32 {3 if args.even else "%id"}, 5""")
for name in [*ALL, "fuel", "sum"]:
    lines.append(f"%{name} = alloca i{bits(name)}, addrspace(5)")
for n, name in enumerate(ALL):
    resize = {1: "icmp slt i32 %p, 0", 32: "bitcast i32 %p to i32", 64: "zext i32 %p to i64"}
    emit(f"""%a = load i32, ptr addrspace(4) getelementptr (i32, ptr addrspace(4) @seeds, i32 {n})
%p = mul i32 %a, {"%odd" if name[0] in "dwb" else 3}
%r = {resize[bits(name)]}{store(name)}""")
lines.append(f"""br label %header
header:
%trip = phi i32 [ 0, %entry ], [ %next, %block{LATCH} ]
store i32 {FUEL}, ptr addrspace(5) %fuel""")
emit_statements(HEADER)
lines.append("br label %block0")
for n, block in enumerate(BLOCKS):
    emit_block(n, *block)
lines.append(f"""block{LATCH}:
store i32 {LATCH}, ptr addrspace(5) %sum
%next = add i32 %trip, 1
%done = icmp eq i32 %trip, %last
br i1 %done, label %block{EXIT}, label %header
block{EXIT}:""")
for name in ALL:
    resize = {1: "zext", 32: "bitcast", 64: "trunc"}[bits(name)]
    emit(f"""{load("a", "sum")}{load("b", name)}%c = {resize} i{bits(name)} %b to i32
%p = mul i32 %a, 31
%r = add i32 %p, %c{store("sum")}""")
lines.append(f"""{load("result", "sum")}%slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
store i32 %result, ptr addrspace(1) %slot
ret void
}}""")

print(f"; ORACLE: def word(i): return {[run(lane) for lane in range(64)]}[i]", flush=True)
# The first branch is then the header's own.
passes = "-passes=mem2reg" + ",simplifycfg" * args.even
subprocess.run(["opt-19", "-S", passes], input="\n".join(lines), text=True, check=True)
