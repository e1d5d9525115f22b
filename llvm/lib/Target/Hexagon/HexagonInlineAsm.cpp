// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The registers that inline assembly and global register variables can have.

#include "HexagonISelLowering.h"
#include "HexagonSubtarget.h"
#include "MCTargetDesc/HexagonForms.h"

using namespace llvm;
using namespace llvm::Hexagon;

TargetLowering::ConstraintType
HexagonTargetLowering::getConstraintType(StringRef Code) const {
  return Code == "v" || Code == "q"
             ? C_RegisterClass
             : CPUTargetLowering::getConstraintType(Code);
}

Type *HexagonTargetLowering::getWideAsmType(StringRef Code, Type *Ty) const {
  if (!VectorVT.isValid() || !Ty->isVectorTy())
    return nullptr;
  for (MVT VT : {VectorVT, PairVT, MaskVT}) {
    const TargetRegisterClass *Class =
        getRegForInlineAsmConstraint(nullptr, Code, VT).second;
    if (Class == getRegClassFor(VT) &&
        VT.getSizeInBits() == Ty->getPrimitiveSizeInBits() &&
        (VT == MaskVT) == Ty->isIntOrIntVectorTy(1))
      return EVT(VT).getTypeForEVT(Ty->getContext());
  }
  return nullptr;
}

std::pair<unsigned, const TargetRegisterClass *>
HexagonTargetLowering::getRegForInlineAsmConstraint(const TargetRegisterInfo *,
                                                    StringRef Code,
                                                    MVT VT) const {
  bool IsClobber = VT == MVT::Other,
       IsWide = !IsClobber && VT.getSizeInBits() == 64;
  if (Code == "r")
    return {0, IsWide ? &DoubleRegsRegClass : &IntRegsRegClass};
  const TargetRegisterClass *Vectors =
      VT.isVector() && isTypeLegal(VT) ? getRegClassFor(VT) : nullptr;
  if (Code == "v" || Code == "q")
    return {0, (Code == "q" ? VT == MaskVT : VT == VectorVT || VT == PairVT)
                   ? Vectors
                   : nullptr};
  if (!Code.consume_front("{") || !Code.consume_back("}"))
    return {};
  auto [Name, LowHalf] = Code.split(':');
  MCRegister Reg = findRegister(Name.lower());
  if (IntRegsRegClass.contains(Reg)) {
    if (LowHalf.empty() && !IsWide)
      return {Reg, &IntRegsRegClass};
    Reg = getRegister(DoubleRegsRegClassID, getNumber(Reg) ^ !LowHalf.empty());
    return {Reg, Reg ? &DoubleRegsRegClass : nullptr};
  }
  if (VectorRegsRegClass.contains(Reg) && (VT == PairVT || !LowHalf.empty()))
    Reg = getRegister(VectorPairsRegClassID, getNumber(Reg) ^ !LowHalf.empty());
  for (const TargetRegisterClass *Class :
       {&VectorRegsRegClass, &VectorPairsRegClass, &MaskRegsRegClass})
    if (Class->contains(Reg) && (IsClobber || Class == Vectors))
      return {Reg, Class};
  if (!Reg || !IsClobber || Reg == VTMP)
    return {};
  if (Reg == P3 && !LowHalf.empty())
    Reg = C4;
  return {Reg, PredRegsRegClass.contains(Reg) ? &PredRegsRegClass
                                              : &CtrRegsRegClass};
}

bool HexagonTargetLowering::holdsVariable(const Function &, MCRegister Reg,
                                          bool Writes) const {
  return Reg == C10 || Reg == C11 || (Reg == R19 && ST.isR19Reserved()) ||
         (Reg == FP && !Writes);
}
