// Plain loops for the vectorizer. loops-main.c calls each with the same arguments.

#include <stdint.h>
#include <stdlib.h>

#define LOOP(name, To, From, setup, body, result)                                        \
  int name(void *to, const void *first, const void *second, int count, int k) {          \
    To *restrict d = to;                                                                 \
    const From *restrict a = first, *restrict b = second;                                \
    setup;                                                                               \
    for (int i = 0; i < count; ++i) {                                                    \
      body;                                                                              \
    }                                                                                    \
    return result;                                                                       \
  }
#define MAP(name, To, From, body) LOOP(name, To, From, , body, 0)
#define SUM(name, From, body) LOOP(name, char, From, uint32_t sum = 0, sum += body, sum)

static inline int clamp(int x, int least, int most) { return x < least ? least : x > most ? most : x; }

MAP(add_bytes, uint8_t, uint8_t, d[i] = a[i] + b[i])
MAP(scale_words, uint32_t, uint32_t, d[i] = a[i] * k + b[i])
MAP(saturate_sum, int16_t, int16_t, d[i] = clamp(a[i] + b[i], -32768, 32767))
MAP(average, uint8_t, uint8_t, d[i] = (a[i] + b[i] + 1) >> 1)
MAP(blend, uint8_t, uint8_t, d[i] = (a[i] * (k & 255) + b[i] * (255 - (k & 255))) >> 8)
MAP(threshold, uint8_t, uint8_t, d[i] = a[i] > b[i] ? 255 : 0)
MAP(widen, int32_t, int16_t, d[i] = a[i] * b[i])
MAP(quantize, uint8_t, int32_t, d[i] = clamp(a[i] >> 22, 0, 255))
MAP(gain, int16_t, int16_t, d[i] = clamp(a[i] * (int16_t)k >> 10, -32768, 32767))
MAP(filter, int16_t, int16_t, d[i] = (a[i] + 4 * a[i + 1] + 6 * a[i + 2] + 4 * a[i + 3] + a[i + 4]) >> 4)
MAP(gray, uint8_t, uint8_t, d[i] = (77 * a[3 * i] + 150 * a[3 * i + 1] + 29 * a[3 * i + 2]) >> 8)
MAP(interleave, int16_t, int16_t, d[2 * i] = a[i]; d[2 * i + 1] = b[i])
MAP(reverse, uint32_t, uint32_t, d[i] = a[count - 1 - i])
MAP(divide, uint16_t, uint16_t, d[i] = a[i] / 10)
MAP(rectify, int32_t, int32_t, if (d[i] < a[i]) d[i] = 0)
MAP(copy_some, int16_t, int16_t, if (a[i] > 0) d[i] = a[i])
SUM(sum_bytes, uint8_t, a[i])
SUM(dot_bytes, int8_t, a[i] * b[i])
SUM(dot_halves, int16_t, a[i] * b[i])
SUM(distance, uint8_t, abs(a[i] - b[i]))
SUM(count_equal, uint8_t, a[i] == b[i])
LOOP(greatest, char, int16_t, int16_t most = -32768, most = a[i] > most ? a[i] : most, most)
