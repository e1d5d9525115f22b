"""LLVM-MC SOURCES PREFIX: assembles every instruction, with operands at their limits.

The bytes and relocations must be upstream's, and must come back through our disassembler.
"""

import difflib
import random
import re
import sys

from assemblers import assemble, disassemble
from descriptions import code_of, records, run

ours, sources, prefix = sys.argv[1:]
rng = random.Random(0)
FEATURES = "+v68,+v73,+hvxv73,+hvx-length128b,+hvx-ieee-fp,+audio"
NEWEST = f"-mattr={FEATURES}"
of_class = records(sources, "Hexagon")
IMMEDIATES = {imm["!name"]: imm for imm in of_class("Imm")}


def immediate(imm, variant):
    scale = imm["Scale"][0] + 2 * imm["Scale"][1]
    if imm["IsTarget"]:
        return ["outside", ".+8", ".-12", "##outside"][variant % 4]
    if variant == 5 and (part := imm["Part"][0] + 2 * imm["Part"][1]):
        return ["#outside", "#hi(outside)", "#lo(outside)"][part - 1]
    if imm["IsAlwaysExtended"] or (imm["IsExtendable"] and variant > 3):
        return "##outside" if variant == 5 else f"##{rng.getrandbits(31)}"
    least = -(1 << imm["Width"] - 1) if imm["Traits"][2] else 0
    most = least + (1 << imm["Width"]) - 1
    return f"#{[least, most, rng.randint(least, most)][min(variant, 2)] << scale}"


def packet(inst, variant):
    numbers = dict(zip("dxstuv", rng.sample(range(0, 28, 2), 6), strict=True))
    values = {
        "n": rng.choice(["", "!"]),
        "w": rng.choice(["", ".new"]),
        "h": rng.choice([":t", ":nt"]),
    }
    for letter, number in numbers.items():
        values |= {
            f"R{letter}": f"r{number + rng.randrange(2)}",
            f"D{letter}": f"r{number + 1}:{number}",
            f"E{letter}": f"r{rng.randrange(8)}",
            f"V{letter}": f"v{number + rng.randrange(2)}",
            f"W{letter}": f"v{number + 1}:{number}",
        }
    values |= {f"P{letter}": f"p{rng.randrange(4)}" for letter in "dstup"}
    values |= {f"Q{letter}": f"q{rng.randrange(4)}" for letter in "dxestuv"}
    values |= {
        f"C{letter}": rng.choice(["sa0", "lc1", "m0", "usr", "ugp", "cs1"]) for letter in "ds"
    }
    for operand, name in inst["InOperandList"]["args"]:
        if name in ("i", "I"):
            values[name] = immediate(IMMEDIATES[operand["def"]], variant)
    lines = [re.sub(r"\$([RDPCEVWQ].|.)", lambda found: values[found[1]], inst["AsmString"])]
    lines[0] = lines[0].replace("pc,##outside", "pc,##outside@PCREL")
    # Producers that no short form can hold, in a slot of their own.
    if re.search(r"p\d\.new", lines[0]):
        lines.insert(0, f"{values['Pp']} = cmp.eq(r1:0,r3:2)")
    if "$Vv.new" in inst["AsmString"]:
        low = numbers["v"]
        lines.insert(
            0, f"v{low + 1}:{low}.w = vmpy(v0.h,r0.h)" if variant % 2 else f"{values['Vv']} = v0"
        )
    elif inst["IsNewValue"]:
        lines.insert(0, f"{values['Rv']} = add(pc,#0)")
    return "{ " + "; ".join(lines) + " }\n"


def describe(path):
    """Two assemblers may give the same instructions different slots."""
    text = run("llvm-objdump", "--disassemble", "--reloc", f"--mattr={FEATURES}", path)
    words = re.findall(r"^ *\w+:\t.{11}\s(\w{8}) (.*)|(R_HEX\w+)", text, re.M)
    return [" ".join(word) for word in words]


source = "".join(
    packet(inst, variant)
    for inst in of_class("Inst")
    if not inst["isCodeGenOnly"]
    for variant in range(6)
)
mine, theirs = (
    assemble(ours, source, f"{prefix}.ours.o", NEWEST),
    assemble("llvm-mc", source, f"{prefix}.o", NEWEST),
)
if faults := list(difflib.unified_diff(describe(mine), describe(theirs), n=0, lineterm="")):
    sys.exit("\n".join(faults))
code = code_of(mine)
if code != code_of(theirs):
    sys.exit("the code differs from upstream's")
if code != code_of(assemble(ours, disassemble(ours, code, NEWEST), f"{prefix}.again.o", NEWEST)):
    sys.exit("the disassembly assembles to other code")
print(len(source.splitlines()), "packets")
