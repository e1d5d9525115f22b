// Instructions that a program asks for by name, on uniform and on divergent operands.

#include "../OpenCL/Inputs/check.h"

#define GCN(name) __builtin_amdgcn_##name

// `zero` hides the constants from the optimizer.
#define ALL(zero)                                                                        \
  {                                                                                      \
    uint word = 0x8765f321 + zero;                                                       \
    float real = -10.25f + zero;                                                         \
    double wide = 0.375 + zero;                                                          \
    CHECK(GCN(ubfe)(word, 12 + zero, 8) == 0x5f && GCN(sbfe)(word, 8, 8 + zero) == -13); \
    CHECK(GCN(alignbit)(word, ~word, 8) == 0x21789a0c && GCN(alignbyte)(word, 0, 3 + zero) == 0x65f32100); \
    CHECK(GCN(perm)(word, 0xaabbccdd, 0x0c070104) == 0x0087cc21);                        \
    CHECK(mul24((int)word << 8 >> 16, -3) == -78297 && mul_hi(word, 16u) == 8);          \
    CHECK(GCN(fractf)(real) == 0.75f && GCN(fract)(-wide) == 0.625);                     \
    CHECK(GCN(frexp_mantf)(real) == -0.640625f && GCN(frexp_expf)(real) == 4 && GCN(frexp_exp)(wide) == -1); \
    CHECK(GCN(ldexpf)(real, 2 + zero) == -41 && GCN(ldexp)(wide, -1) == 0.1875);         \
    CHECK(GCN(fmed3f)(real, 3, -20) == real && GCN(classf)(real, 8) && !GCN(class)(wide, 0x2ff + zero)); \
    CHECK(GCN(rcpf)(real + 14.25f) == 0.25f && GCN(rsqf)(real + 14.25f) == 0.5f && GCN(rcp)(wide + 0.125) == 2); \
    CHECK(GCN(exp2f)(real + 13.25f) == 8 && GCN(logf)(real + 18.25f) == 3 && GCN(sinf)(-real) == 1); \
    CHECK(as_uint(GCN(cvt_pkrtz)(real, 2049.9f + zero)) == 0x6800c920);                  \
    DOTS                                                                                 \
  }

#if defined __GFX11__ || defined __GFX12__
#define SIGNED_DOT(a, b, sum) GCN(sudot4)(true, a, false, b, sum, false)
#else
#define SIGNED_DOT(a, b, sum) GCN(sdot4)(a, b, sum, false)
#endif

#if defined(__gfx900__) || defined(__gfx1010__)
#define DOTS
#else
#define DOTS                                                                             \
  CHECK(GCN(udot4)(word, 0x01020304, 5, false) == 1203 && SIGNED_DOT(word, 0x01020304, -5) == 169); \
  CHECK(GCN(udot8)(word, 0x11111111, -20, true) == -1);                                  \
  CHECK(GCN(fdot2)((half2)(real, 2), (half2)(4, wide), 1, false) == -39.25f);
#endif

kernel void test(global uint *out) {
  BEGIN;
  uint shared = get_group_id(0), own = out[id];
  ALL(shared)
  ALL(own)
  END;
}
