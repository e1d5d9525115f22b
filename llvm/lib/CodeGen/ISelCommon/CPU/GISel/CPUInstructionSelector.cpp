// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Selects copies, constants, conditions, branches and atomics for GlobalISel.

#include "llvm/CodeGen/ISelCommon/CPU/CPUInstructionSelector.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/CPU/FunctionInfo.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;
using namespace llvm::isel;
using namespace TargetOpcode;

InstrBuilder &CPUInstructionSelector::createBuilder() {
  Lowering = &CPUTargetLowering::get(*MF);
  Emitter = &MF->getInfo<FunctionInfo>()->getEmitter(*MF);
  return *Emitter;
}

MVT CPUInstructionSelector::getVT(Register Reg) const {
  if (LLT Ty = MRI->getType(Reg); Ty.isVector())
    return getMVTForLLT(Ty);
  const CPURegisterBanks::Row &Row = getRow(Reg);
  return *TRI.legalclasstypes_begin(*Row.Class);
}

const MachineInstr *CPUInstructionSelector::getDef(Register Reg) const {
  // A register that selection has made has no type, and nothing to look
  // through.
  if (!MRI->getType(Reg).isValid())
    return MRI->getVRegDef(Reg);
  auto [Def, Origin] = *getDefSrcRegIgnoringCopies(Reg, *MRI);
  return RBI.getRegBank(Origin, *MRI, TRI) == RBI.getRegBank(Reg, *MRI, TRI)
             ? Def
             : MRI->getVRegDef(Reg);
}

Source CPUInstructionSelector::getSource(Register Reg) const {
  const MachineInstr *Def = getDef(Reg);
  if (Def->getOpcode() == G_CONSTANT)
    return Source::constant(Def->getOperand(1).getCImm()->getSExtValue());
  if (Def->getOpcode() == G_FCONSTANT &&
      Def->getOperand(1).getFPImm()->isNullValue())
    return Source::constant(0);
  return Reg;
}

Address CPUInstructionSelector::matchAddress(Register Pointer) const {
  int64_t Offset = 0;
  const MachineInstr *Def = getDef(Pointer);
  for (unsigned Depth = 0; Depth != 4 && Def->getOpcode() == G_PTR_ADD;
       ++Depth) {
    Source Added = getSource(reg(*Def, 2));
    if (!Added.isImm())
      break;
    Offset += Added.Imm;
    Pointer = reg(*Def, 1);
    Def = getDef(Pointer);
  }
  if (Def->getOpcode() == G_GLOBAL_VALUE) {
    const MachineOperand &Global = Def->getOperand(1);
    if (Emitter->isAbsolute(*Global.getGlobal()))
      return Address::ofGlobal(Global.getGlobal(), Global.getOffset() + Offset);
  }
  return Def->getOpcode() == G_FRAME_INDEX
             ? Address::ofSlot(Def->getOperand(1).getIndex(), Offset)
             : Address::ofRegister(Pointer, Offset);
}

std::pair<Register, unsigned>
CPUInstructionSelector::matchScaled(Register Reg) const {
  const MachineInstr &Def = *getDef(Reg);
  if (Def.getOpcode() != G_SHL)
    return {Reg, 0};
  Source By = getSource(reg(Def, 2));
  if (!By.isImm() || By.Imm <= 0 || By.Imm >= 32)
    return {Reg, 0};
  return {reg(Def, 1), By.Imm};
}

/// An integer as one register for each word.
SmallVector<Register, 2> CPUInstructionSelector::getWords(Register Reg) {
  const CPURegisterBanks::Row &Row = getRow(Reg);
  if (Row.Words.empty())
    return {Reg};
  if (const auto *Merge = getOpcodeDef<GMerge>(Reg, *MRI))
    return {Merge->getSourceReg(0), Merge->getSourceReg(1)};
  constrain(Reg);
  SmallVector<Register, 2> Words;
  for (unsigned Index : Row.Words)
    Words.push_back(Emitter->copy((&Row - 1)->Class, Reg, Index));
  return Words;
}

/// A value as the emitter takes it: whole if its type is legal.
SmallVector<Register, 2> CPUInstructionSelector::getParts(Register Reg) {
  if (Lowering->isTypeLegal(MVT::i64))
    return {Reg};
  return getWords(Reg);
}

