// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Turns Thumb-1's instructions into the opcodes that the printer has twins for.
// From here on the flags are explicit, so a comparison is left out where they
// tell its outcome already. In the same way, a constant is made from one that a
// register still holds.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "Machine/ARMBuilder.h"
#include "Select/ARMSelectionRules.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace llvm::ARM {
struct LowForm {
  unsigned Self, Becomes;
};
#define GET_LowForms_DECL
#define GET_LowForms_IMPL
#include "ARMGenTables.inc"
} // namespace llvm::ARM

namespace {

/// What the flags are known to tell.
struct KnownFlags {
  /// N and Z are those of the first register, and of the second if that was
  /// copied to it.
  Register Result, Copied;
  /// The comparison that set all of them.
  const MachineInstr *Compare = nullptr;
  /// The blocks that they have entered since.
  SmallVector<MachineBasicBlock *, 2> Entered;

  void update(const MachineInstr &MI);
};

/// What the low registers are known to hold, whether or not they are live.
struct KnownValues : std::array<std::optional<uint32_t>, 8> {
  void update(const MachineInstr &MI);
};

class Expander : ARMBuilder {
public:
  explicit Expander(MachineFunction &MF)
      : ARMBuilder(MF.front(), MF.front().begin(), {}) {}
  void run();

private:
  unsigned compare(const MachineInstr &MI, unsigned First);
  void skipUnless(unsigned Code) { emit(ARM::SKIP).imm(Code).insert(); }
  void assign(Register To, const MachineOperand &From, unsigned Code);
  bool derive(Register To, uint32_t Value);
  void expandBoolean(const MachineInstr &MI);
  void expandPair(const MachineInstr &MI);
  void expandLess(const MachineInstr &MI);
  void expandFarSlot(MachineInstr &MI);
  bool expandCompound(MachineInstr &MI);
  void expandLow(MachineInstr &MI, unsigned Opcode);
  void expand(MachineInstr &MI);

  KnownFlags Flags;
  KnownValues Values = {};
};

} // namespace

void KnownFlags::update(const MachineInstr &MI) {
  bool IsConditional =
      MI.getPrevNode() && MI.getPrevNode()->getOpcode() == ARM::SKIP;
  if (MI.isCall() || MI.isInlineAsm() ||
      (MI.isPseudo() && MI.getOpcode() != ARM::LITERAL &&
       MI.getOpcode() != ARM::SKIP && !MI.isMetaInstruction()))
    return void(*this = {});
  for (const MachineOperand &Op : MI.all_defs()) {
    if (Op.getReg() == ARM::CPSR) {
      *this = {};
      if (MI.isCompare())
        Compare = &MI;
      else if (!IsConditional)
        Result = MI.getOperand(0).getReg();
      if (!IsConditional && MI.getOpcode() == ARM::MOVr)
        Copied = MI.getOperand(1).getReg();
      return;
    }
    if (Op.getReg() == Result)
      Result = {};
    if (Op.getReg() == Copied)
      Copied = {};
    if (Compare && Compare->readsRegister(Op.getReg(), nullptr))
      Compare = nullptr;
  }
}

void KnownValues::update(const MachineInstr &MI) {
  for (const MachineOperand &Op : MI.operands()) {
    if (Op.isReg() && Op.isDef() && ARM::isLow(Op.getReg()))
      at(Op.getReg() - ARM::R0).reset();
    else if (Op.isRegMask())
      std::fill_n(begin(), 4, std::nullopt);
  }
}

/// Makes \p Value in one instruction or none, if that is less than it would
/// take.
bool Expander::derive(Register To, uint32_t Value) {
  if (Values[To - ARM::R0] == Value) {
    // It may have been marked as dead.
    emitRaw(TargetOpcode::IMPLICIT_DEF).addDef(To);
    return true;
  }
  if (Value < 256)
    return false;
  for (auto [Index, Held] : enumerate(Values)) {
    if (!Held)
      continue;
    MachineOperand From = MachineOperand::CreateReg(ARM::R0 + Index, false);
    From.setIsUndef();
    auto Make = [&](unsigned Opcode, uint32_t By) {
      return emit(Opcode).add(From).imm(By).setFlags().def(To).isValid();
    };
    uint32_t Reach = From.getReg() == To ? 256 : 8;
    if (Value == ~*Held)
      return emit(ARM::MVNr).add(From).setFlags().def(To).isValid();
    if (Value - *Held < Reach)
      return Make(ARM::ADDri, Value - *Held);
    if (*Held - Value < Reach)
      return Make(ARM::SUBri, *Held - Value);
    if (int By = countr_zero(Value) - countr_zero(*Held);
        By > 0 && *Held << By == Value)
      return Make(ARM::LSLi, By);
    if (int By = countl_zero(Value) - countl_zero(*Held);
        By > 0 && *Held >> By == Value)
      return Make(ARM::LSRi, By);
  }
  return false;
}

