// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Reads an instruction's operands, and keeps track of IT and VPT blocks.

#include "AsmParser/ARMAsmParser.h"
#include "MCTargetDesc/ARMInstPrinter.h"
#include "MCTargetDesc/ARMMCTargetDesc.h"
#include "MCTargetDesc/ARMPartExpr.h"
#include "TargetInfo/ARMTargetInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/CodeGen/ISelCommon/MC/QuotedNames.h"
#include "llvm/MC/MCInstBuilder.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCParser/MCAsmLexer.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSymbolELF.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace ARM;

namespace {
enum class ImplicitIT : uint8_t { Never, InA32, InThumb, Always };
} // namespace

// clang passes this for -mimplicit-it. A32 never needs an IT.
static cl::opt<ImplicitIT>
    Implicit("arm-implicit-it",
             cl::desc("Where a condition may stand without an IT block"),
             cl::init(ImplicitIT::InA32),
             cl::values(clEnumValN(ImplicitIT::Never, "never", "Not in Thumb"),
                        clEnumValN(ImplicitIT::InA32, "arm", "Not in Thumb"),
                        clEnumValN(ImplicitIT::InThumb, "thumb", "Anywhere"),
                        clEnumValN(ImplicitIT::Always, "always", "Anywhere")));

// clang passes this with assembly files.
static cl::opt<bool>
    AddBuildAttributes("arm-add-build-attributes", cl::Hidden,
                       cl::desc("Describe the CPU in an assembled object"));

ARMAsmParser::ARMAsmParser(const MCSubtargetInfo &STI, MCAsmParser &Parser,
                           const MCInstrInfo &MII,
                           const MCTargetOptions &Options)
    : MCTargetAsmParser(Options, STI, MII),
      Registers({{"sb", R9},
                 {"sl", R10},
                 {"fp", R11},
                 {"ip", R12},
                 {"r13", SP},
                 {"r14", LR},
                 {"r15", PC},
                 {"ra_auth_code", RA_AUTH_CODE}}),
      CoreName(getCoreName(STI)) {
  Parser.addAliasForDirective(".hword", ".2byte");
  Parser.addAliasForDirective(".word", ".4byte");
  isel::unescapeSymbolNames(Parser);
  const MCRegisterInfo &MRI = *Parser.getContext().getRegisterInfo();
  for (unsigned Class :
       {GPRRegClassID, SPRRegClassID, DPRRegClassID, QPRRegClassID})
    for (MCPhysReg Reg : MRI.getRegClass(Class))
      Registers[ARMInstPrinter::getRegisterName(Reg)] = Reg;
  // The procedure call standard's names for arguments and variables.
  for (unsigned Number = 0; Number != 12; ++Number)
    Registers[Number < 4 ? "a" + utostr(Number + 1)
                         : "v" + utostr(Number - 3)] = R0 + Number;
  if (AddBuildAttributes)
    describeCore(STI, STI.getFeatureBits(),
                 static_cast<ARMTargetStreamer &>(
                     *Parser.getStreamer().getTargetStreamer()));
}

ParseStatus ARMAsmParser::tryParseRegister(MCRegister &Reg, SMLoc &Start,
                                           SMLoc &End) {
  Start = getTok().getLoc();
  End = getTok().getEndLoc();
  Reg = Registers.lookup(getTok().getString().lower());
  if (!Reg)
    return ParseStatus::NoMatch;
  Lex();
  return ParseStatus::Success;
}

MCSymbolRefExpr::VariantKind
ARMAsmParser::getVariantKindForName(StringRef Name) const {
  using Ref = MCSymbolRefExpr;
  for (Ref::VariantKind Kind :
       {Ref::VK_ARM_GOT_PREL, Ref::VK_ARM_PREL31, Ref::VK_ARM_TARGET1,
        Ref::VK_ARM_TARGET2, Ref::VK_ARM_TLSLDO, Ref::VK_ARM_SBREL})
    if (Name.equals_insensitive(Ref::getVariantKindName(Kind)))
      return Kind;
  return Ref::getVariantKindForName(Name);
}

bool ARMAsmParser::parseLane(int64_t &Lane) {
  Lane = Item::WholeRegisters;
  if (!parseOptionalToken(AsmToken::LBrac))
    return false;
  Lane = Item::AllLanes;
  return (getTok().isNot(AsmToken::RBrac) &&
          (parseNumber(Lane) || check(Lane < 0, "expected a lane"))) ||
         parseToken(AsmToken::RBrac, "expected ']'");
}

