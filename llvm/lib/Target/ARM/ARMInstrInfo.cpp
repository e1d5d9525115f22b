// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Copies, spills, branch analysis, predication and compare elimination.

#include "ARMInstrInfo.h"
#include "ARMSubtarget.h"
#include "Machine/ARMBuilder.h"
#include "Machine/ARMLiteralPool.h"
#include "llvm/CodeGen/ISelCommon/Select/SymbolAccess.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/SelectionDAGNodes.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/MC/MCInstBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

#define GET_INSTRINFO_CTOR_DTOR
#include "ARMGenInstrInfo.inc"

void ARMInstrInfo::serve(const ARMSubtarget &Owner) {
  ST = &Owner;
  if (ST->isThumb1())
    Own = {ARM::tBRANCH, ARM::B, 3};
}

void ARMInstrInfo::copyPhysReg(MachineBasicBlock &MBB,
                               MachineBasicBlock::iterator Before,
                               const DebugLoc &Loc, MCRegister To,
                               MCRegister From, bool) const {
  const TargetRegisterInfo &TRI =
      *MBB.getParent()->getSubtarget().getRegisterInfo();
  ArrayRef<unsigned> Words = ST->getPairWords();
  auto Low = [&](MCRegister Pair) { return TRI.getSubReg(Pair, Words[0]); };
  auto High = [&](MCRegister Pair) { return TRI.getSubReg(Pair, Words[1]); };
  ARMBuilder B(MBB, Before, Loc);
  bool ToCore = ARM::GPRRegClass.contains(To);
  if (To == ARM::VPR || From == ARM::VPR) {
    B.emit(ToCore ? ARM::qFROM_P0 : ARM::qTO_P0).use(From).def(To);
  } else if (ARM::GPRRegClass.contains(From)) {
    B.emit(ToCore ? ARM::MOVr : ARM::VMOVSR).use(From).def(To);
  } else if (ARM::SPRRegClass.contains(From)) {
    B.emit(ToCore ? ARM::VMOVRS : ARM::VMOVS).use(From).def(To);
  } else if (ARM::DPRRegClass.contains(To, From)) {
    B.emit(ARM::VMOVD).use(From).def(To);
  } else if (ARM::DPRRegClass.contains(From) &&
             ARM::GPRPairRegClass.contains(To)) {
    B.emit(ARM::VMOVRRD).use(From).insert({Low(To), High(To)});
  } else if (ARM::DPRRegClass.contains(To) &&
             ARM::GPRPairRegClass.contains(From)) {
    B.emit(ARM::VMOVDRR).use(Low(From)).use(High(From)).def(To);
  } else if (ARM::GPRPairRegClass.contains(To, From)) {
    B.emit(ARM::MOVr).use(Low(From)).def(Low(To));
    B.emit(ARM::MOVr).use(High(From)).def(High(To));
  } else if (ARM::QPRRegClass.contains(To, From) && ST->hasMVE()) {
    B.emit(ARM::qVORR)
        .use(To)
        .use(From)
        .use(From)
        .insert({To})
        ->getOperand(1)
        .setIsUndef();
  } else if (ARM::QPRRegClass.contains(To, From)) {
    B.emit(ARM::VORRv16i8).use(From).use(From).def(To);
  } else if (bool IsLong = ARM::QQQQPRRegClass.contains(To, From);
             IsLong || ARM::QQPRRegClass.contains(To, From)) {
    for (unsigned Half : IsLong ? std::array{ARM::qqsub_0, ARM::qqsub_1}
                                : std::array{ARM::qsub_0, ARM::qsub_1})
      copyPhysReg(MBB, Before, Loc, TRI.getSubReg(To, Half),
                  TRI.getSubReg(From, Half), false);
  } else {
    report_fatal_error(Twine("cannot copy ") + TRI.getName(From) + " to " +
                       TRI.getName(To));
  }
}

