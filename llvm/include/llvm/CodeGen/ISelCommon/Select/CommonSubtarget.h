// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The objects that the selectors ask a subtarget for.

#ifndef LLVM_CODEGEN_ISELCOMMON_SELECT_COMMONSUBTARGET_H
#define LLVM_CODEGEN_ISELCOMMON_SELECT_COMMONSUBTARGET_H

#include "llvm/CodeGen/SelectionDAGTargetInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include <memory>

namespace llvm::isel {

/// \p Generated is TableGen's subtarget. GlobalISel's objects are made on first
/// use, since no other selector needs their tables. A shared pointer owns each
/// without knowing its class.
template <typename Generated, typename Instructions, typename Registers,
          typename Frames, typename Lowering>
class CommonSubtarget : public Generated {
public:
  using Generated::Generated;

  const Instructions *getInstrInfo() const final { return &InstrInfo; }
  const Registers *getRegisterInfo() const final { return &RegInfo; }
  const Frames *getFrameLowering() const final { return &FrameLowering; }
  const Lowering *getTargetLowering() const final { return &*TLI; }
  /// What the function asked for and the target lacks, if anything.
  const std::string &getUnsupported() const { return Unsupported; }

  const SelectionDAGTargetInfo *getSelectionDAGInfo() const override {
    return &DAGInfo;
  }
  const CallLowering *getCallLowering() const final {
    return get(Calls, &CommonSubtarget::createCallLowering);
  }
  const LegalizerInfo *getLegalizerInfo() const final {
    return get(Legalizer, &CommonSubtarget::createLegalizerInfo);
  }
  const RegisterBankInfo *getRegBankInfo() const final {
    return get(Banks, &CommonSubtarget::createRegisterBankInfo);
  }
  InstructionSelector *getInstructionSelector() const final {
    return get(Selector, &CommonSubtarget::createInstructionSelector);
  }
  bool enableJoinGlobalCopies() const override { return true; }

protected:
  Instructions InstrInfo;
  /// A subclass makes it last, when the features are known.
  std::optional<Lowering> TLI;
  std::string Unsupported;

private:
  virtual std::shared_ptr<CallLowering> createCallLowering() const = 0;
  virtual std::shared_ptr<LegalizerInfo> createLegalizerInfo() const = 0;
  virtual std::shared_ptr<RegisterBankInfo> createRegisterBankInfo() const = 0;
  virtual std::shared_ptr<InstructionSelector>
  createInstructionSelector() const = 0;

  template <typename Part, typename Creator>
  Part *get(std::shared_ptr<Part> &Own, Creator Create) const {
    if (!Own)
      Own = (this->*Create)();
    return Own.get();
  }

  /// The sizes of registers may depend on the features.
  Registers makeRegisters() const {
    if constexpr (std::is_default_constructible_v<Registers>)
      return {};
    else
      return Registers(*this);
  }

  Registers RegInfo = makeRegisters();
  Frames FrameLowering;
  SelectionDAGTargetInfo DAGInfo;
  mutable std::shared_ptr<CallLowering> Calls;
  mutable std::shared_ptr<LegalizerInfo> Legalizer;
  mutable std::shared_ptr<RegisterBankInfo> Banks;
  mutable std::shared_ptr<InstructionSelector> Selector;
};

} // namespace llvm::isel

#endif
