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

struct File {
  MCPhysReg First;
  char Letter, Prefix;
  unsigned Count, Step;
};
constexpr File Files[] = {{W0, 'W', 'v', 16, 2}, {V0, 'V', 'v', 32, 1},
                          {R0, 'R', 'r', 32, 1}, {Q0, 'Q', 'q', 4, 1},
                          {P0, 'P', 'p', 4, 1},  {D0, 'D', 'r', 16, 2},
                          {C0, 'C', 'c', 32, 1}};
static_assert(C31 < D0 && D15 < P0 && P3 < Q0 && Q3 < R0 && R31 < V0 &&
              VTMP < W0);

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
                             bool(Traits & 32), Field::Parts(Traits >> 6)});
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

// Only its extender tells an absolute address from one that is relative to gp.
unsigned Hexagon::findOpcode(uint32_t Word, bool IsExtended) {
  auto Suits = [&](const Field &Place) {
    return IsExtended ? Place.Part != Field::FromGP : !Place.IsAlwaysExtended;
  };
  for (auto [Opcode, F] : enumerate(getForms()))
    if (F.Real == Opcode && F.Mask && (Word & F.Mask) == F.Bits &&
        all_of(F.Fields, Suits))
      return Opcode;
  return 0;
}

bool Hexagon::isNegated(const MCInst &Inst) {
  const Form &F = getForm(Inst.getOpcode());
  return F.find('n') < 0 ? F.Syntax.contains("(!$Pp")
                         : Inst.getOperand(F.find('n')).getImm();
}

static const File &getFile(MCRegister Reg) {
  return *find_if(Files, [&](const File &F) { return Reg >= F.First; });
}

char Hexagon::getLetter(MCRegister Reg) { return getFile(Reg).Letter; }

unsigned Hexagon::getNumber(MCRegister Reg) {
  const File &F = getFile(Reg);
  return (Reg - F.First) * F.Step;
}

MCRegister Hexagon::getHalf(MCRegister Pair, bool High) {
  return (Pair >= W0 ? V0 : R0) + getNumber(Pair) + High;
}

MCRegister Hexagon::getRegister(int ClassID, unsigned Number) {
  switch (ClassID) {
  case DoubleRegsRegClassID:
    return Number % 2 ? NoRegister : D0 + Number / 2;
  case PredRegsRegClassID:
    return P0 + Number;
  case CtrRegsRegClassID:
    return C0 + Number;
  case VectorRegsRegClassID:
    return V0 + Number;
  case VectorPairsRegClassID:
    return Number % 2 ? NoRegister : W0 + Number / 2;
  case MaskRegsRegClassID:
    return Q0 + Number;
  default:
    return R0 + Number;
  }
}

std::string Hexagon::getName(MCRegister Reg) {
  const File &F = getFile(Reg);
  unsigned Number = getNumber(Reg);
  if (F.Letter == 'C' && Number < std::size(ControlNames))
    return ControlNames[Number].str();
  if (Reg == VTMP)
    return "vtmp";
  return F.Prefix + (F.Step == 2 ? utostr(Number + 1) + ":" : "") +
         utostr(Number);
}

MCRegister Hexagon::findRegister(StringRef Name) {
  constexpr std::pair<StringLiteral, MCPhysReg> Others[] = {
      {"sp", SP},        {"fp", FP},        {"lr", LR},
      {"utimerlo", C30}, {"utimerhi", C31}, {"vtmp", VTMP}};
  for (auto [Other, Reg] : Others)
    if (Name == Other)
      return Reg;
  if (const auto *Found = find(ControlNames, Name);
      Found != std::end(ControlNames))
    return C0 + (Found - ControlNames);
  unsigned Number = 0;
  if (Name.empty() || Name.drop_front().getAsInteger(10, Number) || Number > 31)
    return {};
  for (const File &F : Files)
    if (Name[0] == F.Prefix && F.Step == 1 && Number < F.Count)
      return F.First + Number;
  return {};
}
