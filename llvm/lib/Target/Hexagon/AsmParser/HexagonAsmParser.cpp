// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Reads statements and gathers them into packets. A statement outside braces is
// a packet of its own.

#include "AsmParser/HexagonPacketRules.h"
#include "MCTargetDesc/HexagonTargetStreamer.h"
#include "TargetInfo/HexagonTargetInfo.h"
#include "llvm/CodeGen/ISelCommon/MC/DirectiveCase.h"
#include "llvm/CodeGen/ISelCommon/MC/QuotedNames.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCParser/MCAsmLexer.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/HexagonAttributes.h"

using namespace llvm;
using namespace llvm::Hexagon;

static cl::opt<bool> AddBuildAttributes(
    "hexagon-add-build-attributes", cl::Hidden,
    cl::desc("Give what is assembled the attributes of its core"));

namespace {

class HexagonAsmParser : public MCTargetAsmParser {
public:
  HexagonAsmParser(const MCSubtargetInfo &STI, MCAsmParser &Parser,
                   const MCInstrInfo &MII, const MCTargetOptions &Options)
      : MCTargetAsmParser(Options, STI, MII) {
    Parser.addAliasForDirective(".half", ".2byte");
    Parser.addAliasForDirective(".hword", ".2byte");
    Parser.addAliasForDirective(".word", ".4byte");
    isel::unescapeSymbolNames(Parser);
    if (AddBuildAttributes)
      TargetStreamer::require(Parser.getStreamer(), Core(STI));
  }

  bool equalIsAsmAssignment() override { return false; }
  bool isLabel(AsmToken &Name) override;
  bool parseRegister(MCRegister &Reg, SMLoc &Start, SMLoc &End) override {
    return !tryParseRegister(Reg, Start, End).isSuccess() &&
           TokError("expected a register");
  }
  ParseStatus tryParseRegister(MCRegister &Reg, SMLoc &Start,
                               SMLoc &End) override;
  ParseStatus parseDirective(AsmToken Name) override;
  bool ParseInstruction(ParseInstructionInfo &, StringRef, AsmToken First,
                        OperandVector &) override;
  void onEndOfFile() override;

  // The other ParseInstruction() also matches.
  bool ParseInstruction(ParseInstructionInfo &, StringRef, SMLoc,
                        OperandVector &) override {
    return true;
  }
  // By now the parser has noted the statement's line, for -g.
  bool MatchAndEmitInstruction(SMLoc, unsigned &, OperandVector &,
                               MCStreamer &Out, uint64_t &, bool) override {
    for (const MCInst &Inst : std::exchange(Ready, {}))
      Out.emitInstruction(Inst, getSTI());
    return false;
  }
  void convertToMapAndConstraints(unsigned, const OperandVector &) override {}

private:
  bool parseAttribute();
  bool parsePair(MCRegister &Reg, std::string &Suffix, SMLoc Loc);
  bool parseWord(Statement &S);
  bool parseNumber(Statement &S);
  bool parseStatement();
  bool parseMarks();
  bool emitPacket(SMLoc Loc);

  Packet Current;
  /// The packet that the statement in hand has closed, if any.
  SmallVector<MCInst, 1> Ready;
  /// Where the packet's brace is, while one is open.
  SMLoc Opening;
  bool HasFailed = false;
};

} // namespace

/// Tells a label from "r1:0" and "jump:t". The colon is the current token.
bool HexagonAsmParser::isLabel(AsmToken &Name) {
  AsmToken Next = getLexer().peekTok();
  if (Name.is(AsmToken::RCurly))
    return false;
  if (Next.is(AsmToken::Integer) || Next.is(AsmToken::Real))
    return !findRegister(Name.getString().lower());
  if (Name.getString().equals_insensitive("vwhist256"))
    return !Next.getString().equals_insensitive("sat");
  return !is_contained({"jump", "jumpr"}, Name.getString().lower()) ||
         !is_contained({"t", "nt"}, Next.getString().lower());
}

