"""INCLUDE: reads hexagon_protos.h and its kin there. Prints a test that calls each intrinsic."""

import re
import sys
from pathlib import Path

folder = Path(sys.argv[1])
# qemu stops at V67 and has no audio unit.
PROTOTYPE = re.compile(r"(#if .*\n)?/\* =+\n.*\n.*Prototype: (\w+) (\w+)\((.*)\)")
ABSENT = re.compile(r"68|AUDIO")
TYPES = {"Word32": "int", "Word64": "long long", "Float32": "float", "Float64": "double"}
TYPES |= {"Byte": "int", "UWord32": "unsigned", "UWord64": "unsigned long long"}
SIZES = {"D": 8, "W": 4, "H": 2, "UH": 2, "HL": 2, "HH": 2, "B": 1, "UB": 1}


def constants(name):
    """The least and the greatest value of an immediate such as Is8 or Iu6_2, and one between."""
    sign, width, scale = re.fullmatch(r"I([sSuUm])(\d+)(?:_(\d))?", name).groups()
    count = 1 << int(width)
    least = {"s": -count // 2, "m": 1 - count // 2}.get(sign.lower(), 0)
    most = count // 2 - 1 if least else count - 1
    return [value << int(scale or 0) for value in (least, most, 3 & most)]


def argument(kind, name, index, variant):
    if name.startswith("I"):
        return str(constants(name)[(variant + index) % 3])
    # A buffer of 48 bytes, with a step of two elements in the modifier.
    special = {"Mu": "2 << 17 | 48", "BaseAddress": "out + 64", "Address": "out + 64"}
    special["void**"] = "(void **)&at"
    return special.get(name) or special.get(kind) or f"*({TYPES[kind]} *)(in + {8 * index})"


def prototypes():
    text = (folder / "hexagon_protos.h").read_text()
    for condition, result, name, listed in PROTOTYPE.findall(text):
        if ABSENT.search(condition):
            continue
        parameters = [part.split() for part in listed.split(", ")]
        for variant in range(3 if " I" in listed else 1):
            given = ", ".join(argument(*pair, n, variant) for n, pair in enumerate(parameters))
            target = "" if result == "void" else f"*({TYPES[result]} *)out = "
            yield f"{name} {variant}", f"{target}{name}({given})", 3 if "circ" in name else 1


def updates():
    text = (folder / "hexagon_circ_brev_intrinsics.h").read_text()
    for name, mode, way, size in re.findall(r"#define (Q6_(\w+)_(\w+)_update_(\w+))\(", text):
        kind = {1: "char", 2: "short", 4: "int", 8: "long long"}[SIZES[size]]
        value = (
            f"(({kind} *)out)[n]" if way == "load" else f"*({'int' if size == 'HH' else kind} *)in"
        )
        rest = f"-2, {48 // SIZES[size]}, 5" if mode == "circ" else "3"
        # The low half of a reversed address counts from the other end.
        start = "" if mode == "circ" else "if (!n) at = out; "
        yield name, f"{start}{name}({value}, at, {rest})", 3


tests = [*prototypes(), *updates()]
assert len(tests) > 1200, "the headers have another form"
print("""// FLAGS: -fno-strict-aliasing -w -Wno-incompatible-pointer-types
#include <hexagon_circ_brev_intrinsics.h>
#include <hexagon_protos.h>
#include <stdio.h>
#include <string.h>
typedef int Test(char *out, char *in);
extern Test *const ours[], *const theirs[];""")
for index, (_, statement, count) in enumerate(tests):
    loop = f"for (int n = 0; n != {count}; ++n) " * (count > 1)
    print(f"static int t{index}(char *out, char *in) {{")
    print(f"  void *at = out + 80; {loop}{{ {statement}; }} return (char *)at - out;\n}}")
functions = ", ".join(f"t{index}" for index in range(len(tests)))
names = ", ".join(f'"{name}"' for name, _, _ in tests)
print(f"""#ifdef PEER
Test *const theirs[] = {{{functions}}};
#else
Test *const ours[] = {{{functions}}};
static const char *const names[] = {{{names}}};

static unsigned next(void) {{
  static unsigned state;
  return (state = state * 1664525 + 1013904223) >> 24;
}}

int main(void) {{
  static _Alignas(65536) char out[256];
  static _Alignas(8) char in[40], start[256], first[256];
  int status = 0;
  for (int test = 0; test != {len(tests)}; ++test)
    for (int round = 0; round != 16; ++round) {{
      // Small bytes make lanes equal and shifts useful, and extreme ones saturate.
      for (int i = 0; i != 40; ++i)
        in[i] = round % 2 ? next() : round % 4 ? 0x7f + next() % 2 : next() % (round + 2) - 1;
      for (int i = 0; i != 256; ++i)
        start[i] = next();
      int moved = ours[test](memcpy(out, start, 256), in);
      memcpy(first, out, 256);
      if (moved != theirs[test](memcpy(out, start, 256), in) || memcmp(first, out, 256)) {{
        status = printf("%s differs\\n", names[test]);
        break;
      }}
    }}
  return status != 0;
}}
#endif""")
