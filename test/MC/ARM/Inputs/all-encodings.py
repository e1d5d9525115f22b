"""LLVM-MC MODE [COUNT]: assembles what upstream's disassembler makes of words of every kind.

Wherever upstream assembles its own text again, our bytes must be the same, and our disassembler
must read them.
"""

import random
import re
import subprocess
import sys
from collections import defaultdict

ours, mode = sys.argv[1:3]
count = int(sys.argv[3]) if sys.argv[3:] else 60000
EXTENSIONS = "-mattr=+crypto,+crc,+ras,+sb,+fullfp16,+fp16fml,+bf16,+i8mm"
TARGET = {
    "a32": ["-triple=armv8.6a-none-eabi", EXTENSIONS],
    "thumb": ["-triple=thumbv8.6a-none-eabi", EXTENSIONS],
    "a32-v7": ["-triple=armv7a-none-eabi", "-mcpu=cortex-a15"],
    "thumb-v7": ["-triple=thumbv7a-none-eabi", "-mcpu=cortex-a15"],
    "m55": ["-triple=thumbv8.1m.main-none-eabi", "-mcpu=cortex-m55", "-mattr=+8msecext"],
    "m33": ["-triple=thumbv8m.main-none-eabi", "-mcpu=cortex-m33", "-mattr=+8msecext"],
    "m23": ["-triple=thumbv8m.base-none-eabi", "-mcpu=cortex-m23", "-mattr=+8msecext"],
    "m0": ["-triple=thumbv6m-none-eabi", "-mcpu=cortex-m0"],
}[mode]
THUMB = "thumb" in TARGET[0]
# Branches have tests of their own, and an IT would put its condition on the next line. The rest
# is upstream's own invention, or a list that runs past the last register.
LEFT_OUT = r"(b|bl|blx|b[a-z]{2}|bl[a-z]{2}|cbn?z)(\.w)?\t(r\d, )?#|it[te]*\t|__|.*(none|, fpinst2)"
# Upstream drops this rotation, and takes a wide list of one register, which is unpredictable.
LEFT_OUT += r"|add\w*\t\w+, pc, #\d+, #|(ld|st)m(db|\.w)\t.*\{\w+\}"
# The same goes for loops and VPT blocks. No core acts on the announcement of a branch.
LEFT_OUT += r"|(le|letp|wls\S*|vps?t\S*|bf|bfl|bfx|bflx|bfcsel)(\t|$)"
# A half has no more than 16 bits of fraction.
LEFT_OUT += r"|vcvt\S*f16\S*\t[dq].*#(1[7-9]|[23]\d)"
rng = random.Random(0)


def word():
    """Many rare instructions have fields of all ones or all zeros."""
    digits = [rng.choice([0, 15, 15, *rng.sample(range(16), 5)]) for _ in range(8)]
    digits[0] = rng.choice([14, 15] if THUMB else [14, 14, 15, 1])
    digits[1:3] = rng.randrange(16), rng.randrange(16)
    return int("".join(f"{digit:x}" for digit in digits), 16)


def vector_word():
    """The corners where MVE's instructions are, whose registers have no high bit."""
    top = rng.choice([0xEA, 0xEC, 0xED, 0xEE, 0xEE, 0xEF, 0xFC, 0xFD, 0xFE, 0xFE, 0xFF, 0xFF])
    value = top << 24 | rng.getrandbits(24)
    if top == 0xEA:
        return value & ~0xF00000 | 0x500000
    if top & 0xF == 0xF:
        return value & ~0x411020 | 0x40 | rng.choice([0, 0xB00000, 0xB10000])
    return value | 0xE00 | rng.choice([0, 0, 0x310000, 0xF10000, 0x3F0000])


def opens_block(value):
    return value & 0xEF810F10 == 0xEE010F00 and value & 0x40E000 and value & 0x10300000


