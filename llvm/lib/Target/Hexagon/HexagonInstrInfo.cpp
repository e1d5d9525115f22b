// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Copies, spills, the pseudos that need no new block, branches and predication.

#include "HexagonInstrInfo.h"
#include "HexagonSubtarget.h"
#include "MCTargetDesc/HexagonForms.h"
#include "Select/HexagonSelectionRules.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::Hexagon;

#define GET_INSTRINFO_CTOR_DTOR
#include "HexagonGenInstrInfo.inc"

static MCRegister low(MCRegister Pair) { return getHalf(Pair, false); }
static MCRegister high(MCRegister Pair) { return getHalf(Pair, true); }

bool HexagonInstrInfo::isExtended(const MachineInstr &MI) {
  const Form &F = getForm(MI.getOpcode());
  int Index = F.findExtendable();
  if (Index < 0)
    return false;
  const Field &Place = F.Fields[Index];
  const MachineOperand &Op = MI.getOperand(Index);
  if (Place.IsTarget)
    return MI.getDesc().isCall() &&
           MI.getMF()->getSubtarget<HexagonSubtarget>().hasLongCalls();
  return Place.IsAlwaysExtended || !Op.isImm() || !Place.fits(Op.getImm());
}

void HexagonInstrInfo::copyPhysReg(MachineBasicBlock &MBB,
                                   MachineBasicBlock::iterator Before,
                                   const DebugLoc &Loc, MCRegister To,
                                   MCRegister From, bool) const {
  HexagonBuilder B(MBB, Before, Loc);
  if (isPair(To)) {
    // One half of the pair may hold nothing.
    MachineInstrBuilder Copy = B.emit(To >= W0 ? VCOMBINE : COMBINE)
                                   .use(high(From))
                                   .use(low(From))
                                   .insert({To});
    Copy.addReg(From, RegState::Implicit);
  } else if (VectorRegsRegClass.contains(To)) {
    B.emit(V6_vassign).use(From).def(To);
  } else if (MaskRegsRegClass.contains(To)) {
    B.emit(V6_pred_or).use(From).use(From).def(To);
  } else if (PredRegsRegClass.contains(To, From)) {
    B.emit(POR).use(From).use(From).def(To);
  } else {
    B.emit(PredRegsRegClass.contains(To)     ? TFRRP
           : PredRegsRegClass.contains(From) ? TFRPR
           : CtrRegsRegClass.contains(To)    ? TFRRC
           : CtrRegsRegClass.contains(From)  ? TFRCR
                                             : TFR)
        .use(From)
        .def(To);
  }
}

namespace {
struct SpillForm {
  const TargetRegisterClass *Class;
  unsigned Load, Store;
};
} // namespace

static constexpr SpillForm SpillForms[] = {
    {&IntRegsRegClass, LOADW_offset, STOREW_offset},
    {&DoubleRegsRegClass, LOADD_offset, STORED_offset},
    {&PredRegsRegClass, LOADP, STOREP},
    {&VectorRegsRegClass, VLOAD_offset, VSTORE_offset},
    {&VectorPairsRegClass, VLOADPAIR, VSTOREPAIR},
    {&MaskRegsRegClass, VLOADMASK, VSTOREMASK}};

static unsigned getSize(const SpillForm &F, const MachineFunction &MF) {
  return MF.getSubtarget().getRegisterInfo()->getSpillSize(*F.Class);
}

static isel::PendingInstr startSlotAccess(HexagonBuilder &B, Register Reg,
                                          int Slot, bool IsLoad,
                                          MachineFunction &MF) {
  const SpillForm &F = *find_if(SpillForms, [&](const SpillForm &Each) {
    return Reg.isPhysical()
               ? Each.Class->contains(Reg)
               : Each.Class->hasSubClassEq(MF.getRegInfo().getRegClass(Reg));
  });
  unsigned Size = getSize(F, MF), Opcode = IsLoad ? F.Load : F.Store;
  Align Alignment = MF.getFrameInfo().getObjectAlign(Slot);
  // A frame that may not be realigned has no slot that suits vmem.
  if (F.Class == &VectorRegsRegClass)
    Opcode = VectorAccess(!IsLoad, Size, Alignment, Size).Offset;
  return B.emit(Opcode)
      .add(MachineOperand::CreateFI(Slot))
      .imm(0)
      .mem(MF.getMachineMemOperand(MachinePointerInfo::getFixedStack(MF, Slot),
                                   IsLoad ? MachineMemOperand::MOLoad
                                          : MachineMemOperand::MOStore,
                                   Size, Alignment));
}

