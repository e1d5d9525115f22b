// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Writes one selected function. It gives each virtual register an id, restores
// the types that machine IR has erased, and orders the blocks.

#ifndef LLVM_LIB_TARGET_SPIRV_MACHINE_SPIRVFUNCTIONWRITER_H
#define LLVM_LIB_TARGET_SPIRV_MACHINE_SPIRVFUNCTIONWRITER_H

#include "Machine/SPIRVDebugInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineLoopInfo.h"

namespace llvm::SPIRV {

class FunctionWriter {
public:
  FunctionWriter(const MachineFunction &MF, Declarations &Decls,
                 DebugInfo &Debug);
  void write();

  /// The bytes in the function's variables, and whether it allocates more.
  uint64_t VariableBytes = 0;
  bool HasVariableArrays = false;

private:
  /// What a register holds. A pointer gets its integer form only if it is used
  /// as one.
  struct Content {
    Id Plain = Id::None;
    Pointer Typed;
    bool IsKnown = false;
    /// Whether it is defined outside the body, so that its instruction writes
    /// nothing.
    bool IsImplied = false;
    bool IsConstant = false;
  };

  // SPIRVFunctionWriter.cpp
  Register getOrigin(Register Reg) const;
  Content &getContent(Register Reg);
  Content findContent(Register Reg);
  Type *getType(Register Reg) const;
  Id getValue(Register Reg);
  Id getValue(const MachineInstr &MI, unsigned Index) {
    return getValue(MI.getOperand(Index).getReg());
  }
  Id compute(unsigned Opcode, Type *Ty, ArrayRef<Operand> Inputs);
  void define(const MachineInstr &MI, unsigned Opcode,
              ArrayRef<Operand> Inputs);
  void writeLine(const DebugLoc &Loc, bool NeedsScope = false);
  void writeVariableSlots();
  void writeVariableValue(const MachineInstr &MI);
  void writeFlags(const MachineInstr &MI);
  void writeInstruction(const MachineInstr &MI);
  void writePlain(const MachineInstr &MI);
  void writeSelect(const MachineInstr &MI);
  void writeOrderTest(const MachineInstr &MI);

  // SPIRVAddresses.cpp
  Id computeAddress(ModuleStream::Section Where, unsigned Opcode,
                    ArrayRef<Operand> Inputs);
  Id chooseAddress(ModuleStream::Section Where, Id L, unsigned Comparison, Id R,
                   Id Then, Id Else);
  Id getDriversAddress(const Pointer &Address, bool AsGeneric,
                       ModuleStream::Section Where);
  Id getDriversNull(EnumerantId Storage);
  Id getShift(EnumerantId Storage);
  Id exchangeStandIns(Id Value, EnumerantId Storage, bool ToReal,
                      ModuleStream::Section Where);
  Id toInteger(const Pointer &Address, ModuleStream::Section Where);
  Id toPointer(Id Integer, Type *Pointee, EnumerantId Storage, bool MayBeNull);
  Id getPointer(Register Reg, Type *Pointee, EnumerantId Storage,
                bool MayBeNull);

  // SPIRVWriteMemory.cpp
  Pointer getSlot(int Index);
  Id getAccessed(const MachineInstr &MI, Type *Ty);
  Id getScope(SyncScope::ID Which);
  Id getSemantics(AtomicOrdering Ordering, unsigned Opcode);
  void writeAccess(const MachineInstr &MI);
  void writeAtomic(const MachineInstr &MI);

  // SPIRVWriteControl.cpp
  Id getLabel(const MachineBasicBlock *Block) const {
    return Labels[Block->getNumber()];
  }
  Id getArgument(Register Reg, Type *Ty);
  Pointer findPointer(const MachineInstr &Def);
  bool reachesIntegerPhi(Register Reg);
  void writeIntegerForm(Register Reg);
  Id writeResult(const MachineInstr &MI, unsigned Opcode, Type *Ty,
                 ArrayRef<Operand> Inputs);
  void writeCall(const MachineInstr &MI);
  void writeMarker(const MachineInstr &MI, const MDNode &Form);
  void writePhi(const MachineInstr &MI);
  void writeSwitch(const MachineInstr &MI);
  void writeMerge(const MachineBasicBlock &Block);
  void writeLoopControl(const MachineBasicBlock &Block);
  void writeEnding(const MachineBasicBlock &Block);

  const MachineFunction &MF;
  const MachineRegisterInfo &MRI;
  Declarations &Decls;
  DebugInfo &Debug;
  ModuleStream &Out;
  References Used;
  const Signature &Sig;
  SmallVector<Id, 8> Parameters;
  std::vector<Content> Contents;
  /// None for a block that cannot be reached.
  std::vector<Id> Labels;
  DenseMap<int, Pointer> Slots;
  /// The integer forms of variables and parameters.
  DenseMap<unsigned, Id> Integers;
  /// Their forms with other pointees.
  DenseMap<std::pair<unsigned, Type *>, Id> Casts;
  /// Those of the current block, until its last phi is written.
  SmallVector<Register, 2> PointerPhis;
  /// Made only if a loop has a control.
  std::optional<MachineLoopInfo> Loops;
  SmallPtrSet<const MachineBasicBlock *, 4> Merges;
  const bool MarksWraps;
  /// By storage class.
  SmallDenseMap<unsigned, Id> Nulls, Shifts;
  /// The place in the source that the block has last named.
  const DILocation *Line = nullptr;
};

} // namespace llvm::SPIRV

#endif
