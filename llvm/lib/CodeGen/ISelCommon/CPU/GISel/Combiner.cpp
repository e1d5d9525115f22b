// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Simplifies generic instructions once they are legal. It makes one pass, and
// only what every target that uses it can select.

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/GlobalISel/GISelKnownBits.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetMachine.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;
using namespace MIPatternMatch;
using namespace TargetOpcode;

namespace {

constexpr LLT S32 = LLT::scalar(32), S64 = LLT::scalar(64);

class Simplifier {
public:
  explicit Simplifier(MachineFunction &MF)
      : MRI(MF.getRegInfo()), B(MF), Bits(MF) {}

  void visit(MachineInstr &MI);

private:
  std::optional<int64_t> getConstant(Register Reg) const {
    return getIConstantVRegSExtVal(Reg, MRI);
  }
  Register getWord(Register Pair, bool High);
  Register simplifyBinary(unsigned Opcode, Register L, Register R);
  Register simplifyPair(unsigned Opcode, Register L, Register R);
  Register simplifyExtension(Register Value, unsigned Width);
  Register simplify(MachineInstr &MI);
  void replace(Register Old, Register New);

  MachineRegisterInfo &MRI;
  MachineIRBuilder B;
  GISelKnownBits Bits;
};

} // namespace

Register Simplifier::getWord(Register Pair, bool High) {
  if (const auto *Merge = getOpcodeDef<GMerge>(Pair, MRI))
    return Merge->getSourceReg(High);
  return B.buildUnmerge(S32, Pair).getReg(High);
}

/// Where doublewords are whole, names the operations that only move words.
Register Simplifier::simplifyPair(unsigned Opcode, Register L, Register R) {
  if (Opcode == G_OR) {
    for (auto [Low, High] : {std::pair(L, R), std::pair(R, L)}) {
      Register First, Second;
      if (mi_match(Low, MRI, m_GZExt(m_Reg(First))) &&
          mi_match(High, MRI,
                   m_GShl(m_GZExt(m_Reg(Second)), m_SpecificICst(32))) &&
          MRI.getType(First) == S32 && MRI.getType(Second) == S32)
        return B.buildMergeValues(S64, {First, Second}).getReg(0);
    }
    return {};
  }
  if ((Opcode == G_AND && getConstant(R) == UINT32_MAX) ||
      (Opcode == G_LSHR && getConstant(R) == 32))
    return B.buildZExt(S64, getWord(L, Opcode == G_LSHR)).getReg(0);
  return {};
}

Register Simplifier::simplifyBinary(unsigned Opcode, Register L, Register R) {
  bool IsShift = Opcode == G_SHL || Opcode == G_LSHR || Opcode == G_ASHR;
  if (getConstant(L) && !IsShift && Opcode != G_SUB)
    std::swap(L, R);
  std::optional<int64_t> Known = getConstant(R);
  if (Known == 0)
    return Opcode == G_AND ? R : L;
  if (IsShift && getConstant(L) == 0)
    return L;
  if (Known && Opcode == G_AND &&
      Bits.maskedValueIsZero(
          L, APInt(MRI.getType(L).getSizeInBits(), ~*Known, /*isSigned=*/true)))
    return L;
  return MRI.getType(L) == S64 ? simplifyPair(Opcode, L, R) : Register();
}

Register Simplifier::simplifyExtension(Register Value, unsigned Width) {
  auto *Load = dyn_cast<GZExtLoad>(MRI.getVRegDef(Value));
  if (Load && Load->getMemSizeInBits() == Width && MRI.hasOneNonDBGUse(Value)) {
    Load->setDesc(B.getTII().get(G_SEXTLOAD));
    return Value;
  }
  return Bits.computeNumSignBits(Value) >
                 MRI.getType(Value).getSizeInBits() - Width
             ? Value
             : Register();
}

/// What replaces the result of \p MI, if anything.
Register Simplifier::simplify(MachineInstr &MI) {
  auto Reg = [&](unsigned Index) { return MI.getOperand(Index).getReg(); };
  switch (MI.getOpcode()) {
  case G_ADD:
  case G_SUB:
  case G_AND:
  case G_OR:
  case G_XOR:
  case G_SHL:
  case G_LSHR:
  case G_ASHR:
    return simplifyBinary(MI.getOpcode(), Reg(1), Reg(2));
  case COPY:
    return MRI.getType(Reg(0)).isValid() && canReplaceReg(Reg(0), Reg(1), MRI)
               ? Reg(1)
               : Register();
  case G_PTR_ADD:
    return getConstant(Reg(2)) == 0 ? Reg(1) : Register();
  case G_SEXT_INREG:
    return simplifyExtension(Reg(1), MI.getOperand(2).getImm());
  case G_TRUNC: {
    if (auto Known = getConstant(Reg(1)); Known && MRI.getType(Reg(0)) == S32)
      return B.buildConstant(S32, int32_t(*Known)).getReg(0);
    Register Narrow;
    return mi_match(Reg(1), MRI, m_GZExt(m_Reg(Narrow))) &&
                   MRI.getType(Narrow) == MRI.getType(Reg(0))
               ? Narrow
               : Register();
  }
  case G_LOAD: {
    // Every narrow load clears the rest of its register.
    auto &Load = cast<GLoad>(MI);
    if (MRI.getType(Reg(0)) == S32 && Load.getMemSize().getValue() < 4 &&
        !Load.isAtomic())
      MI.setDesc(B.getTII().get(G_ZEXTLOAD));
    return {};
  }
  default:
    return {};
  }
}

/// The definition of \p Old is about to go.
void Simplifier::replace(Register Old, Register New) {
  if (!canReplaceReg(Old, New, MRI))
    return (void)B.buildCopy(Old, New);
  for (MachineOperand &Use : make_early_inc_range(MRI.use_operands(Old)))
    Use.setReg(New);
}

void Simplifier::visit(MachineInstr &MI) {
  if (!(isPreISelGenericOpcode(MI.getOpcode()) || MI.isCopy()) ||
      !MI.getNumDefs() || MI.isPHI() ||
      MRI.getType(MI.getOperand(0).getReg()).isVector())
    return;
  B.setInstrAndDebugLoc(MI);
  if (auto *Split = dyn_cast<GUnmerge>(&MI)) {
    if (!getOpcodeDef<GMerge>(Split->getSourceReg(), MRI))
      return;
    for (bool High : {false, true})
      replace(Split->getReg(High), getWord(Split->getSourceReg(), High));
  } else if (Register Simpler = simplify(MI)) {
    replace(MI.getOperand(0).getReg(), Simpler);
  } else {
    return;
  }
  MI.eraseFromParent();
}

void isel::CPUPassConfig::combine(MachineFunction &MF) {
  Simplifier S(MF);
  for (MachineBasicBlock *MBB : ReversePostOrderTraversal(&MF))
    for (MachineInstr &MI : make_early_inc_range(*MBB))
      S.visit(MI);
}
