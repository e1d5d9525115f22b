// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Turns the control flow of a lane into that of a wave, which runs the blocks
// in one order and switches lanes on and off. No block of the function runs
// with no lane active. Vector registers are allocated by now, and scalar ones
// are not.

#include "AMDGPU.h"
#include "AMDGPUFunctionInfo.h"
#include "Machine/AMDGPUWaveOrder.h"
#include "Select/AMDGPUEmitter.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/SlotIndexes.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

class Linearizer : Emitter {
public:
  Linearizer(MachineFunction &MF, const MachineLoopInfo &Loops)
      : Emitter(MF), Order(MF, Loops), Gates(Order.Nodes.size()) {}

  void run();

private:
  using Node = WaveOrder::Node;

  /// A block of the wave, and how it ends.
  struct Step {
    MachineBasicBlock *Block;
    const MachineLoop *Loop;
    MachineBasicBlock *Otherwise;
    unsigned Opcode = 0;
    MachineBasicBlock *Taken = nullptr;
  };

  /// Lanes park for a node at the end of a block: all of them, or those that a
  /// mask selects with Opcode.
  struct Parking {
    MachineBasicBlock *Block;
    int Target;
    unsigned Opcode = 0;
    Register Mask = {};
    /// The lanes that go on will be there too when the wave reaches the target.
    bool AllMeet = false;
  };

  struct Gate {
    MachineBasicBlock *Block = nullptr;
    /// Where the mask starts empty.
    MachineBasicBlock *Start = nullptr;
    Register Mask;
  };

  MachineBasicBlock *getEntry(int Index) const;
  void findMeetings();
  void planGate(int Index);
  MachineBasicBlock *planEdge(Node &N, const WaveOrder::Edge &E,
                              MachineBasicBlock *From);
  void planBlock(Node &N);
  void emitBranches();
  void findStarts();
  void emitMasks();
  void defineSkippedScalars();

  void atEnd(MachineBasicBlock &Block) {
    setInsertPoint(Block, Block.getFirstTerminator());
    setDebugLoc(Block.findBranchDebugLoc());
  }

  WaveOrder Order;
  SmallVector<Gate, 0> Gates;
  /// For each node, the first later one that no edge from between them passes.
  SmallVector<int, 0> Meetings;
  SmallVector<Step, 0> Steps;
  SmallVector<Parking, 0> Parkings;
  DomTreeBase<MachineBasicBlock> Dominators;
};

} // namespace

MachineBasicBlock *Linearizer::getEntry(int Index) const {
  const Node &N = Order.Nodes[Index];
  return N.isOpen() ? Gates[Index].Block
         : N.Block  ? N.Block
                    : N.Loop->getHeader();
}

void Linearizer::findMeetings() {
  int Count = int(Order.Nodes.size());
  Meetings.resize(Count);
  for (int Index = Count; Index--;) {
    const Node &N = Order.Nodes[Index];
    int Next = Index + 1;
    int Farthest =
        !N.Block ? Next
                 : std::max(N.Otherwise.Target, N.Test ? N.Taken.Target : Next);
    while (Next < Farthest && Farthest < Count)
      Farthest = std::max(Farthest, Next = Meetings[Next]);
    Meetings[Index] = std::min(Farthest, Count);
  }
}

/// A gate takes up the lanes that wait for its node. With none, it passes on to
/// the next gate. The last one always has some.
void Linearizer::planGate(int Index) {
  const Node &N = Order.Nodes[Index];
  bool IsHeader = N.Loop && N.Block == N.Loop->getHeader();
  Step Own = {Gates[Index].Block, IsHeader ? N.Loop->getParentLoop() : N.Loop,
              N.Block ? N.Block : N.Loop->getHeader()};
  if (N.NextBefore != WaveOrder::None) {
    Own.Opcode = S_CBRANCH_EXECZ;
    Own.Taken = getEntry(N.NextBefore);
  }
  Steps.push_back(Own);
}

