"""Whole functions, with their control flow and their callees. Each depends on its seed alone."""

from random import Random

from .body import Body, Value
from .operations import comparison, operate
from .types import (
    I32,
    I64,
    Plain,
    Type,
    any_plain,
    any_scalar,
    any_short,
    any_type,
    any_wide,
    boundary,
)
from .wide import ON_WIDE

THEMES = {"ir": any_plain, "wide-ir": any_wide, "short-ir": any_short}
PARAMETERS = [Value(I64, "%a"), Value(I64, "%b"), Value(I32, "%c")]


class Function:
    def __init__(
        self, seed: int, declarations: set[str], for_host: bool = False, kind: str = "ir"
    ) -> None:
        self.name, self.rng, self.declarations = f"f{seed}", Random(seed), declarations
        self.for_host = for_host
        self.definitions: list[str] = []
        # Most operations share a type, so that they feed one another.
        self.theme = THEMES[kind](self.rng)
        self.has_unit = kind != "ir"
        body = self.start(PARAMETERS)
        self.rng.choice([self.straight, self.straight, self.graph, self.caller])(body)
        self.finish(body, f"i32 @{self.name}", list(map(str, PARAMETERS)), body.digest())

    def arguments(self) -> list[int]:
        return [
            self.rng.choice([boundary(self.rng, p.plain.bits), self.rng.getrandbits(p.plain.bits)])
            for p in PARAMETERS
        ]

    def start(self, parameters: list[Value]) -> Body:
        body = Body(self.rng, self.declarations, self.for_host)
        body.at_hand += parameters
        return body

    def finish(self, body: Body, head: str, parameters: list[str], result: Value) -> None:
        lines = [f"define {head}({', '.join(parameters)}) {{", "entry:", *body.allocas, *body.lines]
        self.definitions.append("\n".join([*lines, f"  ret {result}", "}"]))

    def operate(self, body: Body, most: int) -> None:
        for _ in range(self.rng.randint((most + 1) // 2, most)):
            shape = self.theme if self.rng.random() < 0.7 else any_plain(self.rng)
            operate(body, shape, ON_WIDE if self.has_unit and shape is self.theme else ())

    def straight(self, body: Body) -> None:
        self.operate(body, 5)

    def graph(self, body: Body) -> None:
        """Any block may jump to any other, until the fuel is spent."""
        rng, blocks = self.rng, [f"b{n}" for n in range(self.rng.randint(2, 5))]
        shapes: list[Type] = [self.theme, *(any_type(rng) for _ in range(rng.randint(0, 1)))]
        state = [Value(I32, "9"), Value(I32, "0"), *(body.get(shape) for shape in shapes)]
        phis = {block: [Value(v.type, body.name()) for v in state] for block in [*blocks, "exit"]}
        edges: list[tuple[str, str, list[Value]]] = []
        places = {}

        def jump(source: str, state: list[Value]) -> None:
            targets = [rng.choice(blocks) for _ in range(rng.choice([1, 2, 2, 2, 4]))]
            edges.extend((source, target, state) for target in targets)
            labels = [f"label %{target}" for target in targets]
            if len(targets) == 4:
                key = body.get(Plain(rng.choice([3, 8, 32, 64, 70])), 0)
                key = body.binary(rng.choice(["and", "or"]), key, rng.choice([3, 7, -4]))
                cases = zip(rng.sample(range(-4, 4), 3), labels[1:], strict=True)
                listed = " ".join(f"{key.type} {number}, {label}" for number, label in cases)
                body.lines.append(f"  switch {key}, {labels[0]} [{listed}]")
            else:
                condition = [str(comparison(body, any_scalar(rng)))] if len(targets) == 2 else []
                body.lines.append(f"  br {', '.join([*condition, *labels])}")

        jump("entry", state)
        everywhere = body.at_hand
        for block in blocks:
            body.lines.append(f"{block}:")
            places[block] = len(body.lines)
            fuel, total, *carried = phis[block]
            body.at_hand = [*everywhere, total, *carried]
            self.operate(body, 1)
            total = body.digest(total, Value(I32, str(len(places))))
            state = [
                body.binary("add", fuel, -1),
                total,
                *(body.get(shape, 0.1) for shape in shapes),
            ]
            spent = body.binary("icmp eq", fuel, 0)
            body.lines += [f"  br {spent}, label %exit, label %{block}.on", f"{block}.on:"]
            edges.append((block, "exit", state))
            jump(f"{block}.on", state)
        body.lines.append("exit:")
        places["exit"] = len(body.lines)
        for block, place in reversed(places.items()):
            body.lines[place:place] = [
                f"  {phi.name} = phi {phi.type} {incoming}"
                if incoming
                else f"  {phi.name} = freeze {phi.type} zeroinitializer"
                for n, phi in enumerate(phis[block])
                for incoming in [
                    ", ".join(f"[{s[n].name}, %{source}]" for source, to, s in edges if to == block)
                ]
            ]
        body.at_hand, body.unused = list(everywhere), phis["exit"][1:]

    def caller(self, body: Body) -> None:
        """Calls a function that depends on each of its many arguments."""
        rng = self.rng
        shapes = [
            any_type(rng) if rng.random() < 0.3 else rng.choice([I32, I64, any_scalar(rng)])
            for _ in range(rng.choice([2, 4, 7, 12, 20]))
        ]
        if self.theme.is_wide:
            shapes = [any_wide(rng) if rng.random() < 0.7 else shape for shape in shapes]
        marks = [
            rng.choice(["", " signext", " zeroext"])
            if isinstance(shape, Plain) and shape == Plain(shape.bits) and shape.bits < 32
            else ""
            for shape in shapes
        ]

        def listed(values: list[Value]) -> list[str]:
            return [f"{v.type}{mark} {v.name}" for v, mark in zip(values, marks, strict=True)]

        parameters = [Value(shape, f"%p{n}") for n, shape in enumerate(shapes)]
        callee, returned = self.start([]), self.theme if self.theme.is_wide else any_type(rng)
        seen = callee.digest(*parameters)
        callee.at_hand += [seen, callee.binary("mul", callee.resize(seen, 64), 0x9E3779B97F4A7C15)]
        head = f"{returned} @{self.name}.callee"
        self.finish(callee, head, listed(parameters), callee.get(returned, 0))

        self.operate(body, 1)
        arguments = listed([body.get(shape, 0.4) for shape in shapes])
        body.keep(body.emit(returned, f"call {head}({', '.join(arguments)})"))
