// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Prints instructions in the syntax of upstream's assembler.

#include "MCTargetDesc/AMDGPUBaseInfo.h"
#include "MCTargetDesc/AMDGPUMCTargetDesc.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

class AMDGPUInstPrinter final : public MCInstPrinter {
public:
  using MCInstPrinter::MCInstPrinter;

  void printInst(const MCInst *MI, uint64_t Address, StringRef Note,
                 const MCSubtargetInfo &, raw_ostream &OS) override {
    printInstruction(MI, Address, OS);
    printAnnotation(OS, Note);
  }
  void printRegName(raw_ostream &OS, MCRegister Reg) const override {
    OS << getRegisterName(Reg);
  }
  std::pair<const char *, uint64_t> getMnemonic(const MCInst *MI) override;

private:
  void printInstruction(const MCInst *MI, uint64_t Address, raw_ostream &O);
  static const char *getRegisterName(MCRegister Reg);

  void printOperand(const MCInst *MI, unsigned Index, raw_ostream &OS);
  void printSource(const MCInst *MI, unsigned Index, raw_ostream &OS);
  void printModifiers(const MCInst *MI, unsigned Index, raw_ostream &OS,
                      StringRef Part = {});
  static void printOffset(const MCInst *MI, unsigned Index, raw_ostream &OS);
  static void printPolicy(const MCInst *MI, unsigned Index, raw_ostream &OS);
  static void printCounts(const MCInst *MI, unsigned Index, raw_ostream &OS);
  static void printImageOptions(const MCInst *MI, unsigned Index,
                                raw_ostream &OS);
  static void printPermutation(const MCInst *MI, unsigned Index,
                               raw_ostream &OS);
  static void printBoundControl(const MCInst *MI, unsigned Index,
                                raw_ostream &OS) {
    OS << (MI->getOperand(Index).getImm() ? " bound_ctrl:1" : "");
  }
};

} // namespace

void AMDGPUInstPrinter::printOperand(const MCInst *MI, unsigned Index,
                                     raw_ostream &OS) {
  const MCOperand &Op = MI->getOperand(Index);
  if (Op.isReg())
    printRegName(OS, Op.getReg());
  else if (Op.isImm())
    OS << Op.getImm();
  else
    Op.getExpr()->print(OS, &MAI);
}

static void printConstant(int64_t Value, unsigned Bits, raw_ostream &OS) {
  std::optional<InlineConstant> Inline = findInlineConstant(Value, Bits);
  if (!Inline)
    OS << format_hex(Value & maxUIntN(Bits), 0);
  else if (Inline->Text.empty())
    OS << SignExtend64(Value, Bits);
  else
    OS << Inline->Text;
}

void AMDGPUInstPrinter::printSource(const MCInst *MI, unsigned Index,
                                    raw_ostream &OS) {
  const MCInstrDesc &Desc = getDesc(MI->getOpcode());
  const MCOperand &Op = MI->getOperand(Index);
  int64_t Own = 0;
  if (hasModifiers(Desc))
    Own = MI->getOperand(Desc.getNumOperands() - 1).getImm() >>
          (Index - Desc.getNumDefs());
  bool IsFloat = isFloatSource(Desc.operands()[Index]);
  StringRef Bar = IsFloat && (Own & Magnitude) ? "|" : "";
  OS << (IsFloat && (Own & Negate) ? "-" : "") << Bar;
  if (Op.isImm())
    printConstant(Op.getImm(), getSourceBits(Desc.operands()[Index]), OS);
  else
    printOperand(MI, Index, OS);
  OS << Bar;
}

void AMDGPUInstPrinter::printModifiers(const MCInst *MI, unsigned Index,
                                       raw_ostream &OS, StringRef Part) {
  if (Part.empty())
    OS << (MI->getOperand(Index).getImm() & Clamp ? " clamp" : "");
  else if (getVectorOpcode(getDesc(MI->getOpcode())) < FirstLongOnly)
    OS << (fitsShortForm(*MI, MRI) ? "_e32" : "_e64");
}

void AMDGPUInstPrinter::printOffset(const MCInst *MI, unsigned Index,
                                    raw_ostream &OS) {
  if (int64_t Offset = MI->getOperand(Index).getImm())
    OS << " offset:" << Offset;
}

static void printFlags(int64_t Bits,
                       ArrayRef<std::pair<unsigned, StringRef>> Names,
                       raw_ostream &OS) {
  for (auto [Flag, Name] : Names)
    if (Bits & Flag)
      OS << ' ' << Name;
}

void AMDGPUInstPrinter::printPolicy(const MCInst *MI, unsigned Index,
                                    raw_ostream &OS) {
  printFlags(MI->getOperand(Index).getImm(), {{GLC, "glc"}, {SLC, "slc"}}, OS);
}

void AMDGPUInstPrinter::printImageOptions(const MCInst *MI, unsigned Index,
                                          raw_ostream &OS) {
  int64_t Bits = MI->getOperand(Index).getImm();
  OS << " dmask:" << format_hex(Bits & 15, 0);
  printFlags(Bits,
             {{ImageUnnormalized, "unorm"},
              {ImageGLC, "glc"},
              {ImageSLC, "slc"},
              {ImageIsArray, "da"},
              {ImageHalves, "d16"}},
             OS);
}

void AMDGPUInstPrinter::printCounts(const MCInst *MI, unsigned Index,
                                    raw_ostream &OS) {
  Counts Left = Counts::decode(MI->getOperand(Index).getImm());
  if (Left.Vector != Counts::AnyVector || Left.encode() == Counts().encode())
    OS << " vmcnt(" << Left.Vector << ')';
  if (Left.Export != Counts::AnyExport)
    OS << " expcnt(" << Left.Export << ')';
  if (Left.Local != Counts::AnyLocal)
    OS << " lgkmcnt(" << Left.Local << ')';
}

void AMDGPUInstPrinter::printPermutation(const MCInst *MI, unsigned Index,
                                         raw_ostream &OS) {
  static constexpr StringLiteral Rows[] = {"row_shl:", "row_shr:", "row_ror:"};
  static constexpr StringLiteral Waves[] = {"wave_shl:1", "wave_rol:1",
                                            "wave_shr:1", "wave_ror:1"};
  static constexpr StringLiteral Others[] = {"row_mirror", "row_half_mirror",
                                             "row_bcast:15", "row_bcast:31"};
  int64_t How = MI->getOperand(Index).getImm();
  if (How < 0x100)
    OS << "quad_perm:[" << (How & 3) << ',' << (How >> 2 & 3) << ','
       << (How >> 4 & 3) << ',' << (How >> 6) << ']';
  else if (How < 0x130)
    OS << Rows[How >> 4 & 3] << (How & 15);
  else
    OS << (How < 0x140 ? Waves[How >> 2 & 3] : Others[How & 3]);
}

#include "AMDGPUGenAsmWriter.inc"

MCInstPrinter *AMDGPU::createInstPrinter(const Triple &, unsigned,
                                         const MCAsmInfo &MAI,
                                         const MCInstrInfo &MII,
                                         const MCRegisterInfo &MRI) {
  return new AMDGPUInstPrinter(MAI, MII, MRI);
}