unsigned CPUInstructionSelector::countParts(Register Reg) const {
  return Lowering->isTypeLegal(MVT::i64) || getRow(Reg).Words.empty() ? 1 : 2;
}

bool CPUInstructionSelector::defineParts(const MachineInstr &MI,
                                         ArrayRef<Register> Words,
                                         unsigned Index) {
  if (Words.size() == 1)
    return define(MI, Words[0], Index);
  const CPURegisterBanks::Row &Row = getRow(reg(MI, Index));
  return define(MI,
                Row.Words.empty() ? Emitter->emitJoin(Words[0], Words[1])
                                  : Emitter->join(Row.Class, Words, Row.Words),
                Index);
}

bool CPUInstructionSelector::selectUnmerge(MachineInstr &MI) {
  SmallVector<Register, 2> Words = getWords(reg(MI, 2));
  auto [Low, High] = Words.size() == 2 ? RegisterPair(Words[0], Words[1])
                                       : Emitter->emitSplit(Words[0]);
  return define(MI, Low, 0) && define(MI, High, 1);
}

bool CPUInstructionSelector::selectExtension(MachineInstr &MI, unsigned Bits,
                                             bool Signed) {
  Register Word = reg(MI, 1);
  if (Bits < 32 &&
      (MI.getOpcode() != G_ANYEXT || (Bits == 1 && Lowering->hasPredicates())))
    Word = Emitter->emitExtend(Word, Bits, Signed);
  return define(MI, MRI->getType(reg(MI, 0)).getSizeInBits() > 32
                        ? Emitter->emitWiden(Word, Signed)
                        : Word);
}

bool CPUInstructionSelector::selectTruncation(MachineInstr &MI) {
  Register Low = getWords(reg(MI, 1))[0];
  if (getVT(reg(MI, 0)) == MVT::i1)
    Low = Emitter->emitBoolean(Emitter->emitTest(Low, false));
  return define(MI, Low);
}

/// The IR legalizer leaves no other vector to be built from its lanes.
bool CPUInstructionSelector::selectVectorConstant(MachineInstr &MI) {
  MVT VT = getVT(reg(MI, 0));
  uint64_t Bits = 0;
  for (auto [I, Op] : enumerate(MI.uses())) {
    const MachineInstr *Def = getDef(Op.getReg());
    if (Def->getOpcode() == G_TRUNC)
      Def = getDef(reg(*Def, 1));
    if (auto Lane = getAnyConstantVRegValWithLookThrough(Op.getReg(), *MRI))
      Bits |= Lane->Value.getZExtValue() << I * VT.getScalarSizeInBits();
    else if (Def->getOpcode() != G_IMPLICIT_DEF)
      return false;
  }
  return define(MI, Emitter->emitConstant(VT, Bits));
}

Condition CPUInstructionSelector::emitComparison(const MachineInstr &MI,
                                                 bool Invert) {
  const auto &Compare = cast<GAnyCmp>(MI);
  CmpInst::Predicate Predicate = Compare.getCond();
  Register Left = Compare.getLHSReg(), Right = Compare.getRHSReg();
  if (Invert)
    Predicate = CmpInst::getInversePredicate(Predicate);
  SmallVector<Register, 2> L = getParts(Left);
  SmallVector<Source, 2> R;
  for (Register Part : getParts(Right))
    R.push_back(getSource(Part));
  MVT VT = getVT(L[0]);
  if (isa<GFCmp>(Compare) && !VT.isVector())
    VT = MVT::getFloatingPointVT(VT.getSizeInBits());
  return Emitter->emitCompare(Predicate, VT, L, R);
}

