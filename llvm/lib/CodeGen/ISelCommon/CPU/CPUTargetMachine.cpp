// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A CPU's pipeline.

#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetMachine.h"
#include "Prepare/InlineAsm.h"
#include "llvm/CodeGen/ISelCommon/CPU/FunctionInfo.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Transforms/Utils.h"

using namespace llvm;
using namespace llvm::isel;

namespace {

/// Stands in for an optional pass of upstream's, and keeps it from the
/// functions on which its time is quadratic.
class SizeGuard final : public FunctionPass {
public:
  using Test = bool (*)(const MachineFunction &);
  SizeGuard(char &ID, Test IsTooLarge)
      : FunctionPass(ID), Guarded(static_cast<FunctionPass *>(createPass(&ID))),
        IsTooLarge(IsTooLarge) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    Guarded->getAnalysisUsage(AU);
  }
  Pass *createPrinterPass(raw_ostream &OS,
                          const std::string &Banner) const override {
    return Guarded->createPrinterPass(OS, Banner);
  }
  bool doInitialization(Module &M) override {
    return Guarded->doInitialization(M);
  }
  bool runOnFunction(Function &F) override {
    if (!Guarded->getResolver())
      Guarded->setResolver(new AnalysisResolver(*getResolver()));
    const MachineFunction *MF =
        getAnalysis<MachineModuleInfoWrapperPass>().getMMI().getMachineFunction(
            F);
    return MF && !IsTooLarge(*MF) && Guarded->runOnFunction(F);
  }

private:
  std::unique_ptr<FunctionPass> Guarded;
  Test IsTooLarge;
};

} // namespace

static bool hasManySlots(const MachineFunction &MF) {
  return MF.getFrameInfo().getNumObjects() > 1000;
}

static bool hasWideSwitch(const MachineFunction &MF) {
  return any_of(MF, [](const auto &Block) { return Block.succ_size() > 1000; });
}

MachineFunctionInfo *CPUTargetMachine::createMachineFunctionInfo(
    BumpPtrAllocator &Allocator, const Function &F,
    const TargetSubtargetInfo *ST) const {
  return MachineFunctionInfo::create<FunctionInfo>(Allocator, F, ST);
}

void CPUPassConfig::registerPasses() {
  CommonPassConfig::registerPasses();
  registerPass<markInlineAsm>("isel-mark-assembly",
                              "Make calls of inline assembly", KeepsAnalyses);
  registerPass<combine>("isel-combine", "Simplify generic instructions",
                        Optional | KeepsCFG);
}

void CPUPassConfig::addIRPasses() {
  // This inserts calls and intrinsics, which have to be checked like any other.
  addPass(createPostInlineEntryExitInstrumenterPass());
  addCheck();
  addTargetPrepare();
  add<prepareModule>();
  addPass(createAtomicExpandLegacyPass());
  if (isOptimizing()) {
    TargetPassConfig::addIRPasses();
    return;
  }
  if (!DisableVerify)
    addPass(createVerifierPass());
  addPass(createUnreachableBlockEliminationPass());
}

bool CPUPassConfig::addIRTranslator() {
  add<markInlineAsm>();
  return CommonPassConfig::addIRTranslator();
}

void CPUPassConfig::addPreRegBankSelect() {
  if (isOptimizing())
    add<combine>();
}

void CPUPassConfig::addPreSched2() {
  if (isOptimizing())
    addPass(&IfConverterID);
}

void CPUPassConfig::addMachinePasses() {
  if (isOptimizing()) {
    substitutePass(&StackSlotColoringID,
                   new SizeGuard(StackSlotColoringID, hasManySlots));
    substitutePass(&MachineBlockPlacementID,
                   new SizeGuard(MachineBlockPlacementID, hasWideSwitch));
  }
  if (isOptimizing() || getOptimizeRegAlloc()) {
    TargetPassConfig::addMachinePasses();
    return;
  }
  addFastRegAlloc();
  addVerifyPass("After register allocation");
  addPass(createPrologEpilogInserterPass());
  addPass(&ExpandPostRAPseudosID);
  addPreSched2();
  addPreEmitPass();
  addPass(&LiveDebugValuesID);
  addVerifyPass("Before emission");
}
