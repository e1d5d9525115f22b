"""Builds FOLDER/llc like LLC, but with the patterns of eor and orr traded."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

build, work = Path(sys.argv[1]).parents[1], Path(sys.argv[2])
entries = {
    Path(e["file"]).name: e for e in json.loads((build / "compile_commands.json").read_text())
}
target = Path(entries["ARMSubtarget.cpp"]["file"]).parent

work.mkdir(exist_ok=True)
for description in target.glob("*.td"):
    shutil.copy(description, work)
integer = work / "ARMInstrInteger.td"
text = integer.read_text()
integer.write_text(text.replace('"eor", xor', '"eor", or').replace('"orr", or', '"orr", xor'))

objects = []
for generator, table, source in [
    ("fast-isel", "FastISel", "ARMFastISel.cpp"),
    ("global-isel", "GlobalISel", "ARMInstructionSelector.cpp"),
    ("dag-isel", "DAGISel", "ARMISelDAGToDAG.cpp"),
]:
    includes = [f"-I{target.parents[2]}/include", "-I/usr/lib/llvm-19/include"]
    tblgen = ["llvm-tblgen", f"-gen-{generator}", *includes, "ARM.td", "-o", f"ARMGen{table}.inc"]
    subprocess.run(tblgen, cwd=work, check=True)
    objects.append(work / f"{table}.o")
    compiler, *flags = shlex.split(entries[source]["command"])
    command = [
        compiler,
        f"-I{work}",
        *flags,
        "-Xclang",
        "-disable-llvm-passes",
        "-w",
        "-o",
        objects[-1],
    ]
    subprocess.run(command, cwd=build, check=True)

# Objects that come first stand in for the libraries' members.
commands = ["ninja", "-t", "commands", "-s", "bin/llc"]
link = subprocess.run(commands, cwd=build, check=True, capture_output=True, text=True).stdout
linker, *flags = [word for word in shlex.split(link) if word not in (":", "&&")]
subprocess.run([linker, *objects, *flags, "-o", work / "llc"], cwd=build, check=True)
