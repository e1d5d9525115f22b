// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Builds INLINEASM instructions for FastISel and GlobalISel. After
// normalizeInlineAsm(), each operand has one constraint that it is known to
// meet.

#include "Prepare/InlineAsm.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/CPU/MachineEmitter.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;
using namespace llvm::isel;

namespace {

/// The operands of one INLINEASM: groups, each headed by a flag word.
class AsmOperands {
public:
  explicit AsmOperands(MachineFunction &MF)
      : MRI(MF.getRegInfo()), TRI(*MF.getSubtarget().getRegisterInfo()),
        TLI(CPUTargetLowering::get(MF)), DL(MF.getDataLayout()) {}

  /// Adds a group of new registers, or of those that \p Code names.
  SmallVector<Register, 2> addRegisters(InlineAsm::Kind Kind, StringRef Code,
                                        Type *Ty, int TiedGroup = -1);
  void addClobber(StringRef Code);
  void addMemory(StringRef Code, Register Pointer);
  void addImmediate(const MachineOperand &Op) {
    startGroup({InlineAsm::Kind::Imm, 1});
    Operands.push_back(Op);
  }
  void appendTo(MachineInstrBuilder &MIB) const;

private:
  void startGroup(InlineAsm::Flag Flag) {
    Groups.push_back(Operands.size());
    Operands.push_back(MachineOperand::CreateImm(Flag));
  }

  MachineRegisterInfo &MRI;
  const TargetRegisterInfo &TRI;
  const CPUTargetLowering &TLI;
  const DataLayout &DL;
  SmallVector<MachineOperand, 16> Operands;
  SmallVector<unsigned, 8> Groups;
  SmallVector<std::pair<unsigned, unsigned>, 4> Ties;
};

} // namespace

SmallVector<Register, 2> AsmOperands::addRegisters(InlineAsm::Kind Kind,
                                                   StringRef Code, Type *Ty,
                                                   int TiedGroup) {
  MVT VT = TLI.getSimpleValueType(DL, Ty);
  auto [Named, Class] = TLI.getRegForInlineAsmConstraint(&TRI, Code, VT);
  unsigned Count = TLI.getNumRegisters(Ty->getContext(), VT);
  bool IsDef = Kind != InlineAsm::Kind::RegUse;
  bool IsTied = TiedGroup >= 0;

  InlineAsm::Flag Flag(Kind, Count);
  if (IsTied)
    Flag.setMatchingOp(TiedGroup);
  else if (!Named)
    Flag.setRegClass(Class->getID());
  startGroup(Flag);

  SmallVector<Register, 2> Regs;
  for (unsigned I = 0; I != Count; ++I) {
    Regs.push_back(Named ? Register(find(*Class, Named)[I])
                         : MRI.createVirtualRegister(Class));
    if (IsTied)
      Ties.emplace_back(Groups[TiedGroup] + 1 + I, Operands.size());
    Operands.push_back(MachineOperand::CreateReg(Regs.back(), IsDef));
    if (Kind == InlineAsm::Kind::RegDefEarlyClobber)
      Operands.back().setIsEarlyClobber();
  }
  return Regs;
}

void AsmOperands::addClobber(StringRef Code) {
  unsigned Reg = TLI.getRegForInlineAsmConstraint(&TRI, Code, MVT::Other).first;
  if (!Reg)
    return;
  startGroup({InlineAsm::Kind::Clobber, 1});
  Operands.push_back(
      MachineOperand::CreateReg(Reg, /*isDef=*/true, /*isImp=*/true));
  Operands.back().setIsEarlyClobber();
}

void AsmOperands::addMemory(StringRef Code, Register Pointer) {
  InlineAsm::Flag Flag(InlineAsm::Kind::Mem, 1);
  Flag.setMemConstraint(TLI.getInlineAsmMemConstraint(Code));
  startGroup(Flag);
  Operands.push_back(MachineOperand::CreateReg(Pointer, /*isDef=*/false));
}

void AsmOperands::appendTo(MachineInstrBuilder &MIB) const {
  MIB.add(Operands);
  for (auto [Def, Use] : Ties)
    MIB->tieOperands(InlineAsm::MIOp_FirstOperand + Def,
                     InlineAsm::MIOp_FirstOperand + Use);
  // A register that is named for an input too holds that input on entry.
  for (MachineOperand &Def : MIB->all_defs())
    if (Def.getReg().isPhysical() && MIB->readsRegister(Def.getReg(), &TRI))
      Def.setIsEarlyClobber(false);
}

SmallVector<Register, 4> MachineEmitter::emitInlineAsm(
    const InlineAsm &Asm, const CallBase &Call,
    function_ref<SmallVector<Register, 2>(unsigned)> GetArgument) {
  constexpr unsigned AccessesMemory =
      InlineAsm::Extra_MayLoad | InlineAsm::Extra_MayStore;
  unsigned Extra =
      (Asm.hasSideEffects() ? InlineAsm::Extra_HasSideEffects : 0) |
      (Asm.isAlignStack() ? InlineAsm::Extra_IsAlignStack : 0);
  auto *Tuple = dyn_cast<StructType>(Call.getType());
  InlineAsm::ConstraintInfoVector Constraints = Asm.ParseConstraints();
  AsmOperands Operands(MF);
  SmallVector<std::pair<Register, Register>, 8> Inputs;
  SmallVector<Register, 4> Outputs;
  unsigned ArgNo = 0, ResultNo = 0;

  for (const InlineAsm::ConstraintInfo &Info : Constraints) {
    StringRef Code = Info.Codes.front();
    if (Info.Type == InlineAsm::isClobber) {
      Extra |= Code == "{memory}" ? AccessesMemory : 0;
      Operands.addClobber(Code);
    } else if (Info.isIndirect) {
      Extra |= AccessesMemory;
      Operands.addMemory(
          Code, copy(TLI.getRegClassFor(WordVT), GetArgument(ArgNo++)[0]));
    } else if (Info.Type == InlineAsm::isOutput) {
      Type *Ty = Tuple ? Tuple->getElementType(ResultNo++) : Call.getType();
      Outputs.append(Operands.addRegisters(
          Info.isEarlyClobber ? InlineAsm::Kind::RegDefEarlyClobber
                              : InlineAsm::Kind::RegDef,
          Code, Ty));
    } else if (Code == "i") {
      Operands.addImmediate(
          *getAsmImmediate(Call.getArgOperand(ArgNo++), MF.getDataLayout()));
    } else {
      int Tied = -1;
      if (!Code.getAsInteger(10, Tied))
        Code = Constraints[Tied].Codes.front();
      SmallVector<Register, 2> Regs =
          Operands.addRegisters(InlineAsm::Kind::RegUse, Code,
                                Call.getArgOperand(ArgNo)->getType(), Tied);
      for (auto [Reg, Value] : zip_equal(Regs, GetArgument(ArgNo++)))
        Inputs.emplace_back(Reg, Value);
    }
  }

  for (auto [Reg, Value] : Inputs)
    copy(Reg, Value);
  MachineInstrBuilder MIB = emitRaw(TargetOpcode::INLINEASM)
                                .addExternalSymbol(Asm.getAsmString().c_str())
                                .addImm(Extra);
  Operands.appendTo(MIB);
  if (const MDNode *SourceLocation = Call.getMetadata("srcloc"))
    MIB.addMetadata(SourceLocation);
  MF.setHasInlineAsm(true);

  for (Register &Reg : Outputs)
    if (Reg.isPhysical())
      Reg = copy(
          TRI.getLargestLegalSuperClass(TRI.getMinimalPhysRegClass(Reg), MF),
          Reg);
  return Outputs;
}
