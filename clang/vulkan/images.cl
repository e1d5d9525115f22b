// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Sampling, by the formulas of OpenCL's specification. A sampler is then only
// its bits, so a host makes none, and any format can be filtered.

#include "library.h"

// clang's sampler is a pointer, which OpenCL C cannot look into by that name.
uint bits_of(sampler_t) __asm__("__sampler_bits");
__attribute__((always_inline)) uint address_of(constant void *sampler) __asm__("__sampler_bits");
uint address_of(constant void *sampler) { return (size_t)sampler; }
__attribute__((always_inline)) constant void *__translate_sampler_initializer(int bits) {
  return (constant void *)(size_t)bits;
}

enum { ADDRESSING = 0xe };

// Along one axis: the two texels, and the weight of the second.
typedef struct {
  int2 texels;
  float weight;
} Span;

HELPER Span find(uint sampler, int at, int size) {
  bool clamps = (sampler & ADDRESSING) == CLK_ADDRESS_CLAMP_TO_EDGE;
  return (Span){clamps ? clamp(at, 0, size - 1) : at, 0};
}

HELPER Span find(uint sampler, float at, int size) {
  uint mode = sampler & ADDRESSING;
  if (mode == CLK_ADDRESS_REPEAT)
    at -= floor(at);
  if (mode == CLK_ADDRESS_MIRRORED_REPEAT)
    at = fabs(at - 2 * rint(0.5f * at));
  if (sampler & CLK_NORMALIZED_COORDS_TRUE)
    at *= size;
  if (sampler & CLK_FILTER_LINEAR)
    at -= 0.5f;
  int2 texels = (int)clamp(floor(at), -2.0f, (float)size) + (int2)(0, 1);
  if (mode == CLK_ADDRESS_REPEAT)
    texels += texels < 0 ? size : texels >= size ? -size : 0;
  else if (mode != CLK_ADDRESS_CLAMP)
    texels = clamp(texels, 0, size - 1);
  return (Span){texels, at - floor(at)};
}

HELPER int layer(int at, int count) { return clamp(at, 0, count - 1); }
HELPER int layer(float at, int count) { return layer(convert_int_sat_rte(at), count); }

HELPER bool has_alpha(int order) {
  return order != CLK_R && order != CLK_RG && order != CLK_RGB && order != CLK_LUMINANCE && order != CLK_sRGB;
}

#define SIZE_image1d_t(image) (int4)(get_image_width(image), 1, 1, 1)
#define SIZE_image1d_array_t(image) (int4)(get_image_width(image), get_image_array_size(image), 1, 1)
#define SIZE_image2d_t(image) (int4)(get_image_dim(image), 1, 1)
#define SIZE_image2d_array_t(image) (int4)(get_image_dim(image), get_image_array_size(image), 1)
#define SIZE_image3d_t(image) (int4)(get_image_dim(image).xyz, 1)

// An image of AXES dimensions is addressed by N numbers, which PICK takes from
// four. The one after its axes, if any, is its layer.
#define SAMPLE(T, SUFFIX, IMAGE, AXES, LAYERS, N, PICK, C)                     \
  BUILTIN T##4 read_image##SUFFIX(read_only IMAGE image, sampler_t given, C##N where) { \
    uint sampler = bits_of(given);                                             \
    int4 size = SIZE_##IMAGE(image), at = 0;                                   \
    C##4 place = 0;                                                            \
    place.PICK = where;                                                        \
    Span spans[AXES];                                                          \
    _Pragma("unroll") for (int axis = 0; axis != AXES; ++axis)                 \
      spans[axis] = find(sampler, place[axis], size[axis]);                    \
    if (LAYERS)                                                                \
      at[AXES] = layer(place[AXES], size[AXES]);                               \
    bool blends = (T)0.5f && (C)0.5f && sampler & CLK_FILTER_LINEAR;           \
    T##4 sum = 0;                                                              \
    _Pragma("unroll") for (int corner = 0; corner != 1 << AXES; ++corner) {    \
      float weight = 1;                                                        \
      _Pragma("unroll") for (int axis = 0; axis != AXES; ++axis) {             \
        bool second = corner >> axis & 1;                                      \
        at[axis] = spans[axis].texels[second];                                 \
        weight *= second ? spans[axis].weight : 1 - spans[axis].weight;        \
      }                                                                        \
      T##4 texel = (T##4)(0, 0, 0, !has_alpha(get_image_channel_order(image))); \
      if ((sampler & ADDRESSING) != CLK_ADDRESS_CLAMP || all(as_uint4(at) < as_uint4(size))) \
        texel = read_image##SUFFIX(image, at.PICK);                            \
      if (!blends)                                                             \
        return texel;                                                          \
      sum += (T)weight * texel;                                                \
    }                                                                          \
    return sum;                                                                \
  }
#define SAMPLES(...)                                                           \
  SAMPLE(float, f, __VA_ARGS__, int) SAMPLE(float, f, __VA_ARGS__, float)      \
  SAMPLE(int, i, __VA_ARGS__, int) SAMPLE(int, i, __VA_ARGS__, float)          \
  SAMPLE(uint, ui, __VA_ARGS__, int) SAMPLE(uint, ui, __VA_ARGS__, float)
SAMPLES(image1d_t, 1, false, , x)
SAMPLES(image1d_array_t, 1, true, 2, xy)
SAMPLES(image2d_t, 2, false, 2, xy)
SAMPLES(image2d_array_t, 2, true, 4, xyzw)
SAMPLES(image3d_t, 3, false, 4, xyzw)
