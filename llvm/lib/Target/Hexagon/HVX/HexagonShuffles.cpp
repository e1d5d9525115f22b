// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Makes any arrangement of bytes. One instruction serves the common ones. The
// rest go through a butterfly network if they can, and else through look-ups.

#include "HVX/HexagonVectorBuilder.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace llvm::Hexagon;

namespace {

class Permutation {
public:
  Permutation(VectorBuilder &B, ArrayRef<Value *> Sources, ArrayRef<int> Picks)
      : B(B), Bytes(int(B.Bytes)), Sources(Sources), Picks(Picks) {}

  Value *findOneInstruction();
  Value *build();

private:
  using Bytewise = SmallVector<int, 128>;

  bool fits(int LaneBytes, function_ref<int(int)> SourceOf);
  Value *findRotation();
  Value *findInterleaving(int LaneBytes);
  std::optional<Bytewise> route(ArrayRef<int> Places, bool IsReversed) const;
  Value *rearrange(Value *Reg, ArrayRef<int> Places);
  Value *merge(Value *Into, Value *Reg, ArrayRef<int> Chosen) {
    return Into ? B.choose(B.toMask(B.constantBytes(Chosen)), Reg, Into) : Reg;
  }

  VectorBuilder &B;
  const int Bytes;
  ArrayRef<Value *> Sources;
  ArrayRef<int> Picks;
  /// What fits() has found.
  Value *Low = nullptr, *High = nullptr;
};

} // namespace

/// Whether some two sources, end to end, give each lane from \p SourceOf it.
bool Permutation::fits(int LaneBytes, function_ref<int(int)> SourceOf) {
  Low = High = nullptr;
  for (int I = 0; I != Bytes; ++I) {
    if (Picks[I] < 0)
      continue;
    int Place = SourceOf(I / LaneBytes) * LaneBytes + I % LaneBytes;
    Value *Wanted = Sources[Picks[I] / Bytes],
          *&Source = Place < Bytes ? Low : High;
    if (Place % Bytes != Picks[I] % Bytes || (Source && Source != Wanted))
      return false;
    Source = Wanted;
  }
  Low = Low ? Low : High;
  High = High ? High : Low;
  return true;
}

Value *Permutation::findRotation() {
  const int *First = find_if(Picks, [](int Pick) { return Pick >= 0; });
  if (First == Picks.end())
    return B.zero();
  int By = (*First - int(First - Picks.begin())) & (Bytes - 1);
  if (!fits(1, [&](int Lane) { return Lane + By; }))
    return nullptr;
  if (By == 0)
    return Low;
  if (By > Bytes - 8)
    return B.op(HVX(vlalignbi), {High, Low, B.getInt32(Bytes - By)});
  return B.op(By < 8 ? HVX(valignbi) : HVX(valignb),
              {High, Low, B.getInt32(By)});
}

Value *Permutation::findInterleaving(int LaneBytes) {
  static constexpr Intrinsic::ID Packs[][2] = {{HVX(vpackeb), HVX(vpackob)},
                                               {HVX(vpackeh), HVX(vpackoh)}};
  static constexpr Intrinsic::ID Weaves[][2] = {{HVX(vshuffeb), HVX(vshuffob)},
                                                {HVX(vshufeh), HVX(vshufoh)}};
  int Count = Bytes / LaneBytes;
  bool IsNarrow = LaneBytes <= 2;
  auto OnPair = [&](Intrinsic::ID ID, int Control, bool Second) {
    return B.half(B.op(ID, {High, Low, B.getInt32(Control)}), Second);
  };
  for (int Odd : {0, 1}) {
    if (fits(LaneBytes,
             [&](int Lane) { return Lane % 2 * Count + (Lane & ~1) + Odd; }))
      return IsNarrow ? B.op(Weaves[LaneBytes / 2][Odd], {High, Low})
                      : OnPair(HVX(vshuffvdd), LaneBytes, Odd);
    if (fits(LaneBytes, [&](int Lane) { return 2 * Lane + Odd; }))
      return IsNarrow ? B.op(Packs[LaneBytes / 2][Odd], {High, Low})
                      : OnPair(HVX(vdealvdd), -LaneBytes, Odd);
    if (fits(LaneBytes, [&](int Lane) {
          return Lane % 2 * Count + (Odd * Count + Lane) / 2;
        }))
      return OnPair(HVX(vshuffvdd), -LaneBytes, Odd);
  }
  if (IsNarrow && fits(LaneBytes, [&](int Lane) {
        return 2 * Lane % Count + 2 * Lane / Count;
      }))
    return B.op(LaneBytes == 1 ? HVX(vdealb) : HVX(vdealh), Low);
  if (IsNarrow &&
      fits(LaneBytes, [&](int Lane) { return (Lane % 2 * Count + Lane) / 2; }))
    return B.op(LaneBytes == 1 ? HVX(vshuffb) : HVX(vshuffh), Low);
  return nullptr;
}

