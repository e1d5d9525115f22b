// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Hexagon's register banks: general, which floats share, and predicate.

#include "HexagonRegisterInfo.h"
#include "HexagonSubtarget.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPURegisterBanks.h"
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
  HexagonRegisterBankInfo() {
    static constexpr unsigned PairWords[] = {sub_lo, sub_hi};
    static const Row Table[] = {
        {GeneralRegBankID, 32, &IntRegsRegClass},
        {GeneralRegBankID, 64, &DoubleRegsRegClass, PairWords},
        {PredicateRegBankID, 32, &PredRegsRegClass}};
    Rows = Table;
    IntegerBank = FloatBank = GeneralRegBankID;
    PredicateBank = PredicateRegBankID;
  }
};

} // namespace

std::shared_ptr<RegisterBankInfo>
HexagonSubtarget::createRegisterBankInfo() const {
  return std::make_shared<HexagonRegisterBankInfo>();
}