/// Sets the flags for the test whose operands start at \p First. Returns its
/// condition.
unsigned Expander::compare(const MachineInstr &MI, unsigned First) {
  unsigned Code = MI.getOperand(First).getImm();
  Register Compared = MI.getOperand(First + 1).getReg();
  MachineOperand With = MI.getOperand(First + 2);
  unsigned Opcode = Code & ARM::LowTest::IsTest ? ARM::TSTrr
                    : With.isImm()              ? ARM::CMPri
                                                : ARM::CMPrr;
  Code &= ~ARM::LowTest::IsTest;
  bool IsRepeated = Flags.Compare && Flags.Compare->getOpcode() == Opcode &&
                    Flags.Compare->getOperand(0).getReg() == Compared &&
                    Flags.Compare->getOperand(1).isIdenticalTo(With);
  if (IsRepeated ||
      (is_contained({Flags.Result, Flags.Copied}, Compared) && With.isImm() &&
       !With.getImm() &&
       is_contained({ARM::EQ, ARM::NE, ARM::MI, ARM::PL}, Code))) {
    for (MachineBasicBlock *Block : std::exchange(Flags.Entered, {}))
      Block->addLiveIn(ARM::CPSR);
    return Code;
  }
  (With.isImm() ? emit(Opcode).use(Compared).add(With)
                : emit(Opcode).use(Compared).use(With.getReg()))
      .insert();
  return Code;
}

/// Where it can, the move leaves the flags for the next choice.
void Expander::assign(Register To, const MachineOperand &From, unsigned Code) {
  skipUnless(Code);
  isel::PendingInstr Move = From.isImm()
                                ? emit(ARM::MOVCCi).use(To).add(From)
                                : emit(ARM::MOVCCr).use(To).use(From.getReg());
  bool SetsFlags =
      From.isImm() || !MF.getSubtarget().hasFeature(ARM::FeatureV6);
  (SetsFlags ? Move.setFlags() : Move).when(Code).insert(To);
}

void Expander::expandBoolean(const MachineInstr &MI) {
  Register To = MI.getOperand(0).getReg(), Compared = MI.getOperand(2).getReg();
  const MachineOperand &With = MI.getOperand(3);
  bool IsZero = With.isImm() && !With.getImm();
  unsigned Code = MI.getOperand(1).getImm();
  // Zero is the only number whose negation does not borrow.
  if (Code == ARM::EQ && IsZero) {
    emit(ARM::RSBri).use(Compared).imm(0).setFlags().def(To);
    emit(ARM::ADCrr).use(To).use(Compared).setFlags().def(To);
    return;
  }
  if (Code == ARM::NE && (With.isReg() || With.getImm() < 8)) {
    (With.isReg() ? emit(ARM::SUBrr).use(Compared).use(With.getReg())
                  : emit(ARM::SUBri).use(Compared).add(With))
        .setFlags()
        .def(To);
    return assign(To, MachineOperand::CreateImm(1), Code);
  }
  moveImmediate(To, 0);
  Flags = {};
  if (Code == ARM::HS || (Code == ARM::LS && With.isReg())) {
    Code == ARM::HS
        ? (void)compare(MI, 1)
        : (void)emit(ARM::CMPrr).use(With.getReg()).use(Compared).insert();
    emit(ARM::ADCrr).use(To).use(To).setFlags().def(To);
    return;
  }
  assign(To, MachineOperand::CreateImm(1), compare(MI, 1));
}

void Expander::expandPair(const MachineInstr &MI) {
  auto Reg = [&](unsigned Index) { return MI.getOperand(Index).getReg(); };
  bool Adds = MI.getOpcode() == ARM::tADD_PAIR;
  emit(Adds ? ARM::ADDrr : ARM::SUBrr)
      .use(Reg(2))
      .use(Reg(4))
      .setFlags()
      .def(Reg(0));
  emit(Adds ? ARM::ADCrr : ARM::SBCrr)
      .use(Reg(3))
      .use(Reg(5))
      .setFlags()
      .def(Reg(1));
}

