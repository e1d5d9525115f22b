"""HEADER [PART/PARTS]: prints a test that calls each function of one of ARM's headers.

The header comes on standard input, preprocessed with its macros kept. HEADER is `neon-v7` for what
ARMv7 has of arm_neon.h, `neon`, `acle` or `mve`.
"""

import re
import sys

kind, text = sys.argv[1], sys.stdin.read()
part, parts = map(int, (sys.argv[2:] or ["1/1"])[0].split("/"))
AFTER_V7 = r"bf16|f16|p64|p128|laneq|^(vb?fm|vcadd|vqrdml|v\w*dot|v\w*mmla)"
# These wait or need a debugger; have no IR in clang for AArch32; and crash upstream.
LEFT_OUT = r"__(wf[ei]|dbg)$|vcmla|vld[234]q_dup.*64"
ACLE_MACROS = {
    "__ssat": [1, 32],
    "__usat": [0, 31],
    "__ssat16": [1, 16],
    "__usat16": [0, 15],
}


def neon():
    """The name, result and parameters of each function. An immediate has no type."""
    unit = "neon" if kind == "neon-v7" else r"[\w.,]+"
    functions = rf'target\("{unit}"\)\)\) (\w+) (v\w+)\((.*?)\) \{{'
    for result, name, parameters in re.findall(functions, text):
        yield name, result, [own.split()[0] for own in parameters.split(", ")]
    # Our header defines six macros again, without the types.
    for name, parameters, body in re.findall(r"^#define (v\w+)\((.*?)\) (.*__p.*)", text, re.M):
        result = re.search(r"(\w+) __ret\w*;", body)
        copies = {own: type_ for type_, own in re.findall(r"(\w+) __s\w+ = (__p\w+);", body)}
        types = [copies.get(own.strip()) for own in parameters.split(",")]
        if name.startswith(("vld", "vst")):
            types[0] = "void *"
        elif name.startswith("vcreate"):
            types[0] = "uint64_t"
        yield name, result[1] if result else "void", types


def mve():
    declarations = r"\(\(__clang_arm_builtin_alias\(\w+\)\)\)\n(.+?) ?(__arm_\w+)\((.*)\);"
    for result, name, parameters in re.findall(declarations, text):
        types = [None if own == "int" else own for own in parameters.split(", ") if own]
        if re.search("v(bic|orr|mvn)q_([mx]_)?n", name):
            types = [None if re.fullmatch(r"u?int\d+_t", own) else own for own in types]
        yield name, result, types


def acle():
    functions = r"static __inline__ ([\w ]+?) __attribute__\(\(.*\)\)\s+(__\w+)\((.*?)\) \{"
    for result, name, parameters in re.findall(functions, text):
        types = [re.sub(r" ?__\w+$", "", own) for own in parameters.split(", ") if own != "void"]
        yield name, result, types
    for name in ACLE_MACROS:
        yield name, "int32_t", ["int32_t", None]


