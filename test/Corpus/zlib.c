// Compresses made-up text at three levels, and expands it again.

#include <zlib.h>

#include <stdio.h>
#include <string.h>

int main(void) {
  static const char *const words[] = {"stone ", "river ", "the ", "of ", "a ", "lantern, ", "went\n"};
  static unsigned char text[100000], packed[110000], again[sizeof text];
  unsigned seed = 1;
  for (size_t at = 0; at < sizeof text;) {
    seed = seed * 1664525 + 1013904223;
    for (const char *letter = words[(seed >> 16) % 7]; *letter && at < sizeof text; letter++)
      text[at++] = *letter;
    if (seed >> 30 == 0)
      text[at - 1] = seed >> 8;
  }
  for (int level = 1; level < 8; level += 3) {
    uLongf size = sizeof packed, restored = sizeof again;
    if (compress2(packed, &size, text, sizeof text, level) != Z_OK)
      return 1;
    for (int round = 0; round < 4; round++)
      if (uncompress(again, &restored, packed, size) != Z_OK || memcmp(text, again, sizeof text))
        return 2;
    printf("%d: %lu bytes, %08lx %08lx\n", level, size, crc32(0, packed, size),
           crc32(0, again, restored));
  }
}
