// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Chooses the Thumb twin of an instruction.

#include "MCTargetDesc/ARMBaseInfo.h"
#include "MCTargetDesc/ARMPartExpr.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInst.h"

using namespace llvm;

namespace llvm::ARM {

/// ARMInstrThumb.td explains the fields.
struct ThumbForm {
  enum Setting : uint8_t { AsGiven, Never, OutsideIT };

  static constexpr uint8_t FirstWide = 8;

  unsigned Original;
  uint8_t Rank;
  unsigned Opcode;
  const char *Shape;
  uint8_t Flags, Bits, Scale;
};

#define GET_ThumbForms_DECL
#define GET_ThumbForms_IMPL
#include "ARMGenTables.inc"

} // namespace llvm::ARM

static bool isLow(const MCOperand &Op) {
  return Op.isReg() && ARM::isLow(Op.getReg());
}

static bool hasShape(const MCInst &Inst, const ARM::ThumbForm &Form) {
  for (auto [Index, Letter] : enumerate(StringRef(Form.Shape))) {
    const MCOperand &Op = Inst.getOperand(Index);
    bool Fits = true;
    if (Letter == 'l')
      Fits = isLow(Op);
    else if (Letter == 's' || Letter == 'c')
      Fits = Op.isReg() && Op.getReg() == (Letter == 's' ? ARM::SP : ARM::PC);
    else if (Letter == '=')
      Fits = Op.isReg() && Op.getReg() == Inst.getOperand(0).getReg();
    else if (Letter == '-')
      Fits = Op.isImm() && Op.getImm() < 0;
    else if (Letter == 'i' && Op.isExpr())
      Fits = Form.Bits == 8 && Form.Scale == 1 &&
             ARMPartExpr::isByte(Op.getExpr());
    else if (Letter == 'i')
      Fits = Op.isImm() && Op.getImm() >= 0 && Op.getImm() % Form.Scale == 0 &&
             Op.getImm() / Form.Scale >> Form.Bits == 0;
    else if (Letter == 'B')
      Fits = all_of(drop_begin(Inst, Index),
                    [](const MCOperand &Reg) { return isLow(Reg); }) &&
             any_of(drop_begin(Inst, Index), [&](const MCOperand &Reg) {
               return Reg.getReg() == Inst.getOperand(0).getReg();
             });
    else if (Letter != '.')
      Fits = all_of(drop_begin(Inst, Index), [&, Last = Letter](
                                                 const MCOperand &Reg) {
        // A narrow load writes its base back only if it does not load it.
        if (Last == 'L')
          return isLow(Reg) && (Form.Original == ARM::STMIA_BACK ||
                                Reg.getReg() != Inst.getOperand(0).getReg());
        return isLow(Reg) || Reg.getReg() == (Last == 'p' ? ARM::PC : ARM::LR);
      });
    if (!Fits)
      return false;
  }
  return true;
}

static const ARM::ThumbForm *findFirstForm(unsigned Opcode) {
  return partition_point(ARM::ThumbForms, [&](const ARM::ThumbForm &Row) {
    return Row.Original < Opcode;
  });
}

unsigned ARM::getFirstTwin(unsigned Opcode) {
  const ThumbForm *Form = findFirstForm(Opcode);
  return Form != std::end(ThumbForms) && Form->Original == Opcode ? Form->Opcode
                                                                  : Opcode;
}

unsigned ARM::findThumbForm(const MCInst &Inst, const MCInstrDesc &Desc,
                            ThumbWish Wish) {
  bool Sets = Desc.hasOptionalDef() &&
              Inst.getOperand(Desc.getNumOperands() - 1).getReg();
  int Predicate = Desc.findFirstPredOperandIdx();
  bool InIT = Predicate >= 0 && Inst.getOperand(Predicate).getImm() != AL;
  for (const ThumbForm *Form = findFirstForm(Inst.getOpcode());
       Form != std::end(ThumbForms) && Form->Original == Inst.getOpcode();
       ++Form)
    if ((Form->Flags == ThumbForm::AsGiven ||
         Sets == (Form->Flags == ThumbForm::OutsideIT && !InIT)) &&
        (Wish != ThumbWish::Wide || Form->Rank >= ThumbForm::FirstWide) &&
        (Wish != ThumbWish::InPlace ||
         !is_contained({nADDi3, nSUBi3}, Form->Opcode)) &&
        hasShape(Inst, *Form))
      return Form->Opcode;
  return Inst.getOpcode();
}
