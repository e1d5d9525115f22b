// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Reads each syntax and each other spelling into templates, indexed by shape.

#include "AsmParser/HexagonMatcher.h"
#include "MCTargetDesc/HexagonForms.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::Hexagon;

namespace {

struct SpellingRow {
  const char *Syntax, *Meaning;
};

#define GET_SpellingRows_IMPL
#include "HexagonGenTables.inc"

/// The values of $n, $w and $h. A hint that is left out is not taken.
struct Flags {
  bool Negated = false, New = false;
  std::optional<bool> Taken;
};

/// A syntax with its flags settled. An operand has a name, or else its value.
struct Template {
  Template(StringRef Syntax, Flags Choice);

  Statement Text;
  SmallVector<StringRef, 5> Names;
  Flags Choice;
  unsigned Opcode = 0;
  const char *Meaning = nullptr;
};

/// A statement's operands by the names that a template gives them.
struct Binding {
  const Statement::Operand &operator[](char Letter) const {
    const auto *Name = find_if(
        T.Names, [&](StringRef N) { return N.ends_with({&Letter, 1}); });
    return S.Operands[Name - T.Names.begin()];
  }

  const Template &T;
  const Statement &S;
};

} // namespace

void Statement::addRegister(MCRegister Reg, SMLoc At) {
  Shape += getLetter(Reg);
  Operands.push_back({MCOperand::createReg(Reg), At});
}

Template::Template(StringRef Syntax, Flags Choice) : Choice(Choice) {
  while (!(Syntax = Syntax.ltrim()).empty()) {
    StringRef Word = Syntax.take_while(
                  [](char C) { return isAlnum(C) || C == '_'; }),
              Name;
    int64_t Number = 0;
    if (Syntax.consume_front("$n")) {
      Text.Shape += Choice.Negated ? "!" : "";
    } else if (Syntax.consume_front("$w")) {
      Text.Shape += Choice.New ? ".new" : "";
    } else if (Syntax.consume_front("$h")) {
      Text.Shape += !Choice.Taken ? "" : *Choice.Taken ? ":t" : ":nt";
    } else if (Syntax.consume_front("$")) {
      bool IsNumber = StringRef("iIS").contains(Syntax[0]);
      Name = Syntax.take_front(IsNumber ? 1 : 2);
      Syntax = Syntax.drop_front(Name.size());
      Text.Shape += IsNumber                             ? '#'
                    : StringRef("HLE").contains(Name[0]) ? 'R'
                    : StringRef("UB").contains(Name[0])  ? 'V'
                                                         : Name[0];
      Text.Operands.emplace_back();
    } else if (Syntax.consume_front("#") &&
               !Syntax.consumeInteger(10, Number)) {
      Text.addNumber({MCOperand::createImm(Number), {}});
    } else if (Syntax.consume_front("r31:30")) {
      Text.addRegister(D15, {});
    } else if (MCRegister Reg = findRegister(Word)) {
      Text.addRegister(Reg, {});
      Syntax = Syntax.drop_front(Word.size());
    } else {
      size_t Size = std::max<size_t>(Word.size(), 1);
      Text.Shape += Syntax.take_front(Size).lower();
      Syntax = Syntax.drop_front(Size);
    }
    Names.resize(Text.Operands.size(), Name);
  }
}

using Index = StringMap<SmallVector<Template, 1>>;

static void addTemplates(Index &All, StringRef Syntax, unsigned Opcode,
                         const char *Meaning) {
  for (int Negated = 0; Negated <= Syntax.contains("$n"); ++Negated) {
    for (int New = 0; New <= Syntax.contains("$w"); ++New) {
      for (int Hint = -1; Hint != (Syntax.contains("$h") ? 2 : 0); ++Hint) {
        Template T(Syntax,
                   {bool(Negated), bool(New),
                    Hint < 0 ? std::nullopt : std::optional<bool>(Hint)});
        T.Opcode = Opcode;
        T.Meaning = Meaning;
        All[T.Text.Shape].push_back(T);
      }
    }
  }
}

static const Index &getIndex() {
  static const Index Templates = [] {
    Index All;
    for (auto [Opcode, F] : enumerate(getForms()))
      if (Opcode && F.Real == Opcode)
        addTemplates(All, F.Syntax, Opcode, nullptr);
    for (const SpellingRow &Row : SpellingRows)
      addTemplates(All, Row.Syntax, 0, Row.Meaning);
    return All;
  }();
  return Templates;
}

