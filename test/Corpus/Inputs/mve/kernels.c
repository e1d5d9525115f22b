// What Cortex-M55 is bought for, each as plain C and as its users write it with intrinsics.

#include "kernels.h"

void fir_q15(const int16_t *x, const int16_t *h, int16_t *y, int count, int taps) {
  for (int n = 0; n < count; ++n) {
    int32_t sum = 0;
    for (int k = 0; k < taps; ++k)
      sum += x[n + k] * h[k];
    y[n] = sum >> 15;
  }
}

void fir_f32(const float *x, const float *h, float *y, int count, int taps) {
  for (int n = 0; n < count; ++n) {
    float sum = 0;
    for (int k = 0; k < taps; ++k)
      sum += x[n + k] * h[k];
    y[n] = sum;
  }
}

int64_t dot_q15(const int16_t *a, const int16_t *b, int count) {
  int64_t sum = 0;
  for (int i = 0; i < count; ++i)
    sum += a[i] * b[i];
  return sum;
}

float dot_f32(const float *a, const float *b, int count) {
  float sum = 0;
  for (int i = 0; i < count; ++i)
    sum += a[i] * b[i];
  return sum;
}

// b is transposed, as a layer's weights are.
void multiply_s8(const int8_t *a, const int8_t *b, int32_t *c, int rows, int columns, int depth) {
  for (int i = 0; i < rows; ++i)
    for (int j = 0; j < columns; ++j) {
      int32_t sum = 0;
      for (int k = 0; k < depth; ++k)
        sum += a[i * depth + k] * b[j * depth + k];
      c[i * columns + j] = sum;
    }
}

#ifdef __ARM_FEATURE_MVE
#include <arm_mve.h>

void fir_q15_mve(const int16_t *x, const int16_t *h, int16_t *y, int count, int taps) {
  for (int n = 0; n < count; ++n) {
    const int16_t *samples = x + n, *factors = h;
    int32_t sum = 0;
    for (int left = taps; left > 0; left -= 8, samples += 8, factors += 8) {
      mve_pred16_t p = vctp16q(left);
      sum = vmladavaq_p(sum, vld1q_z(samples, p), vld1q_z(factors, p), p);
    }
    y[n] = sum >> 15;
  }
}

void fir_f32_mve(const float *x, const float *h, float *y, int count, int taps) {
  for (int n = 0; n < count; n += 4) {
    float32x4_t sums = vdupq_n_f32(0);
    for (int k = 0; k < taps; ++k)
      sums = vfmaq(sums, vld1q(x + n + k), h[k]);
    vst1q_p(y + n, sums, vctp32q(count - n));
  }
}

int64_t dot_q15_mve(const int16_t *a, const int16_t *b, int count) {
  int64_t sum = 0;
  for (unsigned blocks = count >> 3; blocks; --blocks, a += 8, b += 8)
    sum = vmlaldavaq(sum, vld1q(a), vld1q(b));
  mve_pred16_t p = vctp16q(count & 7);
  return vmlaldavaq_p(sum, vld1q_z(a, p), vld1q_z(b, p), p);
}

float dot_f32_mve(const float *a, const float *b, int count) {
  float32x4_t sums = vdupq_n_f32(0);
  for (; count > 0; count -= 4, a += 4, b += 4) {
    mve_pred16_t p = vctp32q(count);
    sums = vfmaq_m(sums, vld1q_z(a, p), vld1q_z(b, p), p);
  }
  return sums[0] + sums[1] + sums[2] + sums[3];
}

// Two columns at a time.
void multiply_s8_mve(const int8_t *a, const int8_t *b, int32_t *c, int rows, int columns, int depth) {
  for (int i = 0; i < rows; ++i)
    for (int j = 0; j < columns; j += 2) {
      const int8_t *row = a + i * depth, *first = b + j * depth, *second = first + depth;
      int32_t one = 0, other = 0;
      for (int left = depth; left > 0; left -= 16, row += 16, first += 16, second += 16) {
        mve_pred16_t p = vctp8q(left);
        int8x16_t values = vldrbq_z_s8(row, p);
        one = vmladavaq(one, values, vldrbq_z_s8(first, p));
        other = vmladavaq(other, values, vldrbq_z_s8(second, p));
      }
      c[i * columns + j] = one;
      c[i * columns + j + 1] = other;
    }
}
#endif
