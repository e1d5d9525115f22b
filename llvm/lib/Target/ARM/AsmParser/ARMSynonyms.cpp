// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The other ways that unified syntax has to write an instruction.

#include "AsmParser/ARMStatement.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCSubtargetInfo.h"

using namespace llvm;
using namespace ARM;

std::optional<std::string> Statement::after(StringRef Stem) const {
  StringRef Text = Mnemonic;
  if (!Text.consume_front(Stem))
    return std::nullopt;
  StringRef Rest = Text;
  Rest.consume_front("s");
  // In a VPT block, a letter takes the condition's place.
  if (!consumeCondition(Rest) && Stem.starts_with("v") &&
      !Rest.consume_front("t"))
    Rest.consume_front("e");
  return Rest.empty() || Rest[0] == '.' ? std::optional(Text.str())
                                        : std::nullopt;
}

namespace {

class Rewriter {
public:
  Rewriter(const Statement &S, const MCSubtargetInfo &STI) : S(S), STI(STI) {}

  SmallVector<Statement, 2> run();

private:
  /// Adds a copy of the statement under another name, if it has the first.
  Statement *rename(StringRef From, StringRef To);
  void respell();
  void respellVector();
  void respellMainline();
  void changeNumber();
  void completeOperands();
  void changeLists();

  const Statement &S;
  const MCSubtargetInfo &STI;
  SmallVector<Statement, 2> Found;
};

} // namespace

Statement *Rewriter::rename(StringRef From, StringRef To) {
  std::optional<std::string> Tail = S.after(From);
  if (!Tail)
    return nullptr;
  Found.push_back(S);
  Found.back().Mnemonic = To.str() + *Tail;
  return &Found.back();
}

