"""Prints a run test of every operation on the vectors of LANES lanes that fit BITS bits.

A vector crosses each function's boundary as the bits of an integer.
"""

import operator
import random
import sys

from twos_complement import signed

count, most = int(sys.argv[1]), int(sys.argv[2])
rng = random.Random(count)
serial = 0


def pack(lanes, bits):
    return sum(lane % (1 << bits) << i * bits for i, lane in enumerate(lanes))


def vector(bits, lanes=count):
    return f"<{lanes} x i{bits}>"


def test(bits, result_bits, body, compute, lanes=count):
    """The body makes %r of %a, %b and the index %i."""
    global serial
    serial += 1
    whole, result = f"i{bits * count}", f"i{result_bits * lanes}"
    edges = [0, 1, -1, 1 << (bits - 1), (1 << (bits - 1)) - 1]
    for _ in range(5):
        a, b = (
            [rng.choice([*edges, rng.getrandbits(bits)]) % (1 << bits) for _ in range(count)]
            for _ in "ab"
        )
        i = rng.randrange(count)
        expected = pack(compute(a, b, i), result_bits)
        print(f"; EXPECT: @f{serial}({pack(a, bits)}, {pack(b, bits)}, {i}) == {expected}")
    print(f"""define {result} @f{serial}({whole} %x, {whole} %y, i32 %i) noinline {{
  %a = bitcast {whole} %x to {vector(bits)}
  %b = bitcast {whole} %y to {vector(bits)}
  {body}
  %bits = bitcast {vector(result_bits, lanes)} %r to {result}
  ret {result} %bits
}}""")


def lanewise(function):
    return lambda a, b, _: [function(x, y) for x, y in zip(a, b, strict=True)]


def test_arithmetic(bits):
    v = vector(bits)
    for name in ["add", "sub", "mul", "and", "or", "xor"]:
        test(bits, bits, f"%r = {name} {v} %a, %b", lanewise(getattr(operator, f"__{name}__")))
    # The result overwrites one input, or both.
    test(
        bits, bits, f"%p = mul {v} %a, %b\n  %r = add {v} %a, %p", lanewise(lambda x, y: x + x * y)
    )
    test(
        bits, bits, f"%p = mul {v} %a, %a\n  %r = add {v} %p, %a", lanewise(lambda x, _: x + x * x)
    )
    by = bits // 2
    test(bits, bits, f"%r = shl {v} %a, splat (i{bits} {by})", lanewise(lambda x, _: x << by))
    test(bits, bits, f"%r = lshr {v} %a, splat (i{bits} {by})", lanewise(lambda x, _: x >> by))
    test(
        bits,
        bits,
        f"%r = ashr {v} %a, splat (i{bits} {by})",
        lanewise(lambda x, _: signed(x, bits) >> by),
    )
    within = f"%n = and {v} %b, splat (i{bits} {bits - 1})\n  %r = {{}} {v} %a, %n"
    test(bits, bits, within.format("shl"), lanewise(lambda x, y: x << y % bits))
    test(bits, bits, within.format("lshr"), lanewise(lambda x, y: x >> y % bits))
    test(bits, bits, within.format("ashr"), lanewise(lambda x, y: signed(x, bits) >> y % bits))
    for name, pick in [("min", min), ("max", max)]:
        call = f"%r = call {v} @llvm.{{}}{name}.v{count}i{bits}({v} %a, {v} %b)"
        test(bits, bits, call.format("u"), lanewise(pick))
        test(
            bits,
            bits,
            call.format("s"),
            lanewise(lambda x, y, pick=pick: pick(signed(x, bits), signed(y, bits))),
        )


def test_comparisons(bits):
    v = vector(bits)
    for name in ["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"]:

        def holds(x, y, name=name):
            values = (signed(x, bits), signed(y, bits)) if name[0] == "s" else (x, y)
            return getattr(operator, name[-2:])(*values)

        test(bits, 1, f"%r = icmp {name} {v} %a, %b", lanewise(holds))
    choose = f"%r = select {vector(1)} %m, {v} %a, {v} %b"
    test(bits, bits, f"%m = icmp uge {v} %a, %b\n  {choose}", lanewise(max))
    either = f"%c = icmp eq i32 %i, 0\n  %r = select i1 %c, {v} %a, {v} %b"
    test(bits, bits, either, lambda a, b, i: b if i else a)


def test_lanes(bits):
    v, lane = vector(bits), f"i{bits}"
    move = f"%e = extractelement {v} %b, i32 {{}}\n  %r = insertelement {v} %a, {lane} %e, i32 {{}}"
    test(bits, bits, move.format("%i", 1), lambda a, b, i: [a[0], b[i], *a[2:]])
    test(bits, bits, move.format(1, "%i"), lambda a, b, i: [*a[:i], b[1], *a[i + 1 :]])
    for lanes in [count // 2, count, count * 2]:
        order = (
            [rng.randrange(2 * count) for _ in range(lanes)]
            if lanes == count
            else range(2 * count - lanes, 2 * count)
        )
        mask = ", ".join(f"i32 {n}" for n in order)
        shuffle = f"%r = shufflevector {v} %a, {v} %b, {vector(32, lanes)} <{mask}>"
        test(bits, bits, shuffle, lambda a, b, _, order=order: [(a + b)[n] for n in order], lanes)
    for align in [1, 8]:
        memory = f"""%m = alloca i128, align 8
  store volatile {v} %a, ptr %m, align {align}
  %r = load volatile {v}, ptr %m, align {align}"""
        test(bits, bits, memory, lambda a, b, i: a)
    print(f"define {v} @second{bits}(i32 %pad, {v} %a, {v} %b) noinline {{\n  ret {v} %b\n}}")
    test(bits, bits, f"%r = call {v} @second{bits}(i32 0, {v} %a, {v} %b)", lambda a, b, i: b)
    constant = [rng.getrandbits(bits) for _ in range(count)]
    literal = ", ".join(f"{lane} {value}" for value in constant)
    merge = f"""%c = icmp eq i32 %i, 0
  br i1 %c, label %zero, label %done
zero:
  br label %done
done:
  %r = phi {v} [<{literal}>, %zero], [%a, %0]"""
    test(bits, bits, merge, lambda a, b, i: a if i else constant)


WIDTHS = [bits for bits in (1, 8, 16, 32, 64) if bits * count <= most]
for width in WIDTHS:
    test_arithmetic(width)
    test_comparisons(width)
    test_lanes(width)
    for other in WIDTHS:
        convert = f"%r = {{}} {vector(width)} %a to {vector(other)}"
        if other != width:
            test(
                width,
                other,
                convert.format("zext" if other > width else "trunc"),
                lambda a, b, i: a,
            )
        if other != width and other > 1:
            for extension, true in (("sext", -1), ("zext", 1)):
                test(
                    width,
                    other,
                    f"%m = icmp ult {vector(width)} %a, %b\n"
                    f"  %r = {extension} {vector(1)} %m to {vector(other)}",
                    lanewise(lambda x, y, true=true: true * (x < y)),
                )
        if other > width:
            test(
                width,
                other,
                convert.format("sext"),
                lanewise(lambda x, _, bits=width: signed(x, bits)),
            )