/// Gives the registers in the order of their numbers.
bool ARMAsmParser::parseList(Item &List) {
  const MCRegisterInfo &MRI = *getContext().getRegisterInfo();
  const MCRegisterClass *Class = nullptr;
  uint64_t Numbers = 0;
  bool IsSigned = false;
  if (parseToken(AsmToken::LCurly, "expected '{'"))
    return true;
  do {
    MCRegister First, Last;
    SMLoc Start, End;
    int64_t Before = List.Lane;
    // A list that is cleared may end in one of these.
    if (std::string Name = getTok().getString().lower();
        Name == "vpr" || Name == "apsr") {
      List.Text = Name;
      Lex();
      if (Name == "apsr") {
        Class = Class ? Class : &MRI.getRegClass(GPRRegClassID);
        Numbers |= 1 << 15;
      }
      continue;
    }
    if (parseRegister(First, Start, End) || parseLane(List.Lane))
      return true;
    Last = First;
    if (parseOptionalToken(AsmToken::Minus) &&
        (parseRegister(Last, Start, End) || parseLane(List.Lane)))
      return true;
    if (First == RA_AUTH_CODE) {
      IsSigned = true;
      continue;
    }
    if (Numbers && List.Lane != Before)
      return Error(Start, "expected the same lane of each register");
    if (MRI.getRegClass(QPRRegClassID).contains(First, Last)) {
      First = MRI.getSubReg(First, dsub_0);
      Last = MRI.getSubReg(Last, dsub_1);
    }
    for (unsigned ID : {GPRRegClassID, SPRRegClassID, DPRRegClassID})
      if (!Class && MRI.getRegClass(ID).contains(First))
        Class = &MRI.getRegClass(ID);
    unsigned Low = MRI.getEncodingValue(First),
             High = MRI.getEncodingValue(Last);
    if (!Class || !Class->contains(First, Last) || High < Low)
      return Error(Start, "expected a later register of the same kind");
    Numbers |= (uint64_t(2) << High) - (uint64_t(1) << Low);
  } while (parseOptionalToken(AsmToken::Comma));
  if (IsSigned)
    List.List.push_back(RA_AUTH_CODE);
  for (MCPhysReg Reg :
       Class ? ArrayRef(Class->begin(), Class->end()) : ArrayRef<MCPhysReg>())
    if (Numbers >> MRI.getEncodingValue(Reg) & 1)
      List.List.push_back(Reg);
  return parseToken(AsmToken::RCurly, "expected '}'");
}

bool ARMAsmParser::parseValue(Item &Value) {
  Value.IsMarked = parseOptionalToken(AsmToken::Hash) ||
                   parseOptionalToken(AsmToken::Dollar) ||
                   getTok().is(AsmToken::Colon) ||
                   getTok().is(AsmToken::LParen);
  bool IsNegative = getTok().is(AsmToken::Minus);
  if (AsmToken Digits = IsNegative ? getLexer().peekTok() : getTok();
      Digits.is(AsmToken::Real)) {
    parseOptionalToken(AsmToken::Minus);
    if (!to_float(Digits.getString(), Value.Real.emplace()))
      return TokError("expected a number");
    Value.Real = IsNegative ? -*Value.Real : *Value.Real;
    Lex();
    return false;
  }
  std::optional<ARMPartExpr::Parts> Part;
  if (parseOptionalToken(AsmToken::Colon)) {
    const auto *Name = find(ARMPartExpr::Names, getTok().getString().lower());
    if (Name == std::end(ARMPartExpr::Names))
      return TokError("expected a part such as 'lower16'");
    Part = ARMPartExpr::Parts(Name - ARMPartExpr::Names);
    Lex();
    if (parseToken(AsmToken::Colon, "expected ':'"))
      return true;
  }
  if (getTok().is(AsmToken::Identifier) && !Part)
    Value.Text = getTok().getString().lower();
  if (getParser().parseExpression(Value.Value))
    return true;
  if (int64_t Number = 0; Value.Value->evaluateAsAbsolute(Number)) {
    Value.Number = Part ? ARMPartExpr::extract(Number, *Part) : Number;
    Value.IsMinusZero = IsNegative && !Number;
  } else if (Part) {
    Value.Value = ARMPartExpr::create(Value.Value, *Part, getContext());
  }
  return false;
}