void Rewriter::respell() {
  constexpr std::pair<StringLiteral, StringLiteral> Names[] = {
      {"swi", "svc"},         {"cpy", "mov"},         {"ldmia", "ldm"},
      {"ldmfd", "ldm"},       {"stmia", "stm"},       {"stmea", "stm"},
      {"ldmea", "ldmdb"},     {"stmfd", "stmdb"},     {"vldm", "vldmia"},
      {"vstm", "vstmia"},     {"asl", "lsl"},         {"ldmed", "ldmib"},
      {"ldmfa", "ldmda"},     {"stmfa", "stmib"},     {"stmed", "stmda"},
      {"fmrx", "vmrs"},       {"fmxr", "vmsr"},       {"rfe", "rfeia"},
      {"rfefd", "rfeia"},     {"srsfd", "srsdb"},     {"srs", "srsia"},
      {"srsea", "srsia"},     {"srsfa", "srsib"},     {"srsed", "srsda"},
      {"rfeea", "rfedb"},     {"rfefa", "rfeda"},     {"rfeed", "rfeib"},
      {"smi", "smc"},         {"fmrs", "vmov"},       {"fmsr", "vmov"},
      {"fmrrd", "vmov"},      {"fmdrr", "vmov"},      {"flds", "vldr"},
      {"fldd", "vldr"},       {"fsts", "vstr"},       {"fstd", "vstr"},
      {"fldmias", "vldmia"},  {"fldmiad", "vldmia"},  {"fldmdbs", "vldmdb"},
      {"fldmdbd", "vldmdb"},  {"fstmias", "vstmia"},  {"fstmiad", "vstmia"},
      {"fstmdbs", "vstmdb"},  {"fstmdbd", "vstmdb"},  {"fldmfdx", "fldmiax"},
      {"fldmeax", "fldmdbx"}, {"fstmeax", "fstmiax"}, {"fstmfdx", "fstmdbx"}};
  for (auto [From, To] : Names)
    rename(From, To);
  // The names that VFP had before unified syntax, less the letter of the
  // precision.
  constexpr std::pair<StringLiteral, StringLiteral> Old[] = {
      {"fadd", "vadd"}, {"fsub", "vsub"}, {"fmul", "vmul"},  {"fdiv", "vdiv"},
      {"fmac", "vmla"}, {"fneg", "vneg"}, {"fabs", "vabs"},  {"fsqrt", "vsqrt"},
      {"fcpy", "vmov"}, {"fcmp", "vcmp"}, {"fcmpe", "vcmpe"}};
  for (auto [From, To] : S.Mnemonic[0] == 'f' ? ArrayRef(Old) : std::nullopt)
    for (auto [Letter, Type] : {std::pair("s", ".f32"), {"d", ".f64"}})
      if (Statement *Unified = rename(From.str() + Letter, To))
        Unified->Mnemonic += Type;
  if (Statement *Flags = S.Items.empty() ? rename("fmstat", "vmrs") : nullptr)
    Flags->Items = {Item::mark("apsr_nzcv"), Item::mark(","),
                    Item::mark("fpscr")};
  if (S.Items.size() > 4 && S.Items[4].Text == "apsr_nzcv")
    Found.emplace_back(S).Items[4] = Item::reg(PC);
  for (auto [Name, Number] : {std::pair("ssbb", 0), {"pssbb", 4}})
    if (Statement *Barrier = S.Items.empty() ? rename(Name, "dsb") : nullptr)
      Barrier->Items = {Item::number(Number)};
  if (Statement *Trap = S.Items.empty() ? rename("trap", "udf") : nullptr)
    Trap->Items = {Item::number(STI.hasFeature(FeatureThumb) ? 254 : 65006)};
  if (S.Items.size() == 3 && S.Items[2].Number) {
    bool IsBack = *S.Items[2].Number < 0 || S.Items[2].IsMinusZero;
    if (Statement *Sum = rename("adr", IsBack ? "sub" : "add"))
      Sum->Items = {S.Items[0], S.Items[1], Item::reg(PC), S.Items[1],
                    Item::number(std::abs(*S.Items[2].Number))};
  }
  if (Statement *Return =
          S.Items.size() == 3 && S.Items[0].Reg == PC && S.Items[2].Reg == LR
              ? rename("movs", "subs")
              : nullptr)
    Return->Items.append({Item::mark(","), Item::number(0)});
  // The linker chooses between a call that switches instruction sets and one
  // that does not.
  if (S.Items.size() == 1 && S.Items[0].Value)
    rename("blx", "bl");
  if (Statement *Negation = rename("neg", "rsb"))
    Negation->Items.append({Item::mark(","), Item::number(0)});
  if (S.Items.size() == 5 && S.Items[4].Text == "rrx")
    if (Statement *Rotation = rename("mov", "rrx"))
      Rotation->Items.truncate(3);
  // mov rd, rm, lsl #n
  if (S.Items.size() == 6 && S.Items[3].Text == ",")
    if (Statement *Shift = rename("mov", S.Items[4].Text))
      Shift->Items.erase(&Shift->Items[4]);
  if (S.Items.size() == 5 && S.Items[4].Number == 0)
    if (Statement *Move = rename("lsl", "mov"))
      Move->Items.truncate(3);
  if (S.Items.size() > 5 && S.Items.back().Number == 0 &&
      is_contained({"lsl", "ror"}, S.Items[S.Items.size() - 2].Text))
    Found.emplace_back(S).Items.pop_back_n(3);
}