void ARMInstrInfo::accessSlot(MachineBasicBlock &MBB,
                              MachineBasicBlock::iterator Before,
                              const MachineOperand &Reg, int Slot,
                              const TargetRegisterClass &Class) const {
  MachineFunction &MF = *MBB.getParent();
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  bool IsLoad = Reg.isDef();
  unsigned Opcode = IsLoad ? ARM::LDRi : ARM::STRi, Size = 4;
  if (ST->isThumb1())
    Opcode = IsLoad ? ARM::tLDRslot : ARM::tSTRslot;
  else if (ARM::DPRRegClass.hasSubClassEq(&Class))
    Opcode = IsLoad ? ARM::VLDRD : ARM::VSTRD, Size = 8;
  else if (&Class == &ARM::VCCRRegClass)
    Opcode = IsLoad ? ARM::qLOAD_P0 : ARM::qSTORE_P0;
  else if (ARM::QQQQPRRegClass.hasSubClassEq(&Class))
    Opcode = IsLoad ? ARM::qRELOAD4 : ARM::qSPILL4, Size = 64;
  else if (ARM::QQPRRegClass.hasSubClassEq(&Class) && ST->hasMVE())
    Opcode = IsLoad ? ARM::qRELOAD2 : ARM::qSPILL2, Size = 32;
  else if (ARM::QPRRegClass.hasSubClassEq(&Class) && ST->hasMVE())
    Opcode = IsLoad ? ARM::qVLDRWuv4i32 : ARM::qVSTRWv4i32, Size = 16;
  else if (ARM::QPRRegClass.hasSubClassEq(&Class))
    Opcode = IsLoad ? ARM::VLD1Q : ARM::VST1Q, Size = 16;
  else if (ARM::QQPRRegClass.hasSubClassEq(&Class))
    Opcode = IsLoad ? ARM::VLD1QQ : ARM::VST1QQ, Size = 32;
  else if (IsLoad && ARM::GPRPairRegClass.hasSubClassEq(&Class))
    Opcode = ARM::RELOAD_PAIR, Size = 8;
  else if (ARM::SPRRegClass.contains(*Class.begin()))
    Opcode = IsLoad ? ARM::VLDRS : ARM::VSTRS;

  auto Access = [&](const MachineOperand &Value, int64_t Offset) {
    MachineInstrBuilder MIB = BuildMI(MBB, Before, DebugLoc(), get(Opcode))
                                  .add(Value)
                                  .addFrameIndex(Slot)
                                  .addImm(Offset);
    if (get(Opcode).operands().back().isPredicate())
      MIB.addImm(ARM::AL).addReg(0);
    MIB.addMemOperand(MF.getMachineMemOperand(
        MachinePointerInfo::getFixedStack(MF, Slot, Offset),
        IsLoad ? MachineMemOperand::MOLoad : MachineMemOperand::MOStore, Size,
        Align(4)));
  };
  if (IsLoad || !ARM::GPRPairRegClass.hasSubClassEq(&Class)) {
    Access(Reg, 0);
    return;
  }
  for (unsigned Half : {ARM::gsub_0, ARM::gsub_1}) {
    Register Pair = Reg.getReg();
    MachineOperand Word = MachineOperand::CreateReg(
        Pair.isPhysical() ? Register(TRI.getSubReg(Pair, Half)) : Pair,
        /*isDef=*/false);
    if (Pair.isVirtual())
      Word.setSubReg(Half);
    Access(Word, Half == ARM::gsub_0 ? 0 : 4);
  }
}

Register ARMInstrInfo::matchSlotAccess(const MachineInstr &MI, int &Slot,
                                       bool IsLoad) const {
  auto Opcodes =
      IsLoad ? std::array{ARM::tLDRslot, ARM::LDRi, ARM::VLDRS, ARM::VLDRD}
             : std::array{ARM::tSTRslot, ARM::STRi, ARM::VSTRS, ARM::VSTRD};
  if (!is_contained(Opcodes, MI.getOpcode()) || !MI.getOperand(1).isFI() ||
      MI.getOperand(2).getImm() != 0 || MI.getOperand(0).getSubReg())
    return {};
  Slot = MI.getOperand(1).getIndex();
  int64_t Size = MI.getOpcode() == Opcodes.back() ? 8 : 4;
  return MI.getMF()->getFrameInfo().getObjectSize(Slot) == Size
             ? MI.getOperand(0).getReg()
             : Register();
}

