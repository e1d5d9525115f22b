"""LLVM-MC SOURCES PREFIX MODE: assembles every instruction, with operands at their limits.

The bytes must be upstream's, and must come back through our disassembler.
"""

import random
import re
import sys

from descriptions import code_of, records, run

ours, sources, prefix, mode = sys.argv[1:]
EXTENSIONS = "-mattr=+crypto,+crc,+ras,+sb,+fp16fml,+bf16,+i8mm"
TARGET = {
    "a32": ["-triple=armv8.6a-none-eabi", EXTENSIONS],
    "thumb": ["-triple=thumbv8.6a-none-eabi", EXTENSIONS],
    "big-endian": ["-triple=thumbebv8.6a-none-eabi", EXTENSIONS],
    "m85": ["-triple=thumbv8.1m.main-none-eabi", "-mcpu=cortex-m85", "-mattr=+8msecext"],
}[mode]
THUMB, SLOT = mode != "a32", 32 if mode == "m85" else 8
rng = random.Random(0)
of_class = records(sources, "ARM")
STATUS = {"Status": ["apsr", "spsr"], "StatusFields": ["apsr_nzcvq", "cpsr_c", "spsr_fsxc"]}
SPECIAL = {"Special": ["ipsr", "psp", "control"], "SpecialFields": ["basepri", "apsr_nzcvq"]}
WORDS = {
    **STATUS,
    **SPECIAL,
    "Banked": ["r8_usr", "sp_svc", "spsr_hyp", "elr_hyp"],
    "Endianness": ["be", "le"],
    "option": ["{0}", "{255}", "{77}"],
    "half_count": ["#1", "#16", "#7"],
    "fraction": ["#0", "#16", "#5"],
    "whole128": [":128"],
    "Barrier": ["sy", "oshst", "ish"],
    "Coprocessor": ["p0", "p7", "p3"] if mode == "m85" else ["p14", "p15"],
    "CoprocessorRegister": ["c0", "c15", "c6"],
    "Interrupts": ["i", "f", "if"],
    "FloatControl": ["fpscr"] if mode == "m85" else ["fpscr", "fpexc"],
    "FloatContext": ["fpscr", "fpscr_nzcvqc", "vpr", "p0", "fpcxtns", "fpcxts"],
    "Condition": ["eq", "lo", "le"],
    "beat_mask": ["", "t", "e", "te", "eet", "ttt"],
    "core_cleared_list": ["{r0}", "{r1, r12, lr, apsr}", "{apsr}"],
    "single_cleared_list": ["{s1, vpr}", "{s30, s31, vpr}"],
    "double_cleared_list": ["{d0, d1, d2, vpr}", "{d15, vpr}"],
    "quads2": ["{q0, q1}", "{q3, q4}", "{q6, q7}"],
    "quads4": ["{q0, q1, q2, q3}", "{q3, q4, q5, q6}"],
    "skip_target": ["1f"],
    "loop_target": ["0b"],
    "VCCR": [""],
    "vfp_imm": ["#0.125", "#-31.0", "#1.5"],
    "splat16": ["#0xab", "#0xab00"],
    "splat32": ["#0xab", "#0xab00", "#0xab0000", "#0xab000000", "#0xabff", "#0xabffff"],
    "mask32": ["#0xab", "#0xab00", "#0xab0000", "#0xab000000"],
    "splat64": ["#0xff00ff0000ffff00", "#0xff"],
    "mod_imm": ["#0", "#255", "#0xff000000", "#0x3fc", "#0x12001200" if THUMB else "#0xf000000f"],
    "shift_kind": ["lsl", "lsr", "asr", "ror"],
    "advance": ["", "!", ", r9"],
    "sign": ["", "-"],
    "any_shift": ["", ", lsl #31", ", lsr #32", ", asr #1", ", ror #9", ", rrx"],
    "signed_shift": [", lsl #31", ", asr #1", ", asr #20"],
    "rotation": ["#8", "#16", "#24"],
    "jump_target": ["1f"],
    "tail_target": ["outside"],
    "near_label": ["0b", "1f"],
    "literal_label": ["0b", "1f"],
    "imm16": ["#0", "#65535", "#0x8a51"],
}
LACKS = {"HasV8M", "HasV8MMain", "HasPACBTI", "BeforeV8"}
LACKS |= {"HasV81M", "HasLoops", "HasMVE", "HasMVEFloat"}
if mode == "m85":
    LACKS = {"HasA32", "HasNEON", "HasV8", "HasV81A", "HasCRC", "HasMP", "HasSB"}
    LACKS |= {"HasTrustZone", "HasVirtualization", "HasV83A", "HasBF16"}
# Upstream refuses a condition on these, or then picks another encoding.
NO_CONDITION = r"csdb|esb|pac|aut|bti|bxaut|subs.*pc|add\S*\t\$Rd, \$Rm$"
# The greatest offset of each mode, and its unit.
OFFSETS = {"AddrImm12": (4095, 1), "AddrImm8": (255, 1), "AddrVFP": (1020, 4)}
OFFSETS |= {"AddrHalf": (510, 2), **{f"AddrUnits{n}": (127 << n, 1 << n) for n in range(4)}}


