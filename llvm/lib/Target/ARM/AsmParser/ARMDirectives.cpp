// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The directives that are ARM's own: instruction sets, literal pools, build
// attributes and unwinding.

#include "AsmParser/ARMAsmParser.h"
#include "MCTargetDesc/ARMMCTargetDesc.h"
#include "llvm/CodeGen/ISelCommon/MC/DirectiveCase.h"
#include "llvm/CodeGen/ISelCommon/MC/QuotedNames.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCParser/MCAsmLexer.h"
#include "llvm/MC/MCSection.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/ARMBuildAttributes.h"
#include "llvm/TargetParser/ARMTargetParser.h"

using namespace llvm;
using namespace ARM;

bool ARMAsmParser::switchTo(bool Thumb) {
  if (!Thumb && getSTI().hasFeature(FeatureMClass))
    return TokError("a microcontroller has no A32");
  if (Thumb != isThumb())
    copySTI().ToggleFeature(FeatureThumb);
  getStreamer().emitAssemblerFlag(Thumb ? MCAF_Code16 : MCAF_Code32);
  if (!getStreamer().hasRawTextSupport() &&
      getStreamer().getCurrentSectionOnly()->isText())
    getStreamer().emitCodeAlignment(Align(Thumb ? 2 : 4), &getSTI());
  return false;
}

bool ARMAsmParser::parseNumber(int64_t &Value) {
  parseOptionalToken(AsmToken::Hash);
  return getParser().parseAbsoluteExpression(Value);
}

/// The tokens of the rest of the statement, such as cortex-m4.
bool ARMAsmParser::parseName(std::string &Name) {
  for (; getTok().isNot(AsmToken::EndOfStatement) &&
         getTok().isNot(AsmToken::Eof);
       getLexer().Lex())
    if (getTok().isNot(AsmToken::Comment))
      Name += getTok().getString().lower();
  return Name.empty() && TokError("expected a name");
}

bool ARMAsmParser::parseRawInstructions(char Width) {
  do {
    int64_t Bits = 0;
    if (parseNumber(Bits))
      return true;
    char Own = !isThumb() ? '\0' : Width ? Width : isUInt<16>(Bits) ? 'n' : 'w';
    if (!isUIntN(Own == 'n' ? 16 : 32, Bits))
      return TokError("the instruction is too large");
    directives().emitInst(Bits, Own);
    ITState = advanceITState(ITState);
  } while (parseOptionalToken(AsmToken::Comma));
  return false;
}

bool ARMAsmParser::parseAttribute() {
  int64_t Tag = 0, Value = 0;
  if (std::optional<unsigned> Named = ELFAttrs::attrTypeFromString(
          getTok().getString(), ARMBuildAttrs::getARMAttributeTags())) {
    Tag = *Named;
    Lex();
  } else if (parseNumber(Tag)) {
    return true;
  }
  if (getParser().parseComma())
    return true;
  if (getTok().is(AsmToken::String)) {
    directives().emitTextAttribute(Tag, getTok().getStringContents());
    Lex();
    return false;
  }
  if (parseNumber(Value))
    return true;
  directives().emitAttribute(Tag, Value);
  return false;
}

ParseStatus ARMAsmParser::parseUnwinding(StringRef Name) {
  if (!is_contained({".fnstart", ".fnend", ".cantunwind", ".handlerdata",
                     ".personality", ".pad", ".save", ".vsave", ".setfp"},
                    Name))
    return ParseStatus::NoMatch;
  if (InFunction == (Name == ".fnstart"))
    return TokError(InFunction ? "expected .fnend first"
                               : "expected .fnstart first");
  InFunction = Name != ".fnend";
  ARMTargetStreamer &Out = directives();
  int64_t Bytes = 0;
  if (Name == ".fnstart") {
    Out.emitFnStart();
  } else if (Name == ".fnend") {
    Out.emitFnEnd();
  } else if (Name == ".cantunwind") {
    Out.emitCantUnwind();
  } else if (Name == ".handlerdata") {
    Out.emitHandlerData();
  } else if (Name == ".personality") {
    StringRef Routine;
    if (getParser().parseIdentifier(Routine))
      return TokError("expected a routine");
    Out.emitPersonality(getContext().getOrCreateSymbol(Routine));
  } else if (Name == ".pad") {
    if (parseNumber(Bytes))
      return true;
    Out.emitPad(Bytes);
  } else if (Name == ".setfp") {
    MCRegister Frame, Stack;
    SMLoc Start, End;
    if (parseRegister(Frame, Start, End) || getParser().parseComma() ||
        parseRegister(Stack, Start, End) ||
        (parseOptionalToken(AsmToken::Comma) && parseNumber(Bytes)))
      return true;
    if (Stack != SP)
      return Error(Start, "expected sp");
    Out.emitSetFP(Frame, Stack, Bytes);
  } else {
    Item Saved;
    if (parseList(Saved))
      return true;
    Out.emitRegSave(to_vector_of<unsigned>(Saved.List), Name == ".vsave");
  }
  return ParseStatus::Success;
}

