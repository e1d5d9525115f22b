// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Collects literals and writes them out.

#include "Machine/ARMLiteralPool.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCStreamer.h"

using namespace llvm;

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

MCSymbol *ARMLiteralPool::addWord(MCStreamer &Out, const MCExpr *Value,
                                  const MCExpr *Anchor) {
  MCContext &Context = Out.getContext();
  MCSymbol *Label = Context.createTempSymbol();
  if (Anchor)
    Value = MCBinaryExpr::createSub(
        Value,
        MCBinaryExpr::createSub(Anchor, MCSymbolRefExpr::create(Label, Context),
                                Context),
        Context);
  return add(Label, Value, 4, 4095);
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
  PoolSize = 0;
}
