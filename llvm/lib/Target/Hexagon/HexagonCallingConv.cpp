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

static unsigned sizeOf(const CallPart &Part) {
  return Part.Flags.isByVal() ? Part.Flags.getByValSize()
                              : Part.VT.getStoreSize().getFixedValue();
}

/// The words of the argument that \p Parts begins with.
static unsigned countWords(ArrayRef<CallPart> Parts) {
  unsigned Count = 0;
  for (const CallPart &Part : Parts) {
    if (Part.ArgNo != Parts[0].ArgNo)
      break;
    Count += divideCeil(sizeOf(Part), 4);
  }
  return Count;
}

void HexagonTargetLowering::placeArguments(isel::CallPlan &Plan) const {
  unsigned Next = 0, Top = 0;
  bool MayUseRegisters = true;
  for (auto [I, Part] : enumerate(Plan.Parts)) {
    bool IsNamed = Part.ArgNo < Plan.NamedArguments;
    // Named structures are packed as tightly as their types allow, but va_arg
    // steps by whole words.
    Align Alignment = Part.Flags.isByVal() ? Part.Flags.getNonZeroMemAlign()
                                           : Align(sizeOf(Part));
    if (!IsNamed && (I == 0 || Plan.Parts[I - 1].ArgNo != Part.ArgNo)) {
      Alignment =
          std::max({Alignment, Align(4), Part.Flags.getNonZeroMemAlign()});
      // Under musl, va_arg reads up to two words as it would an int or a long
      // long, whatever their type. Once at the stack, it never turns back.
      unsigned Count = countWords(ArrayRef(Plan.Parts).drop_front(I));
      MayUseRegisters = savesUnnamedApart() && (Count == 1 || Count == 2);
      if (MayUseRegisters) {
        Alignment = Align(4 * uint64_t(Count));
        Next = alignTo(Next, Count);
      }
    }
    unsigned Size = sizeOf(Part);
    if (MayUseRegisters && !Part.Flags.isByVal() &&
        takeRegister(Part, Next, std::size(Words)))
      continue;
    if (MayUseRegisters && !IsNamed && Next < std::size(Words)) {
      Part.Regs = ArrayRef(Words).slice(Next, divideCeil(Size, 4));
      Next += Part.Regs.size();
      continue;
    }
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
    return CPUTargetLowering::getCarrierType(Ty, DL);
  return ArrayType::get(Type::getInt64Ty(Ty->getContext()),
                        divideCeil(Bits, 64));
}

MaybeAlign HexagonTargetLowering::getCarrierAlign(Type *Ty,
                                                  const DataLayout &DL) const {
  return DL.getABITypeAlign(Ty);
}
