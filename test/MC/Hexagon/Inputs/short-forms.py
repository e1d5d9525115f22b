"""LLVM-MC CLANG SOURCES PREFIX: runs every sub-instruction and compound at its limits.

Each case is a packet with one operand just inside or just outside what the short form holds.
It must take one word exactly when it is inside, and leave the registers and memory as the same
packet does when upstream assembles it with no short forms.
"""

import itertools
import re
import sys
from pathlib import Path

from assemblers import assemble, disassemble, listing
from descriptions import code_of, records, run

ours, clang, sources, prefix = sys.argv[1:]
of_class = records(sources, "Hexagon")
INSTRUCTIONS = {inst["!name"]: inst for inst in of_class("Inst")}
FIXED = {"M": -1, "F": 255, "S": 29, "L": 31, "P": 0}
ROWS = of_class("ShortForm")


def choices(row, letter, kind):
    """The values to try, each with whether it fits. The first does."""
    if not letter.islower():
        return [(FIXED[letter] if letter in FIXED else int(letter), True)]
    if kind == "flag":
        return [(0, True), (1, True)]
    if kind == "PredRegs":
        return [(0, True), (1, True), (2, False)]
    if kind in ("IntRegs", "DoubleRegs"):
        odd = kind == "IntRegs"
        first = {"s": 2, "t": 4, "v": 4}.get(letter, 6)
        return [
            (first, True),
            (0, True),
            (6 + odd, True),
            (8, False),
            (14 + odd, False),
            (16, True),
            (22 + odd, True),
            (24, False),
        ]
    if kind.startswith("b"):
        return [(None, True)]
    width = row["Encoding"].count(letter)
    step = 1 << row["Scale"][0] + 2 * row["Scale"][1] if letter == "i" else 1
    least = -(1 << width - 1) if letter == "i" and row["IsSigned"] else 0
    most = least + (1 << width) - 1
    below = [] if kind.startswith("u") else [((least - 2) * step, False)]
    return [(most * step, True), (least * step, True), ((most + 1) * step, False), *below]


def spell(inst, values):
    def operand(found):
        name = found[1]
        value = values[name[-1]]
        if name in "nwh":
            return {"n": ["", "!"], "w": ["", ".new"], "h": [":nt", ":t"]}[name][value]
        if name in "iI":
            return ".Ltaken\\@" if value is None else f"#{value}"
        return f"r{value + 1}:{value}" if name[0] == "D" else f"{name[0].lower()}{value}"

    return re.sub(r"\$([RDP].|.)", operand, inst["AsmString"])


def cases(row):
    insts = [
        INSTRUCTIONS[row[key]["def"]] for key in ("First", "Second") if row[key]["def"] != "PHI"
    ]
    operands = [
        (i, name, kind["def"])
        for i, inst in enumerate(insts)
        for key in ("OutOperandList", "InOperandList")
        for kind, name in inst[key]["args"]
    ]
    options = {
        letter: choices(row, letter, kind)
        for letter, (_, _, kind) in zip(row["Operands"], operands, strict=True)
    }
    first = {letter: values[0][0] for letter, values in options.items()}
    variants = [(first, True)] + [
        (first | {letter: value}, fits)
        for letter, values in options.items()
        for value, fits in values[1:]
    ]
    for chosen, fits in variants:
        values = [{} for _ in insts]
        for letter, (i, name, _) in zip(row["Operands"], operands, strict=True):
            values[i][name] = chosen[letter]
        lines = [spell(inst, each) for inst, each in zip(insts, values, strict=True)]
        if len(lines) == 1:
            lines.insert(0, "p0 = cmp.eq(r1,#3)" if ".new" in lines[0] else "r19 = #63")
        yield "; ".join(lines), fits


def sizes_of(packets):
    source = "".join("{ " + packet.replace(".Ltaken\\@", "1f") + " }\n1:\n" for packet in packets)
    starts = [start for start, _, _ in listing(assemble(ours, source + "nop", f"{prefix}.o"))]
    return [end - start for start, end in itertools.pairwise(starts)]


PROLOGUE = (Path(__file__).parent / "short-forms.s").read_text()
packets = dict(case for row in ROWS for case in cases(row))
source = PROLOGUE
for i, packet in enumerate(packets):
    body = f"enter \\seed, .Ltaken\\@\n{{ {packet} }}\nr27 = #1\n.Ltaken\\@: call save"
    source += f".macro case{i} seed\n{body}\n.endm\n"
    source += "".join(f"case{i} {seed}\n" for seed in ([0] if "mem" in packet else range(4)))
source += "{ r0 = #0; call exit }\n"

faults = [
    f"{{ {packet} }} takes {size} bytes"
    for (packet, fits), size in zip(packets.items(), sizes_of(packets), strict=True)
    if (size == 4) != fits
]
outputs = []
for name, assembler, options in [
    ("ours", ours, []),
    ("theirs", "llvm-mc", ["-mattr=-duplex,-compound"]),
]:
    path = assemble(assembler, source, f"{prefix}.{name}.o", *options)
    run(
        clang,
        "--target=hexagon-unknown-linux-musl",
        "-O2",
        # Registers hold addresses of data, which must not depend on the size of the code.
        "-Wl,--section-start=.bss=0x800000",
        path,
        Path(__file__).parent / "short-forms.c",
        "-o",
        f"{prefix}.{name}",
    )
    outputs.append(run("qemu-hexagon", f"{prefix}.{name}").splitlines())
if outputs[0] != outputs[1] or len(outputs[0]) < len(packets):
    faults.append("the programs differ")
read = disassemble(ours, code_of(f"{prefix}.o")).split("{")[1:]
for text, (address, theirs, _) in zip(read, listing(f"{prefix}.o"), strict=True):
    text = re.sub(r"\.\+(\d+)", lambda found, at=address: hex(at + int(found[1])), text)
    text = text.replace("p0) jumpr:nt", "p0) jumpr")
    if [line.strip(" \t}") for line in text.splitlines() if line.strip()] != theirs:
        faults.append(f"we read {text.split()} where upstream reads {theirs}")
sys.exit("\n".join(faults) or print(len(packets), "packets"))
