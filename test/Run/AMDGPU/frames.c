// Frames that are large, over-aligned or dynamic, and return addresses.

#define NOINLINE __attribute__((noinline))
#define CHECK(holds) if (!(holds)) return __LINE__
#define OPAQUE(value) ({ volatile __typeof__(value) opaque_ = (value); opaque_; })

static unsigned long address(volatile void *pointer) { return (unsigned long)OPAQUE(pointer); }

NOINLINE static void fill(volatile int *words, int count, int first) {
  volatile int own[8] = {0};
  for (int i = 0; i < count; i++)
    words[i] = first + i + own[i % 8];
}

NOINLINE int large(int id) {
  volatile int low[4], middle[3000], high[4];
  fill(low, 4, id), fill(high, 4, -id);
  middle[0] = 1, middle[1024] = 2, middle[2999 - id] = 3;
  CHECK(low[3] == id + 3 && high[3] == 3 - id && middle[0] + middle[1024] + middle[2999 - id] == 6);
  return 0;
}

NOINLINE int aligned(int id, int depth) {
  _Alignas(1024) volatile int page = id;
  _Alignas(32) volatile int line = depth;
  int below = depth ? aligned(id + 1, depth - 1) : 0;
  CHECK(address(&page) % 1024 == 0 && address(&line) % 32 == 0 && page == id && line == depth);
  return below;
}

// The last arguments come on the stack, which a frame that is realigned and dynamic must still find.
typedef int Words __attribute__((ext_vector_type(16)));
NOINLINE int dynamic(Words first, Words second, int id) {
  _Alignas(64) volatile int fixed = id;
  int count = __builtin_amdgcn_readfirstlane(OPAQUE(5));
  unsigned long previous = 0;
  for (int trip = 0; trip <= id % 3; trip++) {
    volatile int words[count];
    fill(words, count, id + trip);
    CHECK((!previous || previous == address(words)) && words[count - 1] == id + trip + 4);
    previous = address(words);
  }
  volatile int *one = __builtin_alloca(4 * count), *other = __builtin_alloca(4 * count);
  fill(one, count, 10), fill(other, count, 20);
  CHECK(one[4] == 14 && other[0] == 20 && fixed == id && address(&fixed) % 64 == 0);
  CHECK(first[0] == id && second[15] == -id);
  return 0;
}

NOINLINE unsigned long return_address(void) { return address(__builtin_return_address(0)); }
NOINLINE unsigned long after_a_call(void) {
  return return_address() ? address(__builtin_return_address(0)) : 0;
}
NOINLINE int addresses(void) {
  unsigned long start = address(addresses), first = return_address(), second = after_a_call();
  CHECK(start < first && first < second && second < start + 2048);
  return 0;
}

int main(void) {
  int id = __builtin_amdgcn_workitem_id_x(), line = large(id);
  if (!line && id % 4)
    line = aligned(id, id % 3);
  if (!line)
    line = dynamic((Words)id, (Words)-id, id);
  return line ? line : addresses();
}
