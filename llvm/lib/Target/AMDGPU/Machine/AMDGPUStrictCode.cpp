// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Finds the code that strict.wwm and strict.wqm depend on. The allocator lets
// an inactive lane keep other values in a register, so this code gets registers
// of its own, and moves carry its results to the rest.

#include "AMDGPUSubtarget.h"
#include "MCTargetDesc/AMDGPUEncoding.h"
#include "Machine/AMDGPULaneModes.h"
#include "Select/AMDGPUEmitter.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

class Isolator : Emitter {
public:
  explicit Isolator(MachineFunction &MF)
      : Emitter(MF), Info(AMDGPUFunctionInfo::get(MF)),
        Registers(*MF.getSubtarget<AMDGPUSubtarget>().getRegisterInfo()) {}

  void run();

private:
  void mark(Register Reg, LaneMode Mode);
  bool readsAllLanes(const MachineOperand &Op) const;
  MCRegister allocate(const TargetRegisterClass &Class, bool MayReuse);
  void release(MachineInstr &MI);
  void move(MCRegister To, const MachineOperand &From, LaneMode Mode);
  void rewrite(MachineInstr &MI, LaneMode Mode, MCRegister Own);
  void isolate(MachineInstr &MI, LaneMode Mode);

  AMDGPUFunctionInfo &Info;
  const AMDGPURegisterInfo &Registers;
  DenseMap<const MachineInstr *, LaneMode> Modes;
  /// The register of each marked result, and its reads that are still to come.
  struct Home {
    MCRegister Reg;
    unsigned Reads;
  };
  DenseMap<Register, Home> Homes;
  BitVector Busy = BitVector(RegisterNumbers), Taken = Busy;
  /// A phi, and the register that its inputs go to.
  SmallVector<std::pair<MachineInstr *, MCRegister>, 2> Phis;
};

} // namespace

/// The first source of set.inactive comes from the active lanes.
static bool isActiveSource(const MachineOperand &Op) {
  return Op.getParent()->getOpcode() == V_SET_INACTIVE &&
         Op.getOperandNo() == 1;
}

bool Isolator::readsAllLanes(const MachineOperand &Op) const {
  return Modes.contains(Op.getParent()) && !isActiveSource(Op);
}

void Isolator::mark(Register Reg, LaneMode Mode) {
  for (SmallVector<Register, 16> Pending = {Reg}; !Pending.empty();) {
    Register Next = Pending.pop_back_val();
    const MachineInstr *Def = Next.isVirtual() ? MRI.getVRegDef(Next) : nullptr;
    // What a call returns, and the first active lane, do not change with the
    // mode.
    if (!Def || Def->isImplicitDef() || Def->mayStore() || Def->isInlineAsm() ||
        isMatrix(Def->getDesc()) || isAccumulator(Next) ||
        Def->getOpcode() == V_READFIRSTLANE_B32 || Modes.lookup(Def) >= Mode)
      continue;
    Modes[Def] = Mode;
    for (const MachineOperand &Op : Def->all_uses())
      if (!isActiveSource(Op))
        Pending.push_back(Op.getReg());
  }
}

// Only a value that lives within one block may take a register that is free
// again, since a loop may bring the earlier code back.
MCRegister Isolator::allocate(const TargetRegisterClass &Class, bool MayReuse) {
  for (MCRegister Reg : Class) {
    auto [First, End] = Registers.getSpan(Reg);
    if (End + 8 > FirstVector + Info.VectorLimit)
      break;
    SmallVector<MCRegister, 4> Words = Registers.getWords(Reg);
    if (!all_of(Words, [&](MCRegister Word) {
          if (unsigned Number = getRegisterNumber(Word); Taken[Number])
            return MayReuse && !Busy[Number];
          return !MRI.isPhysRegUsed(Word, /*SkipRegMaskTest=*/true) &&
                 !MF.front().isLiveIn(Word) && !MRI.isReserved(Word) &&
                 (!MF.getFrameInfo().hasCalls() ||
                  Registers.survivesCalls(Word));
        }))
      continue;
    for (MCRegister Word : Words)
      if (!Taken[getRegisterNumber(Word)])
        Info.Dedicated.push_back(Word);
    Busy.set(First, End);
    Taken.set(First, End);
    return Reg;
  }
  reportUnsupported(MF.getFunction(),
                    "strict.wwm or strict.wqm code with so many values", {});
  return *Class.begin();
}

/// Gives the instruction's inputs their own registers, and frees those that it
/// is the last to read.
void Isolator::release(MachineInstr &MI) {
  for (MachineOperand &Op : MI.all_uses()) {
    auto Found = Homes.find(Op.getReg());
    if (Found == Homes.end() || isActiveSource(Op))
      continue;
    Op.substPhysReg(Found->second.Reg, TRI);
    if (auto [First, End] = Registers.getSpan(Found->second.Reg);
        !--Found->second.Reads)
      Busy.reset(First, End);
  }
}

void Isolator::move(MCRegister To, const MachineOperand &From, LaneMode Mode) {
  SmallVector<MCRegister, 4> Words = Registers.getWords(To);
  for (auto [Index, Word] : enumerate(Words)) {
    MachineOperand Part = use(From.getReg(), From.getSubReg());
    if (unsigned Sub = getSubRegister(Index);
        Words.size() > 1 && Part.getReg().isPhysical())
      Part.setReg(TRI.getSubReg(Part.getReg(), Sub));
    else if (Words.size() > 1)
      Part.setSubReg(TRI.composeSubRegIndices(Part.getSubReg(), Sub));
    emit(V_MOV_B32).add(Part).insert({Word})->setAsmPrinterFlag(Mode);
  }
}