// There is one predicate, and a count of lanes is quicker made again than kept.
bool ARMInstrInfo::isReallyTriviallyReMaterializable(
    const MachineInstr &MI) const {
  if (is_contained({ARM::qVCTP8, ARM::qVCTP16, ARM::qVCTP32, ARM::qVCTP64},
                   MI.getOpcode()))
    return !MI.getOperand(3).getReg();
  return TargetInstrInfo::isReallyTriviallyReMaterializable(MI);
}

static void expandPairReload(MachineInstr &MI) {
  const TargetRegisterInfo &TRI = *MI.getMF()->getSubtarget().getRegisterInfo();
  Register Pair = MI.getOperand(0).getReg(), Base = MI.getOperand(1).getReg();
  // A far slot's address may be in the pair.
  bool HighFirst = Base == TRI.getSubReg(Pair, ARM::gsub_0);
  for (bool High : {HighFirst, !HighFirst})
    ARMBuilder(MI)
        .emit(ARM::LDRi)
        .use(Base)
        .imm(MI.getOperand(2).getImm() + (High ? 4 : 0))
        .def(TRI.getSubReg(Pair, High ? ARM::gsub_1 : ARM::gsub_0));
  MI.eraseFromParent();
}

bool ARMInstrInfo::expandPostRAPseudo(MachineInstr &MI) const {
  if (MI.getOpcode() == ARM::RELOAD_PAIR) {
    expandPairReload(MI);
    return true;
  }
  if (MI.getOpcode() == ARM::VMOVCCQ) {
    const TargetRegisterInfo &TRI =
        *MI.getMF()->getSubtarget().getRegisterInfo();
    for (unsigned Half : {ARM::dsub_0, ARM::dsub_1}) {
      MachineInstrBuilder Move =
          BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), get(ARM::VMOVCCD));
      for (const MachineOperand &Op :
           make_range(MI.operands_begin(), MI.operands_begin() + 3))
        Move.addReg(TRI.getSubReg(Op.getReg(), Half),
                    getDefRegState(Op.isDef()) |
                        getUndefRegState(Op.isUndef()));
      Move.add(MI.getOperand(3)).addReg(ARM::CPSR);
    }
    MI.eraseFromParent();
    return true;
  }
  if (MI.getOpcode() != ARM::ABS)
    return false;
  Register Reg = MI.getOperand(0).getReg();
  ARMBuilder B(MI);
  B.inheritUndefs(MI);
  B.emit(ARM::CMPri).use(Reg).imm(0).insert();
  B.emit(ARM::RSBri).use(Reg).imm(0).when(ARM::MI).def(Reg);
  MI.eraseFromParent();
  return true;
}

unsigned ARMInstrInfo::getSymbolBytes(const MachineInstr &Move) const {
  if (!ST->isThumb())
    return 12;
  unsigned Access = Move.getOperand(1).getTargetFlags();
  unsigned Load =
      ST->isThumb1() || ARM::isLow(Move.getOperand(0).getReg()) ? 2 : 4;
  unsigned Bytes = ARM::getLiteral(Move) ? Load : ST->usesMovt() ? 8 : 14;
  if (Access == isel::Absolute)
    return Bytes;
  return Bytes + 2 + (Access >= isel::ThroughGOT ? Load : 0);
}

