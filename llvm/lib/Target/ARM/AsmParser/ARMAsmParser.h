// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The assembler for unified syntax, in both instruction sets.

#ifndef LLVM_LIB_TARGET_ARM_ASMPARSER_ARMASMPARSER_H
#define LLVM_LIB_TARGET_ARM_ASMPARSER_ARMASMPARSER_H

#include "AsmParser/ARMStatement.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"

namespace llvm {

class ARMAsmParser final : public MCTargetAsmParser {
public:
  ARMAsmParser(const MCSubtargetInfo &STI, MCAsmParser &Parser,
               const MCInstrInfo &MII, const MCTargetOptions &Options);

  bool parseRegister(MCRegister &Reg, SMLoc &Start, SMLoc &End) override {
    return !tryParseRegister(Reg, Start, End).isSuccess() &&
           TokError("expected a register");
  }
  ParseStatus tryParseRegister(MCRegister &Reg, SMLoc &Start,
                               SMLoc &End) override;
  ParseStatus parseDirective(AsmToken Name) override;
  /// Also matches.
  bool ParseInstruction(ParseInstructionInfo &, StringRef Name, SMLoc Loc,
                        OperandVector &) override;
  void onLabelParsed(MCSymbol *Label) override;
  void onEndOfFile() override;
  MCSymbolRefExpr::VariantKind
  getVariantKindForName(StringRef Name) const override;

  // By now the parser has noted the statement's line, for -g.
  bool MatchAndEmitInstruction(SMLoc, unsigned &, OperandVector &,
                               MCStreamer &Out, uint64_t &, bool) override {
    for (const MCInst &Inst : std::exchange(Ready, {}))
      Out.emitInstruction(Inst, getSTI());
    return false;
  }
  void convertToMapAndConstraints(unsigned, const OperandVector &) override {}

private:
  bool isThumb() const { return getSTI().hasFeature(ARM::FeatureThumb); }
  ARMTargetStreamer &directives() {
    return static_cast<ARMTargetStreamer &>(*getStreamer().getTargetStreamer());
  }

  void emitIT(unsigned State);

  // Each of these returns true after an error.
  bool parseLane(int64_t &Lane);
  bool parseList(ARM::Item &List);
  bool parseValue(ARM::Item &Value);
  bool parseItem(ARM::Statement &S);
  bool parseAlias(StringRef Name);
  bool startBlock(const ARM::Statement &S);
  bool checkCondition(MCInst &Inst);
  bool checkBeatCode(const MCInst &Inst);
  bool emit(const ARM::Statement &S);

  // ARMDirectives.cpp
  bool switchTo(bool Thumb);
  bool parseNumber(int64_t &Value);
  bool parseName(std::string &Name);
  bool parseRawInstructions(char Width);
  bool parseAttribute();
  void changeFeatures(StringRef Features, bool OnlyAdds = false);
  bool setCore(StringRef Name, bool IsCPU, SMLoc Loc);
  bool setExtension(StringRef Name, SMLoc Loc);
  bool parseRawUnwinding(bool MovesStack);
  ParseStatus parseUnwinding(StringRef Name);
  ParseStatus parseTarget(StringRef Name);
  ParseStatus parseOther(StringRef Name);

  StringMap<MCRegister> Registers;
  /// The CPU or the architecture that is in force.
  std::string CoreName;
  /// What the statement in hand has come to.
  SmallVector<MCInst, 2> Ready;
  /// The next condition of an IT block, above the mask of those that follow.
  unsigned ITState = 0;
  ARM::BeatBlock Beats;
  bool NextIsThumbFunction = false, InFunction = false;
  SmallVector<MCSymbol *, 16> ThumbLabels;
};

} // namespace llvm

#endif
