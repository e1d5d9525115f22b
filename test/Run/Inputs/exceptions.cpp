// Exceptions that cross between our frames and another compiler's, which compiles this with PEER.

#include "check.h"
#include <stdarg.h>

#ifdef PEER
#define HERE(name) peer_##name
#define THERE(name) our_##name
#else
#define HERE(name) our_##name
#define THERE(name) peer_##name
#endif

struct Base { int code; };
struct Derived : Base {};
struct Wide { int word[20]; };
extern int cleanups;

namespace {
struct Cleanup {
  ~Cleanup() { cleanups++; }
};
} // namespace

void THERE(raise)(int code);
void THERE(plain)(int code, Wide wide, ...);
void THERE(cleaning)(int code);
void THERE(catcher)();

NOINLINE void HERE(raise)(int code) {
  if (code == 0)
    throw 2.5;
  throw Derived{{code}};
}

// No handler, but the hardest frame to unwind: homed arguments, saved doubles, a
// frame pointer and a moving stack pointer.
NOINLINE void HERE(plain)(int code, Wide wide, ...) {
  double a = OPAQUE(1.0), b = OPAQUE(2.0);
  volatile char *bytes = (char *)__builtin_alloca(wide.word[19]);
  volatile char large[3000];
  bytes[0] = large[2999] = 0;
  THERE(raise)(code);
  CHECK(a + b == 0);
}

NOINLINE void HERE(cleaning)(int code) {
  Cleanup outer;
  volatile char large[70000];
  large[0] = 0;
  try {
    Cleanup inner;
    Wide wide = {};
    wide.word[19] = 100;
    THERE(plain)(code, wide, 1, 2.0);
  } catch (double) {
    cleanups += 10;
    throw;
  }
}

NOINLINE void HERE(catcher)() {
  // These live in registers that the unwinder has to restore.
  int a = OPAQUE(1), b = OPAQUE(2), c = OPAQUE(3);
  double x = OPAQUE(4.5), y = OPAQUE(5.5);
  for (int code = 0; code < 2; code++) {
    cleanups = 0;
    try {
      THERE(cleaning)(code * 7);
      CHECK(!"returned");
    } catch (const Base &error) {
      CHECK(code == 1 && error.code == 7 && cleanups == 2);
    } catch (...) {
      CHECK(code == 0 && cleanups == 12);
    }
    CHECK(a + b * c == 7 && x * y == 24.75);
  }
}

#ifndef PEER
int cleanups;

int main() {
  our_catcher();
  peer_catcher();
}
#endif
