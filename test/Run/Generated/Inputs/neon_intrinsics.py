"""Reads arm_neon.h, preprocessed with its macros kept. Prints a test that calls each intrinsic."""

import re
import sys

header = sys.stdin.read()
# These need more than ARMv7's NEON.
LATER = re.compile(
    r"bf16|f16|p64|p128|laneq|vld[234]q.*64|^(splat|__|vb?fm|vcadd|vcmla|vqrdml|v\w*dot|v\w*mmla)"
)


def intrinsics():
    """The name, result and parameters of each. An immediate has no type."""
    functions = r'target\("neon"\)\)\) (\w+) (\w+)\((.*?)\) \{'
    for result, name, parameters in re.findall(functions, header):
        yield name, result, [text.split()[0] for text in parameters.split(", ")]
    # Our header defines six macros again, without the types.
    for name, parameters, body in re.findall(r"^#define (v\w+)\((.*?)\) (.*__p.*)", header, re.M):
        result = re.search(r"(\w+) __ret\w*;", body)
        copies = {own: kind for kind, own in re.findall(r"(\w+) __s\w+ = (__p\w+);", body)}
        kinds = [copies.get(own.strip()) for own in parameters.split(",")]
        if name.startswith(("vld", "vst")):
            kinds[0] = "pointer"
        yield name, result[1] if result else "void", kinds


def limits(name, result, kinds):
    """The least and the greatest value of the immediate."""
    bits = int(re.findall(r"_[a-z](\d+)", name)[-1])
    if "lane" in name or name.startswith("vext"):
        return {0, int(re.search(r"x(\d+)", kinds[-2])[1]) - 1}
    if name.startswith("vshll"):
        return {1, bits}
    if re.match("v(q?shl|sli)", name):
        return {0, bits - 1}
    return {1, int(re.search(r"\d+", result)[0])}


def calls(name, result, kinds):
    for immediate in sorted(limits(name, result, kinds)) if None in kinds else [0]:
        arguments = [
            {None: str(immediate), "pointer": "(void *)(out + 96)"}.get(kind)
            or f"*({kind} *)({'floats' if kind.startswith('float') else 'bytes'} + {16 * index})"
            for index, kind in enumerate(kinds)
        ]
        call = f"{name}({', '.join(arguments)})"
        yield f"{name} {immediate}", call if result == "void" else f"*({result} *)out = {call}"


tests = [test for row in intrinsics() if not LATER.search(row[0]) for test in calls(*row)]
assert len(tests) > 2000, "arm_neon.h has another form"
print("""// FLAGS: -fno-strict-aliasing -ffp-contract=off
#include <arm_neon.h>
#include <stdio.h>
#include <string.h>
typedef void Test(char *out, char *bytes, char *floats);
extern Test *const ours[], *const theirs[];""")
for index, (_, statement) in enumerate(tests):
    print(f"static void t{index}(char *out, char *bytes, char *floats) {{ {statement}; }}")
functions = ", ".join(f"t{index}" for index in range(len(tests)))
names = ", ".join(f'"{name}"' for name, _ in tests)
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
  static _Alignas(16) char bytes[128], out[2][192];
  static _Alignas(16) float floats[32];
  int status = 0;
  for (int test = 0; test != {len(tests)}; ++test)
    for (int round = 0; round != 6; ++round) {{
      // Small bytes make lanes equal, and shifts and indices useful.
      for (int i = 0; i != 128; ++i)
        bytes[i] = round % 2 ? next() : next() % (4 * round + 2) - round;
      for (int i = 0; i != 32; ++i)
        floats[i] = next() % 16 * 0.7f - (strstr(names[test], "u32_f32") ? 0 : 5);
      for (int i = 0; i != 192; ++i)
        out[0][i] = out[1][i] = next() & 0xbf;
      ours[test](out[0], bytes, (char *)floats);
      theirs[test](out[1], bytes, (char *)floats);
      if (memcmp(out[0], out[1], sizeof out[0])) {{
        status = printf("%s differs\\n", names[test]);
        break;
      }}
    }}
  return status != 0;
}}
#endif""")
