// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Runs a target's SelectionDAG selector, with no FastISel before it.

#include "llvm/CodeGen/ISelCommon/Select/DAGSelector.h"
#include "llvm/CodeGen/ISelCommon/IR/CommonTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/Select/Intrinsics.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::isel;

namespace {

class DAGPass final : public SelectionDAGISelLegacy {
public:
  DAGPass(char &ID, DAGSelector *Owned, const char *Needed)
      : SelectionDAGISelLegacy(ID, std::unique_ptr<SelectionDAGISel>(Owned)),
        Selector(*Owned), Needed(Needed) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    if (Needed)
      AU.addRequiredID(Needed);
    SelectionDAGISelLegacy::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;

private:
  DAGSelector &Selector;
  const char *Needed;
};

} // namespace

// The base class would stop at -fast-isel-abort, and would turn FastISel on for
// a function that is optnone.
bool DAGPass::runOnMachineFunction(MachineFunction &MF) {
  // A function that was read from machine IR is selected already.
  if (!MF.empty())
    return false;
  TargetMachine &TM = Selector.TM;
  CodeGenOptLevel Usual = TM.getOptLevel();
  SaveAndRestore Level(Selector.OptLevel);
  TM.resetTargetOptions(MF.getFunction());
  if (Selector.OptLevel != CodeGenOptLevel::None &&
      skipFunction(MF.getFunction()))
    TM.setOptLevel(Selector.OptLevel = CodeGenOptLevel::None);
  Selector.MF = &MF;
  Selector.initializeAnalysisResults(*this);
  Selector.runOnMachineFunction(MF);
  TM.setOptLevel(Usual);
  return true;
}

FunctionPass *isel::createDAGPass(char &ID,
                                  std::unique_ptr<DAGSelector> Selector,
                                  const char *Needed) {
  return new DAGPass(ID, Selector.release(), Needed);
}

void DAGSelector::Select(SDNode *N) {
  if (N->isMachineOpcode())
    return N->setNodeId(-1);
  Loc = SDLoc(N);
  const IntrinsicRow *Row = findRow(
      *N, static_cast<const CommonTargetLowering *>(TLI)->getIntrinsics());
  if (!Row)
    return select(N);
  for (auto [Index, Result] :
       enumerate(emitIntrinsic(*CurDAG, *Row, *N, getAlways())))
    ReplaceUses(SDValue(N, Index), Result);
  CurDAG->RemoveDeadNode(N);
}