ParseStatus HexagonAsmParser::tryParseRegister(MCRegister &Reg, SMLoc &Start,
                                               SMLoc &End) {
  Start = getTok().getLoc();
  End = getTok().getEndLoc();
  Reg = findRegister(getTok().getString().lower());
  if (!Reg)
    return ParseStatus::NoMatch;
  Lex();
  return ParseStatus::Success;
}

bool HexagonAsmParser::parseAttribute() {
  int64_t Tag = 0, Value = 0;
  SMLoc Loc = getTok().getLoc();
  if (std::optional<unsigned> Named = ELFAttrs::attrTypeFromString(
          getTok().getString(), HexagonAttrs::getHexagonAttributeTags())) {
    Tag = *Named;
    Lex();
  } else if (getParser().parseAbsoluteExpression(Tag)) {
    return true;
  }
  if (getParser().parseComma() || getParser().parseAbsoluteExpression(Value) ||
      parseEOL())
    return true;
  if (!isUInt<32>(Tag) || !isUInt<32>(Value))
    return Error(Loc, "a tag and its value must each fit an unsigned word");
  TargetStreamer::require(getStreamer(), Tag, Value);
  return false;
}

ParseStatus HexagonAsmParser::parseDirective(AsmToken Name) {
  isel::unescapeSectionName(getParser(), Name);
  if (Name.getString().equals_insensitive(".attribute"))
    return parseAttribute();
  // This is only a hint, to align a packet for fetching.
  if (!Name.getString().equals_insensitive(".falign"))
    return isel::retryInLowerCase(getParser(), Name);
  getParser().eatToEndOfStatement();
  return ParseStatus::Success;
}

/// Makes a pair of \p Reg, if a number follows the colon. The lexer takes the
/// dot in "v1:0.w" as part of that number.
bool HexagonAsmParser::parsePair(MCRegister &Reg, std::string &Suffix,
                                 SMLoc Loc) {
  StringRef Number = getLexer().peekTok().getString();
  unsigned Low = 0;
  if (Number.consumeInteger(10, Low))
    return false;
  Suffix = Number;
  Lex();
  Lex();
  if (Reg == P3 && Low == 0)
    Reg = C4;
  else if (Reg >= R0 && Low % 2 == 0 && Low + 1 == getNumber(Reg))
    Reg = getRegister(Reg >= V0 ? VectorPairsRegClassID : DoubleRegsRegClassID,
                      Low);
  else
    return Error(Loc, "a pair is an odd register and the even one below it");
  return false;
}

/// A token that is not a number: a register, with any suffix, or plain text.
bool HexagonAsmParser::parseWord(Statement &S) {
  SMLoc Loc = getTok().getLoc();
  std::string Text = getTok().getString().lower();
  StringRef Name = StringRef(Text).split('.').first;
  MCRegister Reg = findRegister(Name);
  Lex();
  if (!Reg) {
    // An address with no offset has one of zero.
    if (Text == ")" && S.Shape.ends_with("(R") &&
        S.Shape.str().drop_back(2).rtrim("ubhwd").ends_with("mem")) {
      S.Shape += '+';
      S.addNumber({MCOperand::createImm(0), Loc});
    }
    S.Shape += Text;
    return false;
  }
  std::string Suffix = Text.substr(Name.size());
  if (getTok().is(AsmToken::Colon) && parsePair(Reg, Suffix, Loc))
    return true;
  S.addRegister(Reg, Loc);
  S.Shape += Suffix;
  return false;
}

bool HexagonAsmParser::parseNumber(Statement &S) {
  Statement::Operand Op = {{}, getTok().getLoc()};
  Op.IsExtended =
      parseOptionalToken(AsmToken::Hash) && parseOptionalToken(AsmToken::Hash);
  const MCExpr *Expr = nullptr;
  SMLoc End;
  if (getLexer().peekTok().is(AsmToken::LParen))
    Op.Half = StringSwitch<Field::Parts>(getTok().getString())
                  .CaseLower("hi", Field::HighHalf)
                  .CaseLower("lo", Field::LowHalf)
                  .Default(Field::Nothing);
  if (Op.Half)
    Lex();
  // The sum that may follow a shift is part of the address.
  if (Op.Half || S.Shape.ends_with("<<")
          ? getParser().parsePrimaryExpr(Expr, End, nullptr)
          : getParser().parseExpression(Expr))
    return true;
  int64_t Value = 0;
  if (!Expr->evaluateAsAbsolute(Value))
    Op.Value = MCOperand::createExpr(Expr);
  else if (Op.Half)
    Op.Value = MCOperand::createImm(
        uint16_t(Op.Half == Field::HighHalf ? Value >> 16 : Value));
  else
    Op.Value = MCOperand::createImm(Value);
  S.addNumber(Op);
  return false;
}