/// Only the lowest bit of \p Reg counts, so masks and complements of a
/// comparison can be looked through.
Condition CPUInstructionSelector::emitCondition(Register Reg,
                                                const MachineInstr &User,
                                                bool Invert) {
  const MachineInstr *Def = getDef(Reg);
  while (Def->getOpcode() == G_AND || Def->getOpcode() == G_XOR) {
    Source Mask = getSource(reg(*Def, 2));
    if (!Mask.isImm() || !(Mask.Imm & 1))
      break;
    Invert ^= Def->getOpcode() == G_XOR;
    Reg = reg(*Def, 1);
    Def = getDef(Reg);
  }
  // Flags do not last, so each user compares anew.
  if (isa<GAnyCmp>(Def) && Def->getParent() == User.getParent() &&
      (!Lowering->hasPredicates() || MRI->hasOneNonDBGUse(Reg)))
    return emitComparison(*Def, Invert);
  return Emitter->emitTest(Reg, Invert);
}

// The jump that follows is selected already. Where the conditional branch goes
// to the next block, the two trade targets, and the jump goes.
bool CPUInstructionSelector::selectBranch(MachineInstr &MI) {
  MachineBasicBlock &Block = *MI.getParent(),
                    *Target = MI.getOperand(1).getMBB();
  MachineInstr *Jump = MI.getNextNode();
  bool Invert =
      Jump && Jump->isUnconditionalBranch() && Block.isLayoutSuccessor(Target);
  if (Invert) {
    Target = Jump->getOperand(0).getMBB();
    Jump->eraseFromParent();
  }
  Emitter->emitBranch(emitCondition(reg(MI, 0), MI, Invert), Target);
  return true;
}

bool CPUInstructionSelector::selectAtomic(MachineInstr &MI) {
  MachineMemOperand *Memory = &cast<GMemOperation>(MI).getMMO();
  if (MI.getOpcode() == G_LOAD) {
    auto [Low, High] = Emitter->emitAtomicPairLoad(reg(MI, 1), Memory);
    return defineParts(MI, {Low, High}, 0);
  }
  if (MI.getOpcode() == G_ATOMIC_CMPXCHG) {
    SmallVector<Register, 2> Expected = getParts(reg(MI, 2));
    if (unsigned Bits = Memory->getSizeInBits().getValue(); Bits < 32)
      Expected[0] = Emitter->emitExtend(Expected[0], Bits, /*Signed=*/false);
    return defineParts(MI,
                       Emitter->emitCompareSwap(reg(MI, 1), Expected,
                                                getParts(reg(MI, 3)), Memory),
                       0);
  }
  for (auto [Operation, Node, Opcode] : getSimpleAtomicUpdates())
    if (Opcode == MI.getOpcode())
      return define(MI, Emitter->emitAtomicUpdate(Operation, reg(MI, 1),
                                                  reg(MI, 2), Memory));
  return false;
}

bool CPUInstructionSelector::selectIntrinsic(MachineInstr &MI,
                                             Intrinsic::ID ID) {
  SmallVector<Register, 2> Args;
  for (const MachineOperand &Op : MI.explicit_uses())
    if (Op.isReg())
      Args.push_back(Op.getReg());
  std::optional<Register> Result = Emitter->emitIntrinsic(ID, Args);
  return Result && (!*Result || define(MI, *Result));
}