void Rewriter::respellVector() {
  auto [Stem, Type] = StringRef(S.Mnemonic).split('.');
  unsigned Bits = 0;
  bool HasSingles = any_of(
      S.Items, [](const Item &Own) { return Own.Reg >= S0 && Own.Reg <= S31; });
  // A type may say more than the instruction cares about, but a half is no
  // single.
  if (!Type.empty() && to_integer(Type.drop_while(isAlpha), Bits) &&
      !(Bits == 16 && HasSingles)) {
    std::string Vaguer =
        isDigit(Type[0])
            ? ""
            : (Type[0] == 's' || Type[0] == 'u' ? ".i" : ".") + utostr(Bits);
    Found.emplace_back(S).Mnemonic = Stem.str() + Vaguer;
  }
  if (S.Items.size() == 3 && S.Items[2].Reg &&
      is_contained({"vmov", "vmovt", "vmove"}, S.Mnemonic))
    rename("vmov", "vorr")->Items.append({Item::mark(","), S.Items[2]});
  if (Stem == "vext" && Bits > 8 && !S.Items.empty() && S.Items.back().Number) {
    Found.emplace_back(S).Mnemonic = "vext.8";
    *Found.back().Items.back().Number *= Bits / 8;
  }
  if (S.Items.size() == 5 && S.Items[4].Reg)
    for (auto [From, To] : {std::pair("vcle", "vcge"),
                            {"vclt", "vcgt"},
                            {"vacle", "vacge"},
                            {"vaclt", "vacgt"}})
      if (Statement *Swapped = rename(From, To))
        std::swap(Swapped->Items[2], Swapped->Items[4]);
  if (S.Items.size() == 3 && S.Items[2].Number &&
      (Type == "i16" || Type == "i32")) {
    auto Value = uint64_t(*S.Items[2].Number), Lane = maxUIntN(Bits);
    if (Stem == "vmov" && Value == Lane / 0xff * (Value & 0xff)) {
      Found.emplace_back(S).Mnemonic = "vmov.i8";
      Found.back().Items[2].Number = Value & 0xff;
    }
    for (auto [From, To] :
         {std::pair("vmov", "vmvn"), {"vmvn", "vmov"}, {"vand", "vbic"}})
      if (Statement *Opposite = rename(From, To))
        Opposite->Items[2].Number =
            isUIntN(Bits, Value) ? Value ^ Lane : ~Value;
  }
  if (S.Mnemonic == "vmov.f32" && S.Items.size() == 3 && S.Items[2].Real &&
      bit_cast<uint64_t>(*S.Items[2].Real) == 0) {
    Found.emplace_back(S).Mnemonic = "vmov.i32";
    Found.back().Items[2] = Item::number(0);
  }
  // Of two words, there is only one way to exchange.
  if (S.Mnemonic == "vzip.32" || S.Mnemonic == "vuzp.32")
    rename(Stem, "vtrn");
}

void Rewriter::respellMainline() {
  constexpr std::pair<StringLiteral, StringLiteral> Names[] = {
      {"vmlav", "vmladav"},       {"vmlava", "vmladava"},
      {"vmlalv", "vmlaldav"},     {"vmlalva", "vmlaldava"},
      {"vrmlalvh", "vrmlaldavh"}, {"vrmlalvha", "vrmlaldavha"}};
  for (auto [From, To] : Names)
    rename(From, To);
  if (S.Items.empty())
    return;
  if (S.Items[0].Text == "hs" && S.Mnemonic[0] == 'v')
    Found.emplace_back(S).Items[0].Text = "cs";

  // Lanes that fill their places in memory have no sign.
  auto [Stem, Type] = StringRef(S.Mnemonic).split('.');
  for (auto [Name, Bits] : {std::pair("vldrb", "8"),
                            {"vldrh", "16"},
                            {"vldrw", "32"},
                            {"vldrd", "64"}})
    if (Type == Bits && S.after(Name))
      Found.emplace_back(S).Mnemonic = (Stem + ".u" + Type).str();
  if (S.Items.size() == 6 && S.Items[4].Text == "]" && S.Items[5].Text == "!" &&
      Stem.starts_with("v")) {
    Statement &Longer = Found.emplace_back(S);
    Longer.Items.insert(&Longer.Items[4], {Item::mark(","), Item::number(0)});
  }

  // These choose between a source, or zero, and what is made of it.
  StringRef Name = S.Items.back().Text;
  std::optional<CondCode> Code = consumeCondition(Name);
  if (!Code || !Name.empty() || *Code == AL)
    return;
  for (auto [From, To] : {std::pair("cset", "csinc"),
                          {"csetm", "csinv"},
                          {"cinc", "csinc"},
                          {"cinv", "csinv"},
                          {"cneg", "csneg"}})
    if (bool Sets = From[1] == 's';
        S.Mnemonic == From && S.Items.size() == (Sets ? 3 : 5)) {
      Item Source = Sets ? Item::mark("zr") : S.Items[2], Comma = S.Items[1];
      rename(From, To)->Items = {S.Items[0],
                                 Comma,
                                 Source,
                                 Comma,
                                 Source,
                                 Comma,
                                 Item::mark(getConditionName(invert(*Code)))};
    }
}

