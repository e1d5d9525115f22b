// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Lowers machine instructions to MC. The pseudos that stand for fixed sequences
// expand here, since some need labels and literals of their own.

#include "ARMSubtarget.h"
#include "MCTargetDesc/ARMHalfExpr.h"
#include "MCTargetDesc/ARMInstPrinter.h"
#include "Machine/ARMBuildAttributes.h"
#include "Machine/ARMLiteralPool.h"
#include "TargetInfo/ARMTargetInfo.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUInstrInfo.h"
#include "llvm/CodeGen/ISelCommon/Select/SymbolAccess.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCInstBuilder.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace {

class ARMAsmPrinter : public AsmPrinter {
public:
  ARMAsmPrinter(TargetMachine &TM, std::unique_ptr<MCStreamer> Streamer)
      : AsmPrinter(TM, std::move(Streamer)) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    AsmPrinter::runOnMachineFunction(MF);
    isel::dropJumpTables(MF);
    return false;
  }

  StringRef getPassName() const override { return "ARM Assembly Printer"; }

  void emitStartOfAsmFile(Module &M) override {
    OutStreamer->emitAssemblerFlag(MCAF_SyntaxUnified);
    emitARMBuildAttributes(M, TM, directives());
  }
  void emitEndOfAsmFile(Module &) override {
    directives().finishAttributeSection();
  }
  void emitFunctionEntryLabel() override;
  // Inline assembly may have switched instruction sets.
  void emitInlineAsmEnd(const MCSubtargetInfo &Start,
                        const MCSubtargetInfo *End) const override {
    bool WasThumb = Start.hasFeature(ARM::FeatureThumb);
    if (End && End->hasFeature(ARM::FeatureThumb) != WasThumb)
      OutStreamer->emitAssemblerFlag(WasThumb ? MCAF_Code16 : MCAF_Code32);
  }
  void emitBasicBlockStart(const MachineBasicBlock &MBB) override;
  void emitInstruction(const MachineInstr *MI) override;
  void emitFunctionBodyEnd() override {
    Pool.flush(*OutStreamer, getSubtargetInfo());
  }

  bool PrintAsmOperand(const MachineInstr *MI, unsigned Index,
                       const char *Modifier, raw_ostream &OS) override;
  bool PrintAsmMemoryOperand(const MachineInstr *MI, unsigned Index,
                             const char *Modifier, raw_ostream &OS) override;

private:
  ARMTargetStreamer &directives() {
    return static_cast<ARMTargetStreamer &>(*OutStreamer->getTargetStreamer());
  }
  const MCExpr *ref(const MCSymbol *Symbol) {
    return MCSymbolRefExpr::create(Symbol, OutContext);
  }
  const MCExpr *plus(const MCExpr *Base, int64_t Offset);
  bool isThumb() const { return MF->getSubtarget<ARMSubtarget>().isThumb(); }
  void send(MCInst &Inst);
  void emit(MCInstBuilder &Inst);
  void emitJump(const MCSymbol *Target);
  void makeRoom(unsigned Bytes);
  void emitHalves(Register Reg, MCOperand Low, MCOperand High);
  void emitSymbolAddress(Register Reg, const MachineOperand &Symbol);
  void emitAccess(unsigned Opcode, MCRegister Reg, MCRegister Base,
                  int64_t Offset) {
    emit(MCInstBuilder(Opcode).addReg(Reg).addReg(Base).addImm(Offset));
  }
  void emitSetJump(MCRegister Frame, MCRegister Base);
  void emitLongJump();
  void emitJumpTable(const MachineInstr &MI);
  void emitTableBranch(const MachineInstr &MI);
  void emitUnwindDirective(const MachineInstr &MI);
  void emitPlain(const MachineInstr &MI);

  ARMLiteralPool Pool;
  /// The instructions that the latest IT has yet to cover.
  unsigned Covered = 0;
  /// Where the branch that stands for an IT goes.
  MCSymbol *Skipped = nullptr;
};

} // namespace

