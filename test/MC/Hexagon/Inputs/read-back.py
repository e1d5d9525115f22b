"""CLANG LLVM-MC PREFIX ARGUMENTS...: checks a program's assembly and object against upstream.

Upstream's assembler must accept the assembly, and upstream's disassembler must read from our
object the packets of that assembly. Our assembler must make the same code of it, and our
disassembler must read that. Prints how often each kind of packet occurs.
"""

import re
import struct
import sys
from pathlib import Path

from assemblers import TARGET, assemble, disassemble, listing
from descriptions import code_of, run

clang, ours, prefix, *arguments = sys.argv[1:]
compile_it = [clang, "--target=hexagon-unknown-linux-musl", "-mv67", "-w", *arguments]
for argument in arguments:
    if cpu := re.fullmatch(r"-m(v\d\dt?)", argument):
        TARGET[1] = f"-mcpu=hexagon{cpu[1]}"
    TARGET += ["-mattr=+hvx"] * (argument == "-mhvx")
run(*compile_it, "-c", "-o", f"{prefix}.o")
run(*compile_it, "-S", "-o", f"{prefix}.s")
source = Path(f"{prefix}.s").read_text()
assemble("llvm-mc", source, f"{prefix}.theirs.o")
code = code_of(f"{prefix}.o")
if code != code_of(assemble(ours, source, f"{prefix}.again.o")):
    sys.exit("our assembler makes other code of our assembly")
if disassemble(ours, code).count("{") != len(listing(f"{prefix}.o")):
    sys.exit("our disassembler finds other packets than upstream's")


def normal(text, labels):
    """A branch's target becomes its address. A relocation leaves zero in the object."""
    text = text.replace("##", "#").replace("jumpr:nt", "jumpr")
    text = re.sub(r'#"?[A-Za-z_.][^,)]*', "#0", text)
    text = re.sub(r"#(-?\d+)", lambda found: f"#{int(found[1]) % 2**32}", text)
    # Upstream's disassembler drops the extender of these jumps.
    text = re.sub(r"(new,#4294967295\)\) jump\S*) .*", r"\1", text)
    text = re.sub(r"\.LBB\w+", lambda found: hex(labels[found[0]]), text)
    return re.sub(r"(call|jump\S*) (?!0x).*|call .*", lambda found: found[0].split()[0], text)


# Padding between functions is not in the assembly.
theirs = [packet for packet in listing(f"{prefix}.o") if set(packet[1]) != {"nop"} or packet[2]]
written, labels = [], {}
for label, body, marks in re.findall(r"^(\.LBB\w+):|^\t\{ (.*?) \}( :\w+)?", source, re.M | re.S):
    if label:
        labels[label] = theirs[min(len(written), len(theirs) - 1)][0]
    else:
        written.append(([line.strip() for line in body.splitlines()], marks.strip()))

for (address, read, read_marks), (lines, marks) in zip(theirs, written, strict=True):
    expected = [normal(line, labels) for line in lines if line != "nop"]
    found = [normal(line, labels) for line in read if line != "nop"]
    if "jump" in expected:
        found = [re.sub(r"^jump .*", "jump", line) for line in found]
    if sorted(found) != sorted(expected) or marks != read_marks:
        sys.exit(f"at {address:#x}, upstream reads {found} {read_marks} for {expected} {marks}")

words = [word for (word,) in struct.iter_unpack("<I", code)]
print("packets:", len(written))
print("duplexes:", sum(word & 0xC000 == 0 for word in words))
print("compounds:", sum(word & 0xC000 != 0 and word >> 28 == 1 for word in words))
print("dot-new predicates:", len(re.findall(r"p\d\.new", source)))
print("new-value stores:", len(re.findall(r"= r\d+\.new", source)))
print("new-value jumps:", len(re.findall(r"r\d+\.new.* jump", source)))
print("loads that are used at once:", len(re.findall(r"\.(cur|tmp) = ", source)))
print("hardware loops:", source.count(":endloop0"))
