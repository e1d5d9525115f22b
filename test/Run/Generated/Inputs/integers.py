"""Prints a run test of every integer operation at one width. Python gives the results."""

import random
import sys

N = int(sys.argv[1])
T, MASK, SIGN = f"i{N}", (1 << N) - 1, 1 << (N - 1)
rng = random.Random(N)


def signed(value):
    return (value ^ SIGN) - SIGN


def quotient(a, b):
    if b == 0 or (a, b) == (-SIGN, -1):
        return None
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def remainder(a, b):
    q = quotient(a, b)
    return None if q is None else a - q * b


def clamp_signed(value):
    return max(-SIGN, min(SIGN - 1, value))


def on_signed(function):
    return lambda a, b: function(signed(a), signed(b))


def shifting(function):
    return lambda a, b: function(a, b) if b < N else None


def order(a, b):
    return (a > b) - (a < b)


INSTRUCTIONS = {
    "add": int.__add__,
    "sub": int.__sub__,
    "mul": int.__mul__,
    "and": int.__and__,
    "or": int.__or__,
    "xor": int.__xor__,
    "udiv": quotient,
    "urem": remainder,
    "sdiv": on_signed(quotient),
    "srem": on_signed(remainder),
    "shl": shifting(int.__lshift__),
    "lshr": shifting(int.__rshift__),
    "ashr": shifting(lambda a, b: signed(a) >> b),
}
INTRINSICS = {
    "umin": min,
    "umax": max,
    "smin": on_signed(min),
    "smax": on_signed(max),
    "uadd.sat": lambda a, b: min(a + b, MASK),
    "usub.sat": lambda a, b: max(a - b, 0),
    "sadd.sat": on_signed(lambda a, b: clamp_signed(a + b)),
    "ssub.sat": on_signed(lambda a, b: clamp_signed(a - b)),
    "ushl.sat": shifting(lambda a, b: min(a << b, MASK)),
    "sshl.sat": shifting(lambda a, b: clamp_signed(signed(a) << b)),
}
RELATIONS = {"lt": int.__lt__, "le": int.__le__, "gt": int.__gt__, "ge": int.__ge__}
PREDICATES = {
    "eq": int.__eq__,
    "ne": int.__ne__,
    **{f"u{name}": holds for name, holds in RELATIONS.items()},
    **{f"s{name}": on_signed(holds) for name, holds in RELATIONS.items()},
}


def call(name, *args):
    return f"%r = call {T} @llvm.{name}.{T}({', '.join(args)})"


def operations():
    """Each operation's result type, body and meaning, with %a and %b as operands."""
    a, b = f"{T} %a", f"{T} %b"
    for name, meaning in INSTRUCTIONS.items():
        yield T, f"%r = {name} {a}, %b", meaning
    for name, meaning in INTRINSICS.items():
        yield T, call(name, a, b), meaning
    for name, holds in PREDICATES.items():
        yield "i1", f"%r = icmp {name} {a}, %b", holds
        yield (
            T,
            f"%c = icmp {name} {a}, %b\n%n = xor {a}, -1\n%r = select i1 %c, {b}, {T} %n",
            lambda x, y, holds=holds: y if holds(x, y) else ~x,
        )
        yield (
            "i8",
            f"%c = icmp {name} {a}, %b\nbr i1 %c, label %yes, label %no\n"
            "yes:\nret i8 7\nno:\n%r = add i8 0, 9",
            lambda x, y, holds=holds: 7 if holds(x, y) else 9,
        )
    for name in ("add", "sub", "mul"):
        exact = INSTRUCTIONS[name]
        overflows = {
            "u": lambda x, y, exact=exact: not 0 <= exact(x, y) <= MASK,
            "s": on_signed(lambda x, y, exact=exact: not -SIGN <= exact(x, y) < SIGN),
        }
        for kind, meaning in overflows.items():
            pair = f"{{{T}, i1}}"
            body = f"%p = call {pair} @llvm.{kind}{name}.with.overflow.{T}({a}, {b})\n"
            yield T, f"{body}%r = extractvalue {pair} %p, 0", exact
            yield "i1", f"{body}%r = extractvalue {pair} %p, 1", meaning

    yield "i8", f"%r = call i8 @llvm.ucmp.i8.{T}({a}, {b})", order
    yield "i8", f"%r = call i8 @llvm.scmp.i8.{T}({a}, {b})", on_signed(order)
    yield T, call("fshl", a, a, b), lambda x, y: (x << N | x) << y % N >> N
    yield T, call("fshr", a, f"{T} 0", b), lambda x, y: x << N >> y % N
    yield T, call("fshl", f"{T} -1", a, b), lambda x, y: (MASK << N | x) << y % N >> N
    yield T, call("abs", a, "i1 0"), lambda x, _: abs(signed(x))
    yield T, call("ctlz", a, "i1 0"), lambda x, _: N - x.bit_length()
    yield T, call("cttz", a, "i1 0"), lambda x, _: (x & -x).bit_length() - 1 if x else N
    yield T, call("ctpop", a), lambda x, _: x.bit_count()
    yield T, call("bitreverse", a), lambda x, _: int(f"{x:0{N}b}"[::-1], 2)
    if N % 16 == 0:
        yield T, call("bswap", a), lambda x, _: int.from_bytes(x.to_bytes(N // 8, "big"), "little")
    for width in {1, 8, 13, 32, 40, 64, 100} - {N}:
        casts = {"trunc": int} if width < N else {"zext": int, "sext": signed}
        for name, meaning in casts.items():
            yield f"i{width}", f"%r = {name} {a} to i{width}", lambda x, _, f=meaning: f(x)
    yield (
        T,
        f"%s = alloca i8, i32 40\n%p = getelementptr i8, ptr %s, i32 1\n"
        f"store volatile {a}, ptr %p, align 1\n%r = load volatile {T}, ptr %p, align 1",
        lambda x, _: x,
    )


def pick():
    edges = [0, 1, 2, 7, 31, 32, 33, 255, N - 1, SIGN, SIGN - 1, -1, -2, 1 << 32, (1 << 32) - 1]
    return rng.choice([rng.choice(edges), rng.randrange(N), rng.getrandbits(N)]) & MASK


def emit(name, result, body, meaning, pairs):
    """The operands arrive wider than they are, so that junk lies above them."""
    wide = f"i{N + 8 if N != 56 else 72}"
    for x, y in pairs:
        if (value := meaning(x, y)) is not None:
            junk = rng.getrandbits(8) << N
            print(f"; EXPECT: @{name}({x | junk}, {y | junk}) == {int(value)}")
    print(f"define {result} @{name}({wide} %x, {wide} %y) noinline {{")
    print(f"%a = trunc {wide} %x to {T}\n%b = trunc {wide} %y to {T}")
    print(f"{body}\nret {result} %r\n}}")


for index, (result, body, meaning) in enumerate(operations()):
    same = pick()
    pairs = [(same, same)] + [(pick(), pick()) for _ in range(7)]
    emit(f"op{index}", result, body, meaning, pairs)
    # Constant operands take other paths through every selector.
    for known in {pick() for _ in range(3)} if "%b" in body else ():
        pairs = [(known, known)] + [(pick(), known) for _ in range(2)]
        emit(f"op{index}.{known}", result, body.replace("%b", str(known)), meaning, pairs)