def immediates(name, result, types):
    """The least and the greatest value, or two that are typical."""
    if kind == "acle":
        return ACLE_MACROS[name]
    name = name.removeprefix("__arm_")
    bits = int((re.findall(r"_[a-z]+(\d+)", name) or [32])[-1])
    if "lane" in name or name.startswith("vext"):
        vector = [own for own in types if own and "x" in own][-1]
        together = 4 if re.search("dot.*[su]32", name) else 2 if "dot" in name else 1
        return {0, int(re.search(r"x(\d+)", vector)[1]) // together - 1}
    for pattern, values in [
        ("v(bic|orr|mvn)", {0x12, 0x3400}),
        (r"v[id]w?dup", {1, 8}),
        (".*_base", {-bits, bits}),
        ("vshlc|[su][qr]sh", {1, 32}),
        # Upstream crashes on a shift by all of the bits.
        ("vshrq_[mx]", {1, bits - 1}),
        ("vshll", {1, bits}),
        ("v(q?shl|sli)", {0, bits - 1}),
    ]:
        if re.match(pattern, name):
            return values
    return {1, int(re.search(r"\d+", result)[0])}


def argument(name, types, index):
    type_, place = types[index], 16 * index
    is_address = "_base" in name and index == 0
    if "*" in type_:
        return (
            f"(void *)places{64 if '64' in type_ else 32}" if is_address else "(void *)(out + 256)"
        )
    if type_ == "mve_pred16_t":
        return f"lanes({widest(name, types) // 8})"
    if is_address:
        return f"*({type_} *)places{64 if '64' in type_ else 32}"
    if "_offset" in name and index == 1:
        return f"*({type_} *)(bytes + {place}) & {0x18 if 'shifted' in name else 0x78}"
    pool = {"float32": "floats", "float16": "halves", "bfloat1": "bfloats"}.get(type_[:7], "bytes")
    return f"*({type_} *)((char *){pool} + {place})"


def widest(name, types):
    """A predicate has the same bits for all bytes of a lane."""
    bits = [int(own) for own in re.findall(r"(\d+)x\d+_t", " ".join(map(str, types)))]
    return max([8, *bits, *map(int, re.findall(r"(?:vctp|_[suf])(\d+)", name))])


def calls(name, result, types):
    for immediate in sorted(immediates(name, result, types)) if None in types else [0]:
        arguments = [
            argument(name, [*types, result], index) if own else str(immediate)
            for index, own in enumerate(types)
        ]
        call = f"{name}({', '.join(arguments)})"
        if result != "void" and "uninitialized" not in name:
            call = f"*({result} *)out = {call}"
        if "_x_" in name:
            call += f"; clear({widest(name, [*types, result]) // 8})"
        yield f"{name} {immediate}", call


rows = [
    row for row in {"acle": acle, "mve": mve}.get(kind, neon)() if not re.match(LEFT_OUT, row[0])
]
rows = [row for row in rows if kind != "neon-v7" or not re.search(AFTER_V7, row[0])]
tests = [test for row in rows for test in calls(*row)]
assert len(tests) > (80 if kind == "acle" else 2000), "the header has another form"
tests = tests[part - 1 :: parts]
print(f"""// FLAGS: -fno-strict-aliasing -ffp-contract=off
#include <arm_{kind.partition("-")[0]}.h>
#include <stdio.h>
#include <string.h>
extern _Alignas(16) char bytes[128], out[512];
extern _Alignas(16) float floats[32];
extern _Alignas(16) uint16_t halves[64], bfloats[64];
extern _Alignas(16) uint32_t places32[4];
extern _Alignas(16) uint64_t places64[2];
/// The round's predicate, for lanes of this many bytes.
uint16_t lanes(int size);
/// Clears the lanes of the result that it leaves undefined.
void clear(int size);
typedef void Test(void);
extern Test *const ours[], *const theirs[];""")
# On its way to a lane of a dot product, upstream drops the reversal that a big-endian cast is.
print("#if defined(PEER) && defined(__ARM_BIG_ENDIAN)")
print("#define KEEP(x) ({ volatile __auto_type kept = x; kept; })")
for own in sorted(set(re.findall(r"v\w*dotq?_\w32", text))):
    name = f"__noswap_{own}"
    print(f"#define {name}(a, b, c) {name}(a, KEEP(b), KEEP(c))")
print("#endif")
for index, (_, statement) in enumerate(tests):
    print(f"static void t{index}(void) {{ {statement}; }}")
functions = ", ".join(f"t{index}" for index in range(len(tests)))
names = ", ".join(f'"{name}"' for name, _ in tests)
print(f"""#ifdef PEER
Test *const theirs[] = {{{functions}}};
#else
Test *const ours[] = {{{functions}}};
static const char *const names[] = {{{names}}};
_Alignas(16) char bytes[128], out[512];
_Alignas(16) float floats[32];
_Alignas(16) uint16_t halves[64], bfloats[64];
_Alignas(16) uint32_t places32[4];
_Alignas(16) uint64_t places64[2];
static unsigned state, predicate;

static unsigned next(void) {{ return (state = state * 1664525 + 1013904223) >> 24; }}

uint16_t lanes(int size) {{
  unsigned bits = 0;
  for (int byte = 0; byte != 16; ++byte)
    bits |= (predicate >> byte / size & 1) << byte;
  return bits;
}}

void clear(int size) {{
  for (int byte = 0; byte != 16; ++byte)
    out[byte] &= -(predicate >> byte / size & 1);
}}

/// Returns a hash of all that the test may write.
static unsigned run(Test *test, const char *name, int round, unsigned seed) {{
  // Plain IR may not give an unsigned integer a negative float.
  int sign = !strstr(name, "u32_f32") && !strstr(name, "u16_f16");
  state = seed;
  // Small bytes make lanes equal, and shifts and indices useful.
  for (int i = 0; i != 128; ++i)
    bytes[i] = round % 2 ? next() : next() % (4 * round + 2) - round;
  for (int i = 0; i != 32; ++i)
    floats[i] = next() % 16 * 0.7f - 5 * sign;
  for (int i = 0; i != 64; ++i) {{
    halves[i] = (0x3800 + next() % 32 * 0xa7) | (next() & sign) << 15;
    bfloats[i] = (0x3f00 + next() % 32 * 0x13) | (next() & 1) << 15;
  }}
  for (int i = 0; i != 512; ++i)
    out[i] = next() & 0xbf;
  for (int i = 0; i != 4; ++i)
    places64[i / 2] = places32[i] = (uintptr_t)out + 128 + 64 * i + 8 * (next() % 8);
  predicate = next();
  predicate += 256 * next();
  test();
  unsigned hash = places32[0] + 3 * places32[3] + 5 * places64[0] + 7 * places64[1];
  for (int i = 0; i != 512; ++i)
    hash = (hash ^ out[i]) * 16777619;
  return hash;
}}

int main(void) {{
  int status = 0;
  for (int test = 0; test != {len(tests)}; ++test)
    for (int round = 0; round != 6; ++round) {{
      unsigned seed = state;
      const char *name = names[test];
      if (run(ours[test], name, round, seed) != run(theirs[test], name, round, seed)) {{
        status = printf("%s differs\\n", name);
        break;
      }}
    }}
  return status != 0;
}}
#endif""")
