// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The CDNA manuals' tables of dependencies. A matrix instruction's sum and
// result are the same registers in our code, which leaves few of their rows.
// Where the chips differ by a state or two, the longest wait serves all.

#include "Machine/AMDGPUMatrixHazards.h"
#include "MCTargetDesc/AMDGPUEncoding.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

using namespace llvm;
using namespace AMDGPU;

static bool isAccess(const MachineInstr &MI) {
  return getUnit(MI.getDesc()) >= VectorMemory;
}

/// What runs next is not known.
static bool isOpaque(const MachineInstr &MI) {
  return MI.isCall() || MI.isInlineAsm() ||
         (MI.isReturn() && MI.getOpcode() != S_ENDPGM);
}

/// On CDNA1, these go through the matrix core.
static bool movesSlowly(const MachineInstr &MI, const Chip &C) {
  return C.Kin == CDNA1 &&
         is_contained({V_ACCVGPR_READ_B32, V_ACCVGPR_WRITE_B32},
                      MI.getOpcode());
}

static int countAfterValu(const MachineInstr &Earlier,
                          const MachineInstr &Later, const Chip &C,
                          const TargetRegisterInfo &TRI) {
  if (movesSlowly(Earlier, C) && isAccess(Later))
    return 2;
  if ((!isMatrix(Later.getDesc()) && !movesSlowly(Later, C) &&
       !Later.isInlineAsm()) ||
      none_of(Earlier.all_defs(), [&](const MachineOperand &Def) {
        return Later.readsRegister(Def.getReg(), &TRI);
      }))
    return 0;
  return C.Kin == CDNA1 && Earlier.getOpcode() == V_ACCVGPR_WRITE_B32 ? 3 : 2;
}

static int countBetweenProducts(const MachineInstr &Earlier,
                                const MachineInstr &Later, const Chip &C,
                                const TargetRegisterInfo &TRI) {
  const Matrix &Shape = *findMatrix(Earlier.getOpcode());
  Register Result = Earlier.getOperand(Matrix::D).getReg(),
           Sum = Later.getOperand(Matrix::C).getReg();
  for (const MachineOperand &Op : Later.all_uses())
    if (Op.getOperandNo() != Matrix::C && TRI.regsOverlap(Op.getReg(), Result))
      return Shape.Passes + 3;
  if (Sum != Result || Earlier.getOpcode() != Later.getOpcode())
    return TRI.regsOverlap(Sum, Result) ? Shape.Passes + 1 : 0;
  // A sum is forwarded to the same instruction, unless that is too short.
  return Shape.Side == 4 && (C.Kin == CDNA3 || Shape.SumBits == 64)
             ? Shape.Passes
             : 0;
}

int AMDGPU::countMatrixStates(const MachineInstr &Earlier,
                              const MachineInstr &Later, const Chip &C,
                              const TargetRegisterInfo &TRI) {
  if (!isMatrix(Earlier.getDesc()))
    return getUnit(Earlier.getDesc()) == VectorALU || Earlier.isInlineAsm()
               ? countAfterValu(Earlier, Later, C, TRI)
               : 0;
  if (isMatrix(Later.getDesc()))
    return countBetweenProducts(Earlier, Later, C, TRI);
  const Matrix &Shape = *findMatrix(Earlier.getOpcode());
  Register Result = Earlier.getOperand(Matrix::D).getReg();
  bool IsSlow = Shape.SumBits == 64 && (isAccess(Later) || isOpaque(Later));
  // A product of doubles also delays the write before it, as an access sees
  // that.
  if (!isOpaque(Later) && !Later.readsRegister(Result, &TRI) &&
      !Later.modifiesRegister(Result, &TRI))
    return IsSlow;
  return IsSlow ? 2 * Shape.Passes + 2 : Shape.Passes + 3;
}