def operands(inst):
    both = inst["OutOperandList"]["args"] + inst["InOperandList"]["args"]
    return [(kind["def"], name) for kind, name in both if name]


def number(bits):
    return sum(bit << place for place, bit in enumerate(bits))


def is_offered(inst):
    kinds, twin = {kind for kind, _ in operands(inst)}, inst["TSFlags"][3]
    if kinds & set(STATUS if mode == "m85" else SPECIAL) or inst["!name"] == "IT":
        return False
    # ARMv8-A has dropped these.
    if mode != "m85" and re.match(r"cdp|(ldc|stc|mcrr?|mrr?c)2", inst["AsmString"]):
        return False
    if LACKS & {need["def"] for need in inst["Needs"]}:
        return False
    # Upstream makes this one wide, unless it is written as adr.
    if not (inst["IsWritten"] or inst["IsRead"]) or inst["OnlyThumb"] or inst["!name"] == "nADDpc":
        return False
    return bool(twin) == THUMB or (THUMB and re.match("v|mcr|mrc|mrrc|ldc|stc", inst["AsmString"]))


class Line:
    """The text of one instruction. The first variants take the limits of each operand."""

    def __init__(self, inst, variant):
        self.inst, self.variant, self.values = inst, variant, {}
        self.low = rng.sample(range(8), 8)
        self.quads = rng.sample(range(8 if mode == "m85" else 16), 8)
        self.pair = rng.randrange(0, 12, 2)
        self.any = rng.sample([n for n in [*range(13), 14] if n // 2 != self.pair // 2], 12)
        self.conditional = "${p}" in inst["AsmString"] and variant % 3 == 2
        self.conditional &= not re.match(NO_CONDITION, inst["AsmString"])
        # Only these keep their own condition in Thumb.
        self.own_condition = not THUMB or inst["!name"] in ("nBcc", "wBcc")
        self.conditional |= inst["!name"] in ("nBcc", "wBcc", "wBfar")
        self.conditional &= "MULS" not in inst["!name"] or not THUMB
        self.condition = rng.choice(["eq", "hi", "le", "vc"]) * self.conditional
        self.is_covered = "${v}" in inst["AsmString"] and variant % 3 == 2
        # Upstream cannot read this one in a block.
        self.is_covered &= inst["!name"] != "qVPNOT"
        shape = inst["Shape"].ljust(9, ".")
        for (kind, name), letter in zip(operands(inst), shape, strict=False):
            self.values[name] = self.operand(
                kind, name, shape[2:].strip(".") if "list" in kind else letter
            )

    def within(self, least, most, unit=1):
        return [least, most, rng.randrange(least, most + 1, unit)][min(self.variant, 2)]

    def core(self, name, letter):
        if letter in "=sc":
            return {"s": "sp", "c": "pc"}.get(letter) or next(iter(self.values.values()))
        if name in ("Rt", "Rt2") and any(own == "Rt2" for _, own in operands(self.inst)):
            return f"r{self.pair + (name == 'Rt2')}"
        taken = self.values.values()
        return next(
            f"r{n}" for n in (self.low if letter == "l" else self.any) if f"r{n}" not in taken
        )

    def registers(self, kind, letter):
        if kind == "core_list":
            free = [n for n in range(8 if letter else 13) if f"r{n}" not in self.values.values()]
            names = [f"r{n}" for n in sorted(rng.sample(free, 3))]
            if self.inst["!name"].endswith("BACK_USER"):
                return [*names, "pc"]
            return names + {"p": ["pc"], "r": ["lr"]}.get(letter, []) * (self.variant % 2)
        first = rng.randrange(12 if mode == "m85" or "x$" in self.inst["AsmString"] else 28)
        return [f"{kind[0]}{first + n}" for n in range(self.within(1, 4))]

    def offset(self, letter):
        own = self.inst["Mode"]["def"]
        most, unit = OFFSETS.get(own, (255, 1))
        return -self.within(1, 255) if letter == "-" else self.within(-most, most, unit)

    def immediate(self, kind, letter):
        stem, width = re.fullmatch(r"(\D+)(\d*)", kind).groups()
        if letter == "i":
            unit = number(self.inst["Scale"])
            return self.within(0, (1 << number(self.inst["Bits"])) - 1) * unit
        if stem in ("offset", "step"):
            return self.offset(letter)
        if stem in ("uimm", "lane"):
            # With these, a shift by nothing is another instruction.
            least = int(bool(re.match("vshll|pkhtb", self.inst["AsmString"])))
            return self.within(least, (1 << int(width)) - 1)
        if stem == "amount":
            return self.within(1, 32)
        if stem == "right":
            return self.within(1, 1 << int(width))
        if stem in ("count", "field_width"):
            return self.within(1, 32 - int(self.values.get("lsb", "#0")[1:]))
        if stem == "index_shift":
            return self.within(0, 3 if THUMB else 31)
        assert stem == "shift_amount", kind
        right = re.search("lsr|asr", self.values.get("kind", self.inst["AsmString"]))
        return self.within(1, 31 + bool(right))

    def operand(self, kind, name, letter):
        doubles = 16 if mode == "m85" else 32
        counts = {"DPR": doubles, "VecD": doubles, "LowDPR": 16, "LowestDPR": 8}
        if name == "Vm" and "$Vm = $Vd" in self.inst["Constraints"]:
            return self.values["Vd"]
        if kind == "pred":
            return self.condition
        if kind == "vpred":
            return "t" * self.is_covered
        if kind in ("EvenGPR", "OddGPR"):
            return f"r{self.pair + (kind == 'OddGPR')}"
        if kind == "GPRorZR":
            return self.core(name, letter) if self.variant else "zr"
        if kind == "LowSPR":
            return f"s{rng.randrange(16)}"
        if kind == "cc_out":
            return "s" * [self.variant % 2, 0, not self.conditional][number(self.inst["Flags"])]
        if kind in ("GPR", "LowGPR"):
            return self.core(name, "l" if kind == "LowGPR" else letter)
        if kind == "GPRPair":
            return f"r{self.pair}, r{self.pair + 1}"
        if kind in counts:
            return f"d{self.within(0, counts[kind] - 1) ^ rng.randrange(4)}"
        if kind == "SPR" and "Rt2" in self.inst["AsmString"]:
            return f"s{self.pair + 9 + any(v.startswith('s') for v in self.values.values())}"
        if kind in ("SPR", "SPRInt", "QPR"):
            return f"q{self.quads.pop()}" if kind == "QPR" else f"s{rng.randrange(32)}"
        if kind.endswith("_list") and kind not in WORDS:
            return "{" + ", ".join(self.registers(kind, letter)) + "}"
        if kind.startswith(("run", "all", "one")):
            first, count, stride = rng.randrange(25), int(kind[3]), int(kind[4])
            lanes = [self.immediate(own, ".") for own, _ in operands(self.inst) if "lane" in own]
            suffix = "" if "run" in kind else str(lanes)
            return "{" + ", ".join(f"d{first + n * stride}{suffix}" for n in range(count)) + "}"
        if kind.startswith("exact"):
            return f":{kind[5:]}" * (self.variant % 2)
        if kind.startswith("align"):
            return ["", f":{kind[5:]}", ":64"][self.variant % 3]
        if "Coprocessor" in kind and re.match("ldc|stc", self.inst["AsmString"]) and mode != "m85":
            return "p14" if name == "which" else "c5"
        if self.inst["AsmString"].startswith("hint"):
            return f"#{self.within(0, 4)}"
        if self.inst["AsmString"].startswith("isb"):
            return "sy"
        if kind in WORDS and letter != "i":
            return WORDS[kind][self.variant % len(WORDS[kind])]
        value = self.immediate(kind, letter)
        if kind in ("offset", "index_shift"):
            return f", {'lsl ' * (kind != 'offset')}#{value}" * (
                value != 0 or "c" in self.inst["Shape"]
            )
        return str(value) if kind.startswith("lane") else f"#{value}"

    def __str__(self):
        text = re.sub(
            r"\$\{(\w+)\}|\$(\w+)", lambda m: self.values[m[1] or m[2]], self.inst["AsmString"]
        )
        if "mask" in self.values and self.inst["TSFlags"][14]:
            return text + "".join(f"; vneg{own}.s8 q0, q1" for own in "t" + self.values["mask"])
        if self.is_covered:
            return f"vpst; {text}"
        return f"it {self.condition}; " * (self.conditional and not self.own_condition) + text


def assemble(assembler, source, output):
    run(assembler, *TARGET, "-filetype=obj", "-o", output, text=source)
    return code_of(output)


def in_slots(lines):
    nop = f".balign{'w' if THUMB else 'l'} {SLOT}, {0xBF00 if THUMB else 0xE320F000}"
    return "".join(f"0: {line}; {nop}; 1:\n" for line in lines)


def differences(what, one, other):
    for index, line in enumerate(lines):
        if (a := one[index * SLOT :][:SLOT]) != (b := other[index * SLOT :][:SLOT]):
            yield f"{line}: {a.hex()}, but {b.hex()} {what}"


chosen = list(filter(is_offered, of_class("ARMInst")))
lines = [str(Line(inst, variant)) for inst in chosen for variant in range(6)]
code = assemble(ours, in_slots(lines), f"{prefix}.ours.o")
faults = [*differences("upstream", code, assemble("llvm-mc", in_slots(lines), f"{prefix}.o"))]
text = run(ours, *TARGET, "-disassemble", text=" ".join(map(hex, code)))
again = assemble(ours, text, f"{prefix}.again.o")
faults += differences("after disassembly", code, again)
print(len(chosen), "instructions")
sys.exit("\n".join(faults) or None)
