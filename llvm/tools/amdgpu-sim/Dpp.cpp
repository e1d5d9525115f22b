// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Data-parallel primitives: which lane each lane takes its first source from.

#include "Alu.h"

using namespace llvm;
using namespace sim;

constexpr int RowSize = 16, BankSize = 4, NoLane = -1;

static int sourceOf(int Lane, StringRef Control, StringRef Text) {
  int Row = Lane & -RowSize, Place = Lane % RowSize, By = 0;
  Text.getAsInteger(0, By);
  if (Control == "quad_perm")
    return (Lane & -BankSize) + Text[1 + 2 * (Lane % BankSize)] - '0';
  if (Control == "row_shl")
    return Place + By < RowSize ? Lane + By : NoLane;
  if (Control == "row_shr")
    return Place >= By ? Lane - By : NoLane;
  if (Control == "row_ror")
    return Row + (Place + RowSize - By) % RowSize;
  if (Control == "wave_shl")
    return Lane + 1 != MaxLanes ? Lane + 1 : NoLane;
  if (Control == "wave_shr")
    return Lane - 1;
  if (Control == "wave_rol")
    return (Lane + 1) % MaxLanes;
  if (Control == "wave_ror")
    return (Lane + MaxLanes - 1) % MaxLanes;
  if (Control == "row_mirror")
    return Lane ^ 15;
  if (Control == "row_half_mirror")
    return Lane ^ 7;
  if (Control == "dpp8")
    return (Lane & -8) + Text[1 + 2 * (Lane % 8)] - '0';
  if (Control == "row_xmask")
    return Lane ^ By;
  if (Control == "row_newbcast" || Control == "row_share")
    return Row + By;
  // What is left is row_bcast, of the last lane of a row or of half the wave.
  return (Lane & ~By) - 1;
}

bool sim::isDppControl(StringRef Modifier) {
  return Modifier == "quad_perm" || Modifier == "dpp8" ||
         Modifier.starts_with("wave_") ||
         (Modifier.starts_with("row_") && Modifier != "row_mask");
}

void sim::bindDpp(const Syntax &S, Instruction &I) {
  DppFields &F = I.Alu.Dpp;
  for (auto [Control, Text] : S.Modifiers) {
    if (!isDppControl(Control))
      continue;
    I.Traits |= IsDpp;
    F.ZeroIfMissing = S.find("bound_ctrl") || Control == "dpp8";
    F.FetchesInactive = S.find("fi").has_value();
    for (unsigned Lane = 0; Lane != MaxLanes; ++Lane) {
      F.From[Lane] = sourceOf(Lane, Control, Text);
      F.Enabled |=
          uint64_t(S.number("row_mask", 15) >> Lane / RowSize &
                   S.number("bank_mask", 15) >> Lane / BankSize % 4 & 1)
          << Lane;
    }
  }
}

uint64_t DppFields::lanesWithSource(uint64_t Active) const {
  uint64_t Lanes = 0;
  if (FetchesInactive)
    Active = ~0ull;
  for (unsigned Lane = 0; Lane != MaxLanes; ++Lane)
    Lanes |= (From[Lane] == NoLane ? 0 : Active >> From[Lane] & 1) << Lane;
  return Lanes;
}
