// A constant in every lane, in each shape that an instruction has room for and in those next to them.

#include "../Inputs/check.h"
#include <stdint.h>

#define SPLAT(type, bytes, value) { \
    typedef type vector __attribute__((vector_size(bytes))); \
    volatile vector made = (vector){0} + (type)(value); \
    for (int i = 0; i != bytes / sizeof(type); ++i) \
      CHECK(((volatile type *)&made)[i] == OPAQUE((type)(value))); \
  }
#define BOTH(type, value) SPLAT(type, 8, value) SPLAT(type, 16, value) SPLAT(type, 16, ~(value))
#define SHAPES(type) \
  BOTH(type, 0xd6) BOTH(type, 0xd600) BOTH(type, 0xd6ff) BOTH(type, 0xd6d6) BOTH(type, 0xd6fe) \
  BOTH(type, 0xd60000) BOTH(type, 0xd6ffff) BOTH(type, 0xd6000000) BOTH(type, 0xd6ffffff) \
  BOTH(type, 0xff0000ff) BOTH(type, 0x3f800000) BOTH(type, 0xff00ffff000000ff)

int main(void) {
  SHAPES(uint16_t)
  SHAPES(uint32_t)
  SHAPES(uint64_t)
  return 0;
}