unsigned ARMInstrInfo::getInstSizeInBytes(const MachineInstr &MI) const {
  const MachineFunction &MF = *MI.getMF();
  switch (MI.getOpcode()) {
  case ARM::INLINEASM:
    return getInlineAsmLength(MI.getOperand(0).getSymbolName(),
                              *MF.getTarget().getMCAsmInfo());
  case ARM::MOVsym:
    return getSymbolBytes(MI);
  case ARM::LITERAL:
    return ST->isThumb1() ||
                   (ST->isThumb() && ARM::isLow(MI.getOperand(0).getReg()))
               ? 2
               : 4;
  case ARM::BR_JT:
  case ARM::BR_TABLE:
    // In Thumb, each entry may need a branch of its own.
    return 10 + (ST->isThumb() ? 6 : 4) *
                    MF.getJumpTableInfo()
                        ->getJumpTables()[MI.getOperand(1).getIndex()]
                        .MBBs.size();
  case ARM::BLX:
    if (ST->hasFeature(ARM::FeatureHardenCalls) ||
        !ST->hasFeature(ARM::FeatureV5T))
      return 24;
    break;
  default:
    break;
  }
  unsigned Bytes =
      (ST->isThumb1() ? get(ARM::getFirstTwin(MI.getOpcode())) : MI.getDesc())
          .getSize();
  return Bytes +
         (MI.isBarrier() && ST->hasFeature(ARM::FeatureHardenJumps) ? 8 : 0);
}

unsigned ARMInstrInfo::getEncodedSize(const MachineInstr &MI) const {
  unsigned Most = getInstSizeInBytes(MI);
  if (!ST->isThumb() || ST->isThumb1())
    return Most;
  // The assembler may add an IT to each line.
  if (MI.isInlineAsm())
    return Most + Most / 2;
  if (MI.isPseudo() || Most != 4)
    return Most;
  MCInst Inst;
  Inst.setOpcode(MI.getOpcode());
  for (const MachineOperand &Op : MI.explicit_operands())
    Inst.addOperand(Op.isReg()   ? MCOperand::createReg(Op.getReg())
                    : Op.isImm() ? MCOperand::createImm(Op.getImm())
                                 : MCOperand());
  return get(ARM::findThumbForm(Inst, MI.getDesc())).getSize();
}

MCInst ARMInstrInfo::getNop() const {
  if (ST->has(ARM::NOP))
    return MCInstBuilder(ST->isThumb() ? ARM::nNOP : ARM::NOP);
  MCRegister Reg = ST->isThumb() ? ARM::R8 : ARM::R0;
  return MCInstBuilder(ST->isThumb() ? ARM::nMOVr : ARM::MOVr)
      .addReg(Reg)
      .addReg(Reg)
      .addImm(ARM::AL)
      .addReg(0)
      .addReg(0);
}

unsigned ARMInstrInfo::insertBranch(MachineBasicBlock &MBB,
                                    MachineBasicBlock *Taken,
                                    MachineBasicBlock *Other,
                                    ArrayRef<MachineOperand> Cond,
                                    const DebugLoc &Loc, int *) const {
  ARMBuilder B(MBB, MBB.end(), Loc);
  if (Cond.empty())
    B.emit(ARM::B).block(Taken).insert();
  else if (Cond.size() == 3)
    B.emit(ARM::tBRANCH)
        .block(Taken)
        .add(Cond[0])
        .add(Cond[1])
        .add(Cond[2])
        .insert()
        ->clearKillInfo();
  else
    B.emit(ARM::Bcc).block(Taken).when(Cond[0].getImm()).insert();
  if (Other)
    B.emit(ARM::B).block(Other).insert();
  return Other ? 2 : 1;
}

bool ARMInstrInfo::reverseBranchCondition(
    SmallVectorImpl<MachineOperand> &Cond) const {
  Cond[0].setImm(ARM::invert(ARM::CondCode(Cond[0].getImm())));
  return false;
}

ARM::CondCode ARM::getCondition(const MachineInstr &MI) {
  int Index = MI.getDesc().findFirstPredOperandIdx();
  return Index < 0 ? ARM::AL : ARM::CondCode(MI.getOperand(Index).getImm());
}

unsigned ARM::countCovered(const MachineInstr &MI) {
  if (MI.getOpcode() != IT && MI.getOpcode() != IT_LAST &&
      !opensBeatBlock(MI.getDesc()))
    return isSkip(MI);
  return 4 - countr_zero(uint64_t(
                 MI.getOperand(MI.getDesc().getNumOperands() - 1).getImm()));
}