/// Where all active lanes go to follow \p E. They park in \p From, or if that
/// is null in a block for the purpose.
MachineBasicBlock *Linearizer::planEdge(Node &N, const WaveOrder::Edge &E,
                                        MachineBasicBlock *From) {
  if (!E.Parks)
    return getEntry(E.Target);
  MachineBasicBlock *Block = From ? From : MF.CreateMachineBasicBlock();
  Parkings.push_back({Block, E.Target});
  if (From)
    return getEntry(N.NextAfter);
  MF.push_back(Block);
  Steps.push_back({Block, N.Loop, getEntry(N.NextAfter)});
  return Block;
}

void Linearizer::planBlock(Node &N) {
  size_t Index = Steps.size();
  Step Own = Steps.emplace_back(Step{N.Block, N.Loop, nullptr});
  if (N.diverges()) {
    Parkings.push_back(
        {N.Block, N.getFar().Target,
         &N.getFar() == &N.Taken ? S_AND_MASK : S_ANDN2_MASK,
         N.Test->getOperand(1).getReg(),
         Meetings[&N - Order.Nodes.data()] == N.getFar().Target});
    const WaveOrder::Edge &Near = N.getNear();
    Own.Otherwise = planEdge(N, Near, N.Block);
    if (!Near.Parks && !Order.Nodes[Near.Target].isOpen()) {
      Own.Opcode = S_CBRANCH_EXECZ;
      Own.Taken = getEntry(N.NextAfter);
    }
  } else if (N.Test) {
    Own.Opcode = S_CBRANCH_SCC1;
    Own.Taken = planEdge(N, N.Taken, nullptr);
    Own.Otherwise = planEdge(N, N.Otherwise, nullptr);
  } else if (N.Otherwise.Target != WaveOrder::None) {
    Own.Otherwise = planEdge(N, N.Otherwise, N.Block);
  }
  Steps[Index] = Own;
}

void Linearizer::emitBranches() {
  for (const Step &S : Steps)
    MF.splice(MF.end(), S.Block);
  MF.RenumberBlocks();
  for (Step &S : Steps) {
    MachineBasicBlock &Block = *S.Block;
    if (Block.isReturnBlock())
      continue;
    setDebugLoc(Block.findBranchDebugLoc());
    Block.erase(Block.getFirstTerminator(), Block.end());
    while (!Block.succ_empty())
      Block.removeSuccessor(Block.succ_begin());
    setInsertPoint(Block, Block.end());
    if (!S.Otherwise) {
      emit(S_ENDPGM).insert();
      continue;
    }
    if (S.Taken && Block.isLayoutSuccessor(S.Taken)) {
      std::swap(S.Taken, S.Otherwise);
      S.Opcode =
          S.Opcode == S_CBRANCH_EXECZ ? S_CBRANCH_EXECNZ : S_CBRANCH_SCC0;
    }
    if (S.Taken && S.Taken != S.Otherwise) {
      emit(S.Opcode).block(S.Taken).insert();
      Block.addSuccessorWithoutProb(S.Taken);
    }
    if (!Block.isLayoutSuccessor(S.Otherwise))
      emit(S_BRANCH).block(S.Otherwise).insert();
    Block.addSuccessorWithoutProb(S.Otherwise);
  }
}

/// A mask starts before all that use it, and outside any loop that it collects
/// lanes from.
void Linearizer::findStarts() {
  for (const Parking &P : Parkings) {
    Gate &G = Gates[P.Target];
    G.Start = Dominators.findNearestCommonDominator(G.Start ? G.Start : G.Block,
                                                    P.Block);
  }
  for (auto [Index, G] : enumerate(Gates)) {
    while (G.Start) {
      const MachineLoop *Loop = Steps[G.Start->getNumber()].Loop;
      if (!Loop || Order.contains(Loop, int(Index)))
        break;
      G.Start = Dominators.getNode(Loop->getHeader())->getIDom()->getBlock();
    }
  }
}