const MCExpr *ARMAsmPrinter::plus(const MCExpr *Base, int64_t Offset) {
  return Offset == 0 ? Base
                     : MCBinaryExpr::createAdd(
                           Base, MCConstantExpr::create(Offset, OutContext),
                           OutContext);
}

void ARMAsmPrinter::emitFunctionEntryLabel() {

  OutStreamer->emitAssemblerFlag(isThumb() ? MCAF_Code16 : MCAF_Code32);
  if (isThumb())
    OutStreamer->emitThumbFunc(CurrentFnSym);
  AsmPrinter::emitFunctionEntryLabel();
}

void ARMAsmPrinter::send(MCInst &Inst) {
  if (Skipped && Inst.getOpcode() == ARM::Bcc) {
    Inst = MCInstBuilder(ARM::B).addOperand(Inst.getOperand(0));
  } else if (Skipped) {
    int Index =
        TM.getMCInstrInfo()->get(Inst.getOpcode()).findFirstPredOperandIdx();
    Inst.getOperand(Index).setImm(ARM::AL);
    Inst.getOperand(Index + 1).setReg(ARM::NoRegister);
  }
  if (isThumb())
    Inst.setOpcode(Inst.getOpcode() == ARM::Bcc && Covered
                       ? ARM::wBfar
                       : ARM::findThumbForm(
                             Inst, TM.getMCInstrInfo()->get(Inst.getOpcode())));
  EmitToStreamer(*OutStreamer, Inst);
}

/// Emits \p Inst to execute always and leave the flags alone.
void ARMAsmPrinter::emit(MCInstBuilder &Inst) {
  const MCInstrDesc &Desc =
      TM.getMCInstrInfo()->get(static_cast<MCInst &>(Inst).getOpcode());
  if (Desc.findFirstPredOperandIdx() >= 0)
    Inst.addImm(ARM::AL).addReg(0);
  if (Desc.hasOptionalDef())
    Inst.addReg(0);
  send(Inst);
}

void ARMAsmPrinter::emitJump(const MCSymbol *Target) {
  emit(MCInstBuilder(ARM::B).addExpr(ref(Target)));
}

void ARMAsmPrinter::makeRoom(unsigned Bytes) {
  if (Pool.mustFlushBefore(Bytes)) {
    MCSymbol *After = OutContext.createTempSymbol();
    emitJump(After);
    Pool.flush(*OutStreamer, getSubtargetInfo());
    OutStreamer->emitLabel(After);
  }
}

/// The size of what the base class emits between \p MI and the next instruction
/// that comes here: inline assembly.
static unsigned getAsmSize(MachineBasicBlock::const_instr_iterator It,
                           const MachineBasicBlock &MBB) {
  unsigned Bytes = 0;
  for (; It != MBB.instr_end() && !isTargetSpecificOpcode(It->getOpcode());
       ++It)
    if (It->isInlineAsm())
      Bytes +=
          MBB.getParent()->getSubtarget().getInstrInfo()->getInstSizeInBytes(
              *It);
  return Bytes;
}

void ARMAsmPrinter::emitBasicBlockStart(const MachineBasicBlock &MBB) {
  unsigned Bytes = MBB.getAlignment().value() - 1;
  if (MF->hasInlineAsm())
    Bytes += getAsmSize(MBB.instr_begin(), MBB);
  makeRoom(Bytes);
  Pool.advance(Bytes);
  AsmPrinter::emitBasicBlockStart(MBB);
}

void ARMAsmPrinter::emitHalves(Register Reg, MCOperand Low, MCOperand High) {
  emit(MCInstBuilder(ARM::MOVW).addReg(Reg).addOperand(Low));
  emit(MCInstBuilder(ARM::MOVT).addReg(Reg).addReg(Reg).addOperand(High));
}