void HexagonInstrInfo::store(HexagonBuilder &B, Register Reg, int Slot,
                             MachineFunction &MF) {
  startSlotAccess(B, Reg, Slot, false, MF).use(Reg).insert();
}

void HexagonInstrInfo::load(HexagonBuilder &B, Register Reg, int Slot,
                            MachineFunction &MF) {
  startSlotAccess(B, Reg, Slot, true, MF).def(Reg);
}

void HexagonInstrInfo::accessSlot(MachineBasicBlock &MBB,
                                  MachineBasicBlock::iterator Before,
                                  const MachineOperand &Reg, int Slot,
                                  const TargetRegisterClass &) const {
  HexagonBuilder B(MBB, Before, DebugLoc());
  (Reg.isDef() ? load : store)(B, Reg.getReg(), Slot, *MBB.getParent());
}

Register HexagonInstrInfo::matchSlotAccess(const MachineInstr &MI, int &Slot,
                                           bool IsLoad) const {
  for (const SpillForm &F : SpillForms) {
    if (MI.getOpcode() != (IsLoad ? F.Load : F.Store))
      continue;
    const MachineOperand &Base = MI.getOperand(IsLoad),
                         &Value = MI.getOperand(IsLoad ? 0 : 2);
    if (!Base.isFI() || MI.getOperand(IsLoad + 1).getImm() != 0 ||
        Value.getSubReg() ||
        MI.getMF()->getFrameInfo().getObjectSize(Base.getIndex()) !=
            getSize(F, *MI.getMF()))
      break;
    Slot = Base.getIndex();
    return Value.getReg();
  }
  return {};
}

static void expandPairConstant(HexagonBuilder &B, MCRegister Pair,
                               int64_t Bits) {
  int32_t Low = int32_t(Bits), High = int32_t(Bits >> 32);
  if (isInt<8>(Low) || isInt<8>(High)) {
    B.emit(isInt<8>(Low) ? COMBINEii : COMBINEiu).imm(High).imm(Low).def(Pair);
    return;
  }
  B.emit(TFRI).imm(Low).def(low(Pair));
  B.emit(TFRI).imm(High).def(high(Pair));
}

static void expandPredicateConstant(HexagonBuilder &B, MCRegister Reg,
                                    uint8_t Bits) {
  // The scratch register equals itself, whatever it holds.
  if (Bits == 0 || Bits == 0xff)
    B.emit(Bits ? CMPEQ : CMPGT).use(Scratch).use(Scratch).imm(0).def(Reg);
  else
    B.emit(TFRRP).use(B.emit(TFRI).imm(Bits).def(Scratch)).def(Reg);
}

// Pairs overlap wholly or not at all, so the first half never overwrites an
// input of the second.
static void expandPairMultiply(HexagonBuilder &B, const MachineInstr &MI) {
  for (auto *Half : {low, high}) {
    isel::PendingInstr Product =
        B.emit(MI.getOpcode() == VMULW ? MPYI : ADD_MPYI);
    for (MachineOperand Op : MI.explicit_uses())
      (void)Product.add(MachineOperand::CreateReg(
          Half(Op.getReg()), false, false, false, false, Op.isUndef()));
    MachineInstrBuilder MIB = Product.insert({Half(MI.getOperand(0).getReg())});
    for (const MachineOperand &Op : MI.explicit_uses())
      MIB.addReg(Op.getReg(),
                 RegState::Implicit | getUndefRegState(Op.isUndef()));
  }
}

bool HexagonInstrInfo::expandPostRAPseudo(MachineInstr &MI) const {
  HexagonBuilder B(MI);
  B.inheritUndefs(MI);
  auto Op = [&](unsigned Index) { return MI.getOperand(Index); };
  switch (MI.getOpcode()) {
  case CONST64:
    expandPairConstant(B, Op(0).getReg(), Op(1).getImm());
    break;
  case CONSTP:
    expandPredicateConstant(B, Op(0).getReg(), Op(1).getImm());
    break;
  case LOADP:
    B.emit(LOADW_offset)
        .add(Op(1))
        .add(Op(2))
        .insert({Scratch})
        .cloneMemRefs(MI);
    B.emit(TFRRP).use(Scratch).def(Op(0).getReg());
    break;
  case STOREP:
    B.emit(TFRPR).add(Op(2)).def(Scratch);
    B.emit(STOREW_offset)
        .add(Op(0))
        .add(Op(1))
        .use(Scratch)
        .insert()
        .cloneMemRefs(MI);
    break;
  case VMULW:
  case ADD_VMULW:
    expandPairMultiply(B, MI);
    break;
  case BREAKPOINT:
    // The trap that Linux reports as SIGTRAP.
    B.emit(TRAP0).imm(0xdb).insert();
    break;
  case TRAP:
    // No instruction is set aside to fail, but a misaligned load does.
    B.emit(LOADW_absolute).imm(1).def(Scratch);
    break;
  default:
    if (!expandVectorPseudo(B, MI))
      return false;
  }
  MI.eraseFromParent();
  return true;
}

