"""Runs our tools and upstream's, and reads what they print."""

import re
import sys

from descriptions import run

TARGET = ["-triple=hexagon", "-mcpu=hexagonv67"]


def assemble(assembler, source, output, *options):
    run(assembler, *TARGET, *options, "-filetype=obj", "-o", output, text=source)
    return output


def disassemble(assembler, code, *options):
    return run(assembler, *TARGET, *options, "-disassemble", text=" ".join(map(hex, code)))


def listing(path):
    """Upstream's reading of each packet: its address, its instructions and its marks."""
    text = run(
        "llvm-objdump",
        "--disassemble",
        *(f"-{option}" for option in TARGET[1:]),
        "--no-show-raw-insn",
        "--no-print-imm-hex",
        path,
    )
    if "<unknown>" in text:
        sys.exit(f"upstream cannot disassemble {path}")
    packets = []
    for address, body, marks in re.findall(r"^ *(\w+):\s*\{(.*?)\}(.*?)$", text, re.M | re.S):
        lines = re.sub(r"^ *\w+:\s| <.*>|immext\(.*\)", "", body, flags=re.M)
        parts = [part.strip() for part in re.split(r"[;\n]", lines)]
        packets.append((int(address, 16), [part for part in parts if part], marks.strip()))
    return packets
