// More vectors, pairs and masks than there are registers; inline assembly; accesses at a page's end.

#include "../../Inputs/check.h"
#include <string.h>
#include <sys/mman.h>

typedef int Words __attribute__((vector_size(128)));
typedef int Pair __attribute__((vector_size(256)));
typedef char Bytes __attribute__((vector_size(128)));
typedef char Few __attribute__((vector_size(32), aligned(1)));

#define EIGHT(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7)
static Words table[64];
NOINLINE static void clobber(void) {
  __asm__ volatile("v0 = #0; v31 = #0; q0 = vsetq(r0)" ::: "v0", "v31", "q0", "memory");
}

NOINLINE static int spills(int size) {
  volatile char moved[size];
  moved[0] = 1;
#define MAKE(n)                                                                                   \
  Words v##n = table[n] + table[n + 1];                                                           \
  Pair w##n = __builtin_HEXAGON_V6_vzh_128B(v##n);                                                \
  __auto_type q##n = __builtin_HEXAGON_V6_vgtw_128B(v##n, table[40]);
  EIGHT(MAKE, 1) EIGHT(MAKE, 2)
  clobber();
  Words sum = {};
#define USE(n) sum += __builtin_HEXAGON_V6_vmux_128B(q##n, v##n, __builtin_HEXAGON_V6_lo_128B(w##n) * 2);
  EIGHT(USE, 1) EIGHT(USE, 2)
  return sum[3] * moved[0];
}

NOINLINE static Bytes assembly(Bytes a, Bytes b) {
  Pair both;
  register Bytes pinned __asm__("v9") = b;
  __asm__("%0 = vcombine(%1,v9)" : "=v"(both) : "v"(a), "v"(pinned));
  __asm__("%0.b = vsub(%H1.b,%L1.b)" : "=v"(a) : "v"(both));
  return a;
}

NOINLINE static void copy_some(short *restrict to, const short *restrict from, const char *wanted) {
#pragma clang loop vectorize_width(64)
  for (int i = 0; i != 256; ++i)
    if (wanted[i])
      to[i] = from[i] + 1;
}
NOINLINE static void double_few(Few *few) { *few += *few; }

int main(void) {
  int expected = 0;
  for (int n = 0; n != 64; ++n)
    table[n] = (Words){} + n;
  for (int n = 10; n != 28; ++n)
    expected += n % 10 < 8 ? (2 * n + 1) * (2 * n + 1 > 40 ? 1 : 2) : 0;
  CHECK(spills(9) == expected);
  CHECK(assembly((Bytes){9, 8}, (Bytes){2, 3})[1] == 5);

  // Only the middle of three pieces is there.
  enum { PIECE = 1 << 16 };
  char *page = (char *)mmap(0, 3 * PIECE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + PIECE;
  CHECK(!mprotect(page, PIECE, PROT_READ | PROT_WRITE));
  memset(page, 3, PIECE);
  double_few((Few *)page);
  double_few((Few *)(page + PIECE - 32));
  double_few((Few *)(page + 111));
  CHECK(page[31] == 6 && page[32] == 3 && page[PIECE - 33] == 3 && page[PIECE - 1] == 6);
  CHECK(page[110] == 3 && page[111] == 6 && page[142] == 6 && page[143] == 3);
  static const char wanted[256] = {1, 0, 1};
  short *last = (short *)(page + PIECE) - 3, kept[256] = {};
  copy_some(kept, last, wanted);
  copy_some(last, kept, wanted);
  CHECK(last[0] == 0x608 && last[1] == 0x606 && last[2] == 0x608);
  return 0;
}
