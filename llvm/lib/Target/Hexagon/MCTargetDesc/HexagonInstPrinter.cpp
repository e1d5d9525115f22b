// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Prints packets. Duplexes and compounds look like the instructions that they
// hold, since an assembler forms them by itself.

#include "MCTargetDesc/HexagonMCTargetDesc.h"
#include "MCTargetDesc/HexagonPacket.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::Hexagon;

namespace {

class HexagonInstPrinter : public MCInstPrinter {
public:
  using MCInstPrinter::MCInstPrinter;

  void printInst(const MCInst *Bundle, uint64_t Address, StringRef Annotation,
                 const MCSubtargetInfo &, raw_ostream &OS) override;
  void printRegName(raw_ostream &OS, MCRegister Reg) const override {
    OS << getName(Reg);
  }
  std::pair<const char *, uint64_t> getMnemonic(const MCInst *Inst) override {
    return {getForm(Inst->getOpcode()).Syntax.data(), 0};
  }

private:
  void printOne(const MCInst &Inst, uint64_t Address, raw_ostream &OS) const;
  void printNumber(const MCInst &Inst, unsigned Index, uint64_t Address,
                   raw_ostream &OS) const;
};

} // namespace

void HexagonInstPrinter::printNumber(const MCInst &Inst, unsigned Index,
                                     uint64_t Address, raw_ostream &OS) const {
  const Field &Place = getForm(Inst.getOpcode()).Fields[Index];
  const MCOperand &Op = Inst.getOperand(Index);
  OS << (Place.IsExtendable && isExtended(Inst) ? "##"
         : Place.IsTarget                       ? ""
                                                : "#");
  if (Op.isExpr() && Place.Part >= Field::HighHalf) {
    Op.getExpr()->print(OS << (Place.Part == Field::HighHalf ? "hi(" : "lo("),
                        &MAI);
    OS << ')';
  } else if (Op.isExpr())
    Op.getExpr()->print(OS, &MAI);
  else if (!Place.IsTarget)
    OS << formatImm(Place.IsSigned ? int64_t(int32_t(Op.getImm()))
                                   : uint32_t(Op.getImm()));
  else if (PrintBranchImmAsAddress)
    OS << formatHex(uint64_t(uint32_t(Address + Op.getImm())));
  else
    OS << (Op.getImm() < 0 ? "." : ".+") << Op.getImm();
}

void HexagonInstPrinter::printOne(const MCInst &Inst, uint64_t Address,
                                  raw_ostream &OS) const {
  const Form &F = getForm(Inst.getOpcode());
  for (StringRef Rest = F.Syntax;;) {
    size_t Sign = Rest.find('$');
    OS << Rest.take_front(Sign);
    if (Sign == StringRef::npos)
      return;
    Rest = Rest.drop_front(Sign + 1);
    if (FileLetters.contains(Rest[0]))
      Rest = Rest.drop_front();
    char Letter = Rest[0];
    Rest = Rest.drop_front();
    const MCOperand &Op = Inst.getOperand(F.find(Letter));
    if (Op.isReg())
      printRegName(OS, Op.getReg());
    else if (toLower(Letter) == 'i')
      printNumber(Inst, F.find(Letter), Address, OS);
    else if (Letter == 'h')
      OS << (Op.getImm() ? ":t" : ":nt");
    else if (Op.getImm())
      OS << (Letter == 'n' ? "!" : ".new");
  }
}

void HexagonInstPrinter::printInst(const MCInst *Bundle, uint64_t Address,
                                   StringRef Annotation,
                                   const MCSubtargetInfo &, raw_ostream &OS) {
  Packet P = Packet::unpack(*Bundle);
  OS << "\t{ ";
  ListSeparator Between("\n\t  ");
  for (const MCInst &Inst : P.Insts)
    printOne(Inst, Address, OS << Between);
  OS << " }";
  if (P.Marks & Packet::KeepsMemoryOrder)
    OS << " :mem_noshuf";
  if (P.Marks & (Packet::EndsLoop0 | Packet::EndsLoop1))
    OS << " :endloop" << (P.Marks & Packet::EndsLoop0 ? "0" : "")
       << (P.Marks & Packet::EndsLoop1 ? "1" : "");
  printAnnotation(OS, Annotation);
}

MCInstPrinter *Hexagon::createInstPrinter(const Triple &, unsigned,
                                          const MCAsmInfo &MAI,
                                          const MCInstrInfo &MII,
                                          const MCRegisterInfo &MRI) {
  return new HexagonInstPrinter(MAI, MII, MRI);
}
