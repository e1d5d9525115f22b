// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Matches a statement with the text that each description prints, so that what
// is written and what is read cannot differ.

#include "AsmParser/ARMStatement.h"
#include "MCTargetDesc/ARMCores.h"
#include "MCTargetDesc/ARMKeywords.h"
#include "MCTargetDesc/ARMPartExpr.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/Casting.h"
#include <cmath>

using namespace llvm;
using namespace ARM;

namespace llvm::ARM {

struct Spelling {
  unsigned Opcode;
  const char *Text;
  const char *Types, *Names;
  bool OnlyThumb;
};

#define GET_Spellings_IMPL
#include "ARMGenTables.inc"

} // namespace llvm::ARM

static bool isNameCharacter(char C) { return isAlnum(C) || C == '_'; }

std::optional<CondCode> ARM::consumeCondition(StringRef &Text) {
  for (unsigned Code = EQ; Code != AL; ++Code)
    if (Text.consume_front(getConditionName(Code)))
      return CondCode(Code);
  for (auto [Name, Code] :
       {std::pair("cs", HS), std::pair("cc", LO), std::pair("al", AL)})
    if (Text.consume_front(Name))
      return Code;
  return std::nullopt;
}

/// Removes the letters of a VPT block's second to fourth instructions.
static unsigned consumeBeatMask(StringRef &Text) {
  StringRef Letters = Text.take_front(3).take_while(
      [](char C) { return C == 't' || C == 'e'; });
  Text = Text.drop_front(Letters.size());
  unsigned Mask = 8 >> Letters.size();
  for (auto [Index, Letter] : enumerate(Letters))
    if (Letter != (Index ? Letters[Index - 1] : 't'))
      Mask |= 8 >> Index;
  return Mask;
}

/// One statement against one description.
class Matcher::Attempt {
public:
  Attempt(Matcher &M, const Statement &S, const Spelling &Row)
      : M(M), S(S), Row(Row), Rest(S.Items) {}

  std::optional<MCInst> run();

private:
  bool fail(const Twine &Why);
  bool matchMnemonic(StringRef Pattern);
  bool takeMark(StringRef Text);
  bool takeNumber(StringRef Name, int64_t Least, int64_t Most);
  bool takeRegister(StringRef Name, const MCRegisterClass &Class);
  bool takeKeyword(StringRef Name, Keywords Kind);
  bool takeList(StringRef Name, unsigned Class);
  bool takeFloat(StringRef Name);
  bool takeRun(StringRef Name, StringRef Stem, unsigned Count, unsigned Stride);
  bool takeShift(StringRef Name, StringRef Type);
  bool takeOptionalShift(StringRef Name, bool OnlySigned);
  bool takeAddressPart(StringRef Name, StringRef Type);
  std::optional<bool> takeVectorOperand(StringRef Name, StringRef Type);
  bool takeOperand(StringRef Name, StringRef Type);
  bool matchOperands(StringRef Pattern);
  StringRef getType(StringRef Name) const;
  MCInst build() const;
  bool chooseThumbForm(MCInst &Inst);
  bool checkCore(const MCInst &Inst);
  bool checkRules(const MCInst &Inst);

  bool give(StringRef Name, MCOperand Op) {
    Values[Name].push_back(Op);
    Rest = Rest.drop_front();
    return true;
  }
  /// For what is not written, or not as it is encoded.
  bool assume(StringRef Name, int64_t Value) {
    Values[Name] = {MCOperand::createImm(Value)};
    return true;
  }
  int64_t numberOf(StringRef Name) const {
    return Values.lookup(Name)[0].getImm();
  }

  Matcher &M;
  const Statement &S;
  const Spelling &Row;
  ArrayRef<Item> Rest;
  /// The text fits, and only the rules are left to check.
  bool IsMatched = false;
  SmallDenseMap<StringRef, SmallVector<MCOperand, 2>, 8> Values;
};

bool Matcher::isThumb() const { return STI.hasFeature(FeatureThumb); }

