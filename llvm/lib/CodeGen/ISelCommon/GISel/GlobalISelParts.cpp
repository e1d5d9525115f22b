// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Makes and owns a subtarget's GlobalISel objects.

#include "llvm/CodeGen/GlobalISel/InstructionSelector.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/ISelCommon/CommonCallLowering.h"
#include "llvm/CodeGen/ISelCommon/CommonSubtarget.h"
#include "llvm/CodeGen/ISelCommon/RegisterBankTable.h"

using namespace llvm;
using namespace llvm::isel;

GlobalISelParts::GlobalISelParts(
    const CommonTargetLowering &TLI, std::unique_ptr<RegisterBankTable> Banks,
    std::function<std::unique_ptr<LegalizerInfo>()> MakeLegalizer,
    std::function<
        std::unique_ptr<InstructionSelector>(const RegisterBankTable &)>
        MakeSelector)
    : Calls(std::make_unique<CommonCallLowering>(TLI)), Banks(std::move(Banks)),
      MakeLegalizer(std::move(MakeLegalizer)),
      MakeSelector(std::move(MakeSelector)) {}

GlobalISelParts::~GlobalISelParts() = default;

const RegisterBankInfo *GlobalISelParts::getBanks() const {
  return Banks.get();
}

const LegalizerInfo *GlobalISelParts::getLegalizer() const {
  if (!Legalizer)
    Legalizer = MakeLegalizer();
  return Legalizer.get();
}

InstructionSelector *GlobalISelParts::getSelector() const {
  if (!Selector)
    Selector = MakeSelector(*Banks);
  return Selector.get();
}
