// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Writes a packet's words, with their extenders, parse bits and fixups.

#include "MCTargetDesc/HexagonMCTargetDesc.h"
#include "MCTargetDesc/HexagonPacket.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCValue.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;
using namespace llvm::Hexagon;

namespace {

class HexagonMCCodeEmitter : public MCCodeEmitter {
public:
  explicit HexagonMCCodeEmitter(MCContext &Context) : Context(Context) {}

  void encodeInstruction(const MCInst &Bundle, SmallVectorImpl<char> &Bytes,
                         SmallVectorImpl<MCFixup> &Fixups,
                         const MCSubtargetInfo &STI) const override;

private:
  void append(const Word &W, SMLoc Loc, SmallVectorImpl<uint32_t> &Words,
              SmallVectorImpl<MCFixup> &Fixups) const;

  MCContext &Context;
};

} // namespace

/// A symbol that is added to pc is relative, whether or not it says so.
static bool isRelative(const MCExpr &Expr, unsigned Opcode) {
  MCValue Value;
  return Expr.evaluateAsRelocatable(Value, nullptr, nullptr) &&
         Value.getSymA() && !Value.getSymB() &&
         (Opcode == ADDPC ||
          Value.getAccessVariant() == MCSymbolRefExpr::VK_PCREL);
}

static MCFixupKind getPartialFixup(const Field &Place) {
  if (Place.Part == Field::FromGP)
    return MCFixupKind(FixupSmall0 + Place.Scale);
  return MCFixupKind(Place.Part == Field::HighHalf ? FixupHighHalf
                                                   : FixupLowHalf);
}

void HexagonMCCodeEmitter::append(const Word &W, SMLoc Loc,
                                  SmallVectorImpl<uint32_t> &Words,
                                  SmallVectorImpl<MCFixup> &Fixups) const {
  if (!W.Inst)
    return Words.push_back(W.Bits);
  const Form &F = getForm(W.Inst->getOpcode());
  if (!W.Field) {
    for (auto [Place, Op] : zip(F.Fields, *W.Inst))
      if (Op.isExpr())
        Fixups.push_back(MCFixup::create(4 * Words.size(), Op.getExpr(),
                                         getPartialFixup(Place), Loc));
    return Words.push_back(W.Bits);
  }
  int Index = F.findExtendable();
  const MCOperand &Op = W.Inst->getOperand(Index);
  if (Op.isImm()) {
    if (W.IsExtended)
      Words.push_back(deposit(uint32_t(Op.getImm()) >> LowBits, ExtenderField));
    return Words.push_back(W.Bits);
  }

  bool IsTarget = F.Fields[Index].IsTarget;
  bool IsRelative = IsTarget || isRelative(*Op.getExpr(), W.Inst->getOpcode());
  auto Add = [&](uint32_t Bits, unsigned Kind) {
    // A fixup counts from its own word, and the processor from the packet.
    unsigned Offset = 4 * Words.size();
    const MCExpr *Value = Op.getExpr();
    if (IsRelative && Offset)
      Value = MCBinaryExpr::createAdd(
          Value, MCConstantExpr::create(Offset, Context), Context);
    Fixups.push_back(MCFixup::create(Offset, Value, MCFixupKind(Kind), Loc));
    Words.push_back(Bits);
  };
  if (W.IsExtended)
    Add(0, IsRelative ? FixupRelativeHigh : FixupHigh);
  if (IsTarget)
    Add(W.Bits, (W.IsExtended ? FixupBranchLow7 : FixupBranch7) +
                    (find(BranchFields, W.Field) - BranchFields));
  else
    Add(W.Bits, IsRelative ? unsigned(FixupRelativeLow)
                           : FixupLow6 + popcount(W.Field) - 6);
}

void HexagonMCCodeEmitter::encodeInstruction(const MCInst &Bundle,
                                             SmallVectorImpl<char> &Bytes,
                                             SmallVectorImpl<MCFixup> &Fixups,
                                             const MCSubtargetInfo &STI) const {
  Packet P = Packet::unpack(Bundle);
  SmallVector<Word, MostWords> Layout = layOut(P, STI);
  if (Layout.empty())
    return Context.reportError(Bundle.getLoc(), "the packet does not fit");
  SmallVector<uint32_t, MostWords> Words;
  for (const Word &W : Layout)
    append(W, Bundle.getLoc(), Words, Fixups);
  for (auto [I, Bits] : enumerate(Words)) {
    uint32_t Parse =
        I < 2 && (P.Marks & Packet::EndsLoop0 << I) ? ParseLoopEnd : ParseMore;
    if (I + 1 == Words.size())
      Parse = Layout.back().IsDuplex ? ParseDuplex : ParseLast;
    support::endian::write<uint32_t>(Bytes, Bits | Parse, endianness::little);
  }
}

MCCodeEmitter *Hexagon::createCodeEmitter(const MCInstrInfo &,
                                          MCContext &Context) {
  return new HexagonMCCodeEmitter(Context);
}
