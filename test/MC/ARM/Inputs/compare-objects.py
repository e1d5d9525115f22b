"""CLANG PREFIX ARGUMENTS...: compares clang's object with those from its assembly."""

import difflib
import re
import subprocess
import sys

clang, prefix, *arguments = sys.argv[1:]


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def describe(path):
    """The linker settles which references an assembler has left to it."""
    run("ld.lld", "--unresolved-symbols=ignore-all", "--entry=0", path, "-o", f"{prefix}.elf")
    code = run("llvm-objdump", "--disassemble", "--mattr=+hwdiv-arm,+hwdiv,+neon", f"{prefix}.elf")
    if "<unknown>" in code or not re.search(r"^ +\w+: \w{4} ?\w{4} ", code, re.M):
        sys.exit(f"{path} does not disassemble")
    return (code + run("llvm-readobj", "--unwind", f"{prefix}.elf")).splitlines()


compile_it = [clang, "--target=arm-linux-gnueabihf", "-funwind-tables", *arguments]
run(*compile_it, "-c", "-o", f"{prefix}.ours.o")
run(*compile_it, "-S", "-o", f"{prefix}.s")
run("llvm-mc", "-triple=armv7-linux-gnueabihf", "-filetype=obj", f"{prefix}.s", "-o", f"{prefix}.o")
run(clang, "--target=arm-linux-gnueabihf", "-c", f"{prefix}.s", "-o", f"{prefix}.again.o")
direct = describe(f"{prefix}.ours.o")
for other in (f"{prefix}.o", f"{prefix}.again.o"):
    if differences := list(difflib.unified_diff(direct, describe(other), "direct", other, n=1)):
        sys.exit("\n".join(differences))
