// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The hardware does not wait for a load before it uses the register. This adds
// waits, as late and as loose as the order of accesses allows. No result is
// still on its way at the end of a block, or at a call.

#include "AMDGPU.h"
#include "AMDGPUFunctionInfo.h"
#include "AMDGPUSubtarget.h"
#include "MCTargetDesc/AMDGPUEncoding.h"
#include "Select/AMDGPUEmitter.h"
#include "llvm/CodeGen/MachineFunction.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

/// As gfx12 has them. Earlier chips count several of these together.
enum Counter : uint8_t {
  Loads,
  Stores,
  Samples,
  Exports,
  Local,
  Scalars,
  CounterCount
};

/// How many accesses may still be under way.
struct Needs {
  static constexpr unsigned Any = UINT_MAX;

  Needs() = default;
  Needs(std::initializer_list<Counter> Drained) {
    for (Counter Which : Drained)
      Left[Which] = 0;
  }
  void require(Counter Which, unsigned Count) {
    Left[Which] = std::min(Left[Which], Count);
  }

  bool isMet() const { return count(Left, Any) == CounterCount; }

  unsigned Left[CounterCount] = {Any, Any, Any, Any, Any, Any};
};

class Waiter : Emitter {
public:
  explicit Waiter(MachineFunction &MF);

  void run();

private:
  /// The accesses of one kind, numbered from 1.
  struct Queue {
    SmallVector<Counter, 2> Counters;
    /// Otherwise they may finish in any order.
    bool KeepsOrder = false;
    unsigned Issued = 0, Done = 0, LastLoad = 0;
  };
  /// Samples have a queue beside those of the units.
  static constexpr unsigned Sampler = Exporter + 1;

  struct Load {
    unsigned By = NoUnit, Number = 0;
  };

  /// LDS counts as a register, of a number that none has, when a load writes
  /// it.
  static constexpr unsigned WholeLDS = LiteralSource;

  unsigned getQueue(const MachineInstr &MI) const;
  void requirePending(Needs &Needed, Load Pending) const;
  void require(Needs &Needed, Load Access) const {
    if (Access.Number > Queues[Access.By].Done)
      requirePending(Needed, Access);
  }
  Needs findNeeds(const MachineInstr &MI) const;
  Needs findAllLoads() const;
  void note(const Needs &Met);
  void emitCounts(const Needs &Needed);
  void wait(const Needs &Needed);
  void issue(const MachineInstr &MI);

  const AMDGPURegisterInfo &Registers;
  Queue Queues[Sampler + 1];
  /// What will write each register, and the export that has yet to read it.
  Load Writers[RegisterNumbers], Readers[RegisterNumbers];
};

} // namespace

Waiter::Waiter(MachineFunction &MF)
    : Emitter(MF),
      Registers(*MF.getSubtarget<AMDGPUSubtarget>().getRegisterInfo()) {
  Queues[ScalarMemory] = {{C.Gen == GFX12 ? Scalars : Local}};
  Queues[VectorMemory] = {{Loads}, true};
  Queues[FlatMemory] = {{Loads, Local}};
  Queues[LocalMemory] = {{Local}, true};
  Queues[Exporter] = {{Exports}};
  Queues[Sampler] = {{Samples}, true};
}

unsigned Waiter::getQueue(const MachineInstr &MI) const {
  return C.Gen == GFX12 && getEncoding(MI.getOpcode()).Form == MSAMPLE
             ? Sampler
             : unsigned(getUnit(MI.getDesc()));
}

void Waiter::requirePending(Needs &Needed, Load Pending) const {
  const Queue &Own = Queues[Pending.By];
  Counts Limits = Counts::getLimits(C.Gen);
  for (Counter Which : Own.Counters)
    Needed.require(
        Which, std::min(Own.KeepsOrder ? Own.Issued - Pending.Number : 0,
                        (Which == Local ? Limits.Local : Limits.Vector) - 1));
}

Needs Waiter::findAllLoads() const {
  Needs Needed;
  for (auto [By, Own] : enumerate(Queues))
    require(Needed, {unsigned(By), Own.LastLoad});
  return Needed;
}

/// Leaves out those that only keep the rest of a tuple alive.
static ArrayRef<MachineOperand> getRealOperands(const MachineInstr &MI) {
  const MCInstrDesc &Desc = MI.getDesc();
  ArrayRef All(MI.operands_begin(), MI.operands_end());
  if (Desc.isVariadic() || MI.isCall() || MI.isTerminator() ||
      getUnit(Desc) == NoUnit)
    return All;
  return All.take_front(Desc.getNumOperands() + Desc.implicit_defs().size() +
                        Desc.implicit_uses().size());
}

Needs Waiter::findNeeds(const MachineInstr &MI) const {
  if (MI.getOpcode() == S_ENDPGM)
    return {};
  bool IsReturn = MI.getOpcode() == S_SETPC_B64;
  Needs Needed = MI.isCall() || MI.isTerminator() ? findAllLoads() : Needs();
  // A caller may assume that all it can wait for has finished. gfx12 needs the
  // same before a store that the whole system sees.
  int Policy = C.Gen == GFX12 && MI.mayStore() && !MI.mayLoad()
                   ? getEncoding(MI.getOpcode()).find(Field::Policy)
                   : -1;
  if (IsReturn || MI.getOpcode() == S_BARRIER ||
      MI.getOpcode() == WAIT_FOR_ALL ||
      (Policy >= 0 &&
       (MI.getOperand(Policy).getImm() & ScopeSystem) == ScopeSystem))
    for (Counter Which : {Loads, Stores, Samples, Local, Scalars})
      if (Which != Stores || !IsReturn)
        Needed.require(Which, 0);

  unsigned Own = getQueue(MI);
  if (Own == LocalMemory || Own == FlatMemory || MI.isInlineAsm())
    require(Needed, Writers[WholeLDS]);
  bool WritesInOrder =
      Own == LocalMemory || (Own == VectorMemory && C.Gen == GFX9);
  for (const MachineOperand &Op : getRealOperands(MI)) {
    if (!Op.isReg())
      continue;
    for (auto [Next, End] = Registers.getSpan(Op.getReg()); Next != End;
         ++Next) {
      if (Op.isUse() || Writers[Next].By != Own || !WritesInOrder)
        require(Needed, Writers[Next]);
      if (Op.isDef())
        require(Needed, Readers[Next]);
    }
  }
  return Needed;
}

