// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// ARM's register banks: core, and VFP with NEON.

#include "ARMSubtarget.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPURegisterBanks.h"
#include "llvm/CodeGen/RegisterBank.h"

#define GET_REGBANK_DECLARATIONS
#include "ARMGenRegisterBank.inc"

namespace llvm {

class ARMGenRegisterBankInfo : public isel::CPURegisterBanks {
#define GET_TARGET_REGBANK_CLASS
#include "ARMGenRegisterBank.inc"
};

} // namespace llvm

#define GET_TARGET_REGBANK_IMPL
#include "ARMGenRegisterBank.inc"

using namespace llvm;

namespace {

struct ARMRegisterBankInfo : ARMGenRegisterBankInfo {
  explicit ARMRegisterBankInfo(const ARMSubtarget &ST) {
    Table = {{ARM::GPRRegBankID, 32,
              ST.getTargetLowering()->getRegClassFor(MVT::i32)},
             {ARM::GPRRegBankID, 64, &ARM::GPRPairRegClass, ST.getPairWords()},
             {ARM::FPRRegBankID, 32, &ARM::SPRRegClass},
             {ARM::FPRRegBankID, 64, &ARM::DPRRegClass},
             {ARM::FPRRegBankID, 128, &ARM::QPRRegClass}};
    Rows = Table;
    IntegerBank = ARM::GPRRegBankID;
    FloatBank = ST.hasVFP() ? ARM::FPRRegBankID : ARM::GPRRegBankID;
    ConvertsInFloatBank = true;
  }

  SmallVector<Row, 5> Table;
};

} // namespace

std::shared_ptr<RegisterBankInfo> ARMSubtarget::createRegisterBankInfo() const {
  return std::make_shared<ARMRegisterBankInfo>(*this);
}
