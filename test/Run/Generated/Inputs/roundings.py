"""Prints a run test of the operations that must round once. Exact fractions are the witness."""

import random
import sys
from fractions import Fraction

# Bits, and bits of precision.
FORMATS = {"half": (16, 11), "bfloat": (16, 8), "float": (32, 24), "double": (64, 53)}
FORMATS["fp128"] = (128, 113)
draw = random.Random(1)


class Format:
    def __init__(self, name):
        self.name = name
        self.bits, self.precision = FORMATS[name]
        self.point = self.precision - 1
        self.bias = (1 << self.bits - self.precision - 1) - 1
        self.infinity = (2 * self.bias + 1) << self.point
        self.sign = 1 << self.bits - 1

    def encode(self, exact):
        size = abs(Fraction(exact))
        if size == 0:
            return 0
        exponent = size.numerator.bit_length() - size.denominator.bit_length()
        exponent = max(exponent - (size < Fraction(2) ** exponent), 1 - self.bias)
        digits = round(size / Fraction(2) ** (exponent - self.point))
        bits = min(((exponent + self.bias - 1) << self.point) + digits, self.infinity)
        return bits | self.sign * (exact < 0)

    def decode(self, bits):
        field, digits = divmod(bits % self.sign, 1 << self.point)
        digits |= bool(field) << self.point
        size = digits * Fraction(2) ** (max(field, 1) - self.bias - self.point)
        return -size if bits & self.sign else size


def define(name, arguments, result, body, cases):
    parameters = ", ".join(f"i{bits} %a{n}" for n, bits in enumerate(arguments))
    for *given, expected in cases:
        print(f"; EXPECT: @{name}({', '.join(map(hex, given))}) == {expected:#x}")
    print(f"define i{result} @{name}({parameters}) noinline {{", *body, sep="\n  ")
    print(f"  ret i{result} %r\n}}")


def near_ties(width, precision):
    """Integers at a tie and one to either side of it, of every kind of length."""
    yield from (0, 1, (1 << width) - 1, 1 << width - 1, (1 << width - 1) - 1)
    for length in {precision + 2, 17, 65, 128, 129, width - 1, width}:
        if precision + 2 <= length <= width:
            for odd in (0, 1):
                head = (1 << precision - 1 | draw.getrandbits(precision)) & ~1 | odd
                tie = (2 * head + 1) << length - precision - 1
                yield from (tie - 1, tie, tie + 1, -(tie + 1) % (1 << width))


def conversions(kind, width):
    own, integer, mask = f"i{kind.bits}", f"i{width}", (1 << width) - 1
    for letter in "su":
        half = (1 << width - 1) * (letter == "s")
        numbers = [(n + half & mask) - half for n in near_ties(width, kind.precision)]
        body = [f"%f = {letter}itofp {integer} %a0 to {kind.name}"]
        body += [f"%r = bitcast {kind.name} %f to {own}"]
        cases = [(n & mask, kind.encode(n)) for n in numbers]
        define(f"{letter}{width}_to_{kind.name}", [width], kind.bits, body, cases)

        floats = [kind.encode(Fraction(n, 3)) for n in [*numbers, 2, 4]]
        floats = [bits for bits in floats if bits % kind.sign != kind.infinity]
        body = [f"%f = bitcast {own} %a0 to {kind.name}"]
        body += [f"%r = fpto{letter}i {kind.name} %f to {integer}"]
        cases = [(bits, int(kind.decode(bits)) & mask) for bits in floats]
        define(f"{kind.name}_to_{letter}{width}", [kind.bits], width, body, cases)


def fused(kind):
    """Each product is a tie, which an addend far below it has to break."""
    cases = []
    while len(cases) < 24:
        a, b = (kind.encode(draw.randrange(1, 1 << kind.precision, 2)) for _ in range(2))
        product = kind.decode(a) * kind.decode(b)
        c = draw.choice([0, kind.sign]) | draw.choice([1, 3, 1 << kind.point])
        if int(product).bit_length() == kind.precision + 1:
            cases.append((a, b, c, kind.encode(product + kind.decode(c))))
    one, most = kind.encode(1), kind.infinity - 1
    cases += [
        (most, kind.encode(2), most | kind.sign, most),
        (kind.infinity, one, one, kind.infinity),
    ]
    floats = [f"%f{n} = bitcast i16 %a{n} to {kind.name}" for n in range(3)]
    last = f"%r = bitcast {kind.name} %f to i16"
    operands = [f"{kind.name} %f{n}" for n in range(3)]
    body = [
        *floats,
        f"%f = call {kind.name} @llvm.fma.{SUFFIXES[kind.name]}({', '.join(operands)})",
    ]
    define(f"fma_{kind.name}", [16] * 3, 16, [*body, last], cases)

    # A change of sign leaves a signalling NaN as it is.
    nan = kind.infinity + 1
    for name, text, given, expected in [
        ("fneg", f"fneg {operands[0]}", nan, nan | kind.sign),
        ("fabs", f"call {kind.name} @llvm.fabs.$({operands[0]})", nan | kind.sign, nan),
        (
            "sign",
            f"call {kind.name} @llvm.copysign.$({', '.join(operands[:2])})",
            nan,
            nan | kind.sign,
        ),
    ]:
        body = [*floats[:2], "%f = " + text.replace("$", SUFFIXES[kind.name]), last]
        define(f"{name}_{kind.name}", [16] * 2, 16, body, [(given, kind.sign, expected)])


def narrowing(kind, wide):
    """Around the ties of the smallest, of ordinary and of the largest numbers."""
    lows = [0, 1, kind.encode(1), kind.encode(1) + 1, kind.infinity - 1]
    ties = [wide.encode((kind.decode(low) + kind.decode(low + 1)) / 2) for low in lows]
    given = [tie + step + sign for tie in ties for step in (-1, 0, 1) for sign in (0, wide.sign)]
    cases = [(bits, kind.encode(wide.decode(bits))) for bits in given]
    body = [
        f"%w = bitcast i{wide.bits} %a0 to {wide.name}",
        f"%f = fptrunc {wide.name} %w to {kind.name}",
    ]
    body += [f"%r = bitcast {kind.name} %f to i16"]
    define(
        f"{wide.name}_to_{kind.name}",
        [wide.bits],
        16,
        body,
        [*cases, (wide.infinity, kind.infinity)],
    )


SUFFIXES = {"half": "f16", "bfloat": "bf16"}
for kind in map(Format, sys.argv[1:]):
    for width in (32, 64, 65, 200) if kind.bits == 16 else (65, 200):
        conversions(kind, width)
    if kind.bits == 16:
        fused(kind)
        narrowing(kind, Format("float"))
        narrowing(kind, Format("double"))