bool CPUInstructionSelector::selectShared(MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case G_CONSTANT:
  case G_FCONSTANT:
    return define(MI, Emitter->emitConstant(getVT(reg(MI, 0)),
                                            getBits(MI).getZExtValue()));
  case G_GLOBAL_VALUE:
  case G_BLOCK_ADDR:
    return define(MI, Emitter->emitSymbol(MI.getOperand(1)));
  case G_FRAME_INDEX:
    return define(MI, Emitter->emitAddress(matchAddress(reg(MI, 0))));
  case G_PTR_ADD: {
    Address Addr = matchAddress(reg(MI, 0));
    return !Addr.Base.isReg() && define(MI, Emitter->emitAddress(Addr));
  }
  case G_MERGE_VALUES:
    return defineParts(MI, {reg(MI, 1), reg(MI, 2)}, 0);
  case G_UNMERGE_VALUES:
    return selectUnmerge(MI);
  case G_BUILD_VECTOR:
    return selectVectorConstant(MI);
  case G_TRUNC:
    return selectTruncation(MI);
  case G_ANYEXT:
  case G_ZEXT:
  case G_SEXT:
    return selectExtension(MI, MRI->getType(reg(MI, 1)).getSizeInBits(),
                           MI.getOpcode() == G_SEXT);
  case G_SEXT_INREG:
    return selectExtension(MI, MI.getOperand(2).getImm(), /*Signed=*/true);
  case G_ICMP:
  case G_FCMP:
    return define(MI, Emitter->emitBoolean(emitComparison(MI, false)));
  case G_SELECT: {
    MVT VT = getVT(reg(MI, 0));
    auto Choice = [&](unsigned Index) {
      return VT == MVT::i32 ? getSource(reg(MI, Index)) : reg(MI, Index);
    };
    return define(MI, Emitter->emitSelect(emitCondition(reg(MI, 1), MI, false),
                                          VT, Choice(2), Choice(3)));
  }
  case G_BRCOND:
    return selectBranch(MI);
  case G_BRINDIRECT:
    Emitter->emitIndirectJump(reg(MI, 0));
    return true;
  case G_BRJT:
    Emitter->emitTableJump(reg(MI, 2), MI.getOperand(1).getIndex());
    return true;
  case G_FENCE:
    Emitter->emitFence(AtomicOrdering(MI.getOperand(0).getImm()),
                       MI.getOperand(1).getImm());
    return true;
  case G_VASTART:
    return selectIntrinsic(MI, Intrinsic::vastart);
  case G_LOAD:
    return countParts(reg(MI, 0)) == 2 && selectAtomic(MI);
  default:
    if (const auto *Intrinsic = dyn_cast<GIntrinsic>(&MI))
      return selectIntrinsic(MI, Intrinsic->getIntrinsicID());
    return MI.mayLoad() && MI.mayStore() && selectAtomic(MI);
  }
}

// Imported patterns know no pointers, so the types of the operands change to
// suit this instruction. Those that are selected later do the same.
bool CPUInstructionSelector::selectImported(MachineInstr &MI) {
  if (MI.getOpcode() == G_PTR_ADD)
    MI.setDesc(TII.get(G_ADD));
  // An atomic word is accessed like any other.
  auto *Access = dyn_cast<GLoadStore>(&MI);
  if (Access && Access->isAtomic()) {
    const MachineMemOperand &Old = Access->getMMO();
    MI.setMemRefs(*MF, MF->getMachineMemOperand(
                           Old.getPointerInfo(),
                           Old.getFlags() | MachineMemOperand::MOVolatile,
                           Old.getMemoryType(), Old.getBaseAlign()));
  }
  if (Access && reg(MI, 0) == reg(MI, 1)) {
    Register Stored = Emitter->copy(getRow(reg(MI, 0)).Class, reg(MI, 0));
    MRI->setType(Stored, MRI->getType(reg(MI, 0)));
    MI.getOperand(0).setReg(Stored);
  }
  for (const MachineOperand &Op : MI.explicit_operands())
    if (Op.isReg() && MRI->getType(Op.getReg()).isPointer())
      MRI->setType(Op.getReg(),
                   LLT::scalar(MRI->getType(Op.getReg()).getSizeInBits()));
  if (Access)
    MRI->setType(reg(MI, 1),
                 LLT::pointer(0, MRI->getType(reg(MI, 1)).getSizeInBits()));
  return selectImpl(MI, *CoverageInfo);
}

bool CPUInstructionSelector::selectGeneric(MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case G_PHI:
    return becomeCopyLike(MI, PHI);
  case G_IMPLICIT_DEF:
    return becomeCopyLike(MI, IMPLICIT_DEF);
  case G_TRUNC:
  case G_ANYEXT:
  case G_BITCAST:
    if (&getRow(reg(MI, 0)) != &getRow(reg(MI, 1)))
      break;
    [[fallthrough]];
  case COPY:
  case G_FREEZE:
  case G_INTTOPTR:
  case G_PTRTOINT:
  case G_ADDRSPACE_CAST:
    return becomeCopyLike(MI, COPY);
  default:
    break;
  }
  bool IsVector = Lowering->hasVectorUnit() && MI.getOpcode() != G_SELECT &&
                  hasVectorOperand(MI);
  if (IsVector ? !selectVectorOperation(MI)
               : !selectShared(MI) && !selectTargetOperation(MI))
    return selectImported(MI);
  MI.eraseFromParent();
  return true;
}