bool ARM::leavesFlagsLive(const MachineBasicBlock &MBB) {
  return any_of(MBB.successors(), [](const MachineBasicBlock *Next) {
    return Next->isLiveIn(CPSR);
  });
}

bool ARM::findConditions(MachineInstr &Setter,
                         SmallVectorImpl<MachineOperand *> &Conditions) {
  MachineBasicBlock &MBB = *Setter.getParent();
  unsigned Window = 32;
  for (MachineInstr &MI : instructionsWithoutDebug(
           std::next(Setter.getIterator()), MBB.instr_end())) {
    bool Writes = MI.isCall() || MI.definesRegister(CPSR, nullptr),
         IsConditional = getCondition(MI) != AL;
    if (--Window == 0 || (IsConditional && Writes) ||
        count_if(MI.all_uses(), [](const MachineOperand &Op) {
          return Op.getReg() == CPSR;
        }) != IsConditional)
      return false;
    if (IsConditional)
      Conditions.push_back(
          &MI.getOperand(MI.getDesc().findFirstPredOperandIdx()));
    if (Writes)
      return true;
  }
  return !leavesFlagsLive(MBB);
}

void ARM::stepBack(LiveRegUnits &Live, const MachineInstr &MI) {
  if (getCondition(MI) == AL)
    return Live.stepBackward(MI);
  Live.accumulate(MI);
}

bool ARM::isZeroTest(const MachineInstr &Compare, const MachineInstr &Branch) {
  const MachineBasicBlock &MBB = *Branch.getParent();
  return Branch.getOpcode() == Bcc && getCondition(Branch) <= NE &&
         Compare.getOpcode() == CMPri && Compare.getOperand(1).getImm() == 0 &&
         isLow(Compare.getOperand(0).getReg()) && getCondition(Compare) == AL &&
         !leavesFlagsLive(MBB) &&
         std::none_of(std::next(Branch.getIterator()), MBB.instr_end(),
                      [](const MachineInstr &MI) {
                        return MI.readsRegister(CPSR, nullptr);
                      });
}

bool ARMInstrInfo::isPredicated(const MachineInstr &MI) const {
  return ARM::getCondition(MI) != ARM::AL;
}

// Unwind tables cannot describe a conditional prologue, and no barrier may be
// in the way of what falls through.
bool ARMInstrInfo::isPredicable(const MachineInstr &MI) const {
  return MI.isPredicable() && !MI.getFlag(MachineInstr::FrameSetup) &&
         !(MI.isReturn() && ST->hasFeature(ARM::FeatureHardenJumps));
}

bool ARMInstrInfo::PredicateInstruction(MachineInstr &MI,
                                        ArrayRef<MachineOperand> Cond) const {
  if (MI.getOpcode() == ARM::B) {
    MI.setDesc(get(ARM::Bcc));
    MachineInstrBuilder(*MI.getMF(), MI)
        .addImm(Cond[0].getImm())
        .addReg(ARM::CPSR);
    return true;
  }
  int Index = MI.getDesc().findFirstPredOperandIdx();
  if (Index < 0)
    return false;
  MI.getOperand(Index).setImm(Cond[0].getImm());
  MI.getOperand(Index + 1).setReg(ARM::CPSR);
  return true;
}

// B lists every condition that a block has been given. Those stay as they are
// when the block is predicated on A, so each has to fail where A does.
bool ARMInstrInfo::SubsumesPredicate(ArrayRef<MachineOperand> A,
                                     ArrayRef<MachineOperand> B) const {
  return all_of(B, [&](const MachineOperand &Op) {
    return !Op.isImm() || Op.getImm() == A[0].getImm();
  });
}

