// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// `:lower16:` and `:upper16:`, the operands of movw and movt.

#ifndef LLVM_LIB_TARGET_ARM_MCTARGETDESC_ARMHALFEXPR_H
#define LLVM_LIB_TARGET_ARM_MCTARGETDESC_ARMHALFEXPR_H

#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/Casting.h"

namespace llvm {

class ARMHalfExpr : public MCTargetExpr {
public:
  static const ARMHalfExpr *create(const MCExpr *Whole, bool IsUpper,
                                   MCContext &Context) {
    return new (Context) ARMHalfExpr(Whole, IsUpper);
  }

  void printImpl(raw_ostream &OS, const MCAsmInfo *MAI) const override {
    bool Bare = isa<MCSymbolRefExpr>(Whole);
    OS << (IsUpper ? ":upper16:" : ":lower16:") << (Bare ? "" : "(");
    Whole->print(OS, MAI);
    OS << (Bare ? "" : ")");
  }
  // The encoder makes a fixup of the whole expression.
  bool evaluateAsRelocatableImpl(MCValue &, const MCAssembler *,
                                 const MCFixup *) const override {
    return false;
  }
  void visitUsedExpr(MCStreamer &Streamer) const override {
    Streamer.visitUsedExpr(*Whole);
  }
  MCFragment *findAssociatedFragment() const override {
    return Whole->findAssociatedFragment();
  }
  void fixELFSymbolsInTLSFixups(MCAssembler &) const override {}

  const MCExpr *const Whole;
  const bool IsUpper;

private:
  ARMHalfExpr(const MCExpr *Whole, bool IsUpper)
      : Whole(Whole), IsUpper(IsUpper) {}
};

} // namespace llvm

#endif
