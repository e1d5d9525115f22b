// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The Hexagon calling convention. Arguments take r0 to r5, a doubleword an even
// pair, and a register that is skipped stays unused. Structures passed by value
// go on the stack. So do unnamed arguments, except under musl.

#include "HexagonISelLowering.h"
#include "MCTargetDesc/HexagonBaseInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::Hexagon;
using isel::CallPart;

static constexpr MCPhysReg Words[] = {R0, R1, R2, R3, R4, R5};
static constexpr MCPhysReg Pairs[] = {D0, D1, D2};

/// Gives \p Part the register at or after \p Next, if that is below \p End.
static bool takeRegister(CallPart &Part, unsigned &Next, unsigned End) {
  unsigned Count = Part.VT.getFixedSizeInBits() / 32;
  Next = alignTo(Next, Count);
  if (Next >= End)
    return false;
  Part.Regs = Count == 2 ? Pairs[Next / 2] : Words[Next];
  Next += Count;
  return true;
}

bool HexagonTargetLowering::supportsCallingConv(
    CallingConv::ID Convention) const {
  return is_contained({CallingConv::C, CallingConv::Fast, CallingConv::Cold},
                      Convention);
}

bool HexagonTargetLowering::savesUnnamedApart() const {
  return getTargetMachine().getTargetTriple().isMusl();
}

/// Whether va_arg looks for an unnamed argument among the registers, which it
/// does for the whole or not at all. Skips those that it passes over.
static bool findUnnamedRoom(ArrayRef<CallPart> Parts, unsigned &Next) {
  unsigned Count = 0;
  for (const CallPart &Part : Parts)
    Count += Part.VT.getFixedSizeInBits() / 32;
  if (Count > 2 || Parts[0].Flags.isByVal())
    return false;
  if (Parts[0].Flags.getNonZeroMemAlign() >= 8)
    Next = alignTo(Next, 2);
  if (Next + Count > std::size(Words))
    Next = std::size(Words);
  return true;
}

void HexagonTargetLowering::placeArguments(isel::CallPlan &Plan) const {
  unsigned Next = 0, Top = 0;
  bool MayUseRegisters = true;
  for (auto [I, Part] : enumerate(Plan.Parts)) {
    bool IsNamed = Part.ArgNo < Plan.NamedArguments;
    // Named structures are packed as tightly as their types allow, but va_arg
    // steps by whole words.
    Align Alignment(
        Part.Flags.isByVal() ? 1 : Part.VT.getStoreSize().getFixedValue());
    if (Part.Flags.isByVal())
      Alignment = Part.Flags.getNonZeroMemAlign();
    if (!IsNamed && (I == 0 || Plan.Parts[I - 1].ArgNo != Part.ArgNo)) {
      auto IsSameArgument = [ArgNo = Part.ArgNo](const CallPart &Other) {
        return Other.ArgNo == ArgNo;
      };
      MayUseRegisters =
          savesUnnamedApart() &&
          findUnnamedRoom(
              ArrayRef(Plan.Parts).drop_front(I).take_while(IsSameArgument),
              Next);
      Alignment =
          std::max({Alignment, Align(4), Part.Flags.getNonZeroMemAlign()});
    }
    if (MayUseRegisters && !Part.Flags.isByVal() &&
        takeRegister(Part, Next, std::size(Words)))
      continue;
    unsigned Size = Part.Flags.isByVal()
                        ? Part.Flags.getByValSize()
                        : Part.VT.getStoreSize().getFixedValue();
    Part.Offset = int(alignTo(Top, Alignment));
    Part.StackBytes = IsNamed ? Size : alignTo(Size, 4);
    Top = Part.Offset + Part.StackBytes;
    Plan.StackAlign = std::max(Plan.StackAlign, Alignment);
  }
  Plan.StackSize = alignTo(Top, 4);
  Plan.Unnamed.Offset = int(Plan.StackSize);
  if (Plan.IsVarArg && savesUnnamedApart()) {
    Plan.Unnamed.Regs = ArrayRef(Words).drop_front(Next);
    Plan.Unnamed.Padding = Next % 2 * 4;
  }
}

void HexagonTargetLowering::placeResults(isel::CallPlan &Plan) const {
  unsigned Next = 0;
  for (CallPart &Part : Plan.Parts)
    if (!takeRegister(Part, Next, 2))
      Part.Regs = {};
}

// A wide value travels in pairs, and a vector of floats lane by lane.
Type *HexagonTargetLowering::getCarrierType(Type *Ty,
                                            const DataLayout &DL) const {
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty);
      Vector && Ty->getScalarType()->isFloatTy())
    return ArrayType::get(Ty->getScalarType(), Vector->getNumElements());
  uint64_t Bits = DL.getTypeSizeInBits(Ty);
  if (Bits <= 64)
    return CommonTargetLowering::getCarrierType(Ty, DL);
  return ArrayType::get(Type::getInt64Ty(Ty->getContext()),
                        divideCeil(Bits, 64));
}

MaybeAlign HexagonTargetLowering::getCarrierAlign(Type *Ty,
                                                  const DataLayout &DL) const {
  return DL.getABITypeAlign(Ty);
}