bool Matcher::Attempt::fail(const Twine &Why) {
  // On a microcontroller, a spelling that both units have is meant as MVE's.
  const MCInstrDesc &Desc = M.Instrs.get(Row.Opcode);
  int Reached = isNEON(Desc) && M.STI.hasFeature(FeatureMVE)
                    ? 0
                    : 2 * (int(S.Items.size() - Rest.size()) + IsMatched) +
                          isBeatwise(Desc);
  if (Reached > M.Progress) {
    M.Progress = Reached;
    M.Complaint = Why.str();
    M.Where = Rest.empty() ? SMLoc() : Rest.front().Loc;
  }
  return false;
}

bool Matcher::Attempt::matchMnemonic(StringRef Pattern) {
  StringRef Text = S.Mnemonic;
  while (!Pattern.empty()) {
    if (Pattern.consume_front("${s}")) {
      Values["s"] = {
          MCOperand::createReg(Text.consume_front("s") ? CPSR : NoRegister)};
    } else if (Pattern.consume_front("${p}")) {
      CondCode Code = consumeCondition(Text).value_or(AL);
      Values["p"] = {MCOperand::createImm(Code),
                     MCOperand::createReg(Code == AL ? NoRegister : CPSR)};
    } else if (Pattern.consume_front("${v}")) {
      BeatCode Code = Text.consume_front("t")   ? Then
                      : Text.consume_front("e") ? Else
                                                : Uncovered;
      Values["v"] = {
          MCOperand::createImm(Code),
          MCOperand::createReg(Code == Uncovered ? NoRegister : VPR)};
    } else if (Pattern.consume_front("${mask}")) {
      assume("mask", consumeBeatMask(Text));
    } else if (Text.consume_front(Pattern.take_front())) {
      Pattern = Pattern.drop_front();
    } else {
      return false;
    }
  }
  return Text.empty();
}

bool Matcher::Attempt::takeMark(StringRef Text) {
  if (Rest.empty() || Rest[0].Text != Text)
    return false;
  Rest = Rest.drop_front();
  return true;
}

bool Matcher::Attempt::takeNumber(StringRef Name, int64_t Least, int64_t Most) {
  if (Rest.empty() || !Rest[0].Number || *Rest[0].Number < Least ||
      *Rest[0].Number > Most)
    return fail("expected a number from " + Twine(Least) + " to " +
                Twine(Most));
  return give(Name, MCOperand::createImm(*Rest[0].Number));
}

bool Matcher::Attempt::takeRegister(StringRef Name,
                                    const MCRegisterClass &Class) {
  MCRegister Reg = Rest[0].Text == "zr" ? MCRegister(ZR) : Rest[0].Reg;
  const MCRegisterInfo &MRI = *M.Context.getRegisterInfo();
  if (auto Earlier = Values.find(Name); Earlier != Values.end()) {
    if (Earlier->second[0].getReg() != Reg)
      return fail("expected the same register again");
    Values.erase(Earlier);
  }
  if (Reg && Class.getID() == GPRPairRegClassID) {
    Reg = MRI.getMatchingSuperReg(Reg, gsub_0, &Class);
    if (!Reg || Rest.size() < 3 || Rest[2].Reg != MRI.getSubReg(Reg, gsub_1))
      return fail("expected an even register and the next");
    Rest = Rest.drop_front(2);
  }
  return Class.contains(Reg) ? give(Name, MCOperand::createReg(Reg))
                             : fail("expected another kind of operand");
}

bool Matcher::Attempt::takeKeyword(StringRef Name, Keywords Kind) {
  if (!suitsProfile(Kind, M.STI.hasFeature(FeatureMClass)))
    return false;
  for (const Keyword &Word : getKeywords(Kind))
    if (Word.Name == Rest[0].Text ||
        (Kind <= Keywords::Coprocessor && Rest[0].Number == Word.Value))
      return give(Name, MCOperand::createImm(Word.Value));
  return fail("expected a name such as '" + getKeywords(Kind)[0].Name + "'");
}

