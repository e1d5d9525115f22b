// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Matches instructions against the rows of HexagonShortForms.td, both ways.

#include "MCTargetDesc/HexagonShortForms.h"
#include "MCTargetDesc/HexagonForms.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::Hexagon;

namespace {

enum Groups : uint8_t { L1, L2, S1, S2, A, Compounds };

struct ShortRow {
  uint8_t Group;
  const char *Encoding;
  unsigned First, Second;
  const char *Operands;
  uint8_t Scale;
  bool IsSigned;
};

#define GET_ShortRows_IMPL
#include "HexagonGenTables.inc"

/// The groups in slots 1 and 0, by the duplex's class.
constexpr std::pair<uint8_t, uint8_t> DuplexClasses[] = {
    {L1, L1}, {L1, L2}, {L2, L2}, {A, A},   {A, L1},
    {A, L2},  {A, S1},  {A, S2},  {L1, S1}, {L2, S1},
    {S1, S1}, {S1, S2}, {L1, S2}, {L2, S2}, {S2, S2}};
constexpr uint32_t ClassField = 0xe0002000, HighField = 0x1fff0000,
                   LowField = 0x1fff;

struct ShortForm : ShortRow {
  explicit ShortForm(const ShortRow &Row);

  std::optional<uint32_t> encode(ArrayRef<const MCInst *> Insts) const;
  bool decode(uint32_t Word, SmallVectorImpl<MCInst> &Insts) const;

  uint32_t Bits, Mask;
  /// One for each operand. One that is fixed has no mask.
  SmallVector<Field, 4> Fields;
};

} // namespace

ShortForm::ShortForm(const ShortRow &Row)
    : ShortRow(Row), Bits(getMask(Encoding, '1')),
      Mask(Bits | getMask(Encoding, '0')) {
  for (char Letter : StringRef(Operands))
    Fields.push_back({Letter, isLower(Letter) ? getMask(Encoding, Letter) : 0,
                      uint8_t(Letter == 'i' ? Scale : 0),
                      Letter == 'i' && IsSigned});
}

static ArrayRef<ShortForm> getShortForms() {
  static const std::vector<ShortForm> Forms(std::begin(ShortRows),
                                            std::end(ShortRows));
  return Forms;
}

static int64_t getFixed(char Letter) {
  switch (Letter) {
  case 'M':
    return -1;
  case 'F':
    return 255;
  case 'S':
    return SP;
  case 'L':
    return LR;
  case 'P':
    return P0;
  default:
    return Letter - '0';
  }
}

/// A register's number among r0-r7 and r16-r23, their pairs, or the predicates.
static std::optional<uint32_t> getShortNumber(MCRegister Reg) {
  unsigned Number = getNumber(Reg);
  if (Number & 8)
    return std::nullopt;
  return extract(Number, Reg >= D0 && Reg <= D15 ? 0b10110 : 0b10111);
}

std::optional<uint32_t>
ShortForm::encode(ArrayRef<const MCInst *> Insts) const {
  uint32_t Word = Bits, Filled = 0;
  const Field *Place = Fields.begin();
  for (const MCInst *Inst : Insts) {
    for (const MCOperand &Op : *Inst) {
      const Field &F = *Place++;
      if (Group == Compounds && F.Letter == 'i')
        continue;
      if (Op.isExpr())
        return std::nullopt;
      int64_t Value = Op.isReg() ? int64_t(Op.getReg()) : int32_t(Op.getImm());
      if (!F.Mask) {
        if (Value != getFixed(F.Letter))
          return std::nullopt;
        continue;
      }
      if (Op.isReg())
        Value = getShortNumber(Op.getReg()).value_or(UINT16_MAX);
      uint32_t Placed = deposit(Value >> F.Scale, F.Mask);
      // Two operands in one field must be equal.
      if (!F.fits(Value) || ((Filled & F.Mask) && (Word & F.Mask) != Placed))
        return std::nullopt;
      Word |= Placed;
      Filled |= F.Mask;
    }
  }
  return Word;
}

bool ShortForm::decode(uint32_t Word, SmallVectorImpl<MCInst> &Insts) const {
  if ((Word & Mask) != Bits)
    return false;
  const Field *Place = Fields.begin();
  for (unsigned Opcode : {First, Second}) {
    if (!Opcode)
      break;
    MCInst &Inst = Insts.emplace_back();
    Inst.setOpcode(Opcode);
    for (const MCOperandInfo &Info : getDesc(Opcode).operands()) {
      const Field &F = *Place++;
      int64_t Value = F.Mask ? F.decode(Word) : getFixed(F.Letter);
      if (Info.RegClass >= 0 && F.Mask)
        Value = getRegister(Info.RegClass,
                            deposit(Value, Info.RegClass == DoubleRegsRegClassID
                                               ? 0b10110
                                               : 0b10111));
      Inst.addOperand(Info.RegClass < 0 ? MCOperand::createImm(Value)
                                        : MCOperand::createReg(Value));
    }
  }
  return true;
}

std::optional<SubInstruction> Hexagon::findSubInstruction(const MCInst &Inst) {
  unsigned Opcode = Inst.getOpcode();
  for (const ShortForm &F : getShortForms())
    if (F.First == Opcode && F.Group != Compounds)
      if (std::optional<uint32_t> Bits = F.encode(&Inst))
        return {{F.Group, *Bits, F.Bits,
                 Opcode == ALLOCFRAME || changesFlow(getDesc(Opcode))}};
  return std::nullopt;
}

std::optional<uint32_t> Hexagon::encodeDuplex(const SubInstruction &High,
                                              const SubInstruction &Low) {
  const auto *Class =
      find(DuplexClasses, std::pair<uint8_t, uint8_t>(High.Group, Low.Group));
  // Within a group, the smaller opcode is in slot 1.
  if (Class == std::end(DuplexClasses) || High.NeedsSlot0 ||
      (High.Group == Low.Group && High.Opcode > Low.Opcode))
    return std::nullopt;
  return deposit(Class - DuplexClasses, ClassField) |
         deposit(High.Bits, HighField) | Low.Bits;
}

std::optional<uint32_t> Hexagon::encodeCompound(const MCInst &First,
                                                const MCInst &Jump) {
  for (const ShortForm &F : getShortForms())
    if (F.First == First.getOpcode() && F.Second == Jump.getOpcode())
      if (std::optional<uint32_t> Word = F.encode({&First, &Jump}))
        return Word;
  return std::nullopt;
}

static bool decodeInGroup(unsigned Group, uint32_t Bits,
                          SmallVectorImpl<MCInst> &Insts) {
  return any_of(getShortForms(), [&](const ShortForm &F) {
    return F.Group == Group && F.decode(Bits, Insts);
  });
}

bool Hexagon::decodeDuplex(uint32_t Word, SmallVectorImpl<MCInst> &Insts) {
  unsigned Class = extract(Word, ClassField);
  return Class < std::size(DuplexClasses) &&
         decodeInGroup(DuplexClasses[Class].first, extract(Word, HighField),
                       Insts) &&
         decodeInGroup(DuplexClasses[Class].second, Word & LowField, Insts);
}

bool Hexagon::decodeCompound(uint32_t Word, SmallVectorImpl<MCInst> &Insts) {
  return decodeInGroup(Compounds, Word, Insts);
}
