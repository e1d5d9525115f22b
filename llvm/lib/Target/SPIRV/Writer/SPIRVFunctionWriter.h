// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Writes one selected function. It gives each virtual register an id, restores
// the types that machine IR has erased, and orders the blocks.

#ifndef LLVM_LIB_TARGET_SPIRV_WRITER_SPIRVFUNCTIONWRITER_H
#define LLVM_LIB_TARGET_SPIRV_WRITER_SPIRVFUNCTIONWRITER_H

#include "SPIRVDeclarations.h"

#include "llvm/CodeGen/MachineFunction.h"

namespace llvm::SPIRV {

class FunctionWriter {
public:
  FunctionWriter(const MachineFunction &MF, Declarations &Decls);
  void write();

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
  void writeInstruction(const MachineInstr &MI);
  void writePlain(const MachineInstr &MI);
  void writeSelect(const MachineInstr &MI);
  void writeOrderTest(const MachineInstr &MI);

  // SPIRVWriteMemory.cpp
  Pointer getSlot(int Index);
  Id toInteger(const Pointer &Address, ModuleStream::Section Where,
               Id Result = Id::None);
  Id getPointer(Register Reg, Type *Pointee, EnumerantId Storage);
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
  void writeResult(const MachineInstr &MI, unsigned Opcode, Type *Ty,
                   ArrayRef<Operand> Inputs);
  void writeCall(const MachineInstr &MI);
  void writeMarker(const MachineInstr &MI, const MDNode &Form);
  void writePhi(const MachineInstr &MI);
  void writeSwitch(const MachineInstr &MI);
  void writeMerge(const MachineBasicBlock &Block);
  void writeEnding(const MachineBasicBlock &Block);

  const MachineFunction &MF;
  const MachineRegisterInfo &MRI;
  Declarations &Decls;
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
};

} // namespace llvm::SPIRV

#endif