bool Matcher::Attempt::takeList(StringRef Name, unsigned Class) {
  const MCRegisterInfo &MRI = *M.Context.getRegisterInfo();
  ArrayRef<MCRegister> List = Rest[0].List;
  if (List.empty() || Rest[0].Lane != Item::WholeRegisters ||
      !MRI.getRegClass(Class).contains(List.front(), List.back()))
    return fail("expected a list of registers");
  StringRef Status = !getType(Name).contains("cleared") ? ""
                     : Class != GPRRegClassID           ? "vpr"
                     : List.back() == PC                ? "apsr"
                                                        : "";
  if (Rest[0].Text != Status)
    return fail("expected the list to end in " +
                (Status.empty() ? "a register" : Status));
  if (Class != GPRRegClassID &&
      (MRI.getEncodingValue(List.back()) - MRI.getEncodingValue(List.front()) +
               1U !=
           List.size() ||
       (Class == DPRRegClassID && List.size() > 16)))
    return fail("expected a run of at most 32 words of registers");
  for (MCRegister Reg : List.drop_back())
    Values[Name].push_back(MCOperand::createReg(Reg));
  return give(Name, MCOperand::createReg(List.back()));
}

bool Matcher::Attempt::takeFloat(StringRef Name) {
  for (int Bits = 0; Bits != 256; ++Bits)
    if (decodeFloatImm(Bits) == Rest[0].Real ||
        decodeFloatImm(Bits) == Rest[0].Number)
      return give(Name, MCOperand::createImm(Bits));
  return fail("expected a float that fits in eight bits");
}

bool Matcher::Attempt::takeRun(StringRef Name, StringRef Stem, unsigned Count,
                               unsigned Stride) {
  ArrayRef<MCRegister> List = Rest[0].List;
  int64_t Lane = Rest[0].Lane;
  if (Stem == "one" && (Lane < 0 || Lane >> (getType("lane").back() - '0')))
    return fail("expected a lane that the registers have");
  if (Stem == "one")
    assume("lane", Lane);
  bool Fits =
      (Stem == "one" ||
       Lane == (Stem == "all" ? Item::AllLanes : Item::WholeRegisters)) &&
      List.size() == Count && all_of(enumerate(List), [&](auto Member) {
        return Member.value() >= D0 && Member.value() <= D31 &&
               Member.value().id() == List[0] + Member.index() * Stride;
      });
  return Fits ? give(Name, MCOperand::createReg(List[0]))
              : fail("expected another list of doublewords");
}

/// The alignment or the advance of a vector access. Either may be left out.
bool Matcher::Attempt::takeAddressPart(StringRef Name, StringRef Type) {
  if (unsigned Most = 0; to_integer(Type.drop_while(isAlpha), Most)) {
    takeMark(",");
    if (!takeMark(":"))
      return Type != "whole128" && assume(Name, 0);
    if (!Type.starts_with("align"))
      return takeNumber(Name, Most, Most) && assume(Name, 1);
    return takeNumber(Name, 64, Most) &&
           (isPowerOf2_64(numberOf(Name)) || fail("expected a power of two"));
  }
  if (!takeMark(",")) {
    Values[Name] = {MCOperand::createReg(takeMark("!") ? SP : PC)};
    return true;
  }
  if (Rest.empty() || Rest[0].Reg == SP || Rest[0].Reg == PC)
    return fail("expected a register other than sp and pc");
  return takeOperand(Name, "GPR");
}

