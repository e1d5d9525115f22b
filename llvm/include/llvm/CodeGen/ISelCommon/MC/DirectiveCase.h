// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// LLVM's parser takes its own directives in any case, but ELF's in lower case
// alone. This is inline because a target's MC layer does not link with CodeGen.

#ifndef LLVM_CODEGEN_ISELCOMMON_MC_DIRECTIVECASE_H
#define LLVM_CODEGEN_ISELCOMMON_MC_DIRECTIVECASE_H

#include "llvm/MC/MCParser/MCAsmLexer.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/Support/SourceMgr.h"

namespace llvm::isel {

/// What a target answers for a \p Directive that is not its own. One of ELF's
/// is put back in lower case, and so begins the next statement.
inline ParseStatus retryInLowerCase(MCAsmParser &Parser,
                                    const AsmToken &Directive) {
  std::string Name = Directive.getString().lower();
  if (Name == Directive.getString() ||
      !is_contained({".bss",       ".data",        ".hidden",     ".ident",
                     ".internal",  ".local",       ".popsection", ".previous",
                     ".protected", ".pushsection", ".rodata",     ".section",
                     ".size",      ".subsection",  ".symver",     ".tbss",
                     ".tdata",     ".text",        ".type",       ".version",
                     ".weak",      ".weakref"},
                    Name))
    return ParseStatus::NoMatch;
  // A token has to lie in a buffer, to be shown in an error.
  auto Buffer = MemoryBuffer::getMemBufferCopy(Name, "<directive>");
  Parser.getLexer().UnLex({AsmToken::Identifier, Buffer->getBuffer()});
  Parser.getSourceManager().AddNewSourceBuffer(std::move(Buffer),
                                               Directive.getLoc());
  return ParseStatus::Success;
}

} // namespace llvm::isel

#endif