void Linearizer::emitMasks() {
  for (Gate &G : Gates) {
    if (!G.Block)
      continue;
    G.Mask = createMask();
    atEnd(*G.Block);
    emitOnMasks(S_OR_MASK).use(Exec).use(G.Mask).def(Exec);
  }
  for (const Parking &P : Parkings) {
    Gate &G = Gates[P.Target];
    bool IsFirst = G.Start == P.Block;
    atEnd(*P.Block);
    if (IsFirst)
      G.Start = nullptr;
    if (IsFirst && P.AllMeet) {
      emitOnMasks(P.Opcode == S_AND_MASK ? S_ANDN1_SAVEEXEC_MASK
                                         : S_AND_SAVEEXEC_MASK)
          .use(P.Mask)
          .def(G.Mask);
      continue;
    }
    Register Lanes = Exec;
    if (P.Mask)
      Lanes = emitOnMasks(P.Opcode).use(Exec).use(P.Mask).def(
          IsFirst ? G.Mask : Register());
    if (!IsFirst)
      emitOnMasks(S_OR_MASK).use(G.Mask).use(Lanes).def(G.Mask);
    else if (!P.Mask)
      emitOnMasks(S_AND_MASK).use(Exec).use(Exec).def(G.Mask);
    emitOnMasks(S_XOR_MASK).use(Exec).use(Lanes).def(Exec);
  }
  for (const Gate &G : Gates) {
    if (!G.Start)
      continue;
    atEnd(*G.Start);
    emitOnMasks(S_MOV_MASK).imm(0).def(G.Mask);
  }
}

/// The wave may skip a definition that every lane passes. It then skips the
/// uses too, but the allocator cannot know.
void Linearizer::defineSkippedScalars() {
  for (unsigned Index = 0; Index != MRI.getNumVirtRegs(); ++Index) {
    Register Reg = Register::index2VirtReg(Index);
    MachineBasicBlock *Above = nullptr;
    for (MachineOperand &Op : MRI.reg_operands(Reg)) {
      MachineBasicBlock *Block = Op.getParent()->getParent();
      if (Op.isUse())
        Op.setIsKill(false);
      if (!Above)
        Above = Block;
      else if (Above != Block && !Dominators.dominates(Above, Block))
        Above = Dominators.findNearestCommonDominator(Above, Block);
    }
    if (Above &&
        none_of(MRI.def_instructions(Reg), [&](const MachineInstr &Def) {
          return Def.getParent() == Above;
        })) {
      atEnd(*Above);
      emitRaw(IMPLICIT_DEF).addDef(Reg);
    }
  }
}

void Linearizer::run() {
  AMDGPUFunctionInfo::get(MF).IsLinear = true;
  MRI.freezeReservedRegs();
  for (MachineBasicBlock &Block : drop_begin(MF))
    Block.clearLiveIns();
  findMeetings();
  for (auto [N, G] : zip(Order.Nodes, Gates))
    if (N.isOpen())
      MF.push_back(G.Block = MF.CreateMachineBasicBlock());
  for (auto [Index, N] : enumerate(Order.Nodes)) {
    if (N.isOpen())
      planGate(int(Index));
    if (N.Block)
      planBlock(N);
  }
  emitBranches();
  if (Parkings.empty())
    return;
  Dominators.recalculate(MF);
  Dominators.updateDFSNumbers();
  findStarts();
  emitMasks();
  defineSkippedScalars();
}

void AMDGPU::linearize(MachineFunction &MF, MachineLoopInfoWrapperPass &Loops,
                       SlotIndexesWrapperPass *Indexes) {
  Linearizer(MF, Loops.getLI()).run();
  // The greedy allocator's advisor holds on to the first such analysis.
  if (Indexes)
    Indexes->getSI().reanalyze(MF);
}
