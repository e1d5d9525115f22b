// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Hexagon's register banks: general, which floats share, predicate, and
// HVX's two.

#include "HexagonRegisterInfo.h"
#include "HexagonSubtarget.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPURegisterBanks.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/RegisterBank.h"

#define GET_REGBANK_DECLARATIONS
#include "HexagonGenRegisterBank.inc"

namespace llvm {

class HexagonGenRegisterBankInfo : public isel::CPURegisterBanks {
#define GET_TARGET_REGBANK_CLASS
#include "HexagonGenRegisterBank.inc"
};

} // namespace llvm

#define GET_TARGET_REGBANK_IMPL
#include "HexagonGenRegisterBank.inc"

using namespace llvm;
using namespace llvm::Hexagon;

namespace {

struct HexagonRegisterBankInfo : HexagonGenRegisterBankInfo {
  static constexpr unsigned PairWords[] = {sub_lo, sub_hi};

  explicit HexagonRegisterBankInfo(unsigned VectorBytes)
      : Table{{GeneralRegBankID, 32, &IntRegsRegClass},
              {GeneralRegBankID, 64, &DoubleRegsRegClass, PairWords},
              {PredicateRegBankID, 32, &PredRegsRegClass},
              {VectorRegBankID, 8 * VectorBytes, &VectorRegsRegClass},
              {VectorRegBankID, 16 * VectorBytes, &VectorPairsRegClass},
              {MaskRegBankID, VectorBytes, &MaskRegsRegClass}} {
    Rows = Table;
    IntegerBank = FloatBank = GeneralRegBankID;
    PredicateBank = PredicateRegBankID;
  }

  unsigned chooseBank(const MachineInstr &MI, unsigned Index) const override {
    LLT Ty = MI.getMF()->getRegInfo().getType(MI.getOperand(Index).getReg());
    if (!Ty.isVector() || Ty.getNumElements() <= 8)
      return CPURegisterBanks::chooseBank(MI, Index);
    return Ty.getScalarSizeInBits() == 1 ? MaskRegBankID : VectorRegBankID;
  }

  const Row Table[6];
};

} // namespace

std::shared_ptr<RegisterBankInfo>
HexagonSubtarget::createRegisterBankInfo() const {
  return std::make_shared<HexagonRegisterBankInfo>(getVectorBytes());
}
