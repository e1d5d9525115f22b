"""Prints a run test of random graphs whose blocks are small enough to predicate, merge and copy.

Each variable is in an alloca, for mem2reg. Python works out what each function does.
"""

import operator
import random
import sys
from itertools import product

from twos_complement import signed

rng = random.Random(sys.argv[1])
FUNCTIONS = int(sys.argv[2])
WORD = 2**32
INPUTS = list(product((-1, 0, 1, 2), repeat=3))
ORDERS = {name: getattr(operator, name) for name in ("lt", "le", "gt", "ge")}
OPERATIONS = {"add": operator.add, "sub": operator.sub, "xor": operator.xor, "mul": operator.mul}


class Graph:
    """Each maker prints instructions, and returns their meaning as a function of the variables."""

    def __init__(self):
        self.values, self.chained = 0, rng.randrange(2)
        # Tests that are alike give if-conversion more to nest.
        self.predicates = rng.choice([["eq", "ne"], ["slt", "sge"], ["eq", "ne", "ugt", "sle"]])

    def emit(self, text):
        self.values += 1
        print(f"%v{self.values} = {text}")
        return f"%v{self.values}"

    def variable(self):
        name = rng.choice("abc")
        return self.emit(f"load i32, ptr %{name}"), lambda state: state[name]

    def operand(self):
        constant = rng.randrange(3)
        return self.variable() if rng.random() < 0.3 else (constant, lambda _: constant)

    def test(self):
        (left, get_left), (right, get_right) = self.variable(), self.operand()
        predicate = rng.choice(self.predicates)
        read = (lambda v: signed(v, 32)) if predicate[0] == "s" else (lambda v: v % WORD)
        compare = ORDERS.get(predicate[1:]) or getattr(operator, predicate)
        holds = self.emit(f"icmp {predicate} i32 {left}, {right}")
        return holds, lambda state: compare(read(get_left(state)), read(get_right(state)))

    def statement(self):
        kind, name = (
            rng.choice(["store", "store", "call", "select", *OPERATIONS]),
            rng.choice("abc"),
        )
        left, get_left = self.variable()
        if kind == "store":
            print(f"store volatile i32 {left}, ptr %out")
            return lambda state: state.update(out=get_left(state))
        if kind == "call":
            print(f"call void @note(ptr %out, i32 {left})")
            return lambda state: state.update(out=state["out"] * 3 + get_left(state))
        right, get_right = self.operand()
        if kind == "select":
            holds, get = self.test()
            result = self.emit(f"select i1 {holds}, i32 {left}, i32 {right}")
            print(f"store i32 {result}, ptr %{name}")
            return lambda state: state.update(
                {name: (get_left if get(state) else get_right)(state)}
            )
        print(f"store i32 {self.emit(f'{kind} i32 {left}, {right}')}, ptr %{name}")
        combine = OPERATIONS[kind]
        return lambda state: state.update({name: combine(get_left(state), get_right(state)) % WORD})

    def exit(self, later):
        """The meaning is the next block, or None once there is a result."""
        if not later or rng.random() < 0.03:
            result, get = self.variable()
            print(f"ret i32 {result}")
            return lambda state: state.update(result=get(state))
        if len(later) == 1 or rng.random() < 0.05:
            print(f"br label %block{(target := rng.choice(later))}")
            return lambda _: target
        holds, get = self.test()
        yes, no = rng.sample([later[0], rng.choice(later[1:][-3:])], 2)
        print(f"br i1 {holds}, label %block{yes}, label %block{no}")
        return lambda state: yes if get(state) else no

    def block(self, number, count):
        print(f"block{number}:")
        # The tests lead to the last blocks, which do most of the work.
        sizes = [1, 1, 1, 2] if number >= count - 3 + self.chained else [0] * 6 + [1, 2]
        statements = [self.statement() for _ in range(rng.choice(sizes))]
        return statements, self.exit(range(number + 1, count))


def digest(blocks):
    total = 0
    for inputs in INPUTS:
        state, at = dict(zip("abc", inputs, strict=True), out=7), 0
        while at is not None:
            statements, leave = blocks[at]
            for statement in statements:
                statement(state)
            at = leave(state)
        total = (total * 31 + state["result"] * 17 + state["out"]) % WORD
    return total


for number in range(FUNCTIONS):
    size = rng.choice(["", "", "optsize", "minsize optsize"])
    print(f"define i32 @graph{number}(ptr %out, i32 %a0, i32 %b0, i32 %c0) {size} {{")
    print(*(f"%{name} = alloca i32\nstore i32 %{name}0, ptr %{name}" for name in "abc"), sep="\n")
    print("br label %block0")
    graph, count = Graph(), rng.randrange(4, 9)
    blocks = [graph.block(block, count) for block in range(count)]
    print(f"}}\n; EXPECT: @digest({number}) == {digest(blocks)}")

pointers = ", ".join(f"ptr @graph{number}" for number in range(FUNCTIONS))
print(f"""@graphs = global [{FUNCTIONS} x ptr] [{pointers}]

define void @note(ptr %out, i32 %value) {{
%old = load i32, ptr %out
%scaled = mul i32 %old, 3
%new = add i32 %scaled, %value
store i32 %new, ptr %out
ret void
}}

define i32 @digest(i32 %number) {{
entry:
%out = alloca i32
%at = getelementptr ptr, ptr @graphs, i32 %number
%graph = load ptr, ptr %at
br label %loop
loop:
%inputs = phi i32 [0, %entry], [%next, %loop]
%before = phi i32 [0, %entry], [%total, %loop]""")
for name, shift in zip("abc", (4, 2, 0), strict=True):
    print(f"%{name}1 = lshr i32 %inputs, {shift}\n%{name}2 = and i32 %{name}1, 3")
    print(f"%{name} = sub i32 %{name}2, 1")
print(f"""store i32 7, ptr %out
%result = call i32 %graph(ptr %out, i32 %a, i32 %b, i32 %c)
%stored = load i32, ptr %out
%older = mul i32 %before, 31
%scaled = mul i32 %result, 17
%sum = add i32 %older, %scaled
%total = add i32 %sum, %stored
%next = add i32 %inputs, 1
%more = icmp ult i32 %next, {len(INPUTS)}
br i1 %more, label %loop, label %end
end:
ret i32 %total
}}""")
