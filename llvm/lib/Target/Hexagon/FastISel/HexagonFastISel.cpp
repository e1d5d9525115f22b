// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Hexagon's FastISel: the shared walk, the imported patterns, and the folds
// that are particular to Hexagon.

#include "Hexagon.h"
#include "HexagonSubtarget.h"
#include "llvm/CodeGen/FunctionLoweringInfo.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUFastISel.h"

using namespace llvm;

namespace {

class HexagonFastISel final : public isel::CPUFastISel {
public:
  explicit HexagonFastISel(FunctionLoweringInfo &Info)
      : CPUFastISel(Info),
        Subtarget(&Info.MF->getSubtarget<HexagonSubtarget>()) {}

private:
  bool fastSelectInstruction(const Instruction *I) override;
  bool selectPairShift(const Instruction &I);

#include "HexagonGenFastISel.inc"

  const HexagonSubtarget *Subtarget;
};

} // namespace

// TableGen gives FastISel no pattern whose operands differ in type.
bool HexagonFastISel::selectPairShift(const Instruction &I) {
  using namespace Hexagon;
  constexpr unsigned Opcodes[][2] = {
      {ASL64, ASL64i}, {LSR64, LSR64i}, {ASR64, ASR64i}};
  isel::Source By = getSources(I.getOperand(1), /*Signed=*/false)[0];
  isel::PendingInstr Shift =
      Emitter.emit(Opcodes[I.getOpcode() - Instruction::Shl][By.isImm()])
          .use(getReg(I.getOperand(0)));
  return define(I, (By.isImm() ? Shift.imm(By.Imm & 63)
                               : Shift.use(Emitter.emitSplit(By.Reg).first))
                       .def());
}

bool HexagonFastISel::fastSelectInstruction(const Instruction *I) {
  if (!I->isBinaryOp())
    return false;
  if (I->isShift())
    return I->getType()->isIntegerTy(64) && selectPairShift(*I);
  const auto *Left = dyn_cast<ConstantInt>(I->getOperand(0));
  const auto *Right = dyn_cast<ConstantInt>(I->getOperand(1));
  bool IsNot =
      I->getOpcode() == Instruction::Xor && Right && Right->isMinusOne();
  if (IsNot && I->getType()->isIntegerTy(1))
    return define(
        *I, Emitter.emit(Hexagon::PNOT).use(getReg(I->getOperand(0))).def());
  if (!I->getType()->isIntegerTy(32) ||
      !(IsNot || (I->getOpcode() == Instruction::Sub && Left)))
    return false;
  return define(*I, Emitter.emit(Hexagon::SUBi)
                        .use(getReg(I->getOperand(!IsNot)))
                        .imm(IsNot ? -1 : Left->getSExtValue())
                        .def());
}

std::unique_ptr<isel::FastISelWalk>
Hexagon::createFastISel(FunctionLoweringInfo &Info) {
  return std::make_unique<HexagonFastISel>(Info);
}