static std::optional<Problem> checkNumber(const Field &Place,
                                          const Statement::Operand &Op) {
  if (Op.IsExtended && !Place.IsExtendable)
    return {{Op.Loc, "this operand cannot be extended"}};
  if (Op.Value.isExpr() && Op.Half != Place.Part &&
      (Op.Half || Place.Part >= Field::HighHalf))
    return {
        {Op.Loc, "only 'r.h = #hi()' and 'r.l = #lo()' take half of a symbol"}};
  if (Op.Value.isExpr())
    return Place.IsExtendable || Place.Part
               ? std::nullopt
               : std::optional<Problem>(
                     {Op.Loc, "this operand must be a constant"});
  int64_t Value = Op.Value.getImm();
  if (Place.IsTarget)
    return {{Op.Loc, "the target of a branch must be a symbol"}};
  if (!isInt<32>(Value) && !isUInt<32>(Value))
    return {{Op.Loc, "this operand needs more than 32 bits"}};
  if (Place.IsExtendable || Place.fits(Value))
    return std::nullopt;
  int64_t Step = 1 << Place.Scale, Count = int64_t(1) << popcount(Place.Mask);
  int64_t Least = Place.IsSigned ? -Count / 2 * Step : 0;
  return {
      {Op.Loc, formatv("this operand must be {0}from {1} to {2}",
                       Step == 1 ? "" : "a multiple of " + itostr(Step) + " ",
                       Least, Least + (Count - 1) * Step)}};
}

static std::optional<Problem> build(const Binding &Named, MCInst &Inst) {
  const Flags &Choice = Named.T.Choice;
  Inst = MCInst();
  Inst.setOpcode(Named.T.Opcode);
  Inst.setLoc(Named.S.Loc);
  for (const Field &Place : getForm(Named.T.Opcode).Fields) {
    char Letter = Place.Letter == 'a' ? 'x' : Place.Letter;
    if (StringRef("nwh").contains(Letter)) {
      Inst.addOperand(MCOperand::createImm(Letter == 'n' ? Choice.Negated
                                           : Letter == 'w'
                                               ? Choice.New
                                               : Choice.Taken.value_or(false)));
      continue;
    }
    const Statement::Operand &Op = Named[Letter];
    if (!Op.Value.isReg())
      if (std::optional<Problem> Bad = checkNumber(Place, Op))
        return Bad;
    if (Op.Value.isReg() && Op.Value.getReg() > R7 &&
        getDesc(Named.T.Opcode).operands()[Inst.size()].RegClass ==
            LowRegsRegClassID)
      return {{Op.Loc, "this register must be one of r0 to r7"}};
    if (Op.IsExtended)
      Inst.setFlags(ForceExtender);
    Inst.addOperand(Op.Value);
  }
  return std::nullopt;
}

/// The statement that another spelling stands for.
static Statement respell(const Binding &Named) {
  Template Meaning(Named.T.Meaning, Named.T.Choice);
  Meaning.Text.Loc = Named.S.Loc;
  for (auto [Name, Op] : zip(Meaning.Names, Meaning.Text.Operands)) {
    if (Name.empty())
      continue;
    Op = Named[Name == "S" ? 'i' : Name.back()];
    if (Name == "S")
      Op = {MCOperand::createImm(-(Op.Value.isImm() && Op.Value.getImm() < 0)),
            Op.Loc};
    else if (StringRef("HLUB").contains(Name[0]))
      Op.Value.setReg(
          getHalf(Op.Value.getReg(), Name[0] == 'H' || Name[0] == 'U'));
  }
  return Meaning.Text;
}

/// A register that the syntax names twice has to be the same one.
static bool hasFixedOperands(const Template &T, const Statement &S) {
  return all_of(zip(T.Names, T.Text.Operands, S.Operands), [&](auto Each) {
    auto [Name, Fixed, Given] = Each;
    if (Name.ends_with("x"))
      return Given.Value.getReg() == Binding{T, S}['x'].Value.getReg();
    return !Name.empty() ||
           (Fixed.Value.isReg()
                ? Fixed.Value.getReg() == Given.Value.getReg()
                : Given.Value.isImm() &&
                      Fixed.Value.getImm() == Given.Value.getImm());
  });
}

std::optional<Problem> Hexagon::match(const Statement &S, MCInst &Inst) {
  std::optional<Problem> First;
  if (auto Found = getIndex().find(S.Shape); Found != getIndex().end()) {
    for (const Template &T : Found->second) {
      if (!hasFixedOperands(T, S))
        continue;
      std::optional<Problem> Bad =
          T.Meaning ? match(respell({T, S}), Inst) : build({T, S}, Inst);
      if (!Bad)
        return std::nullopt;
      First = First ? First : Bad;
    }
  }
  return First.value_or(Problem{S.Loc, "unknown instruction"});
}
