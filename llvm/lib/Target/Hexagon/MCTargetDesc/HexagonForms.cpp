// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Turns rows into forms, and single instructions into words.

#include "MCTargetDesc/HexagonForms.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::Hexagon;

namespace {

struct FormRow {
  unsigned Opcode;
  const char *Syntax, *Encoding, *Letters;
  uint8_t FirstImm, SecondImm, Since;
  unsigned Predicated, NewValue, Real;
};

#define GET_FormRows_IMPL
#include "HexagonGenTables.inc"

constexpr StringLiteral ControlNames[] = {
    "sa0",       "lc0",        "sa1",      "lc1",        "c4",
    "c5",        "m0",         "m1",       "usr",        "pc",
    "ugp",       "gp",         "cs0",      "cs1",        "upcyclelo",
    "upcyclehi", "framelimit", "framekey", "pktcountlo", "pktcounthi"};

} // namespace

uint32_t Hexagon::deposit(uint32_t Value, uint32_t Mask) {
  uint32_t Word = 0;
  for (; Mask && Value; Mask &= Mask - 1, Value >>= 1)
    Word |= Mask & -Mask & -(Value & 1);
  return Word;
}

uint32_t Hexagon::extract(uint32_t Word, uint32_t Mask) {
  uint32_t Value = 0;
  for (uint32_t Bit = 1; Mask; Mask &= Mask - 1, Bit <<= 1)
    Value |= Word & Mask & -Mask ? Bit : 0;
  return Value;
}

uint32_t Hexagon::getMask(StringRef Encoding, char Letter) {
  uint32_t Mask = 0;
  for (char Bit : Encoding)
    Mask = Mask << 1 | (Bit == Letter);
  return Mask;
}

bool Field::fits(int64_t Value) const {
  unsigned Bits = popcount(Mask) + Scale;
  return Value % (1 << Scale) == 0 &&
         (IsSigned ? isIntN(Bits, int32_t(Value))
                   : isUIntN(Bits, uint32_t(Value)));
}

int64_t Field::decode(uint32_t Word) const {
  uint32_t Value = extract(Word, Mask) << Scale;
  return IsSigned ? SignExtend32(Value, popcount(Mask) + Scale)
                  : int64_t(Value);
}

int Form::find(char Letter) const {
  const Field *Found =
      find_if(Fields, [&](const Field &F) { return F.Letter == Letter; });
  return Found == Fields.end() ? -1 : int(Found - Fields.begin());
}

int Form::findExtendable() const {
  const Field *Found =
      find_if(Fields, [](const Field &F) { return F.IsExtendable; });
  return Found == Fields.end() ? -1 : int(Found - Fields.begin());
}

static Form makeForm(const FormRow &Row) {
  Form Result;
  Result.Syntax = Row.Syntax;
  Result.Bits = getMask(Row.Encoding, '1');
  Result.Mask = Result.Bits | getMask(Row.Encoding, '0');
  for (char Letter : StringRef(Row.Letters)) {
    unsigned Traits = Letter == 'i'   ? Row.FirstImm
                      : Letter == 'I' ? Row.SecondImm
                                      : 0;
    Result.Fields.push_back({Letter, getMask(Row.Encoding, Letter),
                             uint8_t(Traits & 3), bool(Traits & 4),
                             bool(Traits & 8), bool(Traits & 16),
                             bool(Traits & 32)});
  }
  Result.Since = Row.Since;
  Result.Predicated = Row.Predicated;
  Result.NewValue = Row.NewValue;
  Result.Real = Row.Real;
  return Result;
}

ArrayRef<Form> Hexagon::getForms() {
  static const std::vector<Form> Forms = [] {
    std::vector<Form> All(INSTRUCTION_LIST_END);
    for (const FormRow &Row : FormRows)
      All[Row.Opcode] = makeForm(Row);
    return All;
  }();
  return Forms;
}

bool Hexagon::isExtended(const MCInst &Inst) {
  const Form &F = getForm(Inst.getOpcode());
  int Index = F.findExtendable();
  if (Index < 0)
    return false;
  const Field &Place = F.Fields[Index];
  const MCOperand &Op = Inst.getOperand(Index);
  return (Inst.getFlags() & ForceExtender) || Place.IsAlwaysExtended ||
         (Op.isImm() ? !Place.fits(Op.getImm()) : !Place.IsTarget);
}

uint32_t Hexagon::encode(const MCInst &Inst) {
  const Form &F = getForm(Inst.getOpcode());
  uint32_t Word = F.Bits;
  for (auto [Place, Op] : zip(F.Fields, Inst)) {
    if (Op.isReg() &&
        !(Place.Letter == 'v' && isNewValue(getDesc(Inst.getOpcode()))))
      Word |= deposit(getNumber(Op.getReg()), Place.Mask);
    else if (Op.isImm())
      Word |= deposit(Place.IsExtendable && isExtended(Inst)
                          ? Op.getImm() & maxUIntN(LowBits)
                          : Op.getImm() >> Place.Scale,
                      Place.Mask);
  }
  return Word;
}

unsigned Hexagon::findOpcode(uint32_t Word) {
  for (auto [Opcode, F] : enumerate(getForms()))
    if (F.Real == Opcode && F.Mask && (Word & F.Mask) == F.Bits)
      return Opcode;
  return 0;
}

unsigned Hexagon::getNumber(MCRegister Reg) {
  static_assert(C31 < D0 && D15 < P0 && P3 < R0);
  return Reg >= R0   ? Reg - R0
         : Reg >= P0 ? Reg - P0
         : Reg >= D0 ? 2 * (Reg - D0)
                     : Reg - C0;
}

MCRegister Hexagon::getRegister(int ClassID, unsigned Number) {
  switch (ClassID) {
  case DoubleRegsRegClassID:
    return Number % 2 ? NoRegister : D0 + Number / 2;
  case PredRegsRegClassID:
    return P0 + Number;
  case CtrRegsRegClassID:
    return C0 + Number;
  default:
    return R0 + Number;
  }
}

std::string Hexagon::getName(MCRegister Reg) {
  unsigned Number = getNumber(Reg);
  if (Reg >= P0)
    return (Reg >= R0 ? "r" : "p") + utostr(Number);
  if (Reg >= D0)
    return "r" + utostr(Number + 1) + ":" + utostr(Number);
  return Number < std::size(ControlNames) ? ControlNames[Number].str()
                                          : "c" + utostr(Number);
}

MCRegister Hexagon::findRegister(StringRef Name) {
  constexpr std::pair<StringLiteral, MCPhysReg> Others[] = {
      {"sp", SP}, {"fp", FP}, {"lr", LR}, {"utimerlo", C30}, {"utimerhi", C31}};
  for (auto [Other, Reg] : Others)
    if (Name == Other)
      return Reg;
  if (const auto *Found = find(ControlNames, Name);
      Found != std::end(ControlNames))
    return C0 + (Found - ControlNames);
  unsigned Number = 0;
  if (Name.empty() || Name.drop_front().getAsInteger(10, Number) || Number > 31)
    return {};
  return Name[0] == 'r'                 ? R0 + Number
         : Name[0] == 'c'               ? C0 + Number
         : Name[0] == 'p' && Number < 4 ? P0 + Number
                                        : unsigned(NoRegister);
}