/// An instruction with the opposite effect may have room for the number.
void Rewriter::changeNumber() {
  if (S.Items.size() > 5 || S.Items.empty() || !S.Items.back().Number)
    return;
  constexpr struct {
    StringLiteral One, Other;
    bool Inverts;
  } Opposites[] = {{"mov", "mvn", true},  {"and", "bic", true},
                   {"orr", "orn", true},  {"adc", "sbc", true},
                   {"add", "sub", false}, {"cmp", "cmn", false}};
  auto Value = uint32_t(*S.Items.back().Number);
  for (const auto &[One, Other, Inverts] : Opposites)
    for (auto [From, To] : {std::pair(One, Other), std::pair(Other, One)})
      if (Statement *Opposite = STI.hasFeature(FeatureLiteralNumbers)
                                    ? nullptr
                                    : rename(From, To))
        Opposite->Items.back().Number = Inverts ? ~Value : -Value;
  for (auto [From, To] : {std::pair("mov", "movw"), std::pair("add", "addw"),
                          std::pair("sub", "subw")})
    rename(From, To);
}

void Rewriter::completeOperands() {
  if (S.Items.empty()) {
    for (StringRef Name : {"dmb", "dsb", "isb"})
      if (Statement *Barrier = rename(Name, Name))
        Barrier->Items = {Item::mark("sy")};
    // An old core has no hint for it.
    if (Item Same = Item::reg(STI.hasFeature(FeatureThumb) ? R8 : R0);
        Statement *Move = rename("nop", "mov"))
      Move->Items = {Same, Item::mark(","), Same};
    if (Statement *Break = rename("bkpt", "bkpt"))
      Break->Items = {Item::number(0)};
    return;
  }
  if (S.Items.size() == 5) {
    // Without a shift, the halves only trade places.
    if (Statement *Other = rename("pkhtb", "pkhbt"))
      std::swap(Other->Items[2], Other->Items[4]);
    if (Statement *Packing = rename("pkhbt", "pkhbt"))
      Packing->Items.append(
          {Item::mark(","), Item::mark("lsl"), Item::number(0)});
    for (StringRef Name : {"ldrt", "ldrbt", "ldrht", "ldrsbt", "ldrsht", "strt",
                           "strbt", "strht"})
      if (Statement *Access = rename(Name, Name))
        Access->Items.append({Item::mark(","), Item::number(0)});
  }
  if (StringRef(S.Mnemonic).starts_with("srs") && S.Items[0].Number) {
    Statement &Longer = Found.emplace_back(S);
    Longer.Items = {Item::reg(SP), Item::mark(","), S.Items[0]};
    Longer.Items[0].Text = "sp";
    Longer.Items.insert(&Longer.Items[1], S.Items.begin() + 1, S.Items.end());
  }
  if (S.Items.size() == 9)
    for (StringRef Name : {"mcr", "mrc", "mcr2", "mrc2"})
      if (Statement *Move = rename(Name, Name))
        Move->Items.append({Item::mark(","), Item::number(0)});
  // The second of two registers is the next, if it is left out.
  for (auto [Name, First] : {std::pair("ldrd", 0U),
                             {"strd", 0},
                             {"ldrexd", 0},
                             {"ldaexd", 0},
                             {"strexd", 2},
                             {"stlexd", 2}})
    if (S.Items.size() > First + 2 && S.Items[First + 2].Text == "[" &&
        S.Items[First].Reg >= R0 && S.Items[First].Reg < R12)
      if (Statement *Pair = rename(Name, Name))
        Pair->Items.insert(
            &Pair->Items[First + 2],
            {Item::reg(S.Items[First].Reg + 1), Item::mark(",")});
  // The first source is the result, if it is left out.
  if (S.Items.size() != 3 && !(S.Items.size() == 6 && S.Items[4].Value))
    return;
  for (StringRef Name :
       {"add",   "adc",   "sub",  "sbc",  "rsb",   "rsc",   "and",  "bic",
        "orr",   "orn",   "eor",  "lsl",  "lsr",   "asr",   "ror",  "addw",
        "subw",  "sdiv",  "udiv", "vadd", "vsub",  "vmul",  "vdiv", "vand",
        "vorr",  "veor",  "vbic", "vshl", "vshr",  "vrshr", "vsra", "vrsra",
        "vqadd", "vqsub", "vmax", "vmin", "vpadd", "vaddw", "vsubw"})
    if (Statement *Longer = rename(Name, Name)) {
      Longer->Items.insert(Longer->Items.begin(), S.Items.begin(),
                           S.Items.begin() + 2);
      Longer->IsInPlace = true;
    }
  if (Statement *Product = rename("mul", "mul"))
    Product->Items.append({Item::mark(","), S.Items[0]});
}