def systematic():
    """The corner of the space where the system's instructions are."""
    if THUMB:
        yield from range(0xE800)
        for high in range(0xF380, 0xF400):
            for low in [*range(0x8000, 0x9000, 0x100), *range(0x8000, 0x8021), 0x8F2F, 0x8F5B]:
                yield from (high << 16 | low, high << 16 | low | 0x20)
        yield from range(0xF3BF8F00, 0xF3BF8F80)
    else:
        yield from [*range(0xE320F000, 0xE320F100), *range(0xF57FF000, 0xF57FF080)]
        for high in [*range(0xE100, 0xE170), *range(0xF100, 0xF120)]:
            for low in (0, 0x13, 0xC0, 0xD3, 0x200, 0x6E, 0x70, 0xFF11, 0xFF21, 0x1200, 0xF201):
                yield high << 16 | low


def spell(value):
    halves = [value] if THUMB and value < 0xE800 else divmod(value, 1 << 16)
    order = halves if THUMB else reversed(halves)
    return "[" + " ".join(f"{half & 255:#x} {half >> 8:#x}" for half in order) + "]"


def each_line(tool, lines, *flags):
    """What each line comes to, as text and bytes, or else the complaint about it."""
    command = [tool, *TARGET, "-show-encoding", *flags]
    text = "\n".join(lines) + "\n"
    done = len(lines) <= 2000 and subprocess.run(
        command, input=text, capture_output=True, text=True
    )
    # Upstream crashes on a few lines.
    if not done or (done.returncode < 0 and tool != ours):
        if len(lines) == 1:
            return [(None, "crash")]
        half = len(lines) // 2
        return each_line(tool, lines[:half], *flags) + each_line(tool, lines[half:], *flags)
    assert done.returncode in (0, 1) and "LLVM ERROR" not in done.stderr, done.stderr[-999:]
    complaints = re.findall(r"<stdin>:(\d+):\d+: (error|warning): (.*)", done.stderr)
    refused = {
        int(n) - 1: why for n, kind, why in complaints if kind == "error" or "invalid" in why
    }
    doubted = {int(n) - 1 for n, _, _ in complaints}
    if refused and not done.stdout:
        rest = iter(each_line(tool, [t for n, t in enumerate(lines) if n not in refused], *flags))
        return [(None, refused[n]) if n in refused else next(rest) for n in range(len(lines))]
    made = iter(re.findall(r"\t(.*?) *@ encoding: (\[.*\])", done.stdout))
    results = [(None, refused[n]) if n in refused else next(made) for n in range(len(lines))]
    assert next(made, None) is None, done.stderr[-2000:]
    return [(None, "doubtful") if n in doubted - set(refused) else r for n, r in enumerate(results)]


words = [value for value in [*systematic(), *(word() for _ in range(count))] if value >> 8 != 0xBF]
words += [0xBF00 | hint << 4 for hint in range(16)] * THUMB
words = [value for value in words if not THUMB or value < 0xE800 or value >> 16 >= 0xE800]
if mode == "m55":
    words = [*words, *(vector_word() for _ in range(3 * count))]
    words = [value for value in words if not opens_block(value)]
read = each_line("llvm-mc", list(map(spell, words)), "-disassemble")
texts = sorted({text for text, _ in read if text and not re.match(LEFT_OUT, text)})
kept = [(t, b) for t, (ok, b) in zip(texts, each_line("llvm-mc", texts), strict=True) if ok]
made = each_line(ours, [text for text, _ in kept])
# The manual calls these unpredictable.
pairs = [
    (k, mine) for k, (_, mine) in zip(kept, made, strict=True) if "pc cannot stand" not in mine
]
back = each_line(ours, [code.replace(",", " ") for (_, code), _ in pairs], "-disassemble")
faults = defaultdict(list)
for ((text, theirs), mine), (_, again) in zip(pairs, back, strict=True):
    name = re.sub(r"ne\b|\..*", "", text.split()[0])
    if mine != theirs:
        faults[name].append(f"{text}: {mine}, not {theirs}")
    elif again != theirs:
        faults[f"reading {name}"].append(f"{text}: {again}")
print(len(pairs), "instructions")
sys.exit("\n".join(f"{len(v)} {k}: {rng.choice(v)}" for k, v in faults.items()) or None)