void ARMAsmPrinter::emitSymbolAddress(Register Reg,
                                      const MachineOperand &Symbol) {
  using Ref = MCSymbolRefExpr;
  struct Sequence {
    /// Whether the value is a literal with this relocation, or movw and movt.
    Ref::VariantKind Literal;
    /// The instruction that adds pc, if any.
    unsigned Last;
  };
  // In the order of isel::SymbolAccess.
  static constexpr Sequence Sequences[] = {{Ref::VK_None, 0},
                                           {Ref::VK_None, ARM::ADDrr},
                                           {Ref::VK_ARM_GOT_PREL, ARM::LDRr},
                                           {Ref::VK_TPOFF, 0},
                                           {Ref::VK_GOTTPOFF, ARM::LDRr},
                                           {Ref::VK_TLSGD, ARM::ADDrr}};
  auto [Literal, Last] = Sequences[Symbol.getTargetFlags()];

  const MCExpr *Value = isel::lowerSymbol(*this, Symbol, Literal);
  MCSymbol *Here = Last ? OutContext.createTempSymbol() : nullptr;
  const MCExpr *Anchor =
      Here ? plus(ref(Here), ARM::getPCAhead(isThumb())) : nullptr;
  if (Literal != Ref::VK_None) {
    emit(MCInstBuilder(ARM::LDRlit)
             .addReg(Reg)
             .addReg(ARM::PC)
             .addExpr(ref(Pool.addWord(*OutStreamer, Value, Anchor))));
  } else {
    if (Anchor)
      Value = MCBinaryExpr::createSub(Value, Anchor, OutContext);
    emitHalves(
        Reg,
        MCOperand::createExpr(ARMHalfExpr::create(Value, false, OutContext)),
        MCOperand::createExpr(ARMHalfExpr::create(Value, true, OutContext)));
  }
  if (!Last)
    return;
  OutStreamer->emitLabel(Here);
  if (isThumb()) {
    emit(MCInstBuilder(ARM::ADDrr).addReg(Reg).addReg(Reg).addReg(ARM::PC));
    if (Last == ARM::LDRr)
      emit(MCInstBuilder(ARM::LDRi).addReg(Reg).addReg(Reg).addImm(0));
    return;
  }
  MCInstBuilder Inst(Last);
  Inst.addReg(Reg).addReg(ARM::PC).addReg(Reg);
  emit(Last == ARM::LDRr ? Inst.addImm(0) : Inst);
}

// A long jump loads r11, pc and sp from the first three words. With the
// buffer's own address in the first, the two pointers into the frame can
// follow.
void ARMAsmPrinter::emitSetJump(MCRegister Frame, MCRegister Base) {
  MCSymbol *Again = OutContext.createTempSymbol(),
           *Done = OutContext.createTempSymbol();
  emit(MCInstBuilder(ARM::ADR).addReg(ARM::R1).addExpr(ref(Again)));
  if (isThumb())
    emit(MCInstBuilder(ARM::ORRri).addReg(ARM::R1).addReg(ARM::R1).addImm(1));
  for (auto [Word, Reg] :
       enumerate(ArrayRef<MCRegister>{ARM::R0, ARM::R1, ARM::SP, Base, Frame}))
    emitAccess(ARM::STRi, Reg, ARM::R0, int64_t(4 * Word));
  emit(MCInstBuilder(ARM::MOVi).addReg(ARM::R0).addImm(0));
  emitJump(Done);
  OutStreamer->emitLabel(Again);
  emit(MCInstBuilder(ARM::MOVr).addReg(ARM::R0).addReg(ARM::R11));
  emitAccess(ARM::LDRi, Base, ARM::R0, 12);
  emitAccess(ARM::LDRi, Frame, ARM::R0, 16);
  emit(MCInstBuilder(ARM::MOVi).addReg(ARM::R0).addImm(1));
  OutStreamer->emitLabel(Done);
}

// Other compilers' Thumb code expects the first word in r7.
void ARMAsmPrinter::emitLongJump() {
  emitAccess(ARM::LDRi, ARM::R11, ARM::R0, 0);
  emit(MCInstBuilder(ARM::MOVr).addReg(ARM::R7).addReg(ARM::R11));
  emitAccess(ARM::LDRi, ARM::R1, ARM::R0, 4);
  emitAccess(ARM::LDRi, ARM::SP, ARM::R0, 8);
  emit(MCInstBuilder(ARM::BX).addReg(ARM::R1));
}

