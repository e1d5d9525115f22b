// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The part of a target machine that does not depend on the target.

#ifndef LLVM_CODEGEN_ISELCOMMON_SELECT_COMMONTARGETMACHINE_H
#define LLVM_CODEGEN_ISELCOMMON_SELECT_COMMONTARGETMACHINE_H

#include "llvm/ADT/StringMap.h"
#include "llvm/CodeGen/ISelCommon/IR/Settings.h"
#include "llvm/Pass.h"
#include "llvm/Target/TargetMachine.h"

namespace llvm::isel {

class CommonTargetMachine : public LLVMTargetMachine {
public:
  ~CommonTargetMachine() override;

  const TargetSubtargetInfo *getSubtargetImpl(const Function &F) const override;
  TargetLoweringObjectFile *getObjFileLowering() const override {
    return ObjectFile.get();
  }
  ArrayRef<Setting> getSettings() const { return Settings; }
  bool addPassesToEmitFile(PassManagerBase &PM, raw_pwrite_stream &OS,
                           raw_pwrite_stream *DwarfOS, CodeGenFileType Kind,
                           bool DisableVerify,
                           MachineModuleInfoWrapperPass *Machines) final;

  /// The library sets this. It makes one pass that runs the whole pipeline, for
  /// a caller that brings no machine functions of its own.
  static inline Pass *(*Enclose)(LLVMTargetMachine &TM, raw_pwrite_stream &OS,
                                 raw_pwrite_stream *DwarfOS,
                                 CodeGenFileType Kind, bool DisableVerify);

protected:
  CommonTargetMachine(const Target &T, StringRef Layout, const Triple &TT,
                      StringRef CPU, StringRef Features,
                      const TargetOptions &Options,
                      std::optional<Reloc::Model> RM,
                      std::optional<CodeModel::Model> CM, CodeGenOptLevel Level,
                      std::unique_ptr<TargetLoweringObjectFile> ObjectFile,
                      ArrayRef<Setting> Settings);

  virtual std::unique_ptr<TargetSubtargetInfo>
  createSubtarget(StringRef CPU, StringRef Features) const = 0;
  /// The feature that a function's "use-soft-float" turns on, if any.
  virtual StringRef getSoftFloatFeature() const { return {}; }
  /// What addPassesToEmitFile() does unless an option is refused.
  virtual bool addPipeline(PassManagerBase &PM, raw_pwrite_stream &OS,
                           raw_pwrite_stream *DwarfOS, CodeGenFileType Kind,
                           bool DisableVerify,
                           MachineModuleInfoWrapperPass *Machines);

  /// Sets up the MC layer. If the triple, CPU or features have an \p Obstacle,
  /// each module gets that error, and the triple \p StandIn serves until then.
  void initTarget(std::string Obstacle, StringRef StandIn);
  /// Has each module get the error that \p What is not supported, and no code.
  void refuseOption(const Twine &What);
  /// Refuses what no target has, and an exception model other than the
  /// target's.
  void checkOptions(ExceptionHandling Model);
  virtual bool hasRelocationModel(Reloc::Model Model) const {
    return Model == Reloc::Static || Model == Reloc::PIC_;
  }

private:
  static void reportOption(Module &M, MachineModuleInfoWrapperPass &Machines);

  ArrayRef<Setting> Settings;
  std::string Refusal;
  std::unique_ptr<TargetLoweringObjectFile> ObjectFile;
  mutable StringMap<std::unique_ptr<TargetSubtargetInfo>> Subtargets;
};

} // namespace llvm::isel

#endif
