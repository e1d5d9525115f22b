// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Constants, comparisons, selects, extensions, accesses and calls.

#include "Select/AMDGPUEmitter.h"
#include "llvm/CodeGen/ISDOpcodes.h"

using namespace llvm;
using namespace AMDGPU;

bool Emitter::isVector(Register Reg) const {
  return Reg.isVirtual() ? isVectorClass(*MRI.getRegClass(Reg))
                         : TRI.getEncodingValue(Reg) >= FirstVector;
}

void Emitter::keepingSCC(function_ref<void()> Body) {
  // scc never outlives its block.
  auto Next = std::find_if(InsertPt, MBB->end(), [&](const MachineInstr &MI) {
    return MI.readsRegister(SCC, &TRI) || MI.modifiesRegister(SCC, &TRI);
  });
  bool Keeps = Next != MBB->end() && Next->readsRegister(SCC, &TRI);
  if (Keeps)
    emit(S_CSELECT_B32).imm(1).imm(0).def(SpareWord);
  Body();
  if (Keeps)
    emit(S_CMP_NE_U32).use(SpareWord).imm(0).insert();
}

MachineOperand Emitter::use(Register Reg, unsigned SubReg) {
  MachineOperand Op = MachineOperand::CreateReg(Reg, /*isDef=*/false);
  Op.setSubReg(SubReg);
  return Op;
}

Register Emitter::emitConstant(Register Result, int64_t Value) {
  if (Result.isVirtual() && getBits(Result) == 64)
    return emit(isVector(Result) ? V_CONSTANT64 : S_CONSTANT64)
        .imm(Value)
        .def(Result);
  return emit(isVector(Result) ? V_MOV_B32 : S_MOV_B32)
      .imm(int32_t(Value))
      .def(Result);
}

Register Emitter::emitTuple(Register Result, ArrayRef<Register> Parts) {
  MachineInstrBuilder Tuple = emitRaw(REG_SEQUENCE).addDef(Result);
  unsigned First = 0;
  for (Register Part : Parts) {
    Tuple.addReg(Part).addImm(getSubRegister(First, getBits(Part) / 32));
    First += getBits(Part) / 32;
  }
  return Result;
}

Register Emitter::emitOperation(Register Result, const Operation &Row,
                                ArrayRef<Register> Args) {
  bool IsScalar = Row.Scalar && !isVector(Result);
  isel::PendingInstr Instr = emit(IsScalar ? Row.Scalar : Row.Vector);
  for (size_t I = 0; I != Args.size(); ++I)
    (void)Instr.use(Args[!IsScalar && Row.Reversed ? 1 - I : I]);
  return Instr.def(Result);
}

Register Emitter::emitCompare(Register Result, CmpInst::Predicate Predicate,
                              MVT VT, Register L, Register R) {
  const Comparison &Row = getComparison(Predicate, VT);
  if (Row.Scalar && !isVector(L) && !isVector(R))
    return emit(S_COMPARE).imm(Row.Scalar).use(L).use(R).def(Result);
  return emit(Row.Vector).use(L).use(R).def(Result);
}

Register Emitter::emitSelect(Register Result, Register Mask, Register IfTrue,
                             Register IfFalse) {
  return emit(getSelect(isVector(Result), getBits(Result)))
      .use(IfFalse)
      .use(IfTrue)
      .use(Mask)
      .def(Result);
}

Register Emitter::emitExtension(Register Result, Register From, unsigned Bits,
                                bool Signed) {
  bool Vector = isVector(Result);
  if (getBits(Result) == 64) {
    Register Low = Bits == 32
                       ? From
                       : emitExtension(create(Vector, 32), From, Bits, Signed);
    Register High =
        Signed ? emitOperation(create(Vector, 32),
                               *findOperation(ISD::SRA, MVT::i32, MVT::i32),
                               {Low, emitWord(31)})
               : emitWord(0);
    return emitTuple(Result, {Low, High});
  }
  if (Bits == 1) {
    Register One = emitWord(Signed ? -1 : 1);
    return emitSelect(Result, From, One, emitWord(0));
  }
  if (!Signed)
    return emit(Vector ? V_AND_B32 : S_AND_B32)
        .imm(int64_t(maxUIntN(Bits)))
        .use(From)
        .def(Result);
  if (Vector)
    return emit(V_BFE_I32).use(From).imm(0).imm(Bits).def(Result);
  return emit(Bits == 8 ? S_SEXT_I32_I8 : S_SEXT_I32_I16).use(From).def(Result);
}

Register Emitter::emitLowBit(Register Result, Register From) {
  bool Vector = isVector(From);
  Register Bit = emit(Vector ? V_AND_B32 : S_AND_B32)
                     .imm(1)
                     .add(use(From, getBits(From) == 64 ? sub0 : 0))
                     .def();
  return emitCompare(Result, CmpInst::ICMP_NE, MVT::i32, Bit, emitWord(0));
}

void Emitter::emitAccess(Register Data, const MachineOperand &Address,
                         int64_t Offset, MachineMemOperand *Memory) {
  bool Stores = Memory->isStore();
  if (Memory->getAddrSpace() == PrivateSpace && Memory->getSize() == 8) {
    Register Halves[2];
    for (unsigned I : {0, 1}) {
      Halves[I] = create(/*Vector=*/true, 32);
      if (Stores)
        copy(Halves[I], Data, getSubRegister(I));
      emitAccess(
          Halves[I], Address, Offset + int64_t(4) * I,
          MF.getMachineMemOperand(Memory, int64_t(4) * I, LLT::scalar(32)));
    }
    if (!Stores)
      emitTuple(Data, Halves);
    return;
  }
  auto [Opcode, Policy] = chooseAccess(
      *Memory, C, !Stores && !isVector(Data) && suitsScalarUnit(*Memory));
  isel::PendingInstr Access =
      emit(Address.isFI() ? findBasedForm(Opcode)->Based : Opcode);
  (void)Access.add(Address).mem(Memory);
  if (Stores)
    Access.use(Data).imm(Offset).imm(Policy).insert();
  else
    Access.imm(Offset).imm(Policy).def(Data);
}

void Emitter::emitPerform(unsigned Opcode, ArrayRef<Register> Args) {
  MachineInstrBuilder Perform = emitRaw(PERFORM).addImm(Opcode);
  for (Register Arg : Args)
    Perform.addReg(Arg);
}

void Emitter::emitTake(Register Result, bool IsVector) {
  emitRaw(TAKE).addDef(Result).addImm(IsVector);
}

void Emitter::emitReturn(ArrayRef<Register> Results) {
  MachineInstrBuilder Return = emitRaw(RETURN);
  for (Register Result : Results)
    Return.addReg(Result);
}