/// A use of a condition's register that claims nothing about its last use.
static MachineOperand usePredicate(const MachineOperand &Op) {
  MachineOperand Use = MachineOperand::CreateReg(Op.getReg(), /*isDef=*/false);
  Use.setIsUndef(Op.isUndef());
  return Use;
}

unsigned HexagonInstrInfo::insertBranch(MachineBasicBlock &MBB,
                                        MachineBasicBlock *Taken,
                                        MachineBasicBlock *Other,
                                        ArrayRef<MachineOperand> Cond,
                                        const DebugLoc &Loc, int *) const {
  HexagonBuilder B(MBB, MBB.end(), Loc);
  if (!Cond.empty())
    B.emit(JUMP_if)
        .block(Taken)
        .add(usePredicate(Cond[0]))
        .imm(Cond[1].getImm())
        .imm(0)
        .imm(0)
        .insert();
  if (Cond.empty() || Other)
    B.emit(JUMP).block(Other ? Other : Taken).insert();
  return Other ? 2 : 1;
}

bool HexagonInstrInfo::reverseBranchCondition(
    SmallVectorImpl<MachineOperand> &Cond) const {
  Cond[1] = MachineOperand::CreateImm(!Cond[1].getImm());
  return false;
}

bool HexagonInstrInfo::isPredicated(const MachineInstr &MI) const {
  return getForm(MI.getOpcode()).find('p') >= 0;
}

// Unwind tables cannot describe a conditional prologue, and most relocations do
// not fit the narrower field of a predicated instruction.
bool HexagonInstrInfo::isPredicable(const MachineInstr &MI) const {
  return MI.isPredicable() && !MI.getFlag(MachineInstr::FrameSetup) &&
         all_of(MI.explicit_operands(), [&](const MachineOperand &Op) {
           return Op.isReg() || Op.isImm() || Op.isMBB() ||
                  (MI.getOpcode() == TFRI && !Op.getTargetFlags());
         });
}

bool HexagonInstrInfo::PredicateInstruction(
    MachineInstr &MI, ArrayRef<MachineOperand> Cond) const {
  if (!isPredicable(MI))
    return false;
  MachineInstrBuilder MIB(*MI.getMF(), MI);
  bool IsTransfer = MI.getOpcode() == TFR;
  MI.setDesc(
      get(IsTransfer ? unsigned(ADDi_if) : getForm(MI.getOpcode()).Predicated));
  if (IsTransfer)
    MIB.addImm(0);
  MIB.add(usePredicate(Cond[0])).addImm(Cond[1].getImm());
  for (char Flag : {'w', 'h'})
    if (getForm(MI.getOpcode()).find(Flag) >= 0)
      MIB.addImm(0);
  return true;
}

bool HexagonInstrInfo::ClobbersPredicate(MachineInstr &MI,
                                         std::vector<MachineOperand> &Clobbers,
                                         bool) const {
  for (const MachineOperand &Op : MI.operands())
    if (Op.isRegMask() ||
        (Op.isReg() && Op.isDef() &&
         (PredRegsRegClass.contains(Op.getReg()) || Op.getReg() == C4)))
      Clobbers.push_back(Op);
  return !Clobbers.empty();
}

// A hardware loop needs the branch that ends its latch.
bool HexagonInstrInfo::isWorthPredicating(const MachineBasicBlock &MBB,
                                          unsigned Most) {
  auto CountsDown = [](const MachineBasicBlock *Block) {
    return any_of(*Block, [](const MachineInstr &MI) {
      return MI.getOpcode() == COUNT_DOWN;
    });
  };
  return !MBB.sizeWithoutDebugLargerThan(Most) && MBB.pred_size() <= 8 &&
         none_of(MBB.predecessors(), CountsDown);
}
