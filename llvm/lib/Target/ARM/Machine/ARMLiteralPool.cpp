// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Collects literals and writes them out.

#include "Machine/ARMLiteralPool.h"
#include "ARMSubtarget.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCStreamer.h"

using namespace llvm;

const MachineOperand *ARM::getLiteral(const MachineInstr &MI) {
  if (MI.getOpcode() != MOVsym)
    return MI.getOpcode() == LITERAL ? &MI.getOperand(1) : nullptr;
  const auto &ST = MI.getMF()->getSubtarget<ARMSubtarget>();
  const MachineOperand &Symbol = MI.getOperand(1);
  return ST.isExecuteOnly() || (ST.usesMovt(*MI.getMF()) &&
                                Symbol.getTargetFlags() < isel::ThroughGOT)
             ? nullptr
             : &Symbol;
}

// The others are distances from the instruction that uses them.
bool ARM::isShared(const MachineOperand &Literal) {
  return is_contained({isel::Absolute, isel::BaseRelative, isel::ThreadOffset},
                      Literal.getTargetFlags());
}

unsigned ARM::countFloatWords(const MachineInstr &MI) {
  return MI.getOpcode() == VCONSTD ? 2 : MI.getOpcode() == VCONSTS;
}

unsigned ARM::countLiteralBytes(const MachineFunction &MF) {
  unsigned Count = 0;
  for (const MachineBasicBlock &MBB : MF)
    Count += count_if(MBB, [](const MachineInstr &MI) {
      return countFloatWords(MI) || getLiteral(MI);
    });
  return 16 * Count;
}

MCSymbol *ARMLiteralPool::add(MCSymbol *Label, const MCExpr *Value,
                              unsigned Size, int Reach) {
  int64_t Allowed = Reach - PoolSize;
  Slack = Entries.empty() ? Allowed : std::min(Slack, Allowed);
  PoolSize += Size;
  Entries.push_back({Label, Value, Size});
  return Label;
}

MCSymbol *ARMLiteralPool::addFloat(MCStreamer &Out, uint64_t Bits,
                                   unsigned Size) {
  MCContext &Context = Out.getContext();
  MCSymbol *&Label = Floats[{Bits, Size}];
  if (!Label)
    Label = add(Context.createTempSymbol(),
                MCConstantExpr::create(int64_t(Bits), Context), Size, 1020);
  return Label;
}

MCSymbol *
ARMLiteralPool::addWord(MCStreamer &Out, const MachineOperand &Literal,
                        function_ref<const MCExpr *(MCSymbol *)> GetValue) {
  MCSymbol *Own = nullptr,
           *&Label = ARM::isShared(Literal) ? Words[Literal] : Own;
  if (!Label) {
    Label = Out.getContext().createTempSymbol();
    add(Label, GetValue(Label), 4, 4095);
  }
  return Label;
}

void ARMLiteralPool::flush(MCStreamer &Out, const MCSubtargetInfo &STI) {
  if (!Entries.empty())
    Out.emitCodeAlignment(Align(4), &STI);
  for (const Entry &E : Entries) {
    Out.emitLabel(E.Label);
    Out.emitValue(E.Value, E.Size);
  }
  Entries.clear();
  Floats.clear();
  Words.clear();
  PoolSize = 0;
}
