// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The printer's walk: plain instructions, unwind directives and literal pools.

#include "Machine/ARMAsmPrinter.h"
#include "Machine/ARMBuildAttributes.h"
#include "TargetInfo/ARMTargetInfo.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/CodeGen/ISelCommon/Select/SymbolAccess.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

const MCExpr *ARMAsmPrinter::plus(const MCExpr *Base, int64_t Offset) {
  return Offset == 0 ? Base
                     : MCBinaryExpr::createAdd(
                           Base, MCConstantExpr::create(Offset, OutContext),
                           OutContext);
}

bool ARMAsmPrinter::runOnMachineFunction(MachineFunction &MF) {
  ST = &MF.getSubtarget<ARMSubtarget>();
  AsmPrinter::runOnMachineFunction(MF);
  isel::dropJumpTables(MF);
  return false;
}

void ARMAsmPrinter::emitStartOfAsmFile(Module &M) {
  OutStreamer->emitAssemblerFlag(MCAF_SyntaxUnified);
  emitARMBuildAttributes(M, TM, directives());
}

// A linker makes a gateway for each function that has the second name.
void ARMAsmPrinter::emitFunctionEntryLabel() {
  OutStreamer->emitAssemblerFlag(ST->isThumb() ? MCAF_Code16 : MCAF_Code32);
  if (const Function &F = MF->getFunction();
      F.hasFnAttribute("cmse_nonsecure_entry")) {
    MCSymbol *Secure =
        OutContext.getOrCreateSymbol("__acle_se_" + CurrentFnSym->getName());
    emitLinkage(&F, Secure);
    OutStreamer->emitSymbolAttribute(Secure, MCSA_ELF_TypeFunction);
    OutStreamer->emitThumbFunc(Secure);
    OutStreamer->emitLabel(Secure);
  }
  if (ST->isThumb())
    OutStreamer->emitThumbFunc(CurrentFnSym);
  AsmPrinter::emitFunctionEntryLabel();
}

void ARMAsmPrinter::emitFunctionBodyStart() {
  const Function &F = MF->getFunction();
  unsigned Room = F.getFnAttributeAsParsedInteger("patchable-function-entry");
  auto First = MF->front().getFirstNonDebugInstr();
  if (ST->isMClass() && ARMFrameLowering::marksTargets(F) &&
      !F.hasFnAttribute(Attribute::Naked) &&
      (Room || First == MF->front().end() ||
       First->getOpcode() != ARM::PACBTI)) {
    emitBare(ARM::BTI);
    if (Room && CurrentPatchableFunctionEntrySym == getFunctionBegin())
      OutStreamer->emitLabel(CurrentPatchableFunctionEntrySym =
                                 OutContext.createTempSymbol());
  }
  if (Room)
    emitNops(Room);
}

// Inline assembly may have switched instruction sets.
void ARMAsmPrinter::emitInlineAsmEnd(const MCSubtargetInfo &Start,
                                     const MCSubtargetInfo *End) const {
  bool WasThumb = Start.hasFeature(ARM::FeatureThumb);
  if (End && End->hasFeature(ARM::FeatureThumb) != WasThumb)
    OutStreamer->emitAssemblerFlag(WasThumb ? MCAF_Code16 : MCAF_Code32);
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
  if (ST->isThumb())
    Inst.setOpcode(Inst.getOpcode() == ARM::Bcc && Covered
                       ? ARM::wBfar
                       : ARM::findThumbForm(
                             Inst, TM.getMCInstrInfo()->get(Inst.getOpcode())));
  if (const char *Lack =
          ST->getCore().findLack(TM.getMCInstrInfo()->get(Inst.getOpcode())))
    return isel::diagnose(
        MF->getFunction(),
        "the compiler chose " + TM.getMCInstrInfo()->getName(Inst.getOpcode()) +
            ", which is a bug: " + ARM::getCoreName(*ST) + " lacks " + Lack,
        {});
  EmitToStreamer(*OutStreamer, Inst);
}

void ARMAsmPrinter::emit(MCInstBuilder &Inst) {
  const MCInstrDesc &Desc =
      TM.getMCInstrInfo()->get(static_cast<MCInst &>(Inst).getOpcode());
  if (Desc.findFirstPredOperandIdx() >= 0)
    Inst.addImm(ARM::AL).addReg(0);
  auto IsHigh = [](const MCOperand &Op) {
    return Op.isReg() && Op.getReg() && !ARM::isLow(Op.getReg());
  };
  if (Desc.hasOptionalDef())
    Inst.addReg(ST->isThumb1() && none_of(static_cast<MCInst &>(Inst), IsHigh)
                    ? ARM::CPSR
                    : ARM::NoRegister);
  send(Inst);
}