static bool expectsTarget(StringRef Shape) {
  return any_of(ArrayRef<StringRef>{"jump", "jump:t", "jump:nt", "call",
                                    "loop0(", "loop1("},
                [&](StringRef Before) { return Shape.ends_with(Before); });
}

bool HexagonAsmParser::parseStatement() {
  Statement S;
  S.Loc = getTok().getLoc();
  while (
      !is_contained({AsmToken::EndOfStatement, AsmToken::RCurly, AsmToken::Eof},
                    getTok().getKind())) {
    bool IsNumber = getTok().is(AsmToken::Hash) ||
                    (expectsTarget(S.Shape) && getTok().isNot(AsmToken::Colon));
    if (IsNumber ? parseNumber(S) : parseWord(S))
      return true;
  }
  MCInst Inst;
  if (std::optional<Problem> Bad = match(S, Inst))
    return Error(Bad->Loc, Bad->Message);
  Current.Insts.push_back(Inst);
  return !Opening.isValid() && emitPacket(S.Loc);
}

bool HexagonAsmParser::parseMarks() {
  while (parseOptionalToken(AsmToken::Colon)) {
    unsigned Marks =
        StringSwitch<unsigned>(getTok().getString())
            .CaseLower("endloop0", Packet::EndsLoop0)
            .CaseLower("endloop1", Packet::EndsLoop1)
            .CaseLower("endloop01", Packet::EndsLoop0 | Packet::EndsLoop1)
            .CaseLower("mem_noshuf", Packet::KeepsMemoryOrder)
            .Default(0);
    if (!Marks)
      return TokError("unknown mark on a packet");
    Current.Marks |= Marks;
    Lex();
  }
  return false;
}

bool HexagonAsmParser::emitPacket(SMLoc Loc) {
  Packet P = std::exchange(Current, {});
  // What is left of a packet would only draw more errors.
  if (std::exchange(HasFailed, false) || (P.Insts.empty() && !P.Marks))
    return false;
  if (std::optional<Problem> Bad =
          checkPacket(P, Loc, getSTI(), *getContext().getRegisterInfo()))
    return Error(Bad->Loc, Bad->Message);
  Ready.push_back(P.pack());
  return false;
}

bool HexagonAsmParser::ParseInstruction(ParseInstructionInfo &, StringRef,
                                        AsmToken First, OperandVector &) {
  Ready.clear();
  if (First.is(AsmToken::LCurly)) {
    if (Opening.isValid())
      return Error(First.getLoc(), "a packet is already open");
    Opening = First.getLoc();
    return false;
  }
  if (First.is(AsmToken::RCurly)) {
    SMLoc Start = std::exchange(Opening, {});
    if (!Start.isValid())
      return Error(First.getLoc(), "no packet is open");
    HasFailed |= parseMarks();
    return emitPacket(Start) || getParser().hasPendingError();
  }
  getLexer().UnLex(First);
  if (!parseStatement())
    return false;
  // The generic parser skips the rest of the statement, with any brace.
  HasFailed = Opening.isValid();
  for (; getTok().isNot(AsmToken::EndOfStatement) &&
         getTok().isNot(AsmToken::Eof);
       getLexer().Lex()) {
    if (getTok().is(AsmToken::RCurly)) {
      Opening = {};
      emitPacket({});
    }
  }
  return true;
}

void HexagonAsmParser::onEndOfFile() {
  if (Opening.isValid())
    getParser().printError(Opening, "this packet is never closed");
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeHexagonAsmParser() {
  RegisterMCAsmParser<HexagonAsmParser> X(getTheHexagonTarget());
}