/// Makes a marked instruction write \p Own. A pseudo becomes moves.
void Isolator::rewrite(MachineInstr &MI, LaneMode Mode, MCRegister Own) {
  setInsertPoint(MI);
  if (MI.isRegSequence()) {
    for (unsigned I = 1; I != MI.getNumOperands(); I += 2)
      move(TRI.getSubReg(Own, MI.getOperand(I + 1).getImm()), MI.getOperand(I),
           Mode);
  } else if (MI.getOpcode() == V_CONSTANT64) {
    for (auto [Index, Word] : enumerate(Registers.getWords(Own)))
      emit(V_MOV_B32)
          .imm(int32_t(MI.getOperand(1).getImm() >> 32 * Index))
          .insert({Word})
          ->setAsmPrinterFlag(Mode);
  } else if (MI.getOpcode() == V_SET_INACTIVE) {
    move(Own, MI.getOperand(2), Mode);
    move(Own, MI.getOperand(1), InActiveLanes);
  } else if (MI.isPseudo()) {
    move(Own, MI.getOperand(1), Mode);
  } else {
    if (MI.getOperand(0).isTied()) {
      move(Own, MI.getOperand(1), Mode);
      MI.getOperand(1).setSubReg(0);
      MI.getOperand(1).setReg(Own);
    }
    MI.getOperand(0).setReg(Own);
    return;
  }
  MI.eraseFromParent();
}

void Isolator::isolate(MachineInstr &MI, LaneMode Mode) {
  Register Result = MI.getOperand(0).getReg();
  bool IsVector = isVector(Result);
  if (IsVector || getUnit(MI.getDesc()) == VectorALU)
    MI.setAsmPrinterFlag(Mode);
  if (!IsVector)
    return release(MI);

  MachineBasicBlock &Block = *MI.getParent();
  unsigned Reads =
      count_if(MRI.use_operands(Result),
               [&](const MachineOperand &Op) { return readsAllLanes(Op); });
  bool IsLocal =
      !MI.isPHI() &&
      none_of(MRI.use_operands(Result), [&](const MachineOperand &Op) {
        return readsAllLanes(Op) && (Op.getParent()->isPHI() ||
                                     Op.getParent()->getParent() != &Block);
      });
  bool Escapes =
      Reads != size_t(std::distance(MRI.use_begin(Result), MRI.use_end()));
  const TargetRegisterClass &Class = *MRI.getRegClass(Result);
  MCRegister Own = allocate(Class, IsLocal);
  Homes[Result] = {Own, IsLocal ? Reads : UINT_MAX};

  auto Next = MI.isPHI() ? Block.getFirstNonPHI()
                         : std::next(MachineBasicBlock::iterator(MI));
  if (MI.isPHI()) {
    // Two steps, since one phi may feed another.
    Phis.emplace_back(&MI, allocate(Class, /*MayReuse=*/false));
    setInsertPoint(Block, Next);
    move(Own, use(Phis.back().second), Mode);
  } else {
    release(MI);
    rewrite(MI, Mode, Own);
  }
  // A copy could be coalesced with the register that it is meant to leave.
  setInsertPoint(Block, Next);
  SmallVector<MCRegister, 4> Words = Registers.getWords(Own);
  if (Escapes && Words.size() == 1)
    emit(V_MOV_B32).use(Own).def(Result);
  else if (Escapes)
    emitTuple(Result, map_to_vector(Words, [&](MCRegister Word) {
                return emit(V_MOV_B32).use(Word).def();
              }));
  if (auto [First, End] = Registers.getSpan(Own); IsLocal && !Reads)
    Busy.reset(First, End);
}

void Isolator::run() {
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block)
      if (MI.getOpcode() == V_IN_WAVE || MI.getOpcode() == V_IN_STRICT_QUADS)
        mark(MI.getOperand(1).getReg(),
             MI.getOpcode() == V_IN_WAVE ? InWholeWave : InWholeQuads);

  SmallVector<std::pair<MachineInstr *, LaneMode>, 16> Marked;
  for (MachineBasicBlock *Block : ReversePostOrderTraversal(&MF))
    for (MachineInstr &MI : *Block)
      if (LaneMode Mode = Modes.lookup(&MI))
        Marked.emplace_back(&MI, Mode);
  for (auto [MI, Mode] : Marked) {
    isolate(*MI, Mode);
    // Its memory may serve a new instruction.
    if (Phis.empty() || Phis.back().first != MI)
      Modes.erase(MI);
  }
  for (auto [Phi, Incoming] : Phis) {
    release(*Phi);
    for (unsigned I = 1; I != Phi->getNumOperands(); I += 2) {
      MachineBasicBlock &From = *Phi->getOperand(I + 1).getMBB();
      setInsertPoint(From, From.getFirstTerminator());
      move(Incoming, Phi->getOperand(I), Modes.lookup(Phi));
    }
    Phi->eraseFromParent();
  }
}

void AMDGPU::isolateStrictCode(MachineFunction &MF) { Isolator(MF).run(); }
