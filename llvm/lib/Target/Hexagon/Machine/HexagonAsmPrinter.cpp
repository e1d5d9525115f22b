// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Lowers each bundle, or lone instruction, to a packet.

#include "HexagonSubtarget.h"
#include "MCTargetDesc/HexagonPacket.h"
#include "MCTargetDesc/HexagonTargetStreamer.h"
#include "TargetInfo/HexagonTargetInfo.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUInstrInfo.h"
#include "llvm/CodeGen/ISelCommon/Select/SymbolAccess.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInstBuilder.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::Hexagon;

namespace {

class HexagonAsmPrinter : public AsmPrinter {
public:
  HexagonAsmPrinter(TargetMachine &TM, std::unique_ptr<MCStreamer> Streamer)
      : AsmPrinter(TM, std::move(Streamer)) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    TargetStreamer::require(*OutStreamer,
                            MF.getSubtarget<HexagonSubtarget>().getCore());
    AsmPrinter::runOnMachineFunction(MF);
    isel::dropJumpTables(MF);
    return false;
  }

  StringRef getPassName() const override { return "Hexagon Assembly Printer"; }
  void emitEndOfAsmFile(Module &) override {
    TargetStreamer::require(*OutStreamer, Core(*TM.getMCSubtargetInfo()));
  }
  void emitInstruction(const MachineInstr *First) override;
  bool PrintAsmOperand(const MachineInstr *MI, unsigned Index,
                       const char *Modifier, raw_ostream &OS) override;
  bool PrintAsmMemoryOperand(const MachineInstr *MI, unsigned Index,
                             const char *Modifier, raw_ostream &OS) override {
    OS << getName(MI->getOperand(Index).getReg());
    return Modifier;
  }

private:
  void lower(const MachineInstr &MI, MCInst &Inst);
  void emitIndexedAccess(const MachineInstr &MI);
};

} // namespace

void HexagonAsmPrinter::lower(const MachineInstr &MI, MCInst &Inst) {
  using Ref = MCSymbolRefExpr;
  // In the order of isel::SymbolAccess.
  static constexpr Ref::VariantKind Variants[] = {
      Ref::VK_None,  Ref::VK_PCREL,          Ref::VK_Invalid,       Ref::VK_GOT,
      Ref::VK_TPREL, Ref::VK_Hexagon_IE_GOT, Ref::VK_Hexagon_GD_GOT};
  const Form &F = getForm(MI.getOpcode());
  if (!F.Real)
    report_fatal_error("a pseudo instruction reached the printer");
  Inst.setOpcode(F.Real);
  if (MI.getDesc().isCall() && HexagonInstrInfo::isExtended(MI))
    Inst.setFlags(ForceExtender);
  for (const MachineOperand &Op :
       make_range(MI.operands_begin(), MI.operands_begin() + F.Fields.size())) {
    if (Op.isReg()) {
      Inst.addOperand(MCOperand::createReg(Op.getReg()));
    } else if (Op.isImm()) {
      Inst.addOperand(MCOperand::createImm(Op.getImm()));
    } else {
      Inst.addOperand(MCOperand::createExpr(
          isel::lowerSymbol(*this, Op, Variants[Op.getTargetFlags()])));
    }
  }
}

/// A scatter or a gather. HexagonVectorMemory.td has its further operands.
void HexagonAsmPrinter::emitIndexedAccess(const MachineInstr &MI) {
  Packet P;
  lower(MI, P.Insts.emplace_back());
  const MachineOperand *Further = MI.operands_begin() + P.Insts[0].size();
  EmitToStreamer(*OutStreamer,
                 MCInstBuilder(TFRRC).addReg(C6).addReg(Further[0].getReg()));
  if (getNewValueResult(P.Insts[0]))
    P.Insts.push_back(MCInstBuilder(VSTORE_offset_new)
                          .addReg(Further[1].getReg())
                          .addImm(0)
                          .addReg(VTMP));
  EmitToStreamer(*OutStreamer, P.pack());
}

void HexagonAsmPrinter::emitInstruction(const MachineInstr *First) {
  if (isVector(First->getDesc()) &&
      First->getDesc().hasImplicitDefOfPhysReg(C6))
    return emitIndexedAccess(*First);
  if (!First->isBundled() && First->getOpcode() != ENDLOOP0) {
    MCInst Inst;
    lower(*First, Inst);
    return EmitToStreamer(*OutStreamer, Inst);
  }
  Packet P;
  for (const MachineInstr &MI :
       make_range(First->getIterator(), getBundleEnd(First->getIterator()))) {
    if (MI.getOpcode() == ENDLOOP0)
      P.Marks |= Packet::EndsLoop0;
    else
      lower(MI, P.Insts.emplace_back());
  }
  if (P.Insts.empty())
    P.Insts.emplace_back().setOpcode(NOP);
  EmitToStreamer(*OutStreamer, P.pack());
}

bool HexagonAsmPrinter::PrintAsmOperand(const MachineInstr *MI, unsigned Index,
                                        const char *Modifier, raw_ostream &OS) {
  const MachineOperand &Op = MI->getOperand(Index);
  StringRef Code = Modifier;
  if (Code == "I") {
    OS << (Op.isImm() ? "i" : "");
  } else if (Code == "L" || Code == "H") {
    if (!Op.isReg() || !isPair(Op.getReg()))
      return true;
    OS << getName(getHalf(Op.getReg(), Code == "H"));
  } else if (!Code.empty()) {
    return AsmPrinter::PrintAsmOperand(MI, Index, Modifier, OS);
  } else if (Op.isReg()) {
    OS << getName(Op.getReg());
  } else if (Op.isImm()) {
    OS << Op.getImm();
  } else {
    isel::lowerSymbol(*this, Op)->print(OS, MAI);
  }
  return false;
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeHexagonAsmPrinter() {
  RegisterAsmPrinter<HexagonAsmPrinter> X(getTheHexagonTarget());
}