/// Returns nothing if \p Type is not one of NEON's or MVE's.
std::optional<bool> Matcher::Attempt::takeVectorOperand(StringRef Name,
                                                        StringRef Type) {
  StringRef Stem = Type.take_while(isAlpha);
  unsigned Number = 0;
  to_integer(Type.drop_front(Stem.size()), Number);
  if (Stem == "lane")
    return takeNumber(Name, 0, (int64_t(1) << Number) - 1);
  if (Stem == "amount")
    return takeNumber(Name, 1, Number);
  if (Stem == "quads") {
    if (!takeRun(Name, "run", 2 * Number, 1))
      return false;
    unsigned First = Values[Name][0].getReg() - D0;
    Values[Name] = {MCOperand::createReg(Q0 + First / 2)};
    return (First % 2 == 0 && First / 2 + Number <= 8) ||
           fail("expected quadwords from q0 to q7");
  }
  if (Stem == "right")
    return takeNumber(Name, 1, int64_t(1) << Number);
  if (is_contained({"run", "all", "one"}, Stem))
    return takeRun(Name, Stem, Number / 10, Number % 10);
  if (Stem != "splat" && Stem != "mask")
    return std::nullopt;
  int64_t Value = Rest[0].Number.value_or(0);
  uint64_t Lane = isIntN(Number, Value) ? Value & maxUIntN(Number) : Value;
  int Field = encodeSplat(Lane, Number);
  if (!Rest[0].Number || Field < 0 || (Stem == "mask" && Field >> 11))
    return fail("this number has no encoding");
  return give(Name, MCOperand::createImm(int64_t(Lane)));
}

/// The kind of a shift, or its amount.
bool Matcher::Attempt::takeShift(StringRef Name, StringRef Type) {
  if (Type == "shift_amount") {
    if (Values.count(Name))
      return true;
    bool GoesRight = Values.count("kind")
                         ? is_contained({LSR, ASR}, numberOf("kind"))
                         : is_contained({LSRi, ASRi, PKHTB}, Row.Opcode);
    return takeNumber(Name, 1, 31 + GoesRight);
  }
  if (takeMark("rrx"))
    return assume(Name, ROR) && assume("by", 0);
  for (auto [Text, Kind] : {std::pair("lsl", LSL),
                            {"asl", LSL},
                            {"lsr", LSR},
                            {"asr", ASR},
                            {"ror", ROR}})
    if (takeMark(Text))
      return assume(Name, Kind);
  return fail("expected a shift");
}

bool Matcher::Attempt::takeOptionalShift(StringRef Name, bool OnlySigned) {
  if (!takeShift("kind", "shift_kind") || !takeShift("by", "shift_amount"))
    return false;
  if (OnlySigned &&
      (numberOf("kind") & 1 || (M.isThumb() && numberOf("by") == 32)))
    return fail("this shift has no encoding");
  return assume(Name, numberOf("by") % 32 << 2 | numberOf("kind"));
}

