// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Shuffles, as lists of bytes. A few have an instruction, and a table lookup
// does the rest.

#include "ARMSubtarget.h"
#include "Select/ARMVectorSelector.h"

using namespace llvm;
using namespace ARM;
using Ref = VectorSelector::Ref;

/// Whether \p Bytes is what an instruction makes of some of the sources. \p
/// From gives the place of each byte in its two inputs, which are returned.
static std::optional<std::array<Ref, 2>>
match(ArrayRef<int> Bytes, ArrayRef<Ref> Sources, function_ref<int(int)> From) {
  int Size = int(Bytes.size());
  std::array<Ref, 2> Inputs = {};
  for (auto [Index, Wanted] : enumerate(Bytes)) {
    if (Wanted < 0)
      continue;
    int Place = From(int(Index));
    Ref &Input = Inputs[Place / Size];
    if (Place % Size != Wanted % Size ||
        (Input && Input != Sources[Wanted / Size]))
      return std::nullopt;
    Input = Sources[Wanted / Size];
  }
  for (Ref &Input : Inputs)
    Input = Input ? Input : Sources[0];
  return Inputs;
}

/// One instruction for \p Bytes, or nothing. Each source is as long as the
/// result.
Ref VectorSelector::permute(ArrayRef<int> Bytes, ArrayRef<Ref> Sources) {
  int Size = int(Bytes.size());
  MVT Whole = MVT::getVectorVT(MVT::i8, Size);
  for (int Start = 0; Start != Size; ++Start)
    if (auto In = match(Bytes, Sources, [&](int I) { return Start + I; }))
      return Start ? emit(Size == 8 ? VEXTv8i8 : VEXTv16i8, *In, Start)
                   : (*In)[0];

  for (int Step : {4, 2, 1}) {
    MVT VT = inLanes(Whole, 8 * Step);
    int Lanes = Size / Step;
    auto Match = [&](auto FromLane) {
      return match(Bytes, Sources,
                   [&](int I) { return FromLane(I / Step) * Step + I % Step; });
    };
    for (int Lane = 0, Count = 8 / Step; Lane != Lanes; ++Lane)
      if (auto In = Match([&](int) { return Lane; }))
        return emit(Family::find(Family::VDUPlane, VT),
                    Size == 8 ? (*In)[0] : getHalf((*In)[0], Lane / Count),
                    Lane % Count);
    for (auto [Kin, Span] : {std::pair(Family::VREV64, 8),
                             {Family::VREV32, 4},
                             {Family::VREV16, 2}})
      if (int Last = Span / Step - 1; Last > 0)
        if (auto In = Match([&](int L) { return L ^ Last; }))
          return emit(Family::find(Kin, VT), (*In)[0]);
    // With two lanes the three are the same, and only the first exists.
    for (int Second : {0, 1}) {
      if (auto In =
              Match([&](int L) { return (L & ~1) + Second + L % 2 * Lanes; }))
        return emit(Family::find(Family::VTRN, VT), *In, {}, Second);
      if (auto In = Match(
              [&](int L) { return (L + Second * Lanes) / 2 + L % 2 * Lanes; }))
        return emit(Family::find(Family::VZIP, VT), *In, {}, Second);
      if (auto In = Match([&](int L) { return 2 * L + Second; }))
        return emit(Family::find(Family::VUZP, VT), *In, {}, Second);
    }
  }
  return 0;
}

/// A doubleword, from any of four.
Ref VectorSelector::gather(ArrayRef<int> Bytes,
                           function_ref<Ref(unsigned)> GetDoubleword) {
  SmallVector<Ref, 4> Sources;
  SmallVector<int, 8> Places;
  APInt Table(64, 0);
  for (auto [Index, Byte] : enumerate(Bytes)) {
    Places.push_back(-1);
    if (Byte < 0)
      continue;
    Ref Source = GetDoubleword(Byte / 8);
    if (!is_contained(Sources, Source))
      Sources.push_back(Source);
    Places.back() = int(find(Sources, Source) - Sources.begin()) * 8 + Byte % 8;
    Table.insertBits(Places.back(), 8 * Index, 8);
  }
  if (Sources.empty())
    return get({MVT::v8i8});
  if (Ref Result = permute(Places, Sources))
    return Result;
  constexpr unsigned Lookups[] = {VTBL1, VTBL2, VTBL3, VTBL4};
  return emit(Lookups[Sources.size() - 1],
              {joinDoublewords(Sources), constant(MVT::v8i8, Table)});
}

Ref VectorSelector::shuffle(const Operand &First, const Operand &Second,
                            ArrayRef<int> Mask) {
  int Step = int(First.VT.getScalarSizeInBits() / 8),
      Size = int(First.VT.getSizeInBits() / 8);
  SmallVector<int, 16> Bytes;
  for (int Count = Size / Step; !Mask.empty();
       Mask = ST.isLittleEndian() ? Mask.drop_front() : Mask.drop_back()) {
    int Lane = ST.isLittleEndian() ? Mask.front() : Mask.back();
    for (int Byte = 0; Byte != Step; ++Byte)
      Bytes.push_back(Lane < 0 ? -1
                               : Lane / Count * Size +
                                     int(place(Lane % Count, First.VT)) * Step +
                                     Byte);
  }
  std::array<Ref, 2> Sources = {get(First)};
  Sources[1] = any_of(Bytes, [&](int Byte) { return Byte >= Size; })
                   ? get(Second)
                   : Sources[0];

  // Whole doublewords are only renamed.
  bool Renames = all_of(enumerate(Bytes), [&](auto Byte) {
    return Byte.value() < 0 || Byte.value() % 8 == int(Byte.index() % 8);
  });
  if (Bytes.size() == 16 && Size == 16 && !Renames)
    if (Ref Result = permute(Bytes, Sources))
      return Result;
  std::array<Ref, 4> Halves = {};
  auto GetDoubleword = [&](unsigned Index) {
    if (!Halves[Index])
      Halves[Index] =
          Size == 8 ? Sources[Index] : getHalf(Sources[Index / 2], Index % 2);
    return Halves[Index];
  };
  SmallVector<Ref, 2> Parts;
  for (size_t At = 0; At != Bytes.size(); At += 8)
    Parts.push_back(gather(ArrayRef(Bytes).slice(At, 8), GetDoubleword));
  return joinDoublewords(Parts);
}
