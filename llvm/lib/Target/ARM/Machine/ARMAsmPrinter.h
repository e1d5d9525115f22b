// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Lowers machine instructions to MC. The pseudos that stand for fixed sequences
// expand here, since some need labels and literals of their own.

#ifndef LLVM_LIB_TARGET_ARM_MACHINE_ARMASMPRINTER_H
#define LLVM_LIB_TARGET_ARM_MACHINE_ARMASMPRINTER_H

#include "ARMSubtarget.h"
#include "Machine/ARMLiteralPool.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/MC/MCInstBuilder.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Target/TargetMachine.h"

namespace llvm {

class ARMAsmPrinter : public AsmPrinter {
public:
  ARMAsmPrinter(TargetMachine &TM, std::unique_ptr<MCStreamer> Streamer)
      : AsmPrinter(TM, std::move(Streamer)) {}

  StringRef getPassName() const override { return "ARM Assembly Printer"; }
  bool runOnMachineFunction(MachineFunction &MF) override;
  void emitStartOfAsmFile(Module &M) override;
  void emitEndOfAsmFile(Module &) override {
    directives().finishAttributeSection();
  }
  void emitFunctionEntryLabel() override;
  void emitFunctionBodyStart() override;
  void emitInlineAsmEnd(const MCSubtargetInfo &Start,
                        const MCSubtargetInfo *End) const override;
  void emitBasicBlockStart(const MachineBasicBlock &MBB) override;
  void emitInstruction(const MachineInstr *MI) override;
  void emitFunctionBodyEnd() override { Pool.flush(*OutStreamer, *ST); }

  // ARMPrintOperands.cpp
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
  const MCExpr *minus(const MCExpr *L, const MCExpr *R) {
    return MCBinaryExpr::createSub(L, R, OutContext);
  }

  void send(MCInst &Inst);
  /// Emits \p Inst to execute always. It sets the flags only if Thumb-1 has no
  /// other way.
  void emit(MCInstBuilder &Inst);
  void emitBare(unsigned Opcode) {
    MCInstBuilder Inst(Opcode);
    emit(Inst);
  }
  void emitMove(MCRegister To, MCRegister From) {
    emit(MCInstBuilder(ARM::MOVr).addReg(To).addReg(From));
  }
  /// For a sum, a shift, a load or a store.
  void emitWithNumber(unsigned Opcode, MCRegister First, MCRegister Second,
                      int64_t Number) {
    emit(MCInstBuilder(Opcode).addReg(First).addReg(Second).addImm(Number));
  }
  void emitList(unsigned Opcode, ArrayRef<MCPhysReg> Regs);
  void emitJump(const MCSymbol *Target, unsigned Code = ARM::AL);
  void flushPool(bool Jumps);
  void makeRoom(unsigned Bytes);
  void emitUnwindDirective(const MachineInstr &MI);
  void emitPlain(const MachineInstr &MI);
  void emitAny(const MachineInstr &MI);

  // ARMPrintAddresses.cpp
  void emitParts(MCRegister Reg, const MCExpr *Value);
  void emitLoad(unsigned Opcode, MCRegister Reg, const MCSymbol *Literal);
  void emitConstant(const MachineInstr &MI);
  void emitSymbolAddress(const MachineInstr &MI);

  // ARMPrintJumps.cpp
  ArrayRef<MachineBasicBlock *> getTargets(const MachineInstr &Jump) const;
  const MCExpr *countHalfwords(const MCExpr *From, const MCSymbol *To);
  void emitLongestJump(const MCSymbol *Target);
  void emitFarBranch(const MachineInstr &MI);
  void emitJumpTable(const MachineInstr &MI);
  void emitTableBranch(const MachineInstr &MI);
  void emitLowTable(const MachineInstr &MI);
  void emitSpeculationBarrier();
  void emitIndirectCall(MCRegister Target);
  void emitInterruptReturn(int64_t Back);
  void emitSetJump(MCRegister Frame, MCRegister Base);
  void emitLongJump();

  // MVE/ARMPrintVectors.cpp
  void emitTupleAccess(const MachineInstr &MI);
  void emitWithCarry(const MachineInstr &MI);

  // ARMPrintSecure.cpp
  void clearCore(const MachineInstr &MI, ArrayRef<MCPhysReg> Regs,
                 MCRegister With);
  void clearFloats(const MachineInstr &MI, unsigned Count, MCRegister With,
                   MCRegister Work);
  void emitIfUnitIsActive(MCRegister Work, function_ref<void()> Emit);
  void emitSecureReturn(const MachineInstr &MI);
  void emitNonSecureCall(const MachineInstr &MI);

  const ARMSubtarget *ST = nullptr;
  ARMLiteralPool Pool;
  /// The instructions that the latest IT has yet to cover.
  unsigned Covered = 0;
  /// Where the branch that stands for an IT goes.
  MCSymbol *Skipped = nullptr;
};

} // namespace llvm

#endif
