#include <stdint.h>

typedef void FirQ15(const int16_t *x, const int16_t *h, int16_t *y, int count, int taps);
typedef void FirF32(const float *x, const float *h, float *y, int count, int taps);
typedef int64_t DotQ15(const int16_t *a, const int16_t *b, int count);
typedef float DotF32(const float *a, const float *b, int count);
typedef void Multiply(const int8_t *a, const int8_t *b, int32_t *c, int rows, int columns, int depth);

FirQ15 fir_q15, fir_q15_mve;
FirF32 fir_f32, fir_f32_mve;
DotQ15 dot_q15, dot_q15_mve;
DotF32 dot_f32, dot_f32_mve;
Multiply multiply_s8, multiply_s8_mve;
