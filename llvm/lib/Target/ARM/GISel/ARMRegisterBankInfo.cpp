// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// ARM's register banks: core and VFP.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "llvm/CodeGen/ISelCommon/RegisterBankTable.h"
#include "llvm/CodeGen/RegisterBank.h"

#define GET_REGBANK_DECLARATIONS
#include "ARMGenRegisterBank.inc"

namespace llvm {

// The generated code names its base class, which here is the shared subclass.
#define RegisterBankInfo RegisterBankTable
using isel::RegisterBankTable;

class ARMGenRegisterBankInfo : public RegisterBankTable {
#define GET_TARGET_REGBANK_CLASS
#include "ARMGenRegisterBank.inc"
};

} // namespace llvm

#define GET_TARGET_REGBANK_IMPL
#include "ARMGenRegisterBank.inc"
#undef RegisterBankInfo

using namespace llvm;

namespace {

struct ARMRegisterBankInfo : ARMGenRegisterBankInfo {
  explicit ARMRegisterBankInfo(const ARMSubtarget &ST) {
    static constexpr unsigned PairWords[] = {ARM::gsub_0, ARM::gsub_1};
    static const Row Table[] = {
        {ARM::GPRRegBankID, 32, &ARM::GPRRegClass},
        {ARM::GPRRegBankID, 64, &ARM::GPRPairRegClass, PairWords},
        {ARM::FPRRegBankID, 32, &ARM::SPRRegClass},
        {ARM::FPRRegBankID, 64, &ARM::DPRRegClass}};
    Rows = Table;
    IntegerBank = ARM::GPRRegBankID;
    FloatBank = ST.hasVFP() ? ARM::FPRRegBankID : ARM::GPRRegBankID;
    ConvertsInFloatBank = true;
  }
};

} // namespace

std::unique_ptr<isel::RegisterBankTable>
llvm::createARMRegisterBankInfo(const ARMSubtarget &ST) {
  return std::make_unique<ARMRegisterBankInfo>(ST);
}
