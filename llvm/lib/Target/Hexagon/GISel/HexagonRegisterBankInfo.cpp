// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Hexagon's register banks: general, which floats share, and predicate.

#include "Hexagon.h"
#include "HexagonRegisterInfo.h"
#include "llvm/CodeGen/ISelCommon/RegisterBankTable.h"
#include "llvm/CodeGen/RegisterBank.h"

#define GET_REGBANK_DECLARATIONS
#include "HexagonGenRegisterBank.inc"

namespace llvm {

// The generated code names its base class, which here is the shared subclass.
#define RegisterBankInfo RegisterBankTable
using isel::RegisterBankTable;

class HexagonGenRegisterBankInfo : public RegisterBankTable {
#define GET_TARGET_REGBANK_CLASS
#include "HexagonGenRegisterBank.inc"
};

} // namespace llvm

#define GET_TARGET_REGBANK_IMPL
#include "HexagonGenRegisterBank.inc"
#undef RegisterBankInfo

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

std::unique_ptr<isel::RegisterBankTable> Hexagon::createRegisterBankInfo() {
  return std::make_unique<HexagonRegisterBankInfo>();
}
