// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Names that need quotes in assembly. MC escapes a quote in one that it prints,
// but its parser keeps the backslash. All this is inline because a target's MC
// layer does not link with CodeGen.

#ifndef LLVM_CODEGEN_ISELCOMMON_MC_QUOTEDNAMES_H
#define LLVM_CODEGEN_ISELCOMMON_MC_QUOTEDNAMES_H

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfoELF.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCParser/AsmLexer.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/Support/SourceMgr.h"

namespace llvm::isel {

struct QuotingAsmInfo : MCAsmInfoELF {
  QuotingAsmInfo() { UseParensForDollarSignNames = false; }
  bool isValidUnquotedName(StringRef Name) const override {
    return MCAsmInfoELF::isValidUnquotedName(Name) && !isDigit(Name[0]) &&
           Name[0] != '$' && Name != ".";
  }
};

constexpr StringLiteral EscapedQuote = "\\\"";

inline bool hasEscapedQuote(const AsmToken &Token) {
  return Token.is(AsmToken::String) &&
         Token.getStringContents().contains(EscapedQuote);
}

inline std::string unescapeQuotes(const AsmToken &Token) {
  return join(split(Token.getStringContents(), EscapedQuote), "\"");
}

/// Makes each escaped spelling in the text that is about to be parsed another
/// name for its symbol. A symbol that nothing uses reaches no object.
inline void unescapeSymbolNames(MCAsmParser &Parser) {
  const SourceMgr &Sources = Parser.getSourceManager();
  StringRef Text =
      Sources.getMemoryBuffer(Sources.getNumBuffers())->getBuffer();
  if (!Text.contains(EscapedQuote))
    return;
  MCContext &Context = Parser.getContext();
  auto &Table = const_cast<MCContext::SymbolTable &>(Context.getSymbols());
  AsmLexer Lexer(*Context.getAsmInfo());
  Lexer.setBuffer(Text);
  while (Lexer.Lex().isNot(AsmToken::Eof)) {
    if (const AsmToken &Token = Lexer.getTok(); hasEscapedQuote(Token)) {
      MCSymbol *Meant = Context.getOrCreateSymbol(unescapeQuotes(Token));
      Table[Token.getStringContents()].Symbol = Meant;
    }
  }
}

/// Replaces the token after \p Directive, if that is a section's name.
inline void unescapeSectionName(MCAsmParser &Parser,
                                const AsmToken &Directive) {
  if (!hasEscapedQuote(Parser.getTok()) ||
      !is_contained({".section", ".pushsection"},
                    Directive.getString().lower()))
    return;
  // A token has to lie in a buffer, to be shown in an error.
  auto Buffer = MemoryBuffer::getMemBufferCopy(
      "\"" + unescapeQuotes(Parser.getTok()) + "\"");
  AsmToken Meant(AsmToken::String, Buffer->getBuffer());
  Parser.getSourceManager().AddNewSourceBuffer(std::move(Buffer), {});
  Parser.getLexer().Lex();
  Parser.getLexer().UnLex(Meant);
}

} // namespace llvm::isel

#endif