void Waiter::note(const Needs &Met) {
  for (Queue &Own : Queues) {
    unsigned Left = 0;
    for (Counter Which : Own.Counters)
      Left = std::max(Left, Met.Left[Which]);
    if ((Own.KeepsOrder || !Left) && Own.Issued - Own.Done > Left)
      Own.Done = Own.Issued - Left;
  }
}

void Waiter::emitCounts(const Needs &Needed) {
  const unsigned *Left = Needed.Left;
  if (std::min({Left[Loads], Left[Exports], Left[Local]}) != Needs::Any) {
    if (InsertPt == MBB->begin() ||
        std::prev(InsertPt)->getOpcode() != S_WAITCNT)
      emit(S_WAITCNT).imm(Counts::getLimits(C.Gen).encode(C.Gen)).insert();
    MachineOperand &Bits = std::prev(InsertPt)->getOperand(0);
    Counts Old = Counts::decode(Bits.getImm(), C.Gen);
    Bits.setImm(Counts{std::min(Old.Vector, Left[Loads]),
                       std::min(Old.Export, Left[Exports]),
                       std::min(Old.Local, Left[Local])}
                    .encode(C.Gen));
  }
  if (!Left[Stores] && C.has(S_WAITCNT_VSCNT))
    emit(S_WAITCNT_VSCNT).use(NOTHING).imm(0).insert();
}

void Waiter::wait(const Needs &Needed) {
  static constexpr unsigned Opcodes[] = {S_WAIT_LOADCNT,   S_WAIT_STORECNT,
                                         S_WAIT_SAMPLECNT, S_WAIT_EXPCNT,
                                         S_WAIT_DSCNT,     S_WAIT_KMCNT};
  if (Needed.isMet())
    return;
  note(Needed);
  if (C.Gen != GFX12)
    return emitCounts(Needed);
  for (auto [Opcode, Count] : zip(Opcodes, Needed.Left))
    if (Count != Needs::Any)
      emit(Opcode).imm(Count).insert();
}

void Waiter::issue(const MachineInstr &MI) {
  unsigned By = getQueue(MI);
  bool LoadsLDS =
      By == VectorMemory && MI.getDesc().hasImplicitUseOfPhysReg(M0);
  // From gfx10 on, what returns nothing has a counter of its own.
  if (By < ScalarMemory || (By == VectorMemory && C.Gen != GFX9 &&
                            !MI.getNumExplicitDefs() && !LoadsLDS))
    return;
  Queue &Own = Queues[By];
  ++Own.Issued;
  if (LoadsLDS)
    Writers[WholeLDS] = {By, Own.LastLoad = Own.Issued};
  for (const MachineOperand &Op : getRealOperands(MI))
    if (Op.isReg() &&
        (Op.isDef() || (By == Exporter && Registers.isVector(Op.getReg()))))
      for (auto [Next, End] = Registers.getSpan(Op.getReg()); Next != End;
           ++Next)
        (Op.isDef() ? Writers : Readers)[Next] = {By,
                                                  Own.LastLoad = Own.Issued};
}

/// LDS keeps the order of its accesses by itself.
static bool isVolatile(const MachineInstr &MI) {
  return is_contained({VectorMemory, FlatMemory}, getUnit(MI.getDesc())) &&
         any_of(MI.memoperands(), std::mem_fn(&MachineMemOperand::isVolatile));
}

void Waiter::run() {
  // A caller need not wait for the arguments that it loads.
  if (!AMDGPUFunctionInfo::get(MF).IsEntry) {
    setInsertPoint(MF.front(), MF.front().begin());
    wait({Loads, Samples, Exports, Local, Scalars});
  }
  for (MachineBasicBlock &Block : MF) {
    for (MachineInstr &MI : make_early_inc_range(Block)) {
      if (MI.isMetaInstruction())
        continue;
      if (Needs Needed = findNeeds(MI); !Needed.isMet()) {
        setInsertPoint(MI);
        wait(Needed);
      }
      issue(MI);
      if (MI.getOpcode() == WAIT_FOR_ALL) {
        MI.eraseFromParent();
      } else if (getUnit(MI.getDesc()) == LocalMemory &&
                 MI.getDesc().hasImplicitUseOfPhysReg(M0)) {
        // GDS keeps no order with LDS and reads its data late, and GWS must be
        // followed by this very wait.
        setInsertPoint(Block, std::next(MachineBasicBlock::iterator(MI)));
        wait({Loads, Exports, Local});
      } else if (isVolatile(MI)) {
        // Accesses to different addresses may overtake each other.
        setInsertPoint(Block, std::next(MachineBasicBlock::iterator(MI)));
        wait({MI.mayLoad() || C.Gen == GFX9 ? Loads : Stores});
      }
    }
    setInsertPoint(Block, Block.end());
    if (Block.succ_empty())
      note({Loads, Samples, Exports, Local, Scalars});
    wait(findAllLoads());
  }
}

void AMDGPU::insertWaits(MachineFunction &MF) { Waiter(MF).run(); }
