"""Prints a run test of vector operations, at each shape such as 5xi13. Python gives the results."""

import random
import sys

from twos_complement import signed

rng = random.Random(" ".join(sys.argv))
tests = 0


def operations(count, bits):
    """The lanes and width of each operation's %r, its body, and its meaning on lists."""
    lane, top = f"i{bits}", 2**bits - 1
    v, mask = f"<{count} x {lane}>", f"<{count} x i1>"

    def each(function):
        return lambda a, b, n: [function(x, y) for x, y in zip(a, b, strict=True)]

    def less(x, y):
        return signed(x, bits) < signed(y, bits)

    for name, meaning in {"add": int.__add__, "mul": int.__mul__, "xor": int.__xor__}.items():
        yield count, bits, f"%r = {name} {v} %a, %b", each(meaning)
    body = f"%d = or {v} %b, splat ({lane} 1)\n%r = urem {v} %a, %d"
    yield count, bits, body, each(lambda x, y: x % (y | 1))
    body = f"%r = ashr {v} %a, splat ({lane} {bits // 2})"
    yield count, bits, body, each(lambda x, _: signed(x, bits) >> bits // 2)
    for name, meaning in {
        "smin": lambda x, y: x if less(x, y) else y,
        "uadd.sat": lambda x, y: min(x + y, top),
    }.items():
        yield (
            count,
            bits,
            f"%r = call {v} @llvm.{name}.v{count}{lane}({v} %a, {v} %b)",
            each(meaning),
        )
    for name, meaning in {
        "ctpop": lambda x, _: x.bit_count(),
        "bitreverse": lambda x, _: int(f"{x:0{bits}b}"[::-1], 2),
    }.items():
        yield count, bits, f"%r = call {v} @llvm.{name}.v{count}{lane}({v} %a)", each(meaning)
    body = f"%p = call {{{v}, {mask}}} @llvm.uadd.with.overflow.v{count}{lane}({v} %a, {v} %b)\n"
    yield count, 1, f"{body}%r = extractvalue {{{v}, {mask}}} %p, 1", each(lambda x, y: x + y > top)

    compare = f"%c = icmp slt {v} %a, %b\n"
    body = f"{compare}%r = select {mask} %c, {v} %b, {v} %a"
    yield count, bits, body, each(lambda x, y: y if less(x, y) else x)
    yield (
        count,
        32,
        f"{compare}%r = sext {mask} %c to <{count} x i32>",
        each(lambda x, y: -less(x, y)),
    )
    if count <= 64:
        body = f"{compare}%r = bitcast {mask} %c to <1 x i{count}>"
        yield (
            1,
            count,
            body,
            lambda a, b, n: [sum(c << k for k, c in enumerate(each(less)(a, b, n)))],
        )
    body = f"%c = icmp ult i32 %n, 2\n%r = select i1 %c, {v} %a, {v} %b"
    yield count, bits, body, lambda a, b, n: a if n < 2 else b
    for other in {1, 16, 24, 64} - {bits}:
        body = f"%r = {'trunc' if other < bits else 'sext'} {v} %a to <{count} x i{other}>"
        yield count, other, body, each(lambda x, _: signed(x, bits))
    if bits <= 16:
        reals = f"<{count} x float>"
        body = (
            f"%f = sitofp {v} %a to {reals}\n%g = call {reals} @llvm.fabs.v{count}f32({reals} %f)\n"
        )
        body += f"%h = fadd {reals} %g, %f\n%r = fptosi {reals} %h to <{count} x i32>"
        yield count, 32, body, each(lambda x, _: 2 * max(signed(x, bits), 0))
    if count * bits % 8 == 0 and bits != 8 and count * bits <= 256:
        size = count * bits // 8

        def as_bytes(a, b, n):
            return list(sum(x << k * bits for k, x in enumerate(a)).to_bytes(size, "little"))

        yield size, 8, f"%r = bitcast {v} %a to <{size} x i8>", as_bytes
    if (whole := count * bits) <= 256:
        body = f"%w = bitcast {v} %a to i{whole}\n%n1 = xor i{whole} %w, 1\n"
        body += f"%r = bitcast i{whole} %n1 to {v}"
        yield count, bits, body, lambda a, b, n: [a[0] ^ 1, *a[1:]]
    body = f"%k = zext i32 %n to i70\n%e = extractelement {v} %b, i70 %k\n"
    body += f"%r = insertelement {v} %a, {lane} %e, i3 0"
    yield count, bits, body, lambda a, b, n: [b[n], *a[1:]]

    for length in {2, 3, count, count + 1, 2 * count}:
        picks = [rng.randrange(2 * count) for _ in range(length)]
        listed = ", ".join(f"i32 {pick}" for pick in picks)
        body = f"%r = shufflevector {v} %a, {v} %b, <{length} x i32> <{listed}>"
        yield length, bits, body, lambda a, b, n, picks=picks: [(a + b)[pick] for pick in picks]
    body = f"%e = extractelement {v} %b, i32 %n\n%r = insertelement {v} %a, {lane} %e, i32 %n"
    yield count, bits, body, lambda a, b, n: [*a[:n], b[n], *a[n + 1 :]]
    body = f"%s = alloca {v}\nstore volatile {v} %a, ptr %s\n%r = load volatile {v}, ptr %s"
    yield count, bits, body, lambda a, b, n: a
    body = f"%e = call {lane} @llvm.vector.reduce.umax.v{count}{lane}({v} %a)\n"
    yield 1, bits, f"{body}%r = bitcast {lane} %e to <1 x {lane}>", lambda a, b, n: [max(a)]


def spread(name, seed, count, bits):
    """Lane k is the top bits of the seed times 2k + 1."""
    wide = f"<{count} x i64>"
    factors = ", ".join(f"i64 {2 * k + 1}" for k in range(count))
    return f"""%{name}0 = insertelement {wide} poison, i64 %{seed}, i32 0
%{name}1 = shufflevector {wide} %{name}0, {wide} poison, <{count} x i32> zeroinitializer
%{name}2 = mul {wide} %{name}1, <{factors}>
%{name}3 = lshr {wide} %{name}2, splat (i64 {64 - bits})
%{name} = {"bitcast" if bits == 64 else "trunc"} {wide} %{name}3 to <{count} x i{bits}>"""


def emit(count, bits, length, width, body, meaning):
    global tests
    tests += 1
    for _ in range(2):
        x, y, n = rng.getrandbits(64), rng.getrandbits(64), rng.randrange(count)
        a, b = ([s * (2 * k + 1) % 2**64 >> 64 - bits for k in range(count)] for s in (x, y))
        digest = 0
        for lane in meaning(a, b, n):
            digest = (digest * 31 + lane % 2**width) % 2**64
        print(f"; EXPECT: @op{tests}({x}, {y}, {n}) == {digest}")
    print(f"define i64 @op{tests}(i64 %x, i64 %y, i32 %n) noinline {{")
    print(spread("a", "x", count, bits), spread("b", "y", count, bits), body, sep="\n")
    print("%sum0 = add i64 0, 0")
    for k in range(length):
        print(f"%lane{k} = extractelement <{length} x i{width}> %r, i32 {k}")
        print(f"%wide{k} = {'bitcast' if width == 64 else 'zext'} i{width} %lane{k} to i64")
        print(f"%scaled{k} = mul i64 %sum{k}, 31\n%sum{k + 1} = add i64 %scaled{k}, %wide{k}")
    print(f"ret i64 %sum{length}\n}}")


for shape in sys.argv[1:]:
    count, bits = map(int, shape.split("xi"))
    for operation in operations(count, bits):
        emit(count, bits, *operation)