// A table of branches needs no relocations. The nop fills the word that pc
// reads past.
void ARMAsmPrinter::emitJumpTable(const MachineInstr &MI) {
  emit(MCInstBuilder(ARM::ADDrsi)
           .addReg(ARM::PC)
           .addReg(ARM::PC)
           .addReg(MI.getOperand(0).getReg())
           .addImm(ARM::LSL)
           .addImm(2));
  MCInstBuilder Nop(ARM::NOP);
  emit(Nop);
  int Table = MI.getOperand(1).getIndex();
  for (const MachineBasicBlock *Target :
       MF->getJumpTableInfo()->getJumpTables()[Table].MBBs)
    emitJump(Target->getSymbol());
}

// An entry counts halfwords forwards from the start of the table.
void ARMAsmPrinter::emitTableBranch(const MachineInstr &MI) {
  int64_t Bytes = MI.getOperand(2).getImm();
  emit(MCInstBuilder(Bytes == 1 ? ARM::TBB : ARM::TBH)
           .addReg(ARM::PC)
           .addReg(MI.getOperand(0).getReg()));
  MCSymbol *Start = OutContext.createTempSymbol();
  OutStreamer->emitLabel(Start);
  SmallMapVector<const MachineBasicBlock *, MCSymbol *, 4> Relays;
  ArrayRef<MachineBasicBlock *> Targets =
      MF->getJumpTableInfo()->getJumpTables()[MI.getOperand(1).getIndex()].MBBs;
  for (const MachineBasicBlock *Target : Targets) {
    MCSymbol *Label = Target->getSymbol();
    if (Target->getNumber() <= MI.getParent()->getNumber() ||
        Target->getNumber() > MI.getOperand(3).getImm()) {
      MCSymbol *&Relay = Relays[Target];
      Label = Relay = Relay ? Relay : OutContext.createTempSymbol();
    }
    OutStreamer->emitValue(
        MCBinaryExpr::createDiv(
            MCBinaryExpr::createSub(ref(Label), ref(Start), OutContext),
            MCConstantExpr::create(2, OutContext), OutContext),
        Bytes);
  }
  if (Targets.size() * Bytes % 2)
    OutStreamer->emitInt8(0);
  for (auto [Target, Relay] : Relays) {
    OutStreamer->emitLabel(Relay);
    emitJump(Target->getSymbol());
  }
}

void ARMAsmPrinter::emitUnwindDirective(const MachineInstr &MI) {
  unsigned Opcode = MI.getOpcode();
  if (Opcode == ARM::PUSH || Opcode == ARM::VPUSH) {
    SmallVector<unsigned, 9> Regs;
    for (const MachineOperand &Op : drop_begin(MI.explicit_operands(), 2))
      Regs.push_back(Op.getReg());
    directives().emitRegSave(Regs, Opcode == ARM::VPUSH);
  } else if (Opcode == ARM::SUBri || Opcode == ARM::SUBW) {
    directives().emitPad(MI.getOperand(2).getImm());
  } else if (MCRegister Frame = ARMFrameLowering::getFramePointer(*MF);
             MI.getOperand(0).getReg() == Frame) {
    directives().emitSetFP(Frame, ARM::SP,
                           Opcode == ARM::MOVr ? 0 : MI.getOperand(2).getImm());
  }
}

