// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The objects that GlobalISel asks a subtarget for.

#ifndef LLVM_CODEGEN_ISELCOMMON_COMMONSUBTARGET_H
#define LLVM_CODEGEN_ISELCOMMON_COMMONSUBTARGET_H

#include "llvm/CodeGen/GlobalISel/CallLowering.h"
#include "llvm/CodeGen/SelectionDAGTargetInfo.h"
#include <memory>

namespace llvm {
class InstructionSelector;
class LegalizerInfo;
class RegisterBankInfo;
} // namespace llvm

namespace llvm::isel {

class CommonTargetLowering;
class RegisterBankTable;

/// The legalizer and the selector are made on first use, since only GlobalISel
/// needs their tables.
class GlobalISelParts {
public:
  GlobalISelParts(const CommonTargetLowering &TLI,
                  std::unique_ptr<RegisterBankTable> Banks,
                  std::function<std::unique_ptr<LegalizerInfo>()> MakeLegalizer,
                  std::function<std::unique_ptr<InstructionSelector>(
                      const RegisterBankTable &)>
                      MakeSelector);
  ~GlobalISelParts();

  const CallLowering *getCalls() const { return Calls.get(); }
  const RegisterBankInfo *getBanks() const;
  const LegalizerInfo *getLegalizer() const;
  InstructionSelector *getSelector() const;

private:
  std::unique_ptr<CallLowering> Calls;
  std::unique_ptr<RegisterBankTable> Banks;
  std::function<std::unique_ptr<LegalizerInfo>()> MakeLegalizer;
  std::function<std::unique_ptr<InstructionSelector>(const RegisterBankTable &)>
      MakeSelector;
  mutable std::unique_ptr<LegalizerInfo> Legalizer;
  mutable std::unique_ptr<InstructionSelector> Selector;
};

/// \p Generated is TableGen's subtarget. A subclass's constructor sets Parts.
template <typename Generated> class CommonSubtarget : public Generated {
public:
  using Generated::Generated;

  const SelectionDAGTargetInfo *getSelectionDAGInfo() const override {
    return &DAGInfo;
  }
  const CallLowering *getCallLowering() const override {
    return Parts->getCalls();
  }
  const LegalizerInfo *getLegalizerInfo() const override {
    return Parts->getLegalizer();
  }
  const RegisterBankInfo *getRegBankInfo() const override {
    return Parts->getBanks();
  }
  InstructionSelector *getInstructionSelector() const override {
    return Parts->getSelector();
  }
  bool enableJoinGlobalCopies() const override { return true; }

protected:
  std::optional<GlobalISelParts> Parts;

private:
  SelectionDAGTargetInfo DAGInfo;
};

} // namespace llvm::isel

#endif
