// Runs the pipelines of pipelines.py, and checks each against a plain loop.
// Given a name and `work`, it only runs that pipeline, to be counted; with `idle`, it does all but that.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Halide's halide_dimension_t and halide_buffer_t.
typedef struct {
  int32_t min, extent, stride;
  uint32_t flags;
} Dimension;
typedef struct {
  uint64_t device;
  void *device_interface, *host;
  uint64_t flags;
  uint8_t code, bits;
  uint16_t lanes;
  int32_t dimensions;
  Dimension *dim;
  void *padding;
} Buffer;

int blur(Buffer *, Buffer *), convolution(Buffer *, Buffer *, Buffer *);
int histogram(Buffer *, Buffer *), multiply(Buffer *, Buffer *, int, Buffer *);

// What the pipelines ask of Halide's run-time library and of the DSP's system.
void *halide_malloc(void *context, size_t size) { return aligned_alloc(128, size + 256 & -128); }
void halide_free(void *context, void *memory) { free(memory); }
void halide_error(void *context, const char *message) { abort(); }
char *halide_string_to_string(char *to, char *end, const char *from) { abort(); }
int halide_msan_annotate_memory_is_initialized(void *context, void *memory, uint64_t size) { return 0; }
void *HAP_request_VTCM(unsigned size, unsigned whole) { abort(); }
int HAP_release_VTCM(void *memory) { abort(); }
int qurt_hvx_lock(int mode) { return 0; }
int qurt_hvx_unlock(void) { return 0; }

enum { WIDTH = 512, HEIGHT = 32, DEPTH = 64, STRIDE = WIDTH + 256, SCALE = 13 };
static _Alignas(128) uint8_t source[DEPTH + 2][STRIDE], result[HEIGHT][STRIDE];
static int8_t weights[3][3] = {{1, -4, 7}, {2, 9, 3}, {-1, 5, -2}};
static int below[256];

#define BUFFER(host, code, width, height, stride) \
  &(Buffer){0, 0, host, 0, code, 8, 1, 2, (Dimension[]){{0, width, 1}, {0, height, stride}}}
#define IMAGE(host, width, height) BUFFER(host, 1, width, height, STRIDE)

static const char *const names[] = {"blur", "convolution", "histogram", "multiply"};

static int run(int which) {
  Buffer *whole = IMAGE(source, STRIDE, DEPTH + 2), *out = IMAGE(result, WIDTH, HEIGHT);
  switch (which) {
  case 0:
    return blur(whole, out);
  case 1:
    return convolution(whole, BUFFER(weights, 0, 3, 3, 3), out);
  case 2:
    return histogram(IMAGE(source, WIDTH, HEIGHT), out);
  default:
    return multiply(IMAGE(source, DEPTH, HEIGHT), whole, SCALE, out);
  }
}

static int expect(int which, int x, int y) {
  int sum = 0;
  switch (which) {
  case 0:
    for (int j = 0; j != 3; ++j)
      sum += (source[y + j][x] + source[y + j][x + 1] + source[y + j][x + 2]) / 3;
    return sum / 3;
  case 1:
    for (int n = 0; n != 9; ++n)
      sum += source[y + n / 3][x + n % 3] * weights[n / 3][n % 3];
    return sum >> 4;
  case 2:
    return below[source[y][x]] >> 6;
  default:
    for (int k = 0; k != DEPTH; ++k)
      sum += source[k][x] * source[y][k];
    return (sum * SCALE + (1 << 15)) >> 16;
  }
}

int main(int argc, char **argv) {
  unsigned state = 1;
  for (int y = 0; y != DEPTH + 2; ++y)
    for (int x = 0; x != STRIDE; ++x) {
      source[y][x] = (state = state * 1664525 + 1013904223) >> 24;
      below[source[y][x]] += y < HEIGHT && x < WIDTH;
    }
  for (int level = 1; level != 256; ++level)
    below[level] += below[level - 1];
  for (int which = 0; which != 4; ++which) {
    if (argc > 2) {
      if (!strcmp(argv[1], names[which]) && *argv[2] == 'w')
        run(which);
      continue;
    }
    int wrong = run(which);
    for (int y = 0; y != HEIGHT; ++y)
      for (int x = 0; x != WIDTH; ++x) {
        int value = expect(which, x, y);
        wrong += result[y][x] != (value < 0 ? 0 : value > 255 ? 255 : value);
      }
    printf("%s %d\n", names[which], wrong);
  }
}
