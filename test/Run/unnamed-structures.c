// Small structures after each count of unnamed words, and what follows them.

#include "Inputs/check.h"
#include <stdarg.h>

#define READER(name, ...)                                                                          \
  typedef struct { __VA_ARGS__; } name;                                                            \
  static NOINLINE int read_##name(int words, ...) {                                                \
    va_list list;                                                                                  \
    va_start(list, words);                                                                         \
    while (words--)                                                                                \
      CHECK(va_arg(list, int) == 1);                                                               \
    name first = va_arg(list, name);                                                               \
    int between = va_arg(list, int);                                                               \
    name second = va_arg(list, name);                                                              \
    return first.a == 11 && first.z == 12 && between == 2 && second.a == 11 && second.z == 12 &&   \
           va_arg(list, int) == 3;                                                                 \
  }
READER(pair, int a, z)
READER(shorts, short a, b, z)
READER(five, char a, b[3], z)
READER(three, char a, b, z)
READER(aligned, _Alignas(8) int a; int z)
READER(large, int a, b, z)

#define TRY(name)                                                                                  \
  {                                                                                                \
    name s = {.a = 11, .z = 12};                                                                   \
    CHECK(read_##name(0, s, 2, s, 3));                                                             \
    CHECK(read_##name(1, 1, s, 2, s, 3));                                                          \
    CHECK(read_##name(2, 1, 1, s, 2, s, 3));                                                       \
    CHECK(read_##name(3, 1, 1, 1, s, 2, s, 3));                                                    \
    CHECK(read_##name(4, 1, 1, 1, 1, s, 2, s, 3));                                                 \
    CHECK(read_##name(5, 1, 1, 1, 1, 1, s, 2, s, 3));                                              \
    CHECK(read_##name(6, 1, 1, 1, 1, 1, 1, s, 2, s, 3));                                           \
  }

typedef struct {} empty;
static NOINLINE int after_empty(int unused, ...) {
  va_list list;
  va_start(list, unused);
  empty nothing = va_arg(list, empty);
  return va_arg(list, int);
}

int main(void) {
  TRY(pair) TRY(shorts) TRY(five) TRY(three) TRY(aligned) TRY(large)
  CHECK(after_empty(0, (empty){}, 7, 8) == 7);
}
