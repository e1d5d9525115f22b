// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Learns the layouts from the generated encoder, by setting one bit of one
// operand at a time. TableGen's own decoder needs every operand in the encoding
// and no two encodings alike, and Thumb's twins keep to neither.

#include "Disassembler/ARMLayouts.h"
#include "MCTargetDesc/ARMBaseInfo.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace llvm::ARM {
#define GET_Readings_IMPL
#include "ARMGenTables.inc"
} // namespace llvm::ARM

namespace {

/// The encoder, where every operand is the number in its field.
struct ARMMCCodeEmitter {
  using Fixups = SmallVectorImpl<MCFixup>;
  uint64_t getBinaryCodeForInstr(const MCInst &MI, Fixups &Fixups,
                                 const MCSubtargetInfo &STI) const;

  static uint32_t getMachineOpValue(const MCInst &, const MCOperand &Op,
                                    Fixups &, const MCSubtargetInfo &) {
    return Op.getImm();
  }
  template <unsigned = 0>
  static uint32_t encodeSplat(const MCInst &MI, unsigned Index, Fixups &,
                              const MCSubtargetInfo &) {
    return MI.getOperand(Index).getImm();
  }
  static constexpr auto *Raw = encodeSplat<>;
  // The generated code calls these as functions.
  // NOLINTBEGIN(readability-identifier-naming)
  static constexpr auto *encodeAlignment = Raw, *encodeCallTarget = Raw,
                        *encodeCoreList = Raw, *encodeCount = Raw,
                        *encodeDoubleList = Raw, *encodeFieldEnd = Raw,
                        *encodeFlagsBit = Raw, *encodeFraction = Raw,
                        *encodeHalfword = Raw, *encodeJumpTarget = Raw,
                        *encodeModifiedImm = Raw, *encodeNearLabel = Raw,
                        *encodeNegated = Raw, *encodeOffset = Raw,
                        *encodeSingleList = Raw;
  template <bool> static constexpr auto *encodeLoopTarget = Raw;
  // NOLINTEND(readability-identifier-naming)
};

} // namespace

#include "ARMGenMCCodeEmitter.inc"

std::optional<uint32_t> ARM::Field::read(uint32_t Word) const {
  uint32_t Value = 0;
  for (auto [Bit, Place] : enumerate(Places)) {
    if ((Word & Place) != 0 && (Word & Place) != Place)
      return std::nullopt;
    Value |= uint32_t((Word & Place) != 0) << Bit;
  }
  return Value;
}

static ARM::Layout findLayout(const ARM::Reading &Row,
                              const MCInstrInfo &Instrs,
                              const MCSubtargetInfo &STI) {
  MCInst Probe;
  Probe.setOpcode(Row.Opcode);
  for (unsigned Count = Instrs.get(Row.Opcode).getNumOperands(); Count != 0;
       --Count)
    Probe.addOperand(MCOperand::createImm(0));
  SmallVector<MCFixup, 0> Unused;
  auto Encode = [&] {
    return uint32_t(
        ARMMCCodeEmitter().getBinaryCodeForInstr(Probe, Unused, STI));
  };

  ARM::Layout Result = {&Row, Encode()};
  MCOperand *Next = Probe.begin();
  ARM::forEachOperand(Row.Types, Row.Names,
                      [&](StringRef Type, StringRef Name) {
                        ARM::Field &Own = Result.Fields.emplace_back();
                        Own.Type = Type;
                        Own.Name = Name;
                        for (auto [Bit, Place] : enumerate(Own.Places)) {
                          Next->setImm(int64_t(1) << Bit);
                          Place = Encode() ^ Result.Fixed;
                          Own.Known |= uint32_t(Place != 0) << Bit;
                          Result.Mask &= ~Place;
                        }
                        Next->setImm(0);
                        Next += Type.ends_with("pred") ? 2 : 1;
                      });
  return Result;
}

std::vector<ARM::Layout> ARM::findLayouts(const MCInstrInfo &Instrs,
                                          const MCSubtargetInfo &STI) {
  std::vector<Layout> All;
  for (const Reading &Row : Readings)
    if (!Row.OnlyThumb)
      All.push_back(findLayout(Row, Instrs, STI));
  sort(All, [](const Layout &L, const Layout &R) {
    return std::pair(popcount(R.Mask), L.Row) <
           std::pair(popcount(L.Mask), R.Row);
  });
  return All;
}
