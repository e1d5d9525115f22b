// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What a runtime or a driver is told about kernels and shaders, which counts
// what their callees use too.

#ifndef LLVM_LIB_TARGET_AMDGPU_MACHINE_AMDGPUENTRYPOINTS_H
#define LLVM_LIB_TARGET_AMDGPU_MACHINE_AMDGPUENTRYPOINTS_H

#include "MCTargetDesc/AMDGPUCodeObject.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/AsmPrinter.h"

namespace llvm::AMDGPU {

class EntryPoints {
public:
  explicit EntryPoints(AsmPrinter &Printer) : Printer(Printer) {}

  void add(const MachineFunction &MF);
  void emit(const Module &M, const MCSubtargetInfo &STI);

private:
  struct Usage {
    Resources Own;
    SmallVector<const Function *, 4> Callees;
    unsigned VectorLimit = 0, ScalarSpills = 0, VectorSpills = 0;
    bool IsEntry = false;
  };

  CodeObjectStreamer &getCodeObject() const;
  Resources addCallees(const Function &Kernel) const;
  void emitKernels(const Module &M, const MCSubtargetInfo &STI);
  // AMDGPUShaderRegisters.cpp
  void emitForMesa(const MCSubtargetInfo &STI);
  void emitForPAL(const Module &M, const MCSubtargetInfo &STI);

  AsmPrinter &Printer;
  MapVector<const Function *, Usage> Usages;
  /// The most accumulators that a function has.
  unsigned MostCallable = 0;
};

} // namespace llvm::AMDGPU

#endif
