// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// An ELF streamer that writes the usual instruction, and the usual row of the
// line table, straight into the section's bytes.

#ifndef LLVM_CODEGEN_ISELCOMMON_MC_DIRECTSTREAMER_H
#define LLVM_CODEGEN_ISELCOMMON_MC_DIRECTSTREAMER_H

#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFStreamer.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCObjectWriter.h"

namespace llvm::isel {

class DirectStreamer : public MCELFStreamer {
public:
  using MCELFStreamer::MCELFStreamer;

  /// For TargetRegistry::RegisterELFStreamer().
  static MCStreamer *create(const Triple &, MCContext &Context,
                            std::unique_ptr<MCAsmBackend> &&Backend,
                            std::unique_ptr<MCObjectWriter> &&Writer,
                            std::unique_ptr<MCCodeEmitter> &&Emitter) {
    return new DirectStreamer(Context, std::move(Backend), std::move(Writer),
                              std::move(Emitter));
  }

  // Registers and numbers need no fixup and are never relaxed.
  void emitInstruction(const MCInst &Inst,
                       const MCSubtargetInfo &STI) override {
    auto *Data = dyn_cast<MCDataFragment>(getCurrentFragment());
    if (!Data || Data->getSubtargetInfo() != &STI ||
        getAssembler().isBundlingEnabled() ||
        !all_of(Inst,
                [](const MCOperand &Op) { return Op.isReg() || Op.isImm(); }))
      return MCELFStreamer::emitInstruction(Inst, STI);
    if (getContext().getDwarfLocSeen())
      MCDwarfLineEntry::make(this, getCurrentSectionOnly());
    getAssembler().getEmitter().encodeInstruction(Inst, Data->getContents(),
                                                  Data->getFixups(), STI);
  }

  // Upstream makes a fragment of each row, though layout seldom moves one label
  // away from the next.
  void emitDwarfAdvanceLineAddr(int64_t Lines, const MCSymbol *From,
                                const MCSymbol *To,
                                unsigned PointerSize) override {
    if (!From || From->isVariable() || To->isVariable() || !To->getFragment() ||
        From->getFragment() != To->getFragment())
      return MCELFStreamer::emitDwarfAdvanceLineAddr(Lines, From, To,
                                                     PointerSize);
    MCDwarfLineAddr::encode(getContext(),
                            getAssembler().getDWARFLinetableParams(), Lines,
                            To->getOffset() - From->getOffset(),
                            getOrCreateDataFragment()->getContents());
  }
};

} // namespace llvm::isel

#endif