void ARMAsmPrinter::emitList(unsigned Opcode, ArrayRef<MCPhysReg> Regs) {
  MCInstBuilder Inst(Opcode);
  Inst.addImm(ARM::AL).addReg(0);
  for (MCPhysReg Reg : Regs)
    Inst.addReg(Reg);
  // A list of one register is a plain access, unless it can be narrow.
  if (Regs.size() == 1 && (Opcode == ARM::PUSH || Opcode == ARM::POP) &&
      !ST->isThumb1() && (!ST->isThumb() || !ARM::isLow(Regs[0]))) {
    bool IsPush = Opcode == ARM::PUSH;
    return emit(MCInstBuilder(IsPush ? ARM::STR_PRE : ARM::LDR_POST)
                    .addReg(IsPush ? MCPhysReg(ARM::SP) : Regs[0])
                    .addReg(IsPush ? Regs[0] : MCPhysReg(ARM::SP))
                    .addReg(ARM::SP)
                    .addImm(IsPush ? -4 : 4));
  }
  send(Inst);
}

void ARMAsmPrinter::emitJump(const MCSymbol *Target, unsigned Code) {
  if (Code == ARM::AL)
    return emit(MCInstBuilder(ARM::B).addExpr(ref(Target)));
  MCInst Branch = MCInstBuilder(ST->isThumb() ? ARM::nBcc : ARM::Bcc)
                      .addExpr(ref(Target))
                      .addImm(Code)
                      .addReg(ARM::CPSR);
  send(Branch);
}

void ARMAsmPrinter::flushPool(bool Jumps) {
  MCSymbol *After = Jumps ? OutContext.createTempSymbol() : nullptr;
  if (After)
    emitJump(After);
  Pool.flush(*OutStreamer, *ST);
  if (After)
    OutStreamer->emitLabel(After);
}

