"""Prints a run test of the shapes that patterns match, on types of up to BITS bits.

Operands come from calls and results go to calls, so that nothing else folds into a pattern.
"""

import sys
from itertools import product
from random import Random

from trellis.generator.body import Body, Value
from trellis.generator.functions import PARAMETERS
from trellis.generator.modules import with_expectations
from trellis.generator.operations import FALSE
from trellis.generator.types import I32, I64, Plain

kind, most = sys.argv[1], int(sys.argv[2])
INTEGERS = [Plain(bits) for bits in (1, 8, 16, 32, 64)]
FLOATS = [Plain(bits, True) for bits in (16, 32, 64)]


def with_lanes(lanes):
    shapes = (Plain(element.bits, element.is_float, lanes) for element in INTEGERS + FLOATS)
    return [shape for shape in shapes if shape.size <= most]


def spread(b, shape, seed):
    """Lanes that differ. Floats are small, and not zero."""
    wide = shape.integers(64)
    value = seed
    if shape.lanes:
        first = b.emit(wide, f"insertelement {wide} poison, {seed}, i32 0")
        mask = f"{shape.integers(32)} zeroinitializer"
        value = b.emit(wide, f"shufflevector {first}, {wide} poison, {mask}")
    factors = [b.rng.getrandbits(64) | 1 for _ in range(shape.lanes or 1)]
    value = b.binary("mul", value, Value(wide, wide.spell(factors)))
    if shape.is_float:
        odd = b.binary("or", b.binary("ashr", value, 56), 1)
        return b.binary("fmul", b.cast("sitofp", odd, shape), 0.75)
    return b.cast("trunc", b.binary("lshr", value, 64 - shape.bits), shape)


def inverse(b, value):
    return b.binary("xor", value, -1)


def integer_operations(b, x, y, z):
    shape = x.plain
    yield from (b.binary(opcode, x, y) for opcode in ("add", "sub", "mul", "and", "or", "xor"))
    yield inverse(b, x)
    yield b.binary("or", b.binary("and", z, x), b.binary("and", inverse(b, z), y))
    if shape.bits > 1:
        amount = b.binary("and", y, shape.bits - 1)
        yield from (b.binary(opcode, x, amount) for opcode in ("shl", "lshr", "ashr"))
        # Neither 0 nor -1.
        divisor = b.binary("or", b.binary("and", y, -3), 1)
        yield from (b.binary(opcode, x, divisor) for opcode in ("udiv", "sdiv", "urem", "srem"))
        yield b.intrinsic("ctpop", shape, x)
        yield b.intrinsic("abs", shape, x, FALSE)
    if 1 < shape.bits < 64 and 2 * shape.size <= most:
        for extension in ("sext", "zext"):
            left, right = (b.cast(extension, v, shape.integers(2 * shape.bits)) for v in (x, y))
            yield b.binary("mul", left, right)


def conversions(b, x):
    shape = x.plain
    for other in with_lanes(shape.lanes):
        if shape.is_float and other.is_float:
            yield b.cast("fpext" if other.bits > shape.bits else "fptrunc", x, other)
        elif shape.is_float and other.bits > 1:
            yield b.cast("fptosi", x, other)
            yield b.cast("fptoui", b.intrinsic("fabs", shape, x), other)
        elif other.is_float:
            yield from (b.cast(opcode, x, other) for opcode in ("sitofp", "uitofp"))
        elif not shape.is_float:
            opcodes = ["sext", "zext"] if other.bits > shape.bits else ["trunc"]
            yield from (b.cast(opcode, x, other) for opcode in opcodes)


def single(b, x, y, z):
    if x.plain.is_float:
        yield from (b.binary(opcode, x, y) for opcode in ("fadd", "fsub", "fmul", "fdiv"))
        yield b.emit(x.type, f"fneg {x}")
        yield from (b.intrinsic(name, x.type, x) for name in ("ceil", "floor"))
    else:
        yield from integer_operations(b, x, y, z)
    yield from conversions(b, x)


def fused(b, x, y, z):
    """Each is written just before its use, in a block of its own, so that it has no other."""
    shape = x.plain

    def moved(how, by):
        by = Value(shape, "11") if by else b.binary("and", z, shape.bits - 1)
        return b.intrinsic(how, shape, y, y, by) if how == "fshr" else b.binary(how, y, by)

    def widened(extension):
        halves = (b.cast("trunc", v, Plain(shape.bits // 2)) for v in (y, z))
        return b.binary("mul", *(b.cast(extension, half, shape) for half in halves))

    inners = [(moved, *form) for form in product(("shl", "lshr", "ashr", "fshr"), (False, True))]
    inners += [(b.binary, opcode, y, z) for opcode in ("add", "sub", "mul", "and", "or", "xor")]
    inners += [(widened, "sext"), (widened, "zext"), (inverse, b, y)]
    for (inner, *arguments), outer in product(
        inners, ("add", "sub", "from", "and", "or", "xor", "clear")
    ):
        value = inner(*arguments)
        if outer == "from":
            yield b.binary("sub", value, x)
        elif outer == "clear":
            yield b.binary("and", x, inverse(b, value))
        else:
            yield b.binary(outer, x, value)
        label = b.name()
        b.lines += [f"  br label {label}", f"{label[1:]}:"]


class Module:
    def __init__(self, for_host):
        self.for_host, self.rng, self.declarations, self.functions = for_host, Random(0), set(), {}

    def define(self, name, parameters, write):
        """Returns how a call of it starts."""
        if name not in self.functions:
            b = Body(self.rng, self.declarations, self.for_host)
            result = write(b, *parameters)
            head = f"{result.type} @{name}"
            lines = [f"define {head}({', '.join(map(str, parameters))}) noinline {{", *b.lines]
            self.functions[name] = head, "\n".join([*lines, f"  ret {result}", "}"])
        return self.functions[name][0]

    def operand(self, b, shape, seed):
        head = self.define(
            f"make.{shape.suffix}", [Value(I64, "%seed")], lambda b, seed: spread(b, shape, seed)
        )
        return b.emit(shape, f"call {head}({seed})")

    def digest(self, b, total, value):
        parameters = [Value(I32, "%total"), Value(value.type, "%x")]
        head = self.define(
            f"fold.{value.plain.suffix}", parameters, lambda b, *both: b.digest(*both)
        )
        return b.emit(I32, f"call {head}({total}, {value})")

    def test(self, shape, results):
        def write(b, first, second, total):
            seeds = (first, second, b.binary("xor", first, second))
            for value in results(b, *(self.operand(b, shape, seed) for seed in seeds)):
                total = self.digest(b, total, value)
            return total

        self.define(f"test.{shape.suffix}", PARAMETERS, write)

    def __str__(self):
        return "\n\n".join(
            [*(text for _, text in self.functions.values()), *sorted(self.declarations)]
        )


shapes = [I32, I64] if kind == "fused" else [s for n in (0, 2, 3, 4, 8, 16) for s in with_lanes(n)]
modules = Module(for_host=False), Module(for_host=True)
for module, shape in product(modules, shapes):
    module.test(shape, {"fused": fused, "single": single}[kind])
draw = Random(1).getrandbits
calls = [(f"test.{shape.suffix}", [draw(64), draw(64), 0]) for shape in shapes for _ in range(3)]
print(with_expectations(*map(str, modules), calls))
