// Elements of uniform and divergent vectors, read and written at uniform and divergent indices.
// FLAGS: -cl-std=CL2.0
// ORACLE: host

#include "Inputs/record.h"

#define LOAD(T, N, at) __builtin_convertvector(*(constant short##N *)(given + 8 * (at)), T##N)

#define ONE(T, N, at, index, value)                                                      \
  {                                                                                      \
    T##N old = LOAD(T, N, at) * (T)3, changed = old;                                     \
    changed[(index) % N] = value;                                                        \
    RECORD((long)old[((index) + 1) % N] + (long)changed[(index) / 2 % N] * 3);           \
    RECORD((long)changed[0] + (long)changed[N - 1] * 3 + (long)old[(index) % N] * 5);    \
  }
#define TEST(T, N)                                                                       \
  ONE(T, N, 1, trip, trip) ONE(T, N, 2, ID, 77) ONE(T, N, ID % 8, trip, ID)              \
  if (ID % 3) ONE(T, N, ID % 5, ID + trip, trip)

kernel void test(BUFFERS) {
  for (uint trip = 0; trip < 7 + given[0] % 16; ++trip) {
    TEST(uchar, 4)
    TEST(char, 16)
    TEST(short, 2)
    TEST(ushort, 8)
    TEST(float, 3)
    TEST(int, 16)
    TEST(double, 2)
    TEST(long, 16)
  }
}
