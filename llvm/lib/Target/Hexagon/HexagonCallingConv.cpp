// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The Hexagon calling convention. Arguments take r0 to r5, a doubleword an even
// pair, and a register that is skipped stays unused. Structures passed by value
// go on the stack. So do unnamed arguments, except under musl. HVX's vectors
// take v0 to v15 in the same way, unless they are unnamed.

#include "HexagonISelLowering.h"
#include "HexagonSubtarget.h"
#include "MCTargetDesc/HexagonBaseInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::Hexagon;
using isel::CallPart;

static constexpr MCPhysReg Words[] = {R0, R1, R2, R3, R4, R5};
static constexpr MCPhysReg Pairs[] = {D0, D1, D2};

static constexpr MCPhysReg Vectors[] = {V0, V1, V2,  V3,  V4,  V5,  V6,  V7,
                                        V8, V9, V10, V11, V12, V13, V14, V15};
static constexpr MCPhysReg VectorPairs[] = {W0, W1, W2, W3, W4, W5, W6, W7};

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

/// Gives \p Part the first vector register or pair among the bits of \p Free.
static bool takeVector(CallPart &Part, bool IsPair, unsigned &Free) {
  for (unsigned Number = 0; Number != std::size(Vectors);
       Number += 1 + IsPair) {
    unsigned Wanted = (IsPair ? 3 : 1) << Number;
    if (Wanted & ~Free)
      continue;
    Free &= ~Wanted;
    Part.Regs = IsPair ? VectorPairs[Number / 2] : Vectors[Number];
    return true;
  }
  return false;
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
  unsigned Next = 0, Top = 0, FreeVectors = maxUIntN(std::size(Vectors));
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
    bool IsVector = Part.VT == VectorVT || Part.VT == PairVT;
    if (IsVector && IsNamed) {
      if (takeVector(Part, Part.VT == PairVT, FreeVectors))
        continue;
      Alignment = Align(ST.getVectorBytes());
    }
    if (MayUseRegisters && !IsVector && !Part.Flags.isByVal() &&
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
  // A caller that moves sp for the call keeps it aligned for vectors.
  if (Plan.StackAlign > 8 && VectorVT.isValid())
    Plan.StackSize = alignTo(Top, Plan.StackAlign);
  if (Plan.IsVarArg && savesUnnamedApart()) {
    Plan.Unnamed.Regs = ArrayRef(Words).drop_front(Next);
    Plan.Unnamed.Padding = Next % 2 * 4;
  }
}

void HexagonTargetLowering::placeResults(isel::CallPlan &Plan) const {
  unsigned Next = 0, FreeVectors = 3;
  for (CallPart &Part : Plan.Parts)
    if (Part.VT == VectorVT || Part.VT == PairVT
            ? !takeVector(Part, Part.VT == PairVT, FreeVectors)
            : !takeRegister(Part, Next, 2))
      Part.Regs = {};
}

/// Whether \p Ty travels in HVX's registers. It has to fill half of one.
bool HexagonTargetLowering::isVectorArgument(Type *Ty) const {
  Type *Lane = Ty->getScalarType();
  bool HasFloats = ST.getCore().VectorVersion >= 68;
  return VectorVT.isValid() && Ty->isVectorTy() &&
         Ty->getPrimitiveSizeInBits() * 2 >= VectorVT.getFixedSizeInBits() &&
         (Lane->isIntegerTy(8) || Lane->isIntegerTy(16) ||
          Lane->isIntegerTy(32) ||
          (HasFloats && (Lane->isHalfTy() || Lane->isFloatTy())));
}

// Otherwise a wide value travels in pairs, and a vector of floats lane by lane.
Type *HexagonTargetLowering::getCarrierType(Type *Ty,
                                            const DataLayout &DL) const {
  if (isVectorArgument(Ty)) {
    uint64_t Count =
        divideCeil(DL.getTypeSizeInBits(Ty), VectorVT.getFixedSizeInBits());
    Type *Part =
        EVT(Count == 1 ? VectorVT : PairVT).getTypeForEVT(Ty->getContext());
    return Count <= 2 ? Part : ArrayType::get(Part, divideCeil(Count, 2));
  }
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
