// Values held between the limits of a narrower type, with the limits applied in either order.

#define MIN __builtin_elementwise_min
#define MAX __builtin_elementwise_max

#define CLAMPS(name, type, least, most)                                                            \
  __attribute__((noinline)) int name##_up(type x) { return MIN(MAX(x, least), most); }             \
  __attribute__((noinline)) int name##_down(type x) { return MAX(MIN(x, most), least); }           \
  static int name(void) {                                                                          \
    const type given[] = {least - 9, least - 1, least, 17, most, most + 1, most + 9};              \
    const int wanted[] = {least, least, least, 17, most, most, most};                              \
    for (int i = 0; i < 7; ++i)                                                                    \
      if (name##_up(given[i]) != wanted[i] || name##_down(given[i]) != wanted[i])                  \
        return 1;                                                                                  \
    return 0;                                                                                      \
  }

CLAMPS(bytes, int, -128, 127)
CLAMPS(unsigned_bytes, int, 0, 255)
CLAMPS(halves, int, -32768, 32767)
CLAMPS(unsigned_halves, int, 0, 65535)
CLAMPS(words, long long, -2147483648LL, 2147483647LL)

int main(void) { return bytes() | unsigned_bytes() | halves() | unsigned_halves() | words(); }
