// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Hands generic vector instructions to the sequences that the selectors share.

#include "ARMRegisterInfo.h"
#include "Select/ARMVectorSelector.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/ISDOpcodes.h"
#include "llvm/CodeGen/ISelCommon/Select/Intrinsics.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace TargetOpcode;
using Operand = ARM::VectorSelector::Operand;

namespace {

class GenericSelector {
public:
  GenericSelector(const MachineInstr &MI, isel::MachineEmitter &Emitter,
                  const isel::CPURegisterBanks &Banks)
      : MI(MI), MRI(MI.getMF()->getRegInfo()), Vectors(Emitter), Banks(Banks) {}

  Register selectOne();

private:
  Operand operand(const MachineOperand &Op) const;
  Operand operand(unsigned Index) const {
    return operand(MI.getOperand(Index));
  }
  unsigned lane(unsigned Index) const { return *operand(Index).getSplat(); }
  Register selectMask();

  const MachineInstr &MI;
  const MachineRegisterInfo &MRI;
  ARM::MachineVectorSelector Vectors;
  const isel::CPURegisterBanks &Banks;
};

} // namespace

Operand GenericSelector::operand(const MachineOperand &Op) const {
  Register Reg = Op.getReg();
  LLT Ty = MRI.getType(Reg);
  MVT VT = Ty.isVector() ? getMVTForLLT(Ty)
           : Banks.getRow(Reg, MRI).Class == &ARM::GPRRegClass
               ? MVT(MVT::i32)
               : MVT::getFloatingPointVT(Ty.getSizeInBits());
  return {VT, Reg, Op.isUse() ? isel::findBits(Reg, MRI) : std::nullopt};
}

/// The extension of a comparison, which the translator may have folded.
Register GenericSelector::selectMask() {
  Register Mask = MI.getOperand(1).getReg();
  MVT VT = operand(0U).VT;
  // The legalizer joins this with a later change of width.
  if (const auto *Compare = getOpcodeDef<GAnyCmp>(Mask, MRI)) {
    Operand Left = operand(Compare->getOperand(2));
    return Vectors.resizeMask(Vectors.compare(Compare->getCond(), Left,
                                              operand(Compare->getOperand(3))),
                              Left.VT, VT);
  }
  return Vectors.constant(VT, APIntOps::ScaleBitMask(*isel::findBits(Mask, MRI),
                                                     VT.getSizeInBits()));
}

Register GenericSelector::selectOne() {
  switch (MI.getOpcode()) {
  case G_BUILD_VECTOR:
    return Vectors.build(
        operand(0U).VT,
        to_vector(map_range(MI.uses(), [&](auto &Op) { return operand(Op); })));
  case G_EXTRACT_VECTOR_ELT:
    return Vectors.extract(operand(1), lane(2), operand(0U).VT);
  case G_INSERT_VECTOR_ELT:
    return Vectors.insert(operand(1), operand(2), lane(3));
  case G_SHUFFLE_VECTOR:
    return Vectors.shuffle(operand(1), operand(2),
                           MI.getOperand(3).getShuffleMask());
  case G_SHL:
    return Vectors.shift(ISD::SHL, operand(1), operand(2));
  case G_LSHR:
    return Vectors.shift(ISD::SRL, operand(1), operand(2));
  case G_ASHR:
    return Vectors.shift(ISD::SRA, operand(1), operand(2));
  case G_SEXT:
    return MRI.getType(MI.getOperand(1).getReg()).getScalarSizeInBits() == 1
               ? selectMask()
               : Register();
  default:
    return {};
  }
}

Register ARM::selectGenericVector(const MachineInstr &MI,
                                  isel::MachineEmitter &Emitter,
                                  const isel::CPURegisterBanks &Banks) {
  return GenericSelector(MI, Emitter, Banks).selectOne();
}