bool Matcher::Attempt::takeOperand(StringRef Name, StringRef Type) {
  if (Type == "advance" || Type.starts_with("align") ||
      Type.starts_with("exact") || Type == "whole128")
    return takeAddressPart(Name, Type);
  if ((Type == "offset" || Type.ends_with("_shift")) && !takeMark(","))
    return assume(Name, 0);
  if (Type == "sign")
    return assume(Name, takeMark("+") || !takeMark("-"));
  if (Type.starts_with("shift_"))
    return takeShift(Name, Type);
  if (Rest.empty())
    return fail("expected more operands");
  const Item &Next = Rest[0];
  const MCRegisterInfo &MRI = *M.Context.getRegisterInfo();
  for (const MCRegisterClass &Class : MRI.regclasses())
    if (Type == MRI.getRegClassName(&Class))
      return takeRegister(Name, Class);
  if (std::optional<Keywords> Kind = findKeywords(Type))
    return takeKeyword(Name, *Kind);
  if (std::optional<bool> Taken = takeVectorOperand(Name, Type))
    return *Taken;
  if (unsigned Bits = 0; Type.consume_front("uimm") && to_integer(Type, Bits))
    return takeNumber(Name, 0, int64_t(maxUIntN(Bits)));
  if (Type.ends_with("_list"))
    return takeList(Name, Type[0] == 'c'   ? GPRRegClassID
                          : Type[0] == 's' ? SPRRegClassID
                                           : DPRRegClassID);
  if (Type == "literal_label" && takeMark("["))
    return takeMark("pc") && takeOperand(Name, "offset") && takeMark("]");
  if (Type.ends_with("_target") || Type.ends_with("_label") ||
      (Type == "imm16" && ARMPartExpr::get(Next.Value) &&
       !ARMPartExpr::isByte(Next.Value)))
    return Next.Value && !Next.Number
               ? give(Name, MCOperand::createExpr(Next.Value))
               : fail("expected a label");
  if (Type == "imm16")
    return takeNumber(Name, 0, UINT16_MAX);
  if (Type == "offset" || Type == "step")
    return Next.IsMinusZero ? give(Name, MCOperand::createImm(MinusZero))
                            : takeNumber(Name, -4095, 4095);
  if (Type == "option")
    return takeMark("{") && takeNumber(Name, 0, 255) && takeMark("}");
  if (Type == "fraction" || Type == "half_count")
    return takeNumber(Name, Type == "half_count", 16);
  if (Type == "count" || Type == "field_width")
    return takeNumber(Name, 1,
                      32 - (Values.count("lsb") ? numberOf("lsb") : 0));
  if (Type == "index_shift")
    return takeMark("lsl") ? takeNumber(Name, 0, M.isThumb() ? 3 : 31)
                           : fail("expected 'lsl'");
  if (Type.ends_with("_shift"))
    return takeOptionalShift(Name, Type == "signed_shift");
  if (Type == "rotation")
    return takeNumber(Name, 0, 24) &&
           (numberOf(Name) % 8 == 0 || fail("expected a multiple of 8"));
  if (Type == "vfp_imm")
    return takeFloat(Name);
  if (Rest.size() == 3 && Rest[1].Text == "," && Rest[2].Number && !M.isThumb())
    return takeNumber("byte", 0, 255) && takeMark(",") &&
           takeNumber("by", 0, 30) &&
           (numberOf("by") % 2 == 0 || fail("expected an even rotation")) &&
           assume(Name, Rotated + (numberOf("by") << 7) + numberOf("byte"));
  // Layout tells the distance between two labels.
  if (Next.Value && !Next.Number &&
      (Next.IsMarked || isa<MCBinaryExpr>(Next.Value)) &&
      (ARMPartExpr::isByte(Next.Value) ? M.isThumb()
                                       : !ARMPartExpr::get(Next.Value)))
    return give(Name, MCOperand::createExpr(Next.Value));
  if (!Next.Number || !(isInt<32>(*Next.Number) || isUInt<32>(*Next.Number)) ||
      (M.isThumb() ? encodeThumbImm : encodeModifiedImm)(*Next.Number) < 0)
    return fail(Next.Number ? "this number has no encoding"
                            : "expected a register or a number");
  return give(Name, MCOperand::createImm(int32_t(*Next.Number)));
}

StringRef Matcher::Attempt::getType(StringRef Name) const {
  StringRef Found;
  forEachOperand(Row.Types, Row.Names, [&](StringRef Type, StringRef Own) {
    if (Own == Name)
      Found = Type;
  });
  return Found;
}

bool Matcher::Attempt::matchOperands(StringRef Pattern) {
  while (!(Pattern = Pattern.ltrim()).empty()) {
    char First = Pattern[0];
    bool HasSign = First == '$' || First == '#';
    StringRef Word = Pattern.drop_front(HasSign).take_while(isNameCharacter);
    if (Word.empty())
      Word = Pattern.take_front();
    Pattern = Pattern.drop_front(HasSign + Word.size());
    if (First == '$') {
      if (!takeOperand(Word, getType(Word)))
        return false;
    } else if (int Number = 0;
               (First == '#' || isDigit(First)) && !Rest.empty() &&
               to_integer(Word, Number) &&
               (Rest[0].Number == Number || Rest[0].Real == Number)) {
      Rest = Rest.drop_front();
    } else if (!takeMark(Word.lower())) {
      return fail("expected '" + Word + "'");
    }
  }
  return Rest.empty() || fail("expected the end of the instruction");
}