Value *Permutation::findOneInstruction() {
  Value *Result = findRotation();
  for (int LaneBytes = 1; !Result && LaneBytes != Bytes; LaneBytes *= 2)
    Result = findInterleaving(LaneBytes);
  return Result;
}

/// The control of a network in which each stage lets a byte come from one
/// distance away: the greatest first, unless it \p IsReversed.
std::optional<Permutation::Bytewise> Permutation::route(ArrayRef<int> Places,
                                                        bool IsReversed) const {
  Bytewise Control(Bytes), Settled(Bytes);
  for (int I = 0; I != Bytes; ++I) {
    // From the last stage back to the first.
    for (int At = I, Step = 1; Places[I] >= 0 && Step != Bytes; Step *= 2) {
      int Distance = IsReversed ? Bytes / 2 / Step : Step,
          Crosses = (At ^ Places[I]) & Distance;
      if (Settled[At] & Distance & (Control[At] ^ Crosses))
        return std::nullopt;
      Settled[At] |= Distance;
      Control[At] |= Crosses;
      At ^= Crosses;
    }
  }
  return Control;
}

Value *Permutation::rearrange(Value *Reg, ArrayRef<int> Places) {
  if (Value *Result = Permutation(B, Reg, Places).findOneInstruction())
    return Result;
  for (bool IsReversed : {false, true})
    if (std::optional<Bytewise> Control = route(Places, IsReversed))
      return B.op(IsReversed ? HVX(vrdelta) : HVX(vdelta),
                  {Reg, B.constantBytes(*Control)});

  // A look-up serves 32 indices. The first half of those are for the table's
  // even bytes, and the rest for the odd ones.
  Bytewise Indices;
  for (int Place : Places)
    Indices.push_back(Place < 0 ? 0 : Place / 2 + Place % 2 * Bytes / 2);
  Value *Index = B.constantBytes(Indices),
        *Result = B.op(HVX(vlutvvb), {Index, Reg, B.getInt32(0)});
  for (int Group = 1; Group != Bytes / 32; ++Group)
    Result = B.op(HVX(vlutvvb_oracc), {Result, Index, Reg, B.getInt32(Group)});
  return Result;
}

Value *Permutation::build() {
  SmallSetVector<int, 4> Used;
  Bytewise Places(Bytes, -1), Owners(Bytes, -1);
  bool Collides = false;
  for (auto [Pick, Place] : zip(Picks, Places)) {
    if (Pick < 0)
      continue;
    Used.insert(Pick / Bytes);
    Place = Pick % Bytes;
    Collides |= Owners[Place] >= 0 && Owners[Place] != Pick / Bytes;
    Owners[Place] = Pick / Bytes;
  }
  // Sources whose bytes are in different places are merged first, and moved
  // once.
  Value *Result = nullptr;
  for (int Source : Used) {
    Bytewise Own(Bytes), Chosen(Bytes);
    for (int I = 0; I != Bytes; ++I) {
      Chosen[I] = Collides ? Picks[I] >= 0 && Picks[I] / Bytes == Source
                           : Owners[I] == Source;
      Own[I] = Chosen[I] ? Places[I] : -1;
    }
    Result = merge(Result,
                   Collides ? rearrange(Sources[Source], Own) : Sources[Source],
                   Chosen);
  }
  return Collides ? Result : rearrange(Result, Places);
}

Value *VectorBuilder::permute(ArrayRef<Value *> Sources, ArrayRef<int> Picks) {
  Permutation Own(*this, Sources, Picks);
  Value *Result = Own.findOneInstruction();
  return Result ? Result : Own.build();
}
