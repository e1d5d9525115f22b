// SjLj exceptions, on a runtime that our clang builds from libunwind's and libc++abi's sources.

// RUN: %python %S/Inputs/sjlj_runtime.py %utils %t.runtime
// DEFINE: %{run} = %clang --target=arm-linux-gnueabihf -fsjlj-exceptions -std=c++17 -Wno-dynamic-exception-spec -fuse-ld=lld \
// DEFINE:   $cell %s %t.runtime/*.o -o %t $more && qemu-arm -L /usr/arm-linux-gnueabihf %t
// RUN: more=-marm; %each-cell %{run} %done
// RUN: more='-mthumb -mfpu=neon -g'; %each-cell %{run} %done

#include "../Inputs/check.h"

struct Base { int code; };
struct Derived : Base {};
static int order;

struct Cleanup {
  int digit;
  ~Cleanup() { order = order * 10 + digit; }
};

NOINLINE void raise(int code) {
  Cleanup innermost = {1};
  if (code == 1)
    throw Derived{{7}};
  if (code == 2)
    throw 2.5;
}

NOINLINE void nested(int code, int size) throw(Base, double) {
  Cleanup outer = {4};
  volatile char room[size];
  room[0] = 3;
  try {
    Cleanup inner = {2};
    raise(code);
  } catch (double) {
    Cleanup handler = {room[0]};
    throw;
  }
}

// The second handler's site number must survive, though it has only typed handlers.
NOINLINE int two_blocks(int kept, double real) {
  try {
    raise(2);
  } catch (double value) {
    real += value;
  }
  for (int round = 0; round != 3; ++round) {
    try {
      kept += round;
      raise(round % 2);
      kept *= 2;
    } catch (int) {
      kept = -1000;
    } catch (const Base &error) {
      kept += error.code;
    }
  }
  return kept + real;
}

int main() {
  for (int code = 0; code != 3; ++code) {
    order = 0;
    try {
      nested(code, OPAQUE(50));
      CHECK(code == 0 && order == 124);
    } catch (const Base &error) {
      CHECK(code == 1 && error.code == 7 && order == 124);
    } catch (...) {
      CHECK(code == 2 && order == 1234);
    }
  }
  CHECK(two_blocks(OPAQUE(1), OPAQUE(0.5)) == 27);
}