/// An operand that is not written is tied to one that is, or is the pc of a
/// load from a label.
MCInst Matcher::Attempt::build() const {
  MCInst Inst;
  Inst.setOpcode(Row.Opcode);
  Inst.setLoc(S.Loc);
  forEachOperand(Row.Types, Row.Names, [&](StringRef, StringRef Name) {
    if (!Values.count(Name))
      Inst.addOperand(Name == "Rn" ? MCOperand::createReg(PC) : MCOperand());
    for (MCOperand Op : Values.lookup(Name))
      Inst.addOperand(Op);
  });
  const MCInstrDesc &Desc = M.Instrs.get(Row.Opcode);
  for (unsigned Index = 0; Index != Desc.getNumOperands(); ++Index) {
    if (int Tied = Desc.getOperandConstraint(Index, MCOI::TIED_TO); Tied >= 0) {
      MCOperand &Own = Inst.getOperand(Index), &Other = Inst.getOperand(Tied);
      Own = Other = Own.isValid() ? Own : Other;
    }
  }
  return Inst;
}

bool Matcher::Attempt::chooseThumbForm(MCInst &Inst) {
  Inst.setOpcode(findThumbForm(Inst, M.Instrs.get(Row.Opcode),
                               S.IsWide      ? ThumbWish::Wide
                               : S.IsInPlace ? ThumbWish::InPlace
                                             : ThumbWish::None));
  for (auto [Wide, Narrow] :
       {std::pair(wLDRlit, nLDRlit), std::pair(wADR, nADR)})
    if (Inst.getOpcode() == Wide && !S.IsWide &&
        (Wide == wADR || Values["imm"][0].isExpr()) &&
        M.Context.getRegisterInfo()
            ->getRegClass(LowGPRRegClassID)
            .contains(Inst.getOperand(0).getReg()))
      Inst.setOpcode(Narrow);
  const MCInstrDesc &Desc = M.Instrs.get(Inst.getOpcode());
  if (!hasThumbEncoding(Desc) && !isNEON(Desc) &&
      !is_contained("vf", Row.Text[0]) && getType("which") != "Coprocessor")
    return fail("Thumb has no such form");
  if (S.IsNarrow && Desc.getSize() != 2)
    return fail("there is no narrow form");
  if (Desc.getSize() == 2 || !hasThumbEncoding(Desc))
    return true;
  for (const auto &[Name, Ops] : Values)
    if (Ops[0].isReg() && Ops[0].getReg() == PC && Name != "regs" &&
        !takesPCInThumb(Desc, Name))
      return fail("pc cannot stand here in Thumb");
  if (Values.count("regs") &&
      ((Values["regs"].size() < 2 && !isMainline(Desc)) ||
       any_of(Values["regs"], [](MCOperand Op) { return Op.getReg() == SP; })))
    return fail("a wide list has two registers or more, and not sp");
  return true;
}

bool Matcher::Attempt::checkCore(const MCInst &Inst) {
  const char *Lack =
      Core(M.STI.getFeatureBits()).findLack(M.Instrs.get(Inst.getOpcode()));
  if (!Lack && !M.STI.hasFeature(FeatureD32) &&
      any_of(Inst, [](const MCOperand &Op) {
        return Op.isReg() && ((Op.getReg() >= D16 && Op.getReg() <= D31) ||
                              (Op.getReg() >= Q8 && Op.getReg() <= Q15));
      }))
    Lack = "32 double registers";
  if (!Lack && getType("which") == "FloatControl" &&
      (numberOf("which") == 2 || numberOf("which") >= 12) &&
      !M.STI.hasFeature(FeatureV81M))
    Lack = "ARMv8.1-M";
  if (Lack)
    return fail("this form of '" + S.Mnemonic + "' needs " + Lack + ", which " +
                M.CoreName + " lacks");
  return true;
}

static bool overwritesSource(const MCInst &Inst, const MCInstrDesc &Desc) {
  for (unsigned Result : seq(Desc.getNumDefs()))
    for (unsigned Source : seq(Desc.getNumDefs(), Desc.getNumOperands())) {
      const MCOperand &Op = Inst.getOperand(Source);
      if (Desc.getOperandConstraint(Result, MCOI::EARLY_CLOBBER) >= 0 &&
          Desc.getOperandConstraint(Source, MCOI::TIED_TO) != int(Result) &&
          Op.isReg() && Op.getReg() == Inst.getOperand(Result).getReg())
        return true;
    }
  return false;
}