// These only describe the object. Which instructions may be written depends on
// the profile alone.
ParseStatus ARMAsmParser::parseTarget(StringRef Name) {
  if (!is_contained(
          {".arch", ".cpu", ".fpu", ".arch_extension", ".object_arch"}, Name))
    return ParseStatus::NoMatch;
  SMLoc Loc = getTok().getLoc();
  std::string Value;
  if (parseName(Value))
    return true;
  if (Name == ".fpu") {
    FPUKind FPU = parseFPU(Value);
    if (FPU == FK_INVALID)
      return Error(Loc, "unknown floating-point unit");
    directives().emitFPU(FPU);
  } else if (Name == ".arch_extension") {
    if (is_contained({"idiv", "dsp", "mp", "sec", "virt"}, Value))
      directives().emitArchExtension(parseArchExt(Value));
  } else {
    ArchKind Arch = Name == ".cpu" ? parseCPUArch(Value) : parseArch(Value);
    if (Arch == ArchKind::INVALID)
      return Error(Loc, "unknown architecture or CPU");
    if (Name == ".object_arch") {
      directives().emitAttribute(ARMBuildAttrs::CPU_arch, getArchAttr(Arch));
      return ParseStatus::Success;
    }
    StringRef CPU = Name == ".cpu" ? StringRef(Value) : "generic";
    describeCPU(Arch, CPU, getDefaultExtensions(CPU, Arch), directives());
    bool IsMClass = parseArchProfile(getArchName(Arch)) == ProfileKind::M;
    if (IsMClass != getSTI().hasFeature(FeatureMClass))
      copySTI().ToggleFeature(FeatureMClass);
    if (IsMClass && !isThumb())
      return switchTo(/*Thumb=*/true);
  }
  return ParseStatus::Success;
}

ParseStatus ARMAsmParser::parseOther(StringRef Name) {
  std::string Word;
  if (Name == ".arm" || Name == ".thumb" || Name == ".force_thumb")
    return switchTo(Name != ".arm");
  if (Name == ".code")
    return parseName(Word) ||
           (Word != "16" && Word != "32" && TokError("expected 16 or 32")) ||
           switchTo(Word == "16");
  if (Name == ".syntax")
    return parseName(Word) ||
           (Word != "unified" && TokError("only unified syntax is supported"));
  if (Name == ".thumb_func") {
    NextIsThumbFunction = true;
    return !isThumb() && switchTo(/*Thumb=*/true);
  }
  if (Name == ".thumb_set") {
    StringRef Alias;
    MCSymbol *Symbol = nullptr;
    const MCExpr *Value = nullptr;
    if (getParser().parseIdentifier(Alias) || getParser().parseComma() ||
        getParser().parseExpression(Value))
      return TokError("expected a name and a value");
    Symbol = getContext().getOrCreateSymbol(Alias);
    if (Symbol->isDefined())
      return TokError("the symbol is defined already");
    getStreamer().emitAssignment(Symbol, Value);
    return ParseStatus::Success;
  }
  if (Name == ".unreq")
    return parseName(Word) ||
           (!Registers.erase(Word) && TokError("unknown alias"));
  if (Name == ".inst" || Name == ".inst.n" || Name == ".inst.w")
    return parseRawInstructions(Name == ".inst" ? '\0' : Name.back());
  if (Name == ".eabi_attribute")
    return parseAttribute();
  if (Name == ".ltorg" || Name == ".pool")
    directives().emitCurrentConstantPool();
  else if (Name == ".even" ||
           (Name == ".align" && getTok().is(AsmToken::EndOfStatement)))
    getStreamer().emitCodeAlignment(Align(Name == ".even" ? 2 : 4), &getSTI());
  else
    return ParseStatus::NoMatch;
  return ParseStatus::Success;
}

ParseStatus ARMAsmParser::parseDirective(AsmToken Token) {
  isel::unescapeSectionName(getParser(), Token);
  std::string Name = Token.getString().lower();
  for (auto Parse : {&ARMAsmParser::parseUnwinding, &ARMAsmParser::parseTarget,
                     &ARMAsmParser::parseOther})
    if (ParseStatus Status = (this->*Parse)(Name); !Status.isNoMatch())
      return Status.isFailure() || parseEOL();
  return isel::retryInLowerCase(getParser(), Token);
}
