"""Writes a call of each function of opencl-c.h, which comes preprocessed on standard input.

Usage: PAGE [--exact]. What the page lists under "Left out" is passed over. With --exact, each
entry there has to name something.
"""

import re
import sys
from fnmatch import fnmatch
from pathlib import Path

ATTRIBUTE = r"__attribute__ *\(\((?:[^()]|\([^()]*\))*\)\)"
text = re.sub(ATTRIBUTE, "", re.sub(r"^#.*", "", sys.stdin.read(), flags=re.M))
text = re.sub(r"\{[^{}]*\}", "", text)
declared = re.findall(r"(?:^|(?<=;))\s*(?!typedef)([\w ]+?[ *]+)\s*(\w+) *\(([^()]*)\)\s*;", text)
assert len(declared) > 8000, "the header has another form"

section = Path(sys.argv[1]).read_text().partition("### Left out")[2].partition("\n#")[0]
rows = [line.split("|")[1] for line in section.splitlines() if line.startswith("| `")]
patterns = [pattern for row in rows for pattern in re.findall(r"`(.*?)`", row)]
unused = set(patterns)


def is_listed(result, name, parameters):
    words = [name, *re.findall(r"\w+", f"{result} {parameters}")]
    found = {pattern for pattern in patterns for word in words if fnmatch(word, pattern)}
    unused.difference_update(found)
    return bool(found)


print("#pragma OPENCL EXTENSION cl_khr_fp16 : enable")
for number, (result, name, parameters) in enumerate(declared):
    if is_listed(result, name, parameters) or name == "printf":
        continue
    # spirv-val refuses the level that OpenCL's environment allows on a write.
    if name.startswith("write_image") and parameters.count(",") == 3:
        continue
    own, arguments = [], []
    for index, parameter in enumerate(p.strip() for p in parameters.split(",")):
        if parameter in ("", "void"):
            continue
        # Its name, if it has one, follows its type.
        named = re.fullmatch(
            r"(.*(?:\*|_t|char|short|int|long|half|float|double|_flags|_order|_scope)\d*) *\b(\w+)",
            parameter,
        )
        is_named = named and re.search(r"[ *]", parameter[named.start(2) - 1]) and named[2] != "int"
        own.append(f"{named[1] if is_named else parameter} p{index}")
        arguments.append(f"p{index}")
    if "clustered" in name:
        arguments[-1] = "4u"
    call = f"{name}({', '.join(arguments)})"
    print(f"{result} call{number}({', '.join(own) or 'void'}) {{ return {call}; }}")
if sys.argv[2:] and unused:
    sys.exit(f"nothing has the names {sorted(unused)}")
