// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The target machine, its options and its pipeline.

#include "Hexagon.h"
#include "HexagonObjectFile.h"
#include "HexagonSubtarget.h"
#include "MCTargetDesc/HexagonMCTargetDesc.h"
#include "TargetInfo/HexagonTargetInfo.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetMachine.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

static cl::opt<bool> NoHardwareLoops("disable-hexagon-hwloops", cl::Hidden,
                                     cl::desc("Make no hardware loops"));
// clang passes this.
static cl::opt<bool>
    RoundsToNearest("enable-hexagon-ieee-rnd-near", cl::Hidden,
                    cl::desc("Has no effect: it is always so"));

namespace {

struct HexagonPassConfig : isel::CPUPassConfig {
  using CPUPassConfig::CPUPassConfig;

  void addTargetLowering() override {
    add<Hexagon::lowerVectors>();
    if (isOptimizing())
      add<Hexagon::overlapLoops>();
  }
  bool addPreISel() override {
    if (isOptimizing() && !NoHardwareLoops)
      addPass(createHardwareLoopsLegacyPass());
    return CommonPassConfig::addPreISel();
  }
  void addMachineSSAOptimization() override {
    add<Hexagon::simplify>();
    CPUPassConfig::addMachineSSAOptimization();
    add<Hexagon::shortenAccesses>();
  }
  void addPreEmitPass() override {
    if (isOptimizing())
      add<Hexagon::formHardwareLoops>();
    add<Hexagon::expandLoops>();
  }
  void addPreEmitPass2() override {
    if (isOptimizing())
      add<Hexagon::pairMoves, Hexagon::packetize>();
  }
};

constexpr StringLiteral Layout =
    "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-"
    "f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-"
    "v2048:2048:2048";

struct HexagonTargetMachine final : isel::CPUTargetMachine {
  HexagonTargetMachine(const Target &T, const Triple &TT, StringRef CPU,
                       StringRef Features, const TargetOptions &Options,
                       std::optional<Reloc::Model> RM,
                       std::optional<CodeModel::Model> CM,
                       CodeGenOptLevel Level, bool)
      : CPUTargetMachine(T, Layout, TT, CPU, Features, Options, RM, CM, Level,
                         std::make_unique<HexagonObjectFile>(),
                         Hexagon::getSettings()) {
    initTarget(Hexagon::findObstacle(TT, CPU, Features), "hexagon");
    checkOptions(ExceptionHandling::DwarfCFI);
  }

  std::unique_ptr<TargetSubtargetInfo>
  createSubtarget(StringRef CPU, StringRef Features) const override {
    return std::make_unique<HexagonSubtarget>(*this, CPU, Features);
  }
  TargetPassConfig *createPassConfig(PassManagerBase &PM) override {
    return new HexagonPassConfig(*this, PM, Hexagon::createFastISel,
                                 Hexagon::createDAGSelector);
  }
  TargetTransformInfo getTargetTransformInfo(const Function &F) const override {
    return Hexagon::createCosts(*this, F);
  }
  void registerPassBuilderCallbacks(PassBuilder &Builder) override {
    Hexagon::registerOptimizerPasses(Builder, TargetTriple);
  }
};

} // namespace

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeHexagonTarget() {
  RegisterTargetMachine<HexagonTargetMachine> X(getTheHexagonTarget());
  isel::CPUPassConfig::registerPasses();
  isel::namePass(isel::PassID<Hexagon::createDAGSelector>, "hexagon-isel",
                 "Hexagon SelectionDAG Instruction Selection");
  isel::registerPass<Hexagon::lowerVectors>(
      "hexagon-lower-vectors", "Lower wide vectors to HVX's intrinsics");
  isel::registerPass<Hexagon::overlapLoops>("hexagon-overlap-loops",
                                            "Overlap the iterations of loops",
                                            isel::Optional);
  isel::registerPass<Hexagon::simplify>("hexagon-simplify",
                                        "Save words in Hexagon's packets",
                                        isel::Optional | isel::KeepsCFG);
  isel::registerPass<Hexagon::shortenAccesses>("hexagon-memory-forms",
                                               "Shorten Hexagon's accesses",
                                               isel::Optional | isel::KeepsCFG);
  isel::registerPass<Hexagon::formHardwareLoops>("hexagon-hwloops",
                                                 "Form Hexagon hardware loops");
  isel::registerPass<Hexagon::expandLoops>(
      "hexagon-expand-loops", "Expand Hexagon atomic and copy loops");
  isel::registerPass<Hexagon::pairMoves>("hexagon-pair-moves",
                                         "Combine Hexagon's moves",
                                         isel::Optional | isel::KeepsCFG);
  isel::registerPass<Hexagon::packetize>(
      "hexagon-packetizer", "Form Hexagon packets", isel::Optional);
}
