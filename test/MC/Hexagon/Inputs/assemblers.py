"""Runs our tools and upstream's, and reads what they print."""

import json
import re
import subprocess
import sys
from pathlib import Path

TARGET = ["-triple=hexagon", "-mcpu=hexagonv67"]


def run(*command, text=None):
    return subprocess.run(command, check=True, input=text, stdout=subprocess.PIPE, text=True).stdout


def assemble(assembler, source, output, *options):
    run(assembler, *TARGET, *options, "-filetype=obj", "-o", output, text=source)
    return output


def code_of(path):
    run("llvm-objcopy", "-O", "binary", "-j", ".text", path, f"{path}.bin")
    return Path(f"{path}.bin").read_bytes()


def disassemble(assembler, code):
    return run(assembler, *TARGET, "-disassemble", text=" ".join(map(hex, code)))


def listing(path):
    """Upstream's reading of each packet: its address, its instructions and its marks."""
    text = run(
        "llvm-objdump",
        "--disassemble",
        "--mcpu=hexagonv67",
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


def records(sources):
    """The target's TableGen records, by class."""
    folder = f"{sources}/llvm/lib/Target/Hexagon"
    includes = [
        f"-I{path}" for path in (folder, f"{sources}/llvm/include", "/usr/lib/llvm-19/include")
    ]
    dump = json.loads(run("llvm-tblgen", "--dump-json", *includes, f"{folder}/Hexagon.td"))
    return lambda kind: [dump[name] for name in dump["!instanceof"][kind]]
