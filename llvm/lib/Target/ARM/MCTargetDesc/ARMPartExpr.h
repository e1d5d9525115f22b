// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Part of an address: a half for movw and movt, or a byte for Thumb-1.

#ifndef LLVM_LIB_TARGET_ARM_MCTARGETDESC_ARMPARTEXPR_H
#define LLVM_LIB_TARGET_ARM_MCTARGETDESC_ARMPARTEXPR_H

#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/Casting.h"

namespace llvm {

class ARMPartExpr : public MCTargetExpr {
public:
  enum Parts : uint8_t { LowHalf, HighHalf, Byte0, Byte1, Byte2, Byte3 };
  static constexpr StringLiteral Names[] = {
      "lower16", "upper16", "lower0_7", "lower8_15", "upper0_7", "upper8_15"};

  static const ARMPartExpr *create(const MCExpr *Whole, Parts Part,
                                   MCContext &Context) {
    return new (Context) ARMPartExpr(Whole, Part);
  }
  static int64_t extract(int64_t Whole, Parts Part) {
    return Part < Byte0 ? Whole >> 16 * Part & 0xffff
                        : Whole >> 8 * (Part - Byte0) & 0xff;
  }
  /// ARM has no other target expression.
  static const ARMPartExpr *get(const MCExpr *Value) {
    return static_cast<const ARMPartExpr *>(
        dyn_cast_or_null<MCTargetExpr>(Value));
  }
  static bool isByte(const MCExpr *Value) {
    return get(Value) && get(Value)->Part >= Byte0;
  }

  void printImpl(raw_ostream &OS, const MCAsmInfo *MAI) const override {
    bool Bare = isa<MCSymbolRefExpr>(Whole);
    OS << ':' << Names[Part] << ':' << (Bare ? "" : "(");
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
  const Parts Part;

private:
  ARMPartExpr(const MCExpr *Whole, Parts Part) : Whole(Whole), Part(Part) {}
};

} // namespace llvm

#endif
