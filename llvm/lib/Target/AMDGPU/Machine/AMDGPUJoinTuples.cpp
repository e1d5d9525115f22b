// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Selectors see a matrix as its words. This keeps the sum of a matrix
// instruction in one tuple on its way to the next: the phis of its words become
// one phi, and a word is taken out only where it is used.

#include "MCTargetDesc/AMDGPUEncoding.h"
#include "Machine/AMDGPUFinisher.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace AMDGPU;

namespace {
class Joiner : Finisher {
public:
  explicit Joiner(MachineFunction &MF) : Finisher(MF) { TracesMatrices = true; }
  void run();

private:
  /// The part of a sum that \p Op is, if it is one.
  std::optional<MachineOperand> findPart(const MachineOperand &Op) const;
  void join(MachineBasicBlock &Block, Register Sum,
            ArrayRef<MachineInstr *> Parts);
  bool joinPhis(MachineBasicBlock &Block);
  bool reuse(MachineInstr &Sequence);
  void readLate(MachineInstr &MI);

  DenseSet<Register> Sums;
};
} // namespace

std::optional<MachineOperand> Joiner::findPart(const MachineOperand &Op) const {
  MachineOperand Source = trace(Op);
  return Source.isReg() && Sums.contains(Source.getReg())
             ? std::optional(Source)
             : std::nullopt;
}

/// \p Parts are phis that take all of \p Sum, in order, from some block.
void Joiner::join(MachineBasicBlock &Block, Register Sum,
                  ArrayRef<MachineInstr *> Parts) {
  Register Whole = MRI.cloneVirtualRegister(Sum);
  Sums.insert(Whole);
  setInsertPoint(Block, Block.begin());
  MachineInstrBuilder Phi = emitRaw(PHI).addDef(Whole);
  for (MachineBasicBlock *From : Block.predecessors()) {
    auto Words = map_to_vector<32>(Parts, [&](const MachineInstr *Part) {
      const MachineOperand *Edge =
          find_if(Part->operands(), [&](const MachineOperand &Op) {
            return Op.isMBB() && Op.getMBB() == From;
          });
      return Edge[-1].getReg();
    });
    setInsertPoint(*From, From->getFirstTerminator());
    Register Own = MRI.cloneVirtualRegister(Sum);
    Phi.addReg(Words.size() == 1 ? copy(Own, Words[0]) : emitTuple(Own, Words))
        .addMBB(From);
  }
  setInsertPoint(Block, Block.getFirstNonPHI());
  unsigned First = 0;
  for (MachineInstr *Part : Parts) {
    Register Result = Part->getOperand(0).getReg();
    unsigned Words = getBits(Result) / 32;
    Part->eraseFromParent();
    copy(Result, Whole, Parts.size() == 1 ? 0 : getSubRegister(First, Words));
    First += Words;
  }
}

/// Returns whether it has joined any.
bool Joiner::joinPhis(MachineBasicBlock &Block) {
  // For a sum on an edge, the phi that takes each of its words.
  MapVector<std::pair<Register, MachineBasicBlock *>,
            SmallVector<MachineInstr *, 32>>
      Takers;
  for (MachineInstr &Phi : Block.phis()) {
    Register Result = Phi.getOperand(0).getReg();
    for (unsigned I = 1; I != Phi.getNumOperands() && isVector(Result) &&
                         !Sums.contains(Result);
         I += 2) {
      std::optional<MachineOperand> Part = findPart(Phi.getOperand(I));
      if (!Part)
        continue;
      auto &Words = Takers[{Part->getReg(), Phi.getOperand(I + 1).getMBB()}];
      Words.resize(getBits(Part->getReg()) / 32);
      unsigned First = Part->getSubReg()
                           ? TRI.getSubRegIdxOffset(Part->getSubReg()) / 32
                           : 0;
      std::fill_n(&Words[First], getBits(Result) / 32, &Phi);
    }
  }
  for (auto &[Edge, Words] : Takers) {
    Words.erase(std::unique(Words.begin(), Words.end()), Words.end());
    if (is_contained(Words, nullptr))
      continue;
    unsigned Bits = 0;
    for (const MachineInstr *Phi : Words)
      Bits += getBits(Phi->getOperand(0).getReg());
    if (Bits == getBits(Edge.first)) {
      join(Block, Edge.first, Words);
      return true;
    }
  }
  return false;
}

/// Makes a copy of a tuple that only puts a sum together again.
bool Joiner::reuse(MachineInstr &Sequence) {
  Register Result = Sequence.getOperand(0).getReg(), Sum;
  for (unsigned I = 1; I != Sequence.getNumOperands(); I += 2) {
    std::optional<MachineOperand> Part = findPart(Sequence.getOperand(I));
    if (!Part || Part->getSubReg() != Sequence.getOperand(I + 1).getImm() ||
        (Sum && Sum != Part->getReg()))
      return false;
    Sum = Part->getReg();
  }
  if (getBits(Sum) != getBits(Result) || !isVector(Result))
    return false;
  setInsertPoint(Sequence);
  copy(Result, Sum);
  Sequence.eraseFromParent();
  return true;
}

/// Otherwise a loop would read in each round what is used after it.
void Joiner::readLate(MachineInstr &MI) {
  // What is kept for each lane is in its own registers already.
  bool Keeps = MI.getOpcode() == V_KEEP32 || MI.getOpcode() == V_KEEP64;
  if (Keeps || (MI.isCopy() && MI.getOperand(0).getReg().isVirtual() &&
                isVector(MI.getOperand(0).getReg())))
    return;
  for (MachineOperand &Op : MI.all_uses()) {
    if (Op.getReg().isPhysical() || isAccumulator(Op.getReg()) ||
        !isVector(Op.getReg()))
      continue;
    std::optional<MachineOperand> Part = findPart(Op);
    unsigned Bits = Op.getSubReg() ? TRI.getSubRegIdxSize(Op.getSubReg())
                                   : getBits(Op.getReg());
    if (!Part || Bits > 64 || Op.isTied())
      continue;
    if (MachineBasicBlock *From = MI.isPHI() ? (&Op)[1].getMBB() : nullptr)
      setInsertPoint(*From, From->getFirstTerminator());
    else
      setInsertPoint(MI);
    const TargetRegisterClass *Class = Op.getSubReg()
                                           ? getClass(/*Vector=*/true, Bits)
                                           : MRI.getRegClass(Op.getReg());
    replace(Op, use(copy(Class, Part->getReg(), Part->getSubReg())));
  }
}

void Joiner::run() {
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block)
      if (isMatrix(MI.getDesc()))
        Sums.insert(MI.getOperand(0).getReg());
  // A loop's sum reaches the loop around it in the next round.
  ReversePostOrderTraversal<MachineFunction *> Blocks(&MF);
  for (bool Again = true; std::exchange(Again, false);)
    for (MachineBasicBlock *Block : Blocks)
      while (joinPhis(*Block))
        Again = true;
  for (MachineBasicBlock *Block : Blocks)
    for (MachineInstr &MI : make_early_inc_range(*Block))
      if (!MI.isRegSequence() || !reuse(MI))
        readLate(MI);
}

void AMDGPU::joinTuples(MachineFunction &MF) { Joiner(MF).run(); }
