"""Writes machine IR with every described instruction, and compares the two ways to an object."""

import json
import random
import sys
from pathlib import Path

from trellis import amdgpu

RECORDS = json.loads(Path(sys.argv[1]).read_text())
# The words of an image instruction's address.
ADDRESSES = {"IMAGE_GET_RESINFO": [1], "IMAGE_SAMPLE_D": [3, 8, 9], "IMAGE_GATHER4_LZ": [2, 3]}
NEWER = {
    "gfx900": ("V_DOT", "BUFFER_WBL2", "BUFFER_INVL2"),
    "gfx906": ("BUFFER_WBL2", "BUFFER_INVL2"),
}
NEWER["gfx90a"] = ("IMAGE_SAMPLE_", "IMAGE_GATHER")
INLINE = {16: [0x3C00, 0xC400, 0x3118], 32: [0x3F000000, 0x3E22F983], 64: [0x3FF << 52]}
rng = random.Random(1)


def register(bank, words, first):
    return "$" + "_".join(f"{bank}{first + word}" for word in range(words))


def source(kind, scalar, takes_literal):
    """A register or a constant. Only a `scalar` one may use the constant bus."""
    bits = int(RECORDS[kind]["OperandType"][-2:])
    words = max(bits // 32, 1)
    choices = [rng.randint(-16, 64), *INLINE[bits]]
    if scalar:
        choices += [register("s", words, 2 * rng.randrange(50))] * 2
    if takes_literal and bits != 64:
        choices += [0x1234, -0x123]
    if RECORDS[kind]["RegClass"]["def"].startswith("Any"):
        choices += [register("v", words, 2 * rng.randrange(8, 120))] * 6
    return str(rng.choice(choices))


def immediate(name, record, kind, operand):
    unit = record["TSFlags"][:3]
    if kind == "Offset":
        return rng.randint(-4096, 4095) if name.startswith("GLOBAL") else rng.randrange(4096)
    if kind == "Policy":
        return rng.randrange(4) | ("ATOMIC" in name)
    if kind == "Permutation":
        return rng.choice(
            [0x1B, 0x101, 0x11F, 0x128, 0x130, 0x134, 0x138, 0x13C, *range(0x140, 0x144)]
        )
    if kind == "ImageOptions":
        return (1 if "GATHER" in name else 15) | rng.randrange(16) << 4
    if kind == "Counts":
        return rng.randrange(1 << 16) & 0xCF7F
    if operand == "offset" and unit == [1, 1, 0]:
        return rng.randrange(1 << 20)
    return {"Ignored": 0, "i32imm": rng.randrange(1, 8)}.get(kind, rng.randrange(2))


def instance(name, record):
    outs, ins = (
        [(value["def"], operand) for value, operand in record[side]["args"]]
        for side in ("OutOperandList", "InOperandList")
    )
    is_vector = any(kind == "Modifiers" for kind, _ in ins)
    opcode = sum(bit << place for place, bit in enumerate(record["VectorOpcode"]))
    uses_bus = record["Uses"] or any(kind in ("SReg64", "Scalar32") for kind, _ in ins)
    values = {}
    for place, (kind, operand) in enumerate([*outs, *ins]):
        if kind == "Label":
            values[operand] = "%bb.0"
        elif kind == "unknown":
            words = 4 if operand == "data" else rng.choice(ADDRESSES.get(name, [2, 3, 4]))
            values[operand] = register("v", words, 20 * place)
        elif kind == "SReg64" and is_vector:
            values[operand] = rng.choice(["$vcc", "$vcc", "$vcc", "$s10_s11"])
        elif kind[1:4] == "Reg":
            values[operand] = register(kind[0].lower(), int(kind[4:]) // 32, 12 * place)
        elif "RegClass" in RECORDS[kind] and is_vector:
            values[operand] = source(kind, operand == "src0" and not uses_bus, False)
            if opcode in range(0x140, 0x1C0) and rng.random() < 0.2:
                values[operand] = source(kind, True, True)
        elif "RegClass" in RECORDS[kind]:
            values[operand] = source(kind, True, operand == "src0")
        elif kind == "Modifiers":
            floats = [
                place
                for place, (kind, operand) in enumerate(ins)
                if kind.startswith("SourceF") and values[operand].startswith("$")
            ]
            choices = [0, 0, 1] if record["NoMagnitudes"] else [0, 0, 0, 1, 8, 9]
            values[operand] = str(sum(rng.choice(choices) << place for place in floats))
        else:
            values[operand] = str(immediate(name, record, kind, operand))
    if "old" in values:
        values["old"] = values["dst"]
    results = ", ".join(values[operand] for _, operand in outs)
    implicit = [f"implicit-def ${reg['def'].lower()}" for reg in record["Defs"]]
    implicit += [f"implicit ${reg['def'].lower()}" for reg in record["Uses"]]
    inputs = ", ".join([*(values[operand] for _, operand in ins), *implicit])
    return f"{results} = {name} {inputs}" if outs else f"{name} {inputs}"


for cpu in amdgpu.CPUS:
    lines = [
        instance(name, RECORDS[name])
        for name in RECORDS["!instanceof"]["Instr"]
        if not RECORDS[name]["isPseudo"] and not name.startswith(NEWER[cpu])
        for _ in range(12)
    ]
    machine_ir = Path(f"{sys.argv[2]}.{cpu}.mir")
    blocks = "".join(f"  bb.{number}:\n    {line}\n" for number, line in enumerate(lines))
    machine_ir.write_text(f"---\nname: all\nbody: |\n{blocks}...\n")
    device = amdgpu.AMDGPU(cpu, amdgpu.TRIPLE)
    llc = [*device.llc, "-start-after=amdgpu-far-branches", machine_ir]
    device.make_module(llc, machine_ir.with_suffix(""), thorough=True)
    print(f"{cpu}: {len(lines)} instructions agree")