// The sign of the difference tells, unless that overflows. So does the borrow.
void Expander::expandLess(const MachineInstr &MI) {
  auto Reg = [&](unsigned Index) { return MI.getOperand(Index).getReg(); };
  emit(ARM::CMPrr).use(Reg(1)).use(Reg(3)).insert();
  emit(ARM::SBCrr).use(Reg(0)).use(Reg(4)).setFlags().def(Reg(0));
  if (!MI.getOperand(5).getImm()) {
    emit(ARM::SBCrr).use(Reg(0)).use(Reg(0)).setFlags().def(Reg(0));
    return;
  }
  skipUnless(ARM::VS);
  emit(ARM::MVNr).use(Reg(0)).when(ARM::VS).setFlags().def(Reg(0));
}

/// A store borrows a register for the address, if none is free.
void Expander::expandFarSlot(MachineInstr &MI) {
  Register Value = MI.getOperand(0).getReg(), Base = MI.getOperand(1).getReg(),
           Address = Value;
  int64_t Offset = MI.getOperand(2).getImm();
  bool Borrows = false;
  if (MI.mayStore()) {
    constexpr Register Free[] = {ARM::R3, ARM::R2, ARM::R1, ARM::R0};
    const Register *Dead = find_if(Free, [&](Register Reg) {
      return Reg != Value && MBB->computeRegisterLiveness(&TRI, Reg, MI) ==
                                 MachineBasicBlock::LQR_Dead;
    });
    Borrows = Dead == std::end(Free);
    Address = Borrows ? Free[Value == Free[0]] : *Dead;
  }
  auto Transfer = [&](unsigned Opcode, unsigned State) {
    if (Borrows)
      emitRaw(Opcode).addImm(ARM::AL).addReg(0).addReg(Address, State);
  };
  Transfer(ARM::PUSH, RegState::Undef);
  Offset += Borrows && Base == ARM::SP ? 4 : 0;
  int64_t Folded = Base == ARM::SP
                       ? ARM::getFoldableOffset(
                             ARM::AddrMode::LowWord,
                             Offset <= 1020 + 124 ? Offset - 1020 : Offset)
                       : 0;
  addImmediate(Address, Base, Offset - Folded);
  (MI.mayStore() ? emit(ARM::STRi).use(Value).use(Address).imm(Folded).insert()
                 : emit(ARM::LDRi).use(Address).imm(Folded).insert(Value))
      .cloneMemRefs(MI);
  Transfer(ARM::POP, RegState::Define);
}

bool Expander::expandCompound(MachineInstr &MI) {
  auto Reg = [&](unsigned Index) { return MI.getOperand(Index).getReg(); };
  switch (MI.getOpcode()) {
  case ARM::tMOVi:
    return derive(Reg(0), MI.getOperand(1).getImm());
  case ARM::tCONST:
    if (!derive(Reg(0), MI.getOperand(1).getImm()))
      moveImmediate(Reg(0), int32_t(MI.getOperand(1).getImm()));
    return true;
  case ARM::tADDslot:
    addImmediate(Reg(0), Reg(1), MI.getOperand(2).getImm());
    return true;
  case ARM::tLDRslot:
  case ARM::tSTRslot:
    if (ARM::isValidOffset(Reg(1) == ARM::SP ? ARM::AddrMode::LowSlot
                                             : ARM::AddrMode::LowWord,
                           MI.getOperand(2).getImm()) &&
        (Reg(1) == ARM::SP || ARM::isLow(Reg(1))))
      return false;
    expandFarSlot(MI);
    return true;
  case ARM::tLDR_POST:
  case ARM::tSTR_POST:
    emitRaw(MI.mayLoad() ? ARM::LDMIA_BACK : ARM::STMIA_BACK)
        .addReg(Reg(2), getUndefRegState(MI.getOperand(2).isUndef()))
        .addImm(ARM::AL)
        .addReg(0)
        .addReg(Reg(MI.mayStore()),
                MI.mayLoad() ? RegState::Define
                             : getUndefRegState(MI.getOperand(1).isUndef()))
        .addReg(Reg(2), RegState::ImplicitDefine)
        .cloneMemRefs(MI);
    return true;
  case ARM::tSXTB:
  case ARM::tSXTH:
  case ARM::tUXTB:
  case ARM::tUXTH: {
    if (MF.getSubtarget().hasFeature(ARM::FeatureV6))
      return false;
    int By =
        MI.getOpcode() == ARM::tSXTB || MI.getOpcode() == ARM::tUXTB ? 24 : 16;
    emit(ARM::LSLi).use(Reg(1)).imm(By).setFlags().def(Reg(0));
    emit(MI.getOpcode() == ARM::tSXTB || MI.getOpcode() == ARM::tSXTH
             ? ARM::ASRi
             : ARM::LSRi)
        .use(Reg(0))
        .imm(By)
        .setFlags()
        .def(Reg(0));
    return true;
  }
  case ARM::tBRANCH: {
    unsigned Code = compare(MI, 1);
    emit(ARM::Bcc).add(MI.getOperand(0)).when(Code).insert();
    return true;
  }
  case ARM::tSELECT:
    assign(Reg(0), MI.getOperand(2), compare(MI, 3));
    return true;
  case ARM::tSETCC:
    expandBoolean(MI);
    return true;
  // Less one, and then less that and the borrow.
  case ARM::tNOT_ZERO:
    emit(ARM::SUBri).use(Reg(0)).imm(1).setFlags().def(Reg(1));
    emit(ARM::SBCrr).use(Reg(0)).use(Reg(1)).setFlags().def(Reg(0));
    return true;
  case ARM::tADD_PAIR:
  case ARM::tSUB_PAIR:
    expandPair(MI);
    return true;
  case ARM::tLESS_PAIR:
    expandLess(MI);
    return true;
  default:
    return false;
  }
}

