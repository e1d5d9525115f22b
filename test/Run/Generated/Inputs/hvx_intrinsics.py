"""INCLUDE: prints a test that calls each of HVX's intrinsics on integers, which qemu runs."""

import sys
from pathlib import Path

from hvx_protos import INCLUDES, read

print(f"""// FLAGS: -fno-strict-aliasing -w
{INCLUDES}
#include <stdio.h>
#include <string.h>
typedef struct {{
  const char *name;
  void (*run)(char *out, char *in);
}} Test;
extern const Test ours[], theirs[];""")
rows = []
for intrinsic in read(Path(sys.argv[1])):
    for name, rest in [] if intrinsic.is_float else intrinsic.calls():
        condition = f"#if __HVX_ARCH__ >= {intrinsic.since}\n"
        print(f"{condition}static void {name}{rest}\n#endif")
        rows.append(f'{condition}{{"{name}", {name}}},\n#endif\n')
print(f"""#ifdef PEER
#define ours theirs
#endif
const Test ours[] = {{
{"".join(rows)}{{0}}}};

#ifndef PEER
static unsigned next(void) {{
  static unsigned state;
  return (state = state * 1664525 + 1013904223) >> 24;
}}

int main(void) {{
  static _Alignas(256) char in[4][1536], start[1280], out[1280], first[1280];
  // Small bytes make lanes equal and shifts useful, and extreme ones saturate.
  for (int round = 0; round != 4; ++round)
    for (int i = 0; i != 1536; ++i)
      in[round][i] = round % 2 ? next() : round ? 0x7f + next() % 2 : next() % 4 - 1;
  for (int i = 0; i != 1280; ++i)
    start[i] = next();
  int status = 0;
  for (int test = 0; ours[test].name; ++test)
    for (int round = 0; round != 4; ++round) {{
      ours[test].run(memcpy(out, start, 1280), in[round]);
      memcpy(first, out, 1280);
      theirs[test].run(memcpy(out, start, 1280), in[round]);
      if (memcmp(first, out, 1280)) {{
        status = printf("%s differs\\n", ours[test].name);
        break;
      }}
    }}
  return status != 0;
}}
#endif""")
