"""The intrinsics of hvx_hexagon_protos.h, as C functions of the form `void(out, in)`."""

import re
from dataclasses import dataclass

PROTOTYPE = re.compile(r"#if .* (\d+)\n/\* =+\n.*Syntax: +(.*)\n.*Prototype: (\w+) (\w+)\((.*)\)")
TYPES = {"Word32": "int", "Word64": "long long", "HVX_VectorPred": "HVX_Vector"}
# hexagon_types.h has these only from V65.
INCLUDES = """#include <hvx_hexagon_protos.h>
typedef long HVX_Vector __attribute__((vector_size(__HVX_LENGTH__)));
typedef long HVX_VectorPair __attribute__((vector_size(2 * __HVX_LENGTH__)));"""


@dataclass
class Intrinsic:
    since: int
    syntax: str
    result: str
    name: str
    parameters: list[list[str]]

    @property
    def is_float(self):
        return bool(re.search(r"\.(q?f|hf|sf)|vfmv", self.syntax))

    def argument(self, index, variant):
        kind, name = self.parameters[index]
        place = f"(in + {256 * index})"
        if name.startswith("Iu"):
            return str([0, (1 << int(name[2:])) - 1, 1][variant])
        # What is written to is in the middle of `out`. Offsets into it may collide.
        if (
            name in ("Rt", "Rb")
            and re.search("vmem|vscatter", self.syntax)
            or name == "Rs"
            and "*" in kind
        ):
            return f"({'int' if kind == 'Word32' else 'HVX_Vector *'})(out + 512)"
        if "vgather" in self.syntax and name == "Rt":
            return "(int)in"
        if name == "Mu":
            return "511"
        if re.search("vscatter|vgather", self.syntax) and name in ("Vv", "Vvv"):
            return f"*({kind} *){place} & {'0x1fc01fc' if 'Vv32.h' in self.syntax else '0x1fc'}"
        if kind.endswith("*"):
            return "(HVX_Vector *)(out + 512)"
        return f"*({TYPES.get(kind, kind)} *){place}"

    def calls(self):
        """One, or three if it has an immediate."""
        variants = 3 if any(name.startswith("Iu") for _, name in self.parameters) else 1
        target = f"*({TYPES.get(self.result, self.result)} *)out = " * (self.result != "void")
        for variant in range(variants):
            given = (self.argument(n, variant) for n in range(len(self.parameters)))
            body = f"{target}{self.name}({', '.join(given)});"
            yield f"{self.name}_{variant}", f"(char *out, char *in) {{ {body} }}"


def read(folder):
    found = [
        Intrinsic(int(since), syntax, result, name, [p.split() for p in listed.split(", ") if p])
        for since, syntax, result, name, listed in PROTOTYPE.findall(
            (folder / "hvx_hexagon_protos.h").read_text()
        )
    ]
    assert len(found) > 450, "the header has another form"
    return found
