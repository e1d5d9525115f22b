"""Prints a run test of floating-point operations. Python gives the results."""

import math
import operator
import random
import struct
import sys

T = sys.argv[1]
SUFFIX, CODE, BITS, PRECISION = {
    "half": ("f16", "e", 16, 11),
    "float": ("f32", "f", 32, 24),
    "double": ("f64", "d", 64, 53),
}[T]
TINY = struct.unpack(f"<{CODE}", (1).to_bytes(BITS // 8, "little"))[0]
rng = random.Random(BITS)
tests = 0


def rounded(value):
    try:
        return struct.unpack(CODE, struct.pack(CODE, value))[0]
    except OverflowError:
        return math.copysign(math.inf, value)


def from_integer(value):
    """Rounds once, to nearest even, which float() followed by rounded() would not."""
    excess = max(abs(value).bit_length() - PRECISION, 0)
    whole, rest = divmod(value, 1 << excess)
    whole += 2 * rest > 1 << excess or (2 * rest == 1 << excess and whole % 2 == 1)
    return rounded(float(whole << excess))


EDGES = [0.0, -0.0, 1.0, -1.0, 0.5, 2.5, -31.0, 0.1, TINY, 1000.75, math.inf, -math.inf, math.nan]
VALUES = [rounded(value) for value in EDGES]


def emit(result, body, meaning, inputs):
    """%a and %b have the type under test, and travel as doubles. So does a float %r."""
    global tests
    tests += 1
    for x, y in inputs:
        if (value := meaning(x, y)) is not None:
            shown = rounded(value) if result == T else int(value)
            print(f"; EXPECT: @op{tests}({x}, {y}) == {shown}")
    resize = ("bitcast",) * 2 if T == "double" else ("fptrunc", "fpext")
    returned = "double" if result == T else result
    print(f"define {returned} @op{tests}(double %x, double %y) noinline {{")
    print(f"%a = {resize[0]} double %x to {T}\n%b = {resize[0]} double %y to {T}\n{body}")
    print(f"%out = {resize[1] if result == T else 'bitcast'} {result} %r to {returned}")
    print(f"ret {returned} %out\n}}")


def pairs(count=12):
    return [(0.0, -0.0), (1.0, 1.0), (1.0, math.nan), (1.0, 2.5), (2.5, 1.0)] + [
        (rng.choice(VALUES), rng.choice(VALUES)) for _ in range(count)
    ]


def intrinsic(name, operands, meaning, inputs=None):
    args = ", ".join(f"{T} %{operand}" for operand in operands)
    emit(T, f"%r = call {T} @llvm.{name}.{SUFFIX}({args})", meaning, inputs or pairs())


def extreme(pick):
    def meaning(x, y):
        unordered = math.isnan(x) or math.isnan(y)
        return math.nan if unordered else pick(x, y, key=lambda v: (v, math.copysign(1, v)))

    return meaning


def classify(x):
    if math.isnan(x):
        return 1
    smallest_normal = TINY * 2 ** (PRECISION - 1)
    rank = (x != 0) + (abs(x) >= smallest_normal) + math.isinf(x)
    return 6 + rank if math.copysign(1, x) > 0 else 5 - rank


EACH = [(value, 0.0) for value in VALUES]
FINITE = [(x, y) for x, y in pairs() if math.isfinite(x + y) and y != 0]
for name, meaning in {"fadd": operator.add, "fsub": operator.sub, "fmul": operator.mul}.items():
    emit(T, f"%r = {name} {T} %a, %b", meaning, pairs())
emit(T, f"%r = fdiv {T} %a, %b", operator.truediv, FINITE)
emit(T, f"%r = frem {T} %a, %b", math.fmod, FINITE)
emit(T, f"%r = fneg {T} %a", lambda x, _: -x, EACH)
for name, meaning in {"fadd": operator.add, "fsub": operator.sub}.items():
    body = f"%p = fmul {T} %a, %b\n%r = {name} {T} %a, %p"
    emit(T, body, lambda x, y, f=meaning: f(x, rounded(x * y)), pairs())
intrinsic("fabs", "a", lambda x, _: abs(x), EACH)
intrinsic("canonicalize", "a", lambda x, _: x, EACH)
intrinsic("sqrt", "a", lambda x, _: math.sqrt(x) if x >= 0 else None, EACH)
intrinsic("floor", "a", lambda x, _: math.copysign(math.floor(x), x), FINITE)
# A conversion may change the sign of a NaN.
intrinsic("copysign", "ab", lambda x, y: None if math.isnan(y) else math.copysign(x, y))
intrinsic("minimum", "ab", extreme(min))
intrinsic("maximum", "ab", extreme(max))
intrinsic("maxnum", "ab", max, FINITE)
intrinsic("fma", "abb", lambda x, y: x * y + y, [(2.5, 0.5), (-31.0, 2.5)])
body = f"%r = call {T} @llvm.ldexp.{SUFFIX}.i32({T} %a, i32 3)"
emit(T, body, lambda x, _: x * 8, EACH)
body = f"%p = call {{{T}, i32}} @llvm.frexp.{SUFFIX}.i32({T} %a)\n"
body += f"%r = extractvalue {{{T}, i32}} %p, 1"
emit("i32", body, lambda x, _: math.frexp(x)[1], FINITE)

for name in ("eq", "ne", "lt", "le", "gt", "ge"):
    for kind in "ou":

        def holds(x, y, name=name, kind=kind):
            return kind == "u" if math.isnan(x) or math.isnan(y) else getattr(operator, name)(x, y)

        compare = f"fcmp {kind}{name} {T} %a"
        emit("i1", f"%r = {compare}, %b", holds, pairs(3))
        emit("i1", f"%r = {compare}, 0.0", holds, EACH)
        body = f"%c = {compare}, %b\n%r = select i1 %c, {T} %a, {T} %b"
        emit(T, body, lambda x, y, holds=holds: x if holds(x, y) else y, pairs(3))
        body = f"%c = {compare}, %b\nbr i1 %c, label %yes, label %no\nyes:\nret i8 1\n"
        emit("i8", f"{body}no:\n%r = add i8 0, 0", holds, pairs(3))
emit("i1", f"%r = fcmp uno {T} %a, %b", lambda x, y: math.isnan(x) or math.isnan(y), pairs())
emit("i1", f"%r = fcmp ord {T} %a, %b", lambda x, y: not (math.isnan(x) or math.isnan(y)), pairs())
for mask in [1 << bit for bit in range(1, 10)] + [0x3, 0x108, 0x1F8, 0x264]:
    body = f"%r = call i1 @llvm.is.fpclass.{SUFFIX}({T} %a, i32 {mask})"
    emit("i1", body, lambda x, _, mask=mask: mask >> classify(x) & 1, EACH + [(-TINY, 0.0)])

for width in (8, 24, 32, 47, 64, 128):
    integer = f"i{width}"
    for kind, low in {"s": -(1 << width - 1), "u": 0}.items():
        high = low + (1 << width) - 1
        near = [rounded(v * 0.7) for v in (low, high, high // 300)]
        inputs = EACH + [(value, 0.0) for value in near]

        def exact(x, _, low=low, high=high):
            return int(x) if math.isfinite(x) and low <= x <= high else None

        def saturated(x, _, low=low, high=high):
            return 0 if math.isnan(x) else int(max(low, min(high, x)))

        emit(integer, f"%r = fpto{kind}i {T} %a to {integer}", exact, inputs)
        if width <= 64:
            body = f"%r = call {integer} @llvm.fpto{kind}i.sat.{integer}.{SUFFIX}({T} %a)"
            emit(integer, body, saturated, inputs)
        for value in (low, high // 2, 1, 100, rng.randrange(low, high)):
            body = f"%s = alloca {integer}\nstore volatile {integer} {value}, ptr %s\n"
            body += f"%i = load volatile {integer}, ptr %s\n%r = {kind}itofp {integer} %i to {T}"
            emit(T, body, lambda x, y, value=value: from_integer(value), [(0.0, 0.0)])

# Constants: all that vmov can hold, and their neighbours.
for value in [rounded(v * 2.0**e) for v in (1, -1.9375, 1.03125) for e in range(-4, 6)]:
    pattern = struct.pack(">d", value).hex()
    emit(T, f"%r = fadd {T} %a, 0x{pattern}", lambda x, _, v=value: x + v, [(0.0, 0.0)])