bool ARMAsmParser::parseItem(Statement &S) {
  Item &Next = S.Items.emplace_back();
  SMLoc End;
  if (tryParseRegister(Next.Reg, Next.Loc, End).isSuccess()) {
    Next.Text = ARMInstPrinter::getRegisterName(Next.Reg);
    return false;
  }
  if (getTok().is(AsmToken::LCurly) &&
      getLexer().peekTok().isNot(AsmToken::Integer))
    return parseList(Next);
  // A colon may start an alignment, and a sign an index.
  StringRef Text = getTok().getString();
  bool IsMark =
      Text == ":" ? getLexer().peekTok().is(AsmToken::Integer)
      : Text == "-" || Text == "+"
          ? Registers.contains(getLexer().peekTok().getString().lower())
          : is_contained({",", "[", "]", "!", "=", "^", "{", "}"}, Text);
  if (!IsMark)
    return parseValue(Next);
  Next.Text = getTok().getString().str();
  Lex();
  return false;
}

/// NAME .req REGISTER
bool ARMAsmParser::parseAlias(StringRef Name) {
  Lex();
  MCRegister Reg;
  SMLoc Start, End;
  if (parseRegister(Reg, Start, End))
    return true;
  Registers[Name] = Reg;
  return parseEOL();
}

void ARMAsmParser::emitIT(unsigned State) {
  ITState = State;
  Ready.push_back(MCInstBuilder(IT).addImm(State));
}

bool ARMAsmParser::startBlock(const Statement &S) {
  StringRef Name = S.Items.size() == 1 ? StringRef(S.Items[0].Text) : "";
  std::optional<CondCode> First = consumeCondition(Name);
  if (!First || !Name.empty() || *First == AL)
    return Error(S.Loc, "expected a condition");
  if (ITState)
    return Error(S.Loc, "an IT block cannot hold another");
  unsigned State = *First << 4, End = 8;
  for (char Letter : StringRef(S.Mnemonic).drop_front(2)) {
    State |= (*First & 1) != (Letter == 'e') ? End : 0;
    End >>= 1;
  }
  // A32 has conditions of its own, and takes this for the sake of shared
  // source.
  if (isThumb())
    emitIT(State | End);
  return false;
}

/// In Thumb, only a branch may have a condition that no IT has announced.
bool ARMAsmParser::checkCondition(MCInst &Inst) {
  int Index = MII.get(Inst.getOpcode()).findFirstPredOperandIdx();
  unsigned Code = Index < 0 ? AL : Inst.getOperand(Index).getImm();
  bool IsBranch = Inst.getOpcode() == nBcc || Inst.getOpcode() == wBcc;
  if (Implicit >= ImplicitIT::InThumb && isThumb() && !ITState && Code != AL &&
      !IsBranch)
    emitIT(Code << 4 | 8);
  unsigned Expected = ITState ? ITState >> 4 : AL;
  bool InBlock = ITState;
  ITState = advanceITState(ITState);
  if (Inst.getOpcode() == BLcc && Code == AL) {
    Inst.setOpcode(BL);
    Inst.erase(Inst.begin() + 1, Inst.end());
  }
  if (IsBranch && Code == AL) {
    Inst.setOpcode(Inst.getOpcode() == nBcc ? nB : wB);
    Inst.erase(Inst.begin() + 1, Inst.end());
  } else if (IsBranch && InBlock) {
    Inst.setOpcode(Inst.getOpcode() == nBcc ? nBfar : wBfar);
  }
  if (isThumb() && Code != Expected && (InBlock || !IsBranch))
    return Error(Inst.getLoc(),
                 InBlock ? Twine("the IT block needs the condition '") +
                               getConditionName(Expected) + "' here"
                         : Twine("a condition needs an IT block in Thumb"));
  if (InBlock && (Inst.getOpcode() == nMULS || (IsBranch && ITState)))
    return Error(Inst.getLoc(), "this cannot stand here in an IT block");
  return false;
}

bool ARMAsmParser::checkBeatCode(const MCInst &Inst) {
  const MCInstrDesc &Desc = MII.get(Inst.getOpcode());
  int64_t Code = isBeatwise(Desc) ? Inst.end()[-2].getImm() : Uncovered;
  if (BeatCode Expected = Beats.advance(); Code != Expected)
    return Error(
        Inst.getLoc(),
        Expected == Uncovered ? "'t' and 'e' need a VPT block"
        : Expected == Then
            ? "the VPT block needs a vector instruction with 't' here"
            : "the VPT block needs a vector instruction with 'e' here");
  if (opensBeatBlock(Desc))
    Beats.open(Inst.end()[-1].getImm());
  return false;
}

