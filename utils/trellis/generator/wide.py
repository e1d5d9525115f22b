"""The operations that only the types of a vector unit are given."""

import re
from collections.abc import Callable

from .body import Body, Value
from .operations import FALSE, Operation, below
from .types import I32, Plain


def wide_shuffle(b: Body, shape: Plain) -> Value:
    """The orders that vector units have instructions for, and others."""
    count, rng = shape.lanes, b.rng
    least = 17 if count > 16 else 2
    lanes = [count, count, 2 * count, max(count // 2, least), rng.randint(least, 2 * count)]
    length = rng.choice(lanes)
    start, step, group = rng.randrange(2 * count), rng.choice([2, 3, 4]), 1 << rng.randrange(4)
    part = start % step
    orders: list[Callable[[int], int]] = [
        lambda n: n + start,
        lambda n: start - n,
        lambda n: n ^ start,
        lambda n: (n // group * step + part) * group + n % group,
        lambda n: n // group % 2 * count + n // group // 2 * group + n % group,
        lambda n: n // group % 2 * count + (n & ~group) + part % 2 * group,
        lambda n: n % step * (count // step) + n // step,
        lambda n: 2 * n % count + 2 * n // count,
        lambda n: rng.randrange(count),
        lambda n: rng.randrange(2 * count),
    ]
    order, mask = rng.choice(orders), Plain(32, False, length)
    picks = mask.spell([order(n) % (2 * count) for n in range(length)])
    operands = f"{b.get(shape, 0)}, {b.get(shape)}, {mask} {picks}"
    return b.emit(Plain(shape.bits, shape.is_float, length), f"shufflevector {operands}")


def widened(b: Body, shape: Plain) -> Value:
    """Arithmetic on extended lanes, as a vectorizer writes it."""
    narrow = shape.integers(b.rng.choice([8, 16]))
    bits = b.rng.choice([2 * narrow.bits, 32])
    x, y = (b.resize(b.get(narrow, 0), bits) for _ in range(2))
    kind = b.rng.randrange(5)
    if kind == 0:
        total = b.binary("add", b.binary("add", x, 1) if b.rng.random() < 0.5 else x, y)
        return b.cast("trunc", b.binary(b.rng.choice(["lshr", "ashr"]), total, 1), narrow)
    if kind == 1:
        return b.cast("trunc", b.intrinsic("abs", x.type, b.binary("sub", x, y), FALSE), narrow)
    result = b.binary("mul", x, y) if b.rng.random() < 0.7 else x
    if kind == 2:
        signed = b.rng.randrange(2)
        most = (1 << narrow.bits - signed) - 1
        result = b.binary("ashr", result, b.rng.randrange(narrow.bits))
        for name, limit in (("smax", ~most * signed), ("smin", most)):
            result = b.intrinsic(name, x.type, result, Value(x.type, x.plain.splat(limit)))
        return b.cast("trunc", result, narrow)
    if kind == 3:
        return b.binary("add", result, b.get(x.type))
    total = b.binary("add", b.resize(result, 32), b.get(shape.integers(32)))
    return b.intrinsic("vector.reduce.add", I32, total if shape.is_wide else b.resize(result, 32))


def wide_memory(b: Body, shape: Plain) -> Value:
    """Stores over part of a buffer, perhaps under a mask, and loads from near there."""
    shape = shape.integers(max(shape.bits, 8))
    line = 128 if shape.lanes > 16 else 16
    buffer = Plain(8, False, -(-shape.size // (8 * line)) * line + 2 * line)
    slot, alignment = b.name(), b.rng.choice([1, 4, line // 4, line])
    b.allocas.append(f"  {slot} = alloca {buffer}, align 128")
    b.lines.append(f"  store {buffer} {buffer.splat(0x5A)}, ptr {slot}, align 128")

    def somewhere() -> str:
        offset = b.binary("mul", below(b, I32, 2 * line // alignment), alignment)
        return "ptr " + b.emit(I32, f"getelementptr inbounds i8, ptr {slot}, {offset}").name

    def masked(name: str, result: str, *before: Value) -> str:
        arguments = [*before, somewhere(), f"i32 {alignment}", b.get(shape.integers(1), 0.1)]
        arguments += [] if before else [b.get(shape)]
        callee = f"{result} @llvm.masked.{name}.{shape.suffix}.p0"
        types = ", ".join(re.sub(r"(<.*?>|\w+) .*", r"\1", str(a)) for a in arguments)
        b.declarations.add(f"declare {callee}({types})")
        return f"call {callee}({', '.join(map(str, arguments))})"

    value = b.get(shape)
    if b.rng.random() < 0.5:
        b.lines.append(f"  {masked('store', 'void', value)}")
    else:
        b.lines.append(f"  store {value}, {somewhere()}, align {alignment}")
    if b.rng.random() < 0.5:
        b.keep(b.emit(shape, masked("load", str(shape))))
    else:
        b.keep(b.emit(shape, f"load {shape}, {somewhere()}, align {alignment}"))
    return b.emit(buffer, f"load {buffer}, ptr {slot}, align 128")


ON_WIDE: list[Operation] = [wide_shuffle, wide_shuffle, widened, widened, wide_memory] * 2