void ARMAsmPrinter::makeRoom(unsigned Bytes) {
  if (Pool.mustFlushBefore(Bytes) && !ST->isThumb())
    flushPool(/*Jumps=*/true);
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

void ARMAsmPrinter::emitUnwindDirective(const MachineInstr &MI) {
  unsigned Opcode = MI.getOpcode();
  if (Opcode == ARM::PUSH || Opcode == ARM::VPUSH) {
    // A push that saves the locals' room has it first, and lr may stand in for
    // the last operand.
    SmallVector<unsigned, 9> Regs;
    int64_t Padding = 0;
    bool IsHandler = ARMFrameLowering::isHandler(MF->getFunction(), *ST);
    for (const MachineOperand &Op : drop_begin(MI.explicit_operands(), 2)) {
      if (Op.isUndef() && !IsHandler)
        Padding += 4;
      else
        Regs.push_back(Op.getReg() == ARM::R12 && !IsHandler
                           ? Register(ARM::RA_AUTH_CODE)
                           : Op.getReg());
    }
    if (Register Last = MI.operands_end()[-1].getReg(); Last != ARM::SP)
      Regs = {Last};
    directives().emitRegSave(Regs, Opcode == ARM::VPUSH);
    if (Padding)
      directives().emitPad(Padding);
  } else if (Opcode == ARM::SUBri || Opcode == ARM::SUBW ||
             Opcode == ARM::UNWIND_PAD) {
    directives().emitPad(
        MI.getOperand(Opcode == ARM::UNWIND_PAD ? 0 : 2).getImm());
  } else if (MCRegister Frame = ARMFrameLowering::getFramePointer(*MF);
             (Opcode == ARM::MOVr || Opcode == ARM::ADDri) &&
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
      (!ST->isThumb() || Inst.getOperand(2).getReg() > ARM::R7) &&
      !ST->isThumb1()) {
    MCRegister Only = Inst.getOperand(2).getReg();
    Inst = MCInstBuilder(IsPush ? ARM::STR_PRE : ARM::LDR_POST)
               .addReg(IsPush ? MCRegister(ARM::SP) : Only)
               .addReg(IsPush ? Only : MCRegister(ARM::SP))
               .addReg(ARM::SP)
               .addImm(IsPush ? -4 : 4)
               .addOperand(Inst.getOperand(0))
               .addOperand(Inst.getOperand(1));
  }
  // ARMv4 has one instruction set, and no bx.
  if (!ST->hasFeature(ARM::FeatureV4T) &&
      is_contained({ARM::BX, ARM::TAIL_BX, ARM::BX_RET}, MI.getOpcode())) {
    if (MI.getOpcode() != ARM::BX_RET)
      return emitMove(ARM::PC, MI.getOperand(0).getReg());
    Inst = MCInstBuilder(ARM::MOVr)
               .addReg(ARM::PC)
               .addReg(ARM::LR)
               .addOperand(Inst.getOperand(0))
               .addOperand(Inst.getOperand(1))
               .addReg(0);
  }
  send(Inst);
}

void ARMAsmPrinter::emitAny(const MachineInstr &MI) {
  auto Imm = [&](unsigned Index) { return MI.getOperand(Index).getImm(); };
  switch (MI.getOpcode()) {
  case ARM::MOVi32:
  case ARM::LITERAL:
  case ARM::VCONSTS:
  case ARM::VCONSTD:
    return emitConstant(MI);
  case ARM::MOVsym:
    return emitSymbolAddress(MI);
  case ARM::POOL:
  case ARM::POOL_LAST:
    return flushPool(Imm(0));
  case ARM::SKIP:
  case ARM::SKIP_LAST: {
    MCSymbol *After = OutContext.createTempSymbol();
    emitJump(After, ARM::invert(ARM::CondCode(Imm(0))));
    Skipped = After;
    return;
  }
  case ARM::LEAVE_THROUGH:
    return emitLongestJump(getSymbol(MI.getOperand(0).getGlobal()));
  case ARM::FAR_BRANCH:
    return emitFarBranch(MI);
  case ARM::BR_JT:
    return emitJumpTable(MI);
  case ARM::BR_TABLE:
    return emitTableBranch(MI);
  case ARM::LOW_TABLE:
    return emitLowTable(MI);
  case ARM::BLX:
    return emitIndirectCall(MI.getOperand(0).getReg());
  case ARM::MCOUNT:
    emitList(ARM::PUSH, ARM::LR);
    return emit(MCInstBuilder(ARM::BL).addExpr(
        ref(GetExternalSymbolSymbol("__gnu_mcount_nc"))));
  case ARM::INTERRUPT_RET:
    return emitInterruptReturn(Imm(0));
  case ARM::SET_JUMP_R0:
    return emitSetJump(Imm(0), Imm(1));
  case ARM::LONG_JUMP_R0:
    return emitLongJump();
  case ARM::SECURE_RET:
    return emitSecureReturn(MI);
  case ARM::NONSECURE_CALL:
    return emitNonSecureCall(MI);
  case ARM::qLOAD_MEMBERS2:
  case ARM::qLOAD_MEMBERS4:
  case ARM::qRELOAD2:
  case ARM::qRELOAD4:
  case ARM::qSPILL2:
  case ARM::qSPILL4:
    return emitTupleAccess(MI);
  case ARM::qVADC_CARRY:
  case ARM::qVSBC_CARRY:
    return emitWithCarry(MI);
  case ARM::UNWIND_PAD:
    return;
  default:
    return emitPlain(MI);
  }
}

void ARMAsmPrinter::emitInstruction(const MachineInstr *MI) {
  const ARMInstrInfo &TII = *ST->getInstrInfo();
  unsigned Bytes = ST->isThumb() ? 0 : TII.getInstSizeInBytes(*MI);
  makeRoom(Bytes);
  if (MI->getFlag(MachineInstr::FrameSetup) &&
      MAI->getExceptionHandlingType() == ExceptionHandling::ARM)
    emitUnwindDirective(*MI);

  emitAny(*MI);
  if (ST->hasFeature(ARM::FeatureHardenJumps) &&
      (MI->isReturn() || MI->isIndirectBranch()))
    emitSpeculationBarrier();
  Covered = Covered ? Covered - 1 : ARM::countCovered(*MI);
  if (Skipped && !Covered)
    OutStreamer->emitLabel(std::exchange(Skipped, nullptr));
  Pool.advance(Bytes);

  if (Pool.isGettingFar() && MI->isBarrier() && !TII.isPredicated(*MI) &&
      !ST->isThumb())
    flushPool(/*Jumps=*/false);
  if (MF->hasInlineAsm()) {
    Bytes = getAsmSize(std::next(MI->getIterator()), *MI->getParent());
    makeRoom(Bytes);
    Pool.advance(Bytes);
  }
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeARMAsmPrinter() {
  for (Target &T : getARMTargets())
    RegisterAsmPrinter<ARMAsmPrinter> Printer(T);
}
