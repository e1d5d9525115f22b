// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Chooses and builds new-value jumps.

#include "Machine/HexagonNewValueJump.h"
#include "MCTargetDesc/HexagonForms.h"
#include "Machine/HexagonBuilder.h"

using namespace llvm;
using namespace llvm::Hexagon;

namespace {
/// The jumps for one test, by its other operand.
struct Test {
  unsigned WithRegister, WithNumber;
  unsigned Plain, Swapped, Number, MinusOne;
};
} // namespace

static constexpr Test Tests[] = {
    {CMPEQ, CMPEQi, JUMPEQ, JUMPEQ, JUMPEQi, JUMPEQ_minus1},
    {CMPGT, CMPGTi, JUMPGT, JUMPGT_swapped, JUMPGTi, JUMPGT_minus1},
    {CMPGTU, CMPGTUi, JUMPGTU, JUMPGTU_swapped, JUMPGTUi, 0}};

std::optional<NewValueJump>
NewValueJump::find(const MachineInstr &Compare,
                   function_ref<bool(Register)> IsNew) {
  unsigned Opcode = Compare.getOpcode();
  const Test *T = find_if(Tests, [&](const Test &Each) {
    return Opcode == Each.WithRegister || Opcode == Each.WithNumber;
  });
  if (T == std::end(Tests) && Opcode != TSTBITi)
    return std::nullopt;
  const MachineOperand &L = Compare.getOperand(1), &R = Compare.getOperand(2);
  bool IsLeftNew = IsNew(L.getReg());
  if (R.isReg() && IsLeftNew != IsNew(R.getReg()))
    return IsLeftNew ? NewValueJump{T->Plain, L.getReg(), R}
                     : NewValueJump{T->Swapped, R.getReg(), L};
  if (!R.isImm() || !IsLeftNew)
    return std::nullopt;
  auto Number = int32_t(R.getImm());
  unsigned Jump = Opcode == TSTBITi   ? (Number ? 0 : unsigned(JUMPBIT0))
                  : Number == -1      ? T->MinusOne
                  : isUInt<5>(Number) ? T->Number
                                      : 0;
  return Jump ? std::optional(NewValueJump{Jump, L.getReg(), R}) : std::nullopt;
}

MachineInstr &NewValueJump::replace(MachineInstr &Jump,
                                    MachineInstr &Compare) const {
  auto FlagOf = [](const MachineInstr &MI, char Letter) {
    return MI.getOperand(getForm(MI.getOpcode()).find(Letter)).getImm();
  };
  HexagonBuilder B(Jump);
  isel::PendingInstr Pending = B.emit(Opcode);
  if (Other.isReg())
    (void)Pending.use(Other.getReg());
  (void)Pending.add(Jump.getOperand(0));
  if (getForm(Opcode).find('I') >= 0)
    (void)Pending.imm(Other.getImm());
  MachineInstr &Merged = *Pending.use(Tested)
                              .imm(FlagOf(Jump, 'n') != FlagOf(Compare, 'n'))
                              .imm(FlagOf(Jump, 'h'))
                              .insert();
  Jump.eraseFromParent();
  Compare.eraseFromParent();
  return Merged;
}
