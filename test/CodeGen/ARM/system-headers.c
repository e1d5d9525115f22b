// qemu's programs may not reach a coprocessor, so these parts of arm_acle.h and arm_cmse.h are
// compared with the instructions that upstream's compiler picks.

// DEFINE: %{flags} = --target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 -mcmse -ffreestanding -S %s -o -
// DEFINE: %{only} = grep -E '^\s(cdp|ldc|stc|mcr|mrc|mrrc|tt|mrs|msr)' | sed -E 's/\b(r[0-9]+|lr)\b/R/g'
// RUN: %llvm-prefix/bin/clang -O2 %{flags} | %{only} > %t
// RUN: count 24 < %t
// RUN: %clang -O0 %{flags} -Xclang -disable-O0-optnone -emit-llvm | %llvm-prefix/bin/opt -O2 -o %t.bc
// RUN: %llc -O0 -fast-isel %t.bc -o - | %{only} | diff %t -
// RUN: %llc -O2 -fast-isel %t.bc -o - | %{only} | diff %t -
// RUN: %llc -O0 -global-isel %t.bc -o - | %{only} | diff %t -
// RUN: %llc -O2 -global-isel %t.bc -o - | %{only} | diff %t -
// RUN: %llc -O0 -fast-isel=false %t.bc -o - | %{only} | diff %t -
// RUN: %llc -O2 %t.bc -o - | %{only} | diff %t -

#include <arm_acle.h>
#include <arm_cmse.h>

void coprocessor(volatile uint64_t *to, void *memory, uint32_t word, uint64_t pair) {
  __arm_cdp(1, 2, 3, 4, 5, 6);
  __arm_cdp2(7, 15, 14, 13, 12, 7);
  __arm_ldc(1, 2, memory);
  __arm_ldcl(2, 3, memory);
  __arm_ldc2(3, 4, memory);
  __arm_ldc2l(4, 5, memory);
  __arm_stc(5, 6, memory);
  __arm_stcl(6, 7, memory);
  __arm_stc2(7, 8, memory);
  __arm_stc2l(0, 9, memory);
  __arm_mcr(1, 2, word, 3, 4, 5);
  __arm_mcr2(2, 3, word, 4, 5, 6);
  __arm_mcrr(3, 4, pair, 5);
  __arm_mcrr2(4, 5, pair, 6);
  *to = __arm_mrc(1, 2, 3, 4, 5);
  *to = __arm_mrc2(2, 3, 4, 5, 6);
  *to = __arm_mrrc(3, 4, 5);
  *to = __arm_mrrc2(4, 5, 6);
}

void special(void) { __arm_wsr("basepri", __arm_rsr("primask")); }

unsigned own(void *p) { return cmse_TT(p).value; }
unsigned unprivileged(void *p) { return cmse_TTT(p).value; }
unsigned alternate(void *p) { return cmse_TTA(p).value; }
unsigned both(void *p) { return cmse_TTAT(p).value; }
