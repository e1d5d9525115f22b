// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Reads statements and gathers them into packets. A statement outside braces is
// a packet of its own.

#include "AsmParser/HexagonPacketRules.h"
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

using namespace llvm;
using namespace llvm::Hexagon;

static cl::opt<bool> AddBuildAttributes(
    "hexagon-add-build-attributes", cl::Hidden,
    cl::desc("Accepted from clang's driver; objects have no attributes"));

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
  if (Next.is(AsmToken::Integer))
    return !findRegister(Name.getString().lower());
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

// The first is a hint to align a packet for fetching, and the second restates
// the command line.
ParseStatus HexagonAsmParser::parseDirective(AsmToken Name) {
  isel::unescapeSectionName(getParser(), Name);
  if (!is_contained({".falign", ".attribute"}, Name.getString().lower()))
    return isel::retryInLowerCase(getParser(), Name);
  getParser().eatToEndOfStatement();
  return ParseStatus::Success;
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
  if (getTok().is(AsmToken::Colon) &&
      getLexer().peekTok().is(AsmToken::Integer)) {
    int64_t Low = Lex().getIntVal();
    Lex();
    if (Reg == P3 && Low == 0)
      Reg = C4;
    else if (Reg >= R0 && Low % 2 == 0 && Low + 1 == getNumber(Reg))
      Reg = getRegister(DoubleRegsRegClassID, Low);
    else
      return Error(Loc, "a pair is an odd register and the even one below it");
  }
  S.addRegister(Reg, Loc);
  S.Shape += StringRef(Text).drop_front(Name.size());
  return false;
}

bool HexagonAsmParser::parseNumber(Statement &S) {
  Statement::Operand Op = {{}, getTok().getLoc()};
  Op.IsExtended =
      parseOptionalToken(AsmToken::Hash) && parseOptionalToken(AsmToken::Hash);
  const MCExpr *Expr = nullptr;
  SMLoc End;
  // The sum that may follow a shift is part of the address.
  if (S.Shape.ends_with("<<") ? getParser().parsePrimaryExpr(Expr, End, nullptr)
                              : getParser().parseExpression(Expr))
    return true;
  int64_t Value = 0;
  Op.Value = Expr->evaluateAsAbsolute(Value) ? MCOperand::createImm(Value)
                                             : MCOperand::createExpr(Expr);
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
