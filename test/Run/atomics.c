// Every atomic operation at every size, alone and under contention.
// FLAGS: -w

#include "Inputs/check.h"
#include <pthread.h>

#define SEQ __ATOMIC_SEQ_CST
#define UPDATE(T, operation, result)                                                     \
  cells[1] = old;                                                                        \
  CHECK(operation(&cells[1], operand, SEQ) == old && cells[1] == (T)(result))

// The neighbours show a write of the wrong size.
#define TEST(name, T)                                                                    \
  NOINLINE void name(T old, T operand) {                                                 \
    static _Alignas(8) T cells[3] = {11, 0, 22};                                         \
    UPDATE(T, __atomic_exchange_n, operand);                                             \
    UPDATE(T, __atomic_fetch_add, old + operand);                                        \
    UPDATE(T, __atomic_fetch_sub, old - operand);                                        \
    UPDATE(T, __atomic_fetch_and, old & operand);                                        \
    UPDATE(T, __atomic_fetch_or, old | operand);                                         \
    UPDATE(T, __atomic_fetch_xor, old ^ operand);                                        \
    UPDATE(T, __atomic_fetch_nand, ~(old & operand));                                    \
    UPDATE(T, __atomic_fetch_min, old < operand ? old : operand);                        \
    UPDATE(T, __atomic_fetch_max, old > operand ? old : operand);                        \
    __atomic_store_n(&cells[1], old, SEQ);                                               \
    T expected = old ^ (T)(1ull << (8 * sizeof(T) - 1));                                 \
    CHECK(!__atomic_compare_exchange_n(&cells[1], &expected, operand, 0, SEQ, SEQ));     \
    CHECK(expected == old && __atomic_load_n(&cells[1], __ATOMIC_ACQUIRE) == old);       \
    CHECK(__atomic_compare_exchange_n(&cells[1], &expected, operand, 0, SEQ, SEQ));      \
    CHECK(__atomic_load_n(&cells[1], SEQ) == operand && cells[0] == 11 && cells[2] == 22); \
  }
TEST(test_s8, signed char)
TEST(test_u8, unsigned char)
TEST(test_s16, short)
TEST(test_u16, unsigned short)
TEST(test_s32, int)
TEST(test_u32, unsigned)
TEST(test_s64, long long)
TEST(test_u64, unsigned long long)

enum { THREADS = 3, ROUNDS = 5000 };
static unsigned short narrow;
static unsigned long long wide;
static float single;
static double real;

static void *contend(void *unused) {
  for (int i = 0; i < ROUNDS; i++) {
    __atomic_fetch_add(&narrow, 1, __ATOMIC_RELAXED);
    __atomic_fetch_add(&wide, 0x100000001, SEQ);
    __atomic_fetch_add(&single, 1.0f, SEQ);
    __atomic_fetch_sub(&real, 0.5, SEQ);
    unsigned long long seen = __atomic_load_n(&wide, __ATOMIC_RELAXED);
    CHECK(seen >> 32 == (unsigned)seen);
  }
  return 0;
}

int main(void) {
  for (int sign = -1; sign <= 1; sign += 2) {
    long long a = sign * 0x0123456789abcd6f, b = -0x0fedcba987654321;
    test_s8(a, b), test_u8(a, b), test_s16(a, b), test_u16(a, b);
    test_s32(a, b), test_u32(a, b), test_s64(a, b), test_u64(a, b);
  }

#if !defined(__arm__) || __ARM_ARCH >= 6
  static const unsigned long long read_only = 0x1122334455667788;
  CHECK(__atomic_load_n(OPAQUE(&read_only), SEQ) == read_only);
#endif
  void *pointer = &wide;
  CHECK(__atomic_exchange_n(&pointer, &narrow, SEQ) == &wide && pointer == &narrow);
  CHECK(__sync_val_compare_and_swap(&pointer, &narrow, 0) == &narrow && !pointer);
  __atomic_thread_fence(SEQ);
  __atomic_signal_fence(SEQ);

  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++)
    CHECK(pthread_create(&threads[i], 0, contend, 0) == 0);
  for (int i = 0; i < THREADS; i++)
    pthread_join(threads[i], 0);
  CHECK(narrow == THREADS * ROUNDS && wide == THREADS * ROUNDS * 0x100000001);
  CHECK(single == THREADS * ROUNDS && real == THREADS * ROUNDS * -0.5);
}
