"""A function being written: its text, the values at hand, and ways from one type to another."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from .types import I32, I64, Aggregate, Plain, Type


@dataclass(frozen=True)
class Value:
    type: Type
    name: str

    def __str__(self) -> str:
        return f"{self.type} {self.name}"

    @property
    def plain(self) -> Plain:
        assert isinstance(self.type, Plain)
        return self.type


class Body:
    def __init__(self, rng: Random, declarations: set[str], for_host: bool) -> None:
        """With `for_host`, the same function is written without what the host gets wrong."""
        self.rng, self.declarations, self.for_host = rng, declarations, for_host
        self.allocas: list[str] = []
        self.lines: list[str] = []
        self.count = 0
        self.at_hand: list[Value] = []
        # The results that nothing depends on yet.
        self.unused: list[Value] = []

    def name(self) -> str:
        self.count += 1
        return f"%v{self.count}"

    def emit(self, result: Type, text: str) -> Value:
        value = Value(result, self.name())
        self.lines.append(f"  {value.name} = {text}")
        return value

    def binary(self, opcode: str, left: Value, right: Value | float) -> Value:
        other = right.name if isinstance(right, Value) else left.plain.splat(right)
        result = left.plain.integers(1) if "cmp" in opcode else left.type
        return self.emit(result, f"{opcode} {left}, {other}")

    def cast(self, opcode: str, value: Value, result: Plain) -> Value:
        return value if value.type == result else self.emit(result, f"{opcode} {value} to {result}")

    def select(self, condition: Value, yes: Value | float, no: Value) -> Value:
        chosen = yes if isinstance(yes, Value) else Value(no.type, no.plain.splat(yes))
        return self.emit(no.type, f"select {condition}, {chosen}, {no}")

    def intrinsic(self, name: str, result: Type, *arguments: Value, named: str = "") -> Value:
        """`named` gives the types in its name, if that is not the first argument's alone."""
        if self.for_host and arguments[0].plain.lanes and "reduce" not in name:
            return self.by_lanes(name, result, arguments, re.sub(r"v\d+", "", named))
        callee = f"{result} @llvm.{name}.{named or arguments[0].plain.suffix}"
        self.declarations.add(f"declare {callee}({', '.join(str(a.type) for a in arguments)})")
        return self.emit(result, f"call {callee}({', '.join(map(str, arguments))})")

    def by_lanes(self, name: str, result: Type, arguments: Sequence[Value], named: str) -> Value:
        shapes = (
            [result]
            if isinstance(result, Plain)
            else [s for s in result.members if isinstance(s, Plain)]
        )
        scalar: Type = (
            shapes[0].element
            if len(shapes) == 1
            else Aggregate(tuple(s.element for s in shapes), False)
        )
        vectors = [Value(shape, "poison") for shape in shapes]
        for lane in range(shapes[0].lanes):
            operands = [self.member(a, lane) if a.plain.lanes else a for a in arguments]
            value = self.intrinsic(name, scalar, *operands, named=named)
            for n, shape in enumerate(shapes):
                part = value if len(shapes) == 1 else self.member(value, n)
                vectors[n] = self.emit(shape, f"insertelement {vectors[n]}, {part}, i32 {lane}")
        return vectors[0] if isinstance(result, Plain) else self.assemble(result, vectors)

    def assemble(self, shape: Aggregate, members: Sequence[Value]) -> Value:
        whole = Value(shape, "poison")
        for index, member in enumerate(members):
            whole = self.emit(shape, f"insertvalue {whole}, {member}, {index}")
        return whole

    def member(self, whole: Value, index: int) -> Value:
        if isinstance(whole.type, Aggregate):
            return self.emit(whole.type.members[index], f"extractvalue {whole}, {index}")
        return self.emit(whole.type.element, f"extractelement {whole}, i32 {index}")

    def resize(self, value: Value, bits: int) -> Value:
        opcode = "trunc" if bits < value.plain.bits else self.rng.choice(["zext", "sext"])
        return self.cast(opcode, value, value.plain.integers(bits))

    def without_nan(self, value: Value) -> Value:
        """A NaN's sign and payload differ between machines, so no integer may depend on them."""
        return self.select(self.binary("fcmp uno", value, value), 77.0, value)

    def bits_of(self, value: Value) -> Value:
        """A plain value's bits, in the same lanes."""
        if not value.plain.is_float:
            return value
        return self.cast("bitcast", self.without_nan(value), value.plain.integers())

    def fold(self, value: Value) -> Value:
        """An i32 that depends on all of the value."""
        shape = value.type
        if isinstance(shape, Aggregate):
            return self.mix([self.fold(self.member(value, i)) for i in range(len(shape.members))])
        value = self.bits_of(value)
        if shape.is_wide:
            words = self.resize(value, 32) if shape.bits != 64 else self.halves(value)
            weights = words.plain.spell([2 * n + 1 for n in range(words.plain.lanes)])
            mixed = self.binary("xor", words, self.binary("lshr", words, 13))
            weighed = self.binary("mul", mixed, Value(words.type, weights))
            return self.intrinsic("vector.reduce.add", I32, weighed)
        if shape.lanes and (shape.lanes <= 2 or shape.lanes <= 5 and self.rng.random() < 0.5):
            return self.mix([self.fold(self.member(value, lane)) for lane in range(shape.lanes)])
        whole = self.cast("bitcast", value, Plain(shape.size))
        parts = [
            self.binary("lshr", whole, low) if low else whole for low in range(0, shape.size, 32)
        ]
        return self.mix([self.resize(part, 32) for part in parts])

    def halves(self, value: Value) -> Value:
        return self.cast("bitcast", value, Plain(32, False, 2 * value.plain.lanes))

    def spread(self, wanted: Plain) -> Value:
        """Wide lanes that all differ, from one word."""
        words = wanted.integers(32)
        word = self.emit(words, f"insertelement {words} poison, {self.get(I32, 0)}, i32 0")
        word = self.emit(words, f"shufflevector {word}, {words} poison, {words} zeroinitializer")
        factors = words.spell([self.rng.getrandbits(32) for _ in range(words.lanes)])
        mixed = self.binary("mul", self.binary("or", word, 1), Value(words, factors))
        return self.resize(self.binary("lshr", mixed, max(32 - wanted.bits, 0)), wanted.bits)

    def mix(self, words: list[Value]) -> Value:
        total, *rest = words
        for word in rest:
            total = self.binary("add", self.binary("mul", total, 33), word)
        return total

    def take(self) -> Value:
        """A value at hand, by preference one that would otherwise be lost."""
        if self.unused and self.rng.random() < 0.6:
            # It stays among the unused now and then, since its user may hide a wrong bit.
            return self.unused.pop() if self.rng.random() < 0.5 else self.unused[-1]
        return self.rng.choice(self.at_hand)

    def get(self, wanted: Type, constant: float = 0.2) -> Value:
        """An operand, which is a constant with the given likelihood."""
        if self.rng.random() < constant:
            return Value(wanted, wanted.constant(self.rng))
        ready = [value for value in self.at_hand if value.type == wanted]
        if ready and self.rng.random() < 1 - 0.5 / len(ready):
            return self.rng.choice(ready[-3:])
        self.at_hand.append(self.make(wanted))
        return self.at_hand[-1]

    def make(self, wanted: Type) -> Value:
        if isinstance(wanted, Aggregate):
            return self.assemble(wanted, [self.get(member, 0.3) for member in wanted.members])
        if wanted.is_float and self.rng.random() < 0.6:
            whole = self.get(wanted.integers(self.rng.choice([8, 16, 32])), 0)
            return self.cast("sitofp", whole, wanted)
        bits = self.spread(wanted) if wanted.is_wide else self.make_integer(wanted.size)
        value = self.cast("bitcast", bits, wanted)
        return self.without_nan(value) if wanted.is_float else value

    def make_integer(self, bits: int) -> Value:
        source = self.take()
        if not isinstance(source.type, Plain) or source.type.is_float or source.type.lanes:
            source = self.fold(source)
        if bits <= source.plain.bits or bits <= 64 and self.rng.random() < 0.5:
            return self.resize(source, bits)
        total = self.resize(source, bits)
        for low in range(64, bits, 64) if bits > 64 else [source.plain.bits]:
            upper = self.binary("shl", self.resize(self.get(I64, 0), bits), low)
            total = self.binary("xor", total, upper)
        return total

    def keep(self, value: Value) -> None:
        self.at_hand.append(value)
        self.unused.append(value)

    def digest(self, *more: Value) -> Value:
        """Folds whatever would be lost."""
        values, self.unused = [*more, *self.unused], []
        return self.mix([self.fold(value) for value in values] or [self.get(I32)])