void ARMAsmPrinter::emitPlain(const MachineInstr &MI) {
  MCInst Inst;
  Inst.setOpcode(MI.getOpcode());
  for (const MachineOperand &Op : MI.operands()) {
    if (Op.isImm())
      Inst.addOperand(MCOperand::createImm(Op.getImm()));
    else if (Op.isRegMask() || (Op.isReg() && Op.isImplicit()))
      break;
    else if (Op.isReg())
      Inst.addOperand(MCOperand::createReg(Op.getReg()));
    else
      Inst.addOperand(MCOperand::createExpr(isel::lowerSymbol(*this, Op)));
  }
  // A list of one register is a plain access, unless it can be narrow.
  bool IsPush = MI.getOpcode() == ARM::PUSH;
  if ((IsPush || MI.getOpcode() == ARM::POP) && Inst.getNumOperands() == 3 &&
      (!isThumb() || Inst.getOperand(2).getReg() > ARM::R7)) {
    MCRegister Only = Inst.getOperand(2).getReg();
    Inst = MCInstBuilder(IsPush ? ARM::STR_PRE : ARM::LDR_POST)
               .addReg(IsPush ? MCRegister(ARM::SP) : Only)
               .addReg(IsPush ? Only : MCRegister(ARM::SP))
               .addReg(ARM::SP)
               .addImm(IsPush ? -4 : 4)
               .addOperand(Inst.getOperand(0))
               .addOperand(Inst.getOperand(1));
  }
  send(Inst);
}

void ARMAsmPrinter::emitInstruction(const MachineInstr *MI) {
  const TargetInstrInfo &TII = *MF->getSubtarget().getInstrInfo();
  unsigned Bytes = TII.getInstSizeInBytes(*MI);
  // No pool may come between an IT and what it covers.
  bool IsIT = MI->getOpcode() == ARM::IT || MI->getOpcode() == ARM::IT_LAST;
  bool IsSkip =
      MI->getOpcode() == ARM::SKIP || MI->getOpcode() == ARM::SKIP_LAST;
  if (!Covered)
    makeRoom(Bytes + (IsIT || IsSkip ? 16 : 0));
  if (MI->getFlag(MachineInstr::FrameSetup) &&
      MAI->getExceptionHandlingType() == ExceptionHandling::ARM)
    emitUnwindDirective(*MI);

  switch (MI->getOpcode()) {
  case ARM::MOVi32: {
    uint32_t Value = MI->getOperand(1).getImm();
    emitHalves(MI->getOperand(0).getReg(), MCOperand::createImm(Value & 0xffff),
               MCOperand::createImm(Value >> 16));
    break;
  }
  case ARM::MOVsym:
    emitSymbolAddress(MI->getOperand(0).getReg(), MI->getOperand(1));
    break;
  case ARM::VCONSTS:
  case ARM::VCONSTD: {
    bool IsDouble = MI->getOpcode() == ARM::VCONSTD;
    MCSymbol *Literal = Pool.addFloat(*OutStreamer, MI->getOperand(1).getImm(),
                                      IsDouble ? 8 : 4);
    emit(MCInstBuilder(IsDouble ? ARM::VLDRDlit : ARM::VLDRSlit)
             .addReg(MI->getOperand(0).getReg())
             .addReg(ARM::PC)
             .addExpr(ref(Literal)));
    break;
  }
  case ARM::INTERRUPT_RET: {
    MCInstBuilder Return(isThumb() ? ARM::SUBS_PC : ARM::SUBri);
    int64_t Back = MI->getOperand(0).getImm();
    send(isThumb() ? Return.addImm(Back)
                   : Return.addReg(ARM::PC)
                         .addReg(ARM::LR)
                         .addImm(Back)
                         .addImm(ARM::AL)
                         .addReg(0)
                         .addReg(ARM::CPSR));
    break;
  }
  case ARM::SKIP:
  case ARM::SKIP_LAST: {
    MCSymbol *After = OutContext.createTempSymbol();
    send(MCInstBuilder(ARM::Bcc)
             .addExpr(ref(After))
             .addImm(ARM::invert(ARM::CondCode(MI->getOperand(0).getImm())))
             .addReg(ARM::CPSR));
    Skipped = After;
    break;
  }
  case ARM::SET_JUMP_R0:
    emitSetJump(MI->getOperand(0).getImm(), MI->getOperand(1).getImm());
    break;
  case ARM::LONG_JUMP_R0:
    emitLongJump();
    break;
  case ARM::BR_JT:
    emitJumpTable(*MI);
    break;
  case ARM::BR_TABLE:
    emitTableBranch(*MI);
    break;
  default:
    emitPlain(*MI);
  }
  if (IsIT)
    Covered = 4 - countr_zero(uint64_t(MI->getOperand(0).getImm()));
  else if (IsSkip)
    Covered = 1;
  else if (Covered)
    --Covered;
  if (Skipped && !Covered)
    OutStreamer->emitLabel(std::exchange(Skipped, nullptr));
  Pool.advance(Bytes);

  if (Pool.isGettingFar() && MI->isBarrier() && !TII.isPredicated(*MI))
    Pool.flush(*OutStreamer, getSubtargetInfo());
  if (MF->hasInlineAsm() && !Covered) {
    Bytes = getAsmSize(std::next(MI->getIterator()), *MI->getParent());
    makeRoom(Bytes);
    Pool.advance(Bytes);
  }
}

