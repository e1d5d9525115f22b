// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The directives that are ARM's own: instruction sets, literal pools, build
// attributes and unwinding.

#include "AsmParser/ARMAsmParser.h"
#include "MCTargetDesc/ARMMCTargetDesc.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/ISelCommon/MC/DirectiveCase.h"
#include "llvm/CodeGen/ISelCommon/MC/QuotedNames.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCParser/MCAsmLexer.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSection.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/ARMBuildAttributes.h"
#include "llvm/Support/ARMEHABI.h"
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

bool ARMAsmParser::parseRawUnwinding(bool MovesStack) {
  SmallVector<uint8_t> Undo;
  int64_t Bytes = 0, Byte = 0;
  if (MovesStack) {
    MCRegister Copy;
    SMLoc Start, End;
    if (parseRegister(Copy, Start, End))
      return true;
    Undo.push_back(ARM::EHABI::UNWIND_OPCODE_SET_VSP |
                   getContext().getRegisterInfo()->getEncodingValue(Copy));
  } else if (parseNumber(Bytes)) {
    return true;
  }
  while (!MovesStack && parseOptionalToken(AsmToken::Comma)) {
    if (parseNumber(Byte) || check(!isUInt<8>(Byte), "expected a byte"))
      return true;
    Undo.push_back(Byte);
  }
  directives().emitUnwindRaw(Bytes, Undo);
  return false;
}

ParseStatus ARMAsmParser::parseUnwinding(StringRef Name) {
  if (!is_contained({".fnstart", ".fnend", ".cantunwind", ".handlerdata",
                     ".personality", ".pad", ".save", ".vsave", ".setfp",
                     ".movsp", ".unwind_raw"},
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
  } else if (Name == ".movsp" || Name == ".unwind_raw") {
    return parseRawUnwinding(Name == ".movsp");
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

void ARMAsmParser::changeFeatures(StringRef Features, bool OnlyAdds) {
  MCSubtargetInfo &STI = copySTI();
  for (StringRef Feature : split(Features, ','))
    if (Feature.starts_with("+") || (Feature.starts_with("-") && !OnlyAdds))
      STI.ApplyFeatureFlag(Feature);
}

/// A unit stays as it was, unless the CPU brings its own.
bool ARMAsmParser::setCore(StringRef Text, bool IsCPU, SMLoc Loc) {
  auto [Name, Extensions] = Text.split('+');
  ArchKind Arch = IsCPU ? parseCPUArch(Name) : parseArch(Name);
  if (Arch == ArchKind::INVALID)
    return Error(Loc, "unknown architecture or CPU");
  StringRef CPU = IsCPU ? Name : "generic";
  CoreName = Name;
  uint64_t Options = getDefaultExtensions(CPU, Arch);
  describeCPU(Arch, CPU, Options, directives());
  FPUKind FPU = IsCPU ? getDefaultFPU(CPU, Arch) : ARM::FK_NONE;
  changeFeatures(
      "-v4t,-mclass,-db,-acquire-release" +
      getOptionFeatures(~uint64_t(AEK_AES | AEK_SHA2 | AEK_CRYPTO), '-') +
      (FPU == ARM::FK_NONE ? "" : getUnitFeatures(FPU)) +
      getArchFeatures(Arch) + getCPUFeatures(CPU, Arch));
  for (; !Extensions.empty(); Extensions = Extensions.split('+').second)
    if (setExtension(Extensions.split('+').first, Loc))
      return true;
  return getSTI().hasFeature(FeatureMClass) && !isThumb() &&
         switchTo(/*Thumb=*/true);
}

bool ARMAsmParser::setExtension(StringRef Name, SMLoc Loc) {
  bool IsOff = Name.consume_front("no");
  uint64_t Extension = parseArchExt(Name);
  if (Extension == AEK_INVALID)
    return Error(Loc, "unknown extension");
  std::string Features = getOptionFeatures(Extension, IsOff ? '-' : '+');
  if (Name.starts_with("mve"))
    Features = ((IsOff ? "-" : "+") + Name).str();
  if (Name == "fp" || Name == "simd")
    Features = IsOff ? (Name == "fp" ? "-vfp2sp" : "-neon")
                     : getUnitFeatures(Name == "fp" ? FK_VFPV3_D16 : FK_NEON);
  if (!IsOff && getSTI().hasFeature(FeatureV8) &&
      (Extension & (AEK_FP | AEK_SIMD | AEK_CRYPTO | AEK_AES | AEK_SHA2)))
    Features += ",+fp-armv8";
  changeFeatures(Features, /*OnlyAdds=*/!IsOff);
  if (!IsOff)
    directives().emitArchExtension(Extension);
  return false;
}

ParseStatus ARMAsmParser::parseTarget(StringRef Name) {
  if (!is_contained(
          {".arch", ".cpu", ".fpu", ".arch_extension", ".object_arch"}, Name))
    return ParseStatus::NoMatch;
  SMLoc Loc = getTok().getLoc();
  std::string Value;
  if (parseName(Value))
    return true;
  if (Name == ".arch_extension")
    return setExtension(Value, Loc);
  if (Name == ".fpu") {
    FPUKind FPU = parseFPU(Value);
    if (FPU == FK_INVALID)
      return Error(Loc, "unknown floating-point unit");
    changeFeatures(getUnitFeatures(FPU));
    directives().emitFPU(FPU);
    return false;
  }
  if (Name != ".object_arch")
    return setCore(Value, Name == ".cpu", Loc);
  if (parseArch(Value) == ArchKind::INVALID)
    return Error(Loc, "unknown architecture");
  directives().emitAttribute(ARMBuildAttrs::CPU_arch,
                             getArchAttr(parseArch(Value)));
  return false;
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