void Rewriter::changeLists() {
  // A lone register needs no braces, and may have a lane.
  if (StringRef Stem = StringRef(S.Mnemonic).take_front(4);
      S.Items.size() > 3 && S.Items[0].Reg &&
      is_contained({"vld1", "vst1", "vld2", "vst2"}, Stem)) {
    Statement &Listed = Found.emplace_back(S);
    Item &List = Listed.Items[0];
    MCRegister Reg = std::exchange(List.Reg, {});
    bool IsQuad = Reg >= Q0 && Reg <= Q15;
    List.List = IsQuad ? SmallVector<MCRegister, 0>{D0 + 2 * (Reg - Q0),
                                                    D1 + 2 * (Reg - Q0)}
                       : SmallVector<MCRegister, 0>{Reg};
    if (S.Items[1].Text == "[") {
      List.Lane = S.Items[2].Number.value_or(Item::AllLanes);
      Listed.Items.erase(&Listed.Items[1],
                         &Listed.Items[S.Items[2].Number ? 4 : 3]);
    }
  }
  // Thumb has these only on their own, or for more than one register.
  if (S.Items.size() == 4 && S.Items[0].Reg == SP && S.Items[1].Text == "!")
    for (auto [From, To] : {std::pair("stmdb", "push"), {"ldm", "pop"}})
      if (Statement *Stack = rename(From, To))
        Stack->Items = {S.Items[3]};
  if (!S.Items.empty() && S.Items[0].Reg && S.Items.back().List.size() == 1)
    for (auto [From, To] : {std::pair("stm", "str"),
                            {"ldm", "ldr"},
                            {"stmdb", "str"},
                            {"ldmdb", "ldr"}})
      if (Statement *Access = rename(From, To)) {
        Item Comma = Item::mark(","), Close = Item::mark("]");
        bool GoesDown = StringRef(From).ends_with("db"),
             Steps = S.Items[1].Text == "!";
        Access->Items = {Item::reg(S.Items.back().List[0]), Comma,
                         Item::mark("["), S.Items[0]};
        if (GoesDown)
          Access->Items.append({Comma, Item::number(-4)});
        Access->Items.push_back(Close);
        if (Steps)
          GoesDown ? Access->Items.push_back(S.Items[1])
                   : Access->Items.append({Comma, Item::number(4)});
      }
  if (S.Items.size() != 1 || S.Items[0].List.empty())
    return;
  Item Stack = Item::reg(SP), Comma = Item::mark(","), Back = Item::mark("!");
  for (auto [From, To] :
       {std::pair("vpush", "vstmdb"), std::pair("vpop", "vldmia")})
    if (Statement *Transfer = rename(From, To))
      Transfer->Items = {Stack, Back, Comma, S.Items[0]};
  if (S.Items[0].List.size() != 1)
    return;
  Item Only = Item::reg(S.Items[0].List[0]), Open = Item::mark("["),
       Close = Item::mark("]");
  if (Statement *Store = rename("push", "str"))
    Store->Items = {Only,  Comma, Open, Stack, Comma, Item::number(-4),
                    Close, Back};
  if (Statement *Load = rename("pop", "ldr"))
    Load->Items = {Only, Comma, Open, Stack, Close, Comma, Item::number(4)};
}

SmallVector<Statement, 2> Rewriter::run() {
  respell();
  respellVector();
  respellMainline();
  completeOperands();
  changeNumber();
  changeLists();
  return std::move(Found);
}

SmallVector<Statement, 2> ARM::getSynonyms(const Statement &S,
                                           const MCSubtargetInfo &STI) {
  return Rewriter(S, STI).run();
}
