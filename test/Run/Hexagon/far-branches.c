// Branches beyond the reach of a loop's start (256 bytes), a compound (1 KB) and a
// conditional jump (64 KB), forwards and backwards.

#include "../Inputs/check.h"

volatile unsigned total;

#define TIMES4(x) x x x x
#define TIMES64(x) TIMES4(TIMES4(TIMES4(x)))
#define STEP total += 1000000;

#define SPAN(name, steps)                                        \
  NOINLINE unsigned name(int skip, int rounds) {                 \
    total = 0;                                                   \
    _Pragma("clang loop unroll(disable)") for (int i = 0; i < rounds; i++) { \
      if (i == skip)                                             \
        continue;                                                \
      steps                                                      \
    }                                                            \
    return total / 1000000;                                      \
  }
SPAN(near, TIMES4(TIMES4(STEP)))
SPAN(middle, TIMES64(STEP))
SPAN(far, TIMES64(TIMES64(STEP)))

int main(void) {
  CHECK(near(1, 3) == 32 && near(0, 1) == 0);
  CHECK(middle(1, 3) == 128 && middle(0, 1) == 0);
  CHECK(far(0, 2) == 4096 && far(0, 1) == 0 && far(0, 0) == 0);
}