bool ARMAsmParser::emit(const Statement &S) {
  Matcher Descriptions(getContext(), MII, getSTI(), CoreName);
  std::optional<MCInst> Inst = Descriptions.match(S);
  if (!Inst) {
    ITState = 0;
    Beats = {};
    return Error(Descriptions.Where.isValid() ? Descriptions.Where : S.Loc,
                 Descriptions.Complaint);
  }
  if (checkCondition(*Inst) || checkBeatCode(*Inst))
    return true;
  Ready.push_back(*Inst);
  return false;
}

bool ARMAsmParser::ParseInstruction(ParseInstructionInfo &, StringRef Name,
                                    SMLoc Loc, OperandVector &) {
  Ready.clear();
  if (getTok().getString().equals_insensitive(".req"))
    return parseAlias(Name);
  Statement S;
  S.IsWide = Name.consume_back(".w");
  S.IsNarrow = Name.consume_back(".n");
  S.Mnemonic = Name.str();
  S.Loc = Loc;
  while (getTok().isNot(AsmToken::EndOfStatement))
    if (parseItem(S))
      return true;
  if (Name.starts_with("it") && Name.size() <= 5 &&
      Name.find_first_not_of("te", 2) == StringRef::npos)
    return startBlock(S) || parseEOL();

  bool EndsWithTarget =
      !S.Items.empty() &&
      any_of(std::array{"b", "bl", "cbz", "cbnz", "le", "letp", "wls", "wlstp"},
             [&](StringRef Stem) { return S.after(Stem); });
  // A function or a variable may have a register's name.
  if ((EndsWithTarget || (S.Items.size() == 4 && S.Items[2].Text == "=")) &&
      S.Items.back().Reg) {
    Item &Target = S.Items.back();
    const char *Start = Target.Loc.getPointer();
    StringRef Symbol =
        StringRef(Start, getTok().getLoc().getPointer() - Start)
            .take_while([](char C) { return isAlnum(C) || C == '_'; });
    Target.Value = MCSymbolRefExpr::create(
        getContext().getOrCreateSymbol(Symbol), getContext());
    Target.Reg = {};
  }
  // A disassembler writes a branch's target as a distance from pc.
  if (EndsWithTarget && S.Items.back().Number &&
      *S.Items.back().Loc.getPointer() == '#') {
    MCSymbol *Here = getContext().createTempSymbol();
    getStreamer().emitLabel(Here);
    Item &Target = S.Items.back();
    Target.Value = MCBinaryExpr::createAdd(
        MCSymbolRefExpr::create(Here, getContext()),
        MCConstantExpr::create(*Target.Number + getPCAhead(isThumb()),
                               getContext()),
        getContext());
    Target.Number.reset();
  }

  // ldr rt, =value loads from a pool, unless one move gives the value.
  if (std::optional<std::string> Tail = S.after("ldr");
      Tail && S.Items.size() == 4 && S.Items[2].Text == "=" &&
      S.Items[3].Value) {
    S.Items.erase(&S.Items[2]);
    Statement Move = S;
    Move.Mnemonic = "mov" + *Tail;
    Item &Value = S.Items[2];
    if (Value.Number && S.Items[0].Reg != SP && S.Items[0].Reg != PC &&
        Matcher(getContext(), MII, getSTI(), CoreName).match(Move))
      return emit(Move) || parseEOL();
    Value.Value = directives().addConstantPoolEntry(Value.Value, Value.Loc);
    Value.Number.reset();
  }
  return emit(S) || parseEOL();
}

void ARMAsmParser::onLabelParsed(MCSymbol *Label) {
  if (std::exchange(NextIsThumbFunction, false)) {
    getStreamer().emitSymbolAttribute(Label, MCSA_ELF_TypeFunction);
    ThumbLabels.push_back(Label);
  } else if (isThumb() && !Label->isTemporary()) {
    ThumbLabels.push_back(Label);
  }
}

// A label may be declared a function after it is defined.
void ARMAsmParser::onEndOfFile() {
  if (ITState)
    getParser().printError(getTok().getLoc(), "an IT block is not finished");
  if (Beats.isOpen())
    getParser().printError(getTok().getLoc(), "a VPT block is not finished");
  if (!getStreamer().hasRawTextSupport())
    for (MCSymbol *Label : ThumbLabels)
      if (cast<MCSymbolELF>(Label)->getType() == ELF::STT_FUNC)
        getStreamer().emitThumbFunc(Label);
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeARMAsmParser() {
  for (Target &T : getARMTargets())
    RegisterMCAsmParser<ARMAsmParser> Parser(T);
}
