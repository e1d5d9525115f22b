// Operations across a wave, with all its lanes and with some.
// DEVICES: gfx9

#include "../OpenCL/Inputs/check.h"

#define BALLOT __builtin_amdgcn_ballot_w64
#define FIRST __builtin_amdgcn_readfirstlane
#define READ __builtin_amdgcn_readlane
uint write_lane(uint value, uint lane, uint old) __asm__("llvm.amdgcn.writelane.i32");
ulong read_long(ulong value, uint lane) __asm__("llvm.amdgcn.readlane.i64");
double first_double(double value) __asm__("llvm.amdgcn.readfirstlane.f64");
// LLVM's numbers for predicates.
enum { OGT = 2, UNO = 8, ULE_FLOAT = 13, EQ = 32, NE, UGT, ULT = 36, SGE = 39, SLT };

NOINLINE ulong active_in_callee(void) { return BALLOT(true); }

kernel void test(global uint *out) {
  BEGIN;
  const ulong thirds = 0x9249249249249249;
  uint none = get_group_id(0), square = id * id;
  CHECK(__builtin_amdgcn_mbcnt_hi(-1, __builtin_amdgcn_mbcnt_lo(-1, 0)) == id);
  ulong mask = BALLOT(id % 3 == 0), every = BALLOT(!none), nothing = BALLOT(none > 3);
  CHECK(mask == thirds && every == -1 && !nothing);
  uint named = READ(square, 40), chosen = READ(square, none + 9), shared = READ(none + 6, 3);
  uint by_vector_unit = READ(square, (uint)(none + 33.5f));
  CHECK(named == 1600 && chosen == 81 && shared == 6 && by_vector_unit == 1089);
  ulong wide = read_long((ulong)id << 32 | square, none + 50);
  CHECK(wide == (50ul << 32 | 2500));
  uint written = write_lane(none + 1000, none + 35, write_lane(12345, 2, square));
  CHECK(written == (id == 35 ? 1000 : id == 2 ? 12345 : square));

  ulong below = __builtin_amdgcn_uicmp(id, 5, ULT), negative = __builtin_amdgcn_sicmp(60 - id, none, SLT);
  ulong high = __builtin_amdgcn_uicmpl((ulong)id << 32, 62ul << 32, UGT), same = __builtin_amdgcn_uicmp(none, 0, EQ);
  CHECK(below == 31 && negative == 7ul << 61 && high == 1ul << 63 && same == -1);
  float real = id == 7 ? NAN : id - 2.5f;
  ulong small = __builtin_amdgcn_fcmpf(fabs(real), 1, ULE_FLOAT), large = __builtin_amdgcn_fcmp(real, 59, OGT);
  CHECK(small == 0x8c && large == 3ul << 62);

  // The boolean is made while all lanes are active, and counted when some are.
  bool even = id % 2 == 0;
  if (id % 3 == 0 && id) {
    ulong active = BALLOT(true), both = BALLOT(even), inside = active_in_callee();
    ulong others = BALLOT(!even), compared = __builtin_amdgcn_uicmp(none, 1, NE);
    uint first = FIRST(square);
    double first_real = first_double(id + 0.25);
    CHECK(active == thirds - 1 && both == (active & 0x5555555555555555) && inside == active);
    CHECK(others == active - both && compared == active && first == 9 && first_real == 3.25);
    CHECK(__builtin_amdgcn_mbcnt_hi(active >> 32, __builtin_amdgcn_mbcnt_lo(active, 0)) == id / 3 - 1);
  }

  // Each trip has fewer lanes, and they have all met again afterwards.
  ulong last = 0;
  uint trip = 0, leaders = 0;
  do {
    last = BALLOT(true);
    leaders += FIRST(id);
  } while (++trip <= id / 16);
  ulong after = BALLOT(true);
  CHECK(last == -1ul << id / 16 * 16 && leaders == 8 * trip * (trip - 1) && after == -1);

  uint pulled = __builtin_amdgcn_ds_bpermute(4 * (63 - id), square);
  uint pushed = __builtin_amdgcn_ds_permute(4 * (id + 1), square);
  uint swapped = __builtin_amdgcn_ds_swizzle(square, 0x041f);
  CHECK(pulled == (63 - id) * (63 - id) && swapped == (id ^ 1) * (id ^ 1));
  CHECK(pushed == (id + 63) % 64 * ((id + 63) % 64));
  END;
}