void Expander::expandLow(MachineInstr &MI, unsigned Opcode) {
  const MCInstrDesc &Desc = TII.get(Opcode);
  MachineInstrBuilder MIB(MF, MI);
  if (MI.getOperand(0).isTied())
    MI.untieRegOperand(0);
  size_t Given = MI.getDesc().getNumOperands();
  MI.setDesc(Desc);
  for (const MCOperandInfo &Info : Desc.operands().drop_front(Given)) {
    if (Info.isOptionalDef())
      MIB.addDef(ARM::CPSR);
    else if (Info.RegClass >= 0)
      MIB.addReg(0);
    else
      MIB.addImm(Info.isPredicate() ? ARM::AL : 0);
  }
  if (Desc.NumImplicitDefs)
    MI.addImplicitDefUseOperands(MF);
}

void Expander::expand(MachineInstr &MI) {
  if (MI.getOpcode() == ARM::MOVr && ARM::isLow(MI.getOperand(0).getReg()) &&
      ARM::isLow(MI.getOperand(1).getReg()))
    MI.getOperand(4).ChangeToRegister(ARM::CPSR, /*isDef=*/true);
  MachineInstr *Previous = MI.getPrevNode();
  bool IsConstant =
           MI.getOpcode() == ARM::tMOVi || MI.getOpcode() == ARM::tCONST,
       IsReplaced = false;
  setInsertPoint(MI);
  if (MI.isPseudo()) {
    inheritUndefs(MI);
    IsReplaced = expandCompound(MI);
    if (const ARM::LowForm *Form =
            IsReplaced ? nullptr : ARM::findLowForm(MI.getOpcode()))
      expandLow(MI, Form->Becomes);
  }
  for (const MachineInstr &Made : make_range(
           Previous ? std::next(Previous->getIterator()) : MBB->instr_begin(),
           std::next(MI.getIterator(), !IsReplaced))) {
    Flags.update(Made);
    Values.update(Made);
  }
  // A debugger may change a register, or go on from another line.
  if (IsConstant && MF.getTarget().getOptLevel() != CodeGenOptLevel::None)
    Values[MI.getOperand(0).getReg() - ARM::R0] = MI.getOperand(1).getImm();
  else if (MI.isInlineAsm() || (MI.isCall() && MF.exposesReturnsTwice()))
    Values = {};
  if (IsReplaced)
    MI.eraseFromParent();
}

void Expander::run() {
  for (MachineBasicBlock &Block : MF) {
    if (Block.pred_size() == 1 && *Block.pred_begin() == Block.getPrevNode() &&
        !Block.isEHPad() && !Block.hasAddressTaken() &&
        !Block.getPrevNode()->empty() &&
        !Block.getPrevNode()->back().isIndirectBranch())
      Flags.Entered.push_back(&Block);
    else
      Flags = {}, Values = {};
    for (MachineInstr &MI : make_early_inc_range(Block))
      expand(MI);
  }
}

void ARM::expandThumb1(MachineFunction &MF) {
  if (MF.getSubtarget<ARMSubtarget>().isThumb1())
    Expander(MF).run();
}
