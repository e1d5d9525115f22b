"""Writes caller.ll and callee.ll: an AMDGPU kernel `test`, and the functions that it calls.

Each side makes every value from the lane's number, and compares it with what it is given. A lane's
word ends as 1, or as 2 more than the number of a function whose values differ.
"""

import re
from pathlib import Path

FILLER = ["i32"] * 27
# A result, then the arguments. "SIZE/ALIGNMENT" is a byval block of bytes.
SIGNATURES = [
    ["<4 x i8>", "<2 x i8>", "<3 x i8>", "<1 x i8>", "i32"],
    ["<3 x i1>", "<3 x i1>", "<2 x i4>", "<2 x i12>", "<2 x i24>", "i1"],
    ["<3 x i16>", "<3 x i16>", "<2 x i128>", "i48", "i65", "<3 x half>", "<3 x bfloat>"],
    ["<32 x i8>", *FILLER, "<4 x i8>", "i8", "<3 x i16>", "i64"],
    ["<40 x i8>", "<16 x i8>", "3/1", "i32"],
    ["i32", "3/1", *FILLER, "i64", "i64", "12/16", "i16", "1/64", "100/4", "<2 x i8>", "8/8"],
]
FLOATS = {"half": "i16", "bfloat": "i16"}


def as_integers(ir_type: str) -> str:
    return re.sub("half|bfloat", lambda found: FLOATS[found[0]], ir_type)


def block_type(block: str) -> str:
    return f"<{block.split('/')[0]} x i8>"


def spell(ir_type: str) -> str:
    if "/" not in ir_type:
        return ir_type
    size, alignment = ir_type.split("/")
    return f"ptr addrspace(5) byval([{size} x i8]) align {alignment}"


class Body:
    def __init__(self) -> None:
        self.lines: list[str] = []

    def add(self, text: str) -> str:
        self.lines.append(f"%t{len(self.lines)} = {text}")
        return f"%t{len(self.lines) - 1}"

    def make(self, ir_type: str, seed: int) -> str:
        """A value that differs by lane, element and seed."""
        integers = as_integers(ir_type)
        shape = re.fullmatch(r"<(\d+) x (\w+)>", integers)
        element, value = shape[2] if shape else integers, "poison"
        for index in range(int(shape[1]) if shape else 1):
            factor = pow(0x9E3779B97F4A7C15, 2 + 101 * seed + index, 2**130)
            lane = self.add(f"trunc i130 {self.add(f'mul i130 %id, {factor}')} to {element}")
            insert = f"insertelement {integers} {value}, {element} {lane}, i32 {index}"
            value = self.add(insert) if shape else lane
        return self.add(f"bitcast {integers} {value} to {ir_type}")

    def check(self, ir_type: str, value: str, seed: int, number: int) -> None:
        integers, wanted = as_integers(ir_type), self.make(as_integers(ir_type), seed)
        bits = self.add(f"bitcast {ir_type} {value} to {integers}")
        same = self.add(f"icmp eq {integers} {bits}, {wanted}")
        if shape := re.match(r"<(\d+)", ir_type):
            same = self.add(f"call i1 @llvm.vector.reduce.and(<{shape[1]} x i1> {same})")
        old = self.add("load i32, ptr addrspace(1) %word")
        new = self.add(f"select i1 {same}, i32 {old}, i32 {number + 2}")
        self.lines.append(f"store i32 {new}, ptr addrspace(1) %word")

    def check_block(self, block: str, address: str, seed: int, number: int) -> None:
        loaded = self.add(f"load {block_type(block)}, ptr addrspace(5) {address}, align 1")
        self.check(block_type(block), loaded, seed, number)

    def __str__(self) -> str:
        start = ["%item = call i32 @llvm.amdgcn.workitem.id.x()", "%id = zext i32 %item to i130"]
        return "\n  ".join(["", *start, *self.lines])


def callee(number: int, result: str, *parameters: str) -> str:
    body = Body()
    for seed, ir_type in enumerate(parameters, 1):
        if "/" in ir_type:
            body.check_block(ir_type, f"%a{seed}", seed, number)
            body.lines.append(f"store volatile i8 -1, ptr addrspace(5) %a{seed}")
        else:
            body.check(ir_type, f"%a{seed}", seed, number)
    value = body.make(result, 0)
    names = "".join(f", {spell(ir_type)} %a{n}" for n, ir_type in enumerate(parameters, 1))
    head = f"define hidden {result} @f{number}(ptr addrspace(1) %word{names})"
    return f"{head} {{{body}\n  ret {result} {value}\n}}\n"


def call(body: Body, number: int, result: str, *parameters: str) -> str:
    """Returns the callee's declaration."""
    args, blocks = ["ptr addrspace(1) %word"], []
    for seed, ir_type in enumerate(parameters, 1):
        if "/" in ir_type:
            own, alignment = block_type(ir_type), ir_type.split("/")[1]
            value = body.add(f"alloca {own}, align {alignment}, addrspace(5)")
            made = body.make(own, seed)
            body.lines.append(f"store {own} {made}, ptr addrspace(5) {value}, align 1")
            blocks.append((ir_type, value, seed))
        else:
            value = body.make(ir_type, seed)
        args.append(f"{spell(ir_type)} {value}")
    body.check(result, body.add(f"call {result} @f{number}({', '.join(args)})"), 0, number)
    for block in blocks:
        body.check_block(*block, number)
    types = ", ".join(["ptr addrspace(1)", *map(spell, parameters)])
    return f"declare hidden {result} @f{number}({types})\n"


def caller() -> str:
    body = Body()
    body.lines += [
        "%word = getelementptr i32, ptr addrspace(1) %out, i32 %item",
        "store i32 1, ptr addrspace(1) %word",
        # Upstream's kernels declare no registers for a callee in another module.
        'call void asm sideeffect "", "~{v63},~{s95}"()',
    ]
    declarations = "".join(call(body, n, *types) for n, types in enumerate(SIGNATURES))
    head = "define amdgpu_kernel void @test(ptr addrspace(1) %out)"
    return f"{declarations}{head} {{{body}\n  ret void\n}}\n"


Path("caller.ll").write_text(caller())
Path("callee.ll").write_text("".join(callee(n, *types) for n, types in enumerate(SIGNATURES)))