bool ARMInstrInfo::ClobbersPredicate(MachineInstr &MI,
                                     std::vector<MachineOperand> &Clobbers,
                                     bool) const {
  for (const MachineOperand &Op : MI.operands())
    if (Op.isRegMask() ||
        (Op.isReg() && Op.isDef() && Op.getReg() == ARM::CPSR))
      Clobbers.push_back(Op);
  return !Clobbers.empty();
}

// On average, a conditional block is to waste at most one and a half
// instructions, its IT included.
bool ARMInstrInfo::isProfitableToIfCvt(MachineBasicBlock &MBB, unsigned Cycles,
                                       unsigned, BranchProbability Runs) const {
  if (!ST->isThumb() || !MBB.getParent()->getFunction().hasOptSize() ||
      MBB.pred_empty())
    return Cycles <= 3 &&
           Runs.getCompl().scale(100 * (Cycles + ST->isThumb())) <= 150;
  // An IT is as long as a branch, and needs the comparison that cbz does not.
  MachineBasicBlock &Head = **MBB.pred_begin();
  auto Branch = Head.getFirstTerminator();
  return Cycles <= 4 &&
         (Branch == Head.begin() || Branch == Head.end() ||
          !ARM::isZeroTest(*prev_nodbg(Branch, Head.begin()), *Branch));
}

bool ARMInstrInfo::areLoadsFromSameBasePtr(SDNode *L, SDNode *R,
                                           int64_t &LeftOffset,
                                           int64_t &RightOffset) const {
  auto IsWord = [](const SDNode *N) {
    return N->isMachineOpcode() && N->getMachineOpcode() == ARM::LDRi;
  };
  if (!IsWord(L) || !IsWord(R) || L->getOperand(0) != R->getOperand(0) ||
      L->ops().back() != R->ops().back().get())
    return false;
  LeftOffset = cast<ConstantSDNode>(L->getOperand(1))->getSExtValue();
  RightOffset = cast<ConstantSDNode>(R->getOperand(1))->getSExtValue();
  return true;
}

bool ARMInstrInfo::analyzeCompare(const MachineInstr &MI, Register &Left,
                                  Register &Right, int64_t &Mask,
                                  int64_t &Value) const {
  if (MI.getOpcode() != ARM::CMPri || MI.getOperand(1).getImm() != 0 ||
      isPredicated(MI))
    return false;
  Left = MI.getOperand(0).getReg();
  Right = Register();
  Mask = -1;
  Value = 0;
  return true;
}

bool ARMInstrInfo::optimizeCompareInstr(MachineInstr &Compare, Register Left,
                                        Register, int64_t, int64_t,
                                        const MachineRegisterInfo *MRI) const {
  constexpr unsigned Window = 16;
  MachineInstr *Def = MRI->getUniqueVRegDef(Left);
  if (!Def || Def->getParent() != Compare.getParent() ||
      !Def->hasOptionalDef() || isPredicated(*Def) || Def->getOperand(1).isFI())
    return false;
  // A result tells whether it is zero, and its sign.
  SmallVector<MachineOperand *, 4> Conditions;
  if (!ARM::findConditions(Compare, Conditions) ||
      !all_of(Conditions, [](const MachineOperand *Code) {
        return is_contained({ARM::EQ, ARM::MI, ARM::GE}, Code->getImm() & ~1);
      }))
    return false;
  unsigned Distance = 0;
  for (const MachineInstr &MI : instructionsWithoutDebug(
           std::next(Def->getIterator()), Compare.getIterator()))
    if (++Distance == Window || MI.isCall() ||
        MI.readsRegister(ARM::CPSR, nullptr) ||
        MI.definesRegister(ARM::CPSR, nullptr))
      return false;

  for (MachineOperand *Code : Conditions)
    if (Code->getImm() >= ARM::GE)
      Code->setImm(Code->getImm() == ARM::GE ? ARM::PL : ARM::MI);
  MachineOperand &Flags = Def->getOperand(Def->getDesc().getNumOperands() - 1);
  Flags.setReg(ARM::CPSR);
  Flags.setIsDef();
  Flags.setIsDead(false);
  Compare.eraseFromParent();
  return true;
}
