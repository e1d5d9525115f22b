// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Hands generic vector instructions to the sequences that the selectors share.

#include "GISel/ARMGenericVectors.h"
#include "ARMRegisterInfo.h"
#include "Select/ARMVectorSelector.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/ISDOpcodes.h"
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
  SmallVector<Register, 4> selectIntrinsic();

private:
  std::optional<APInt> getBits(Register Reg) const;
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

std::optional<APInt> GenericSelector::getBits(Register Reg) const {
  if (!Reg.isVirtual() || !MRI.getType(Reg).isValid())
    return std::nullopt;
  const MachineInstr &Def = *MRI.getVRegDef(Reg);
  unsigned Width = MRI.getType(Reg).getSizeInBits();
  switch (Def.getOpcode()) {
  case G_CONSTANT:
    return Def.getOperand(1).getCImm()->getValue();
  case G_FCONSTANT:
    return Def.getOperand(1).getFPImm()->getValue().bitcastToAPInt();
  case G_IMPLICIT_DEF:
    return APInt(Width, 0);
  case G_TRUNC:
    if (MRI.getType(Reg).isVector())
      return std::nullopt;
    [[fallthrough]];
  case COPY:
  case G_BITCAST:
  case G_MERGE_VALUES:
  case G_BUILD_VECTOR: {
    APInt All(Width, 0);
    unsigned Step = Width / (Def.getNumOperands() - 1);
    for (auto [Index, Op] : enumerate(Def.uses())) {
      std::optional<APInt> Part = getBits(Op.getReg());
      if (!Part)
        return std::nullopt;
      All.insertBits(Part->trunc(Step), Index * Step);
    }
    return All;
  }
  default:
    return std::nullopt;
  }
}

Operand GenericSelector::operand(const MachineOperand &Op) const {
  Register Reg = Op.getReg();
  LLT Ty = MRI.getType(Reg);
  MVT VT = Ty.isVector() ? getMVTForLLT(Ty)
           : Banks.getRow(Reg, MRI).Class == &ARM::GPRRegClass
               ? MVT(MVT::i32)
               : MVT::getFloatingPointVT(Ty.getSizeInBits());
  return {VT, Reg, Op.isUse() ? getBits(Reg) : std::nullopt};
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
  return Vectors.constant(
      VT, APIntOps::ScaleBitMask(*getBits(Mask), VT.getSizeInBits()));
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

SmallVector<Register, 4> GenericSelector::selectIntrinsic() {
  SmallVector<Operand, 6> Args;
  for (const MachineOperand &Op : MI.explicit_uses())
    if (Op.isReg())
      Args.push_back(operand(Op));
  MVT VT = MI.getNumExplicitDefs() ? operand(0U).VT : Args[1].VT;
  // Types here do not tell floats from integers, so the IR has marked them.
  if (MI.getFlag(MachineInstr::FmArcp))
    VT = VT.changeVectorElementType(MVT::f32);
  return to_vector_of<Register, 4>(
      Vectors.intrinsic(cast<GIntrinsic>(MI).getIntrinsicID(), VT, Args));
}

std::optional<SmallVector<Register, 4>>
ARM::selectGenericVector(const MachineInstr &MI, isel::MachineEmitter &Emitter,
                         const isel::CPURegisterBanks &Banks) {
  GenericSelector Selector(MI, Emitter, Banks);
  if (isa<GIntrinsic>(MI))
    return Selector.selectIntrinsic();
  if (Register Only = Selector.selectOne())
    return {{Only}};
  return std::nullopt;
}