bool Matcher::Attempt::checkRules(const MCInst &Inst) {
  const MCInstrDesc &Desc = M.Instrs.get(Inst.getOpcode());
  if (!checkCore(Inst))
    return false;
  // Only the compiler keeps these sources apart from a saturating sum.
  if (isMainline(Desc) && !StringRef(Row.Text).contains("dh") &&
      overwritesSource(Inst, Desc))
    return fail("the result may not be in the register of a source");
  if (is_contained({PUSH, POP}, Inst.getOpcode()) && Values["regs"].size() == 1)
    return fail("one register is moved by a load or a store");
  AddrMode Mode = getAddrMode(Desc);
  if (Mode != AddrMode::None && Values["imm"][0].isImm() &&
      numberOf("imm") != MinusZero && !isValidOffset(Mode, numberOf("imm")))
    return fail("the offset is out of range");
  if (!isNEON(Desc) && Values.count("Vm") && Values.count("by") &&
      Values["Vm"][0].getReg() != Values["Vd"][0].getReg())
    return fail("the source must be the result");
  if (Values.count("Vm2") &&
      Values["Vm2"][0].getReg() != Values["Vm"][0].getReg() + 1)
    return fail("expected a register and the next");
  if (!M.isThumb() && (Values.count("Rn") || Desc.mayLoad()) &&
      Values.count("Rt2")) {
    const MCRegisterInfo &MRI = *M.Context.getRegisterInfo();
    unsigned First = MRI.getEncodingValue(Values["Rt"][0].getReg());
    if (First % 2 ||
        MRI.getEncodingValue(Values["Rt2"][0].getReg()) != First + 1)
      return fail("A32 needs an even register and the next");
  }
  return true;
}

std::optional<MCInst> Matcher::Attempt::run() {
  auto [Mnemonic, Operands] = StringRef(Row.Text).split('\t');
  // NEON has many of MVE's spellings.
  if (isBeatwise(M.Instrs.get(Row.Opcode)) && !M.STI.hasFeature(FeatureMClass))
    return std::nullopt;
  if (!matchMnemonic(Mnemonic) || !matchOperands(Operands))
    return std::nullopt;
  IsMatched = true;
  MCInst Inst = build();
  bool OnlyThumb = Row.OnlyThumb || hasThumbEncoding(M.Instrs.get(Row.Opcode));
  if (!(M.isThumb() ? chooseThumbForm(Inst)
                    : !OnlyThumb || fail("A32 has no such form")) ||
      !checkRules(Inst))
    return std::nullopt;
  return Inst;
}

std::optional<MCInst> Matcher::matchExactly(const Statement &S) {
  // By the letters that come before any condition or type.
  static const auto Stems = [] {
    StringMap<SmallVector<const Spelling *, 4>> Rows;
    for (const Spelling &Row : Spellings)
      Rows[StringRef(Row.Text).take_while(isAlnum)].push_back(&Row);
    return Rows;
  }();
  for (StringRef Stem =
           StringRef(S.Mnemonic).take_while(isAlnum).take_front(16);
       !Stem.empty(); Stem = Stem.drop_back())
    if (auto Found = Stems.find(Stem); Found != Stems.end())
      for (const Spelling *Row : Found->second)
        if (std::optional<MCInst> Inst = Attempt(*this, S, *Row).run())
          return Inst;
  return std::nullopt;
}

std::optional<MCInst> Matcher::match(const Statement &S) {
  // A synonym may have synonyms, but they soon come round again.
  constexpr size_t MostTries = 32;
  SmallVector<Statement, 2> Tries = {S};
  for (size_t Next = 0; Next != Tries.size() && Next != MostTries; ++Next) {
    if (std::optional<MCInst> Inst = matchExactly(Tries[Next]))
      return Inst;
    // Only what was written is worth a complaint, once its name is known.
    if (Progress >= 0)
      Progress = INT_MAX;
    Tries.append(getSynonyms(Tries[Next], STI));
  }
  return std::nullopt;
}
