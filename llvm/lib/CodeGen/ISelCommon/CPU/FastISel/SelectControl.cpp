// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// FastISel for branches and switches.

#include "llvm/CodeGen/FunctionLoweringInfo.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUFastISel.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;
using namespace llvm::isel;

struct CPUFastISel::Case {
  int64_t Value;
  MachineBasicBlock *Target;
};

MachineBasicBlock *CPUFastISel::createBlockAfter(MachineBasicBlock *Previous) {
  MachineBasicBlock *Block =
      MF->CreateMachineBasicBlock(Previous->getBasicBlock());
  MF->insert(std::next(Previous->getIterator()), Block);
  return Block;
}

void CPUFastISel::branchIf(const Condition &Cond, MachineBasicBlock *Target) {
  Emitter.emitBranch(Cond, Target);
  link(Target);
}

void CPUFastISel::jump(MachineBasicBlock *Target) {
  // A source line that is only a jump keeps it, for a breakpoint to land on.
  const DebugLoc &Loc = Emitter.getDebugLoc();
  if (!FuncInfo.MBB->isLayoutSuccessor(Target) ||
      (Loc && FuncInfo.MBB->empty()))
    TII.insertUnconditionalBranch(*FuncInfo.MBB, Target, Loc);
  link(Target);
}

bool CPUFastISel::selectBranch(const BranchInst &I) {
  MachineBasicBlock *Taken = getBlock(I.getSuccessor(0));
  if (I.isUnconditional() || I.getSuccessor(0) == I.getSuccessor(1)) {
    jump(Taken);
    return true;
  }
  MachineBasicBlock *Other = getBlock(I.getSuccessor(1));
  bool Invert = FuncInfo.MBB->isLayoutSuccessor(Taken);
  if (Invert)
    std::swap(Taken, Other);
  branchIf(emitCondition(I.getCondition(), Invert), Taken);
  jump(Other);
  return true;
}

bool CPUFastISel::selectIndirectBranch(const IndirectBrInst &I) {
  Emitter.emitIndirectJump(getReg(I.getAddress()));
  for (const BasicBlock *Target : I.successors())
    link(getBlock(Target));
  return true;
}

void CPUFastISel::emitJumpTable(Register Key, ArrayRef<Case> Cases,
                                MachineBasicBlock *Default) {
  int64_t First = Cases.front().Value, Last = Cases.back().Value - First;
  if (First != 0)
    Key = emitBinary(ISD::ADD, WordVT, Key, Source::constant(-First));
  branchIf(Emitter.emitCompare(CmpInst::ICMP_UGT, WordVT, Key,
                               Source::constant(Last)),
           Default);
  MachineBasicBlock *Dispatch = createBlockAfter(FuncInfo.MBB);
  link(Dispatch);
  startBlock(Dispatch);

  std::vector<MachineBasicBlock *> Targets(Last + 1, Default);
  for (const Case &C : Cases)
    Targets[C.Value - First] = C.Target;
  for (MachineBasicBlock *Target : Targets)
    link(Target);
  Emitter.emitTableJump(Key,
                        MF->getOrCreateJumpTableInfo(TLI.getJumpTableEncoding())
                            ->createJumpTableIndex(Targets));
}

/// A binary search whose leaves are jump tables or short chains of tests.
void CPUFastISel::emitCases(Register Key, ArrayRef<Case> Cases,
                            MachineBasicBlock *Default) {
  constexpr size_t LongestChain = 3, MostEntriesPerCase = 4;
  auto Test = [&](CmpInst::Predicate Predicate, int64_t Value) {
    return Emitter.emitCompare(Predicate, WordVT, Key, Source::constant(Value));
  };
  auto FallThrough = [&] {
    MachineBasicBlock *Next = createBlockAfter(FuncInfo.MBB);
    link(Next);
    startBlock(Next);
  };
  if (Cases.size() <= LongestChain) {
    for (const Case &C : Cases) {
      if (&C != Cases.begin())
        FallThrough();
      branchIf(Test(CmpInst::ICMP_EQ, C.Value), C.Target);
    }
    return jump(Default);
  }
  if (size_t(Cases.back().Value - Cases.front().Value) <
          Cases.size() * MostEntriesPerCase &&
      TLI.areJTsAllowed(&F))
    return emitJumpTable(Key, Cases, Default);

  size_t Half = Cases.size() / 2;
  MachineBasicBlock *Upper = createBlockAfter(FuncInfo.MBB);
  branchIf(Test(CmpInst::ICMP_SGE, Cases[Half].Value), Upper);
  FallThrough();
  emitCases(Key, Cases.take_front(Half), Default);
  startBlock(Upper);
  emitCases(Key, Cases.drop_front(Half), Default);
}

bool CPUFastISel::selectSwitch(const SwitchInst &I) {
  SmallVector<Case, 16> Cases;
  for (SwitchInst::ConstCaseHandle C : I.cases())
    if (C.getCaseSuccessor() != I.getDefaultDest())
      Cases.push_back(
          {C.getCaseValue()->getSExtValue(), getBlock(C.getCaseSuccessor())});
  sort(Cases, [](const Case &L, const Case &R) { return L.Value < R.Value; });
  emitCases(getExtended(I.getCondition(), /*Signed=*/true)[0], Cases,
            getBlock(I.getDefaultDest()));
  return true;
}