/// The register that a modifier makes of the one in operand \p Index, or none.
static MCRegister applyModifier(const MachineInstr &MI, unsigned Index,
                                char Code) {
  const auto &ST = MI.getMF()->getSubtarget<ARMSubtarget>();
  MCRegister Reg = MI.getOperand(Index).getReg();
  switch (Code) {
  case 'e':
  case 'f':
    return ST.getRegisterInfo()->getSubReg(Reg, Code == 'e' ? ARM::dsub_0
                                                            : ARM::dsub_1);
  // A doubleword has memory's order: Q is its low word, R its high one, and H
  // the second.
  case 'H':
  case 'Q':
  case 'R':
    if (InlineAsm::Flag(MI.getOperand(Index - 1).getImm())
            .getNumOperandRegisters() != 2)
      return Code == 'Q' ? Reg : MCRegister();
    return MI
        .getOperand(Index +
                    (Code == 'H' || (Code == 'R') == ST.isLittleEndian()))
        .getReg();
  default:
    return is_contained({'\0', 'P', 'q'}, Code) ? Reg : MCRegister();
  }
}

bool ARMAsmPrinter::PrintAsmOperand(const MachineInstr *MI, unsigned Index,
                                    const char *Modifier, raw_ostream &OS) {
  const MachineOperand &Op = MI->getOperand(Index);
  char Code = Modifier ? Modifier[0] : '\0';
  MCRegister Reg = Op.isReg() ? applyModifier(*MI, Index, Code) : MCRegister();
  if (Reg) {
    OS << ARMInstPrinter::getRegisterName(Reg);
  } else if (Code == 'y' && Op.isReg() &&
             ARM::SPRRegClass.contains(Op.getReg())) {
    unsigned Number = TM.getMCRegisterInfo()->getEncodingValue(Op.getReg());
    OS << 'd' << Number / 2 << '[' << Number % 2 << ']';
  } else if (Op.isImm() && (Code == 'B' || Code == 'L')) {
    OS << (Code == 'B' ? ~Op.getImm() : Op.getImm() & 0xffff);
  } else if (Code) {
    return AsmPrinter::PrintAsmOperand(MI, Index, Modifier, OS);
  } else if (Op.isImm()) {
    OS << '#' << Op.getImm();
  } else {
    isel::lowerSymbol(*this, Op)->print(OS, MAI);
  }
  return false;
}

bool ARMAsmPrinter::PrintAsmMemoryOperand(const MachineInstr *MI,
                                          unsigned Index, const char *Modifier,
                                          raw_ostream &OS) {
  StringRef Code = Modifier,
            Base =
                ARMInstPrinter::getRegisterName(MI->getOperand(Index).getReg());
  OS << (Code == "m" ? Twine(Base) : "[" + Base + "]");
  return !is_contained({"", "A", "m"}, Code);
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeARMAsmPrinter() {
  for (Target &T : getARMTargets())
    RegisterAsmPrinter<ARMAsmPrinter> Printer(T);
}
