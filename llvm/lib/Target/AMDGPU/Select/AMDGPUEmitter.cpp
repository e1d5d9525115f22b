// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Constants, arithmetic, comparisons, selects, extensions and accesses.

#include "Select/AMDGPUEmitter.h"
#include "llvm/CodeGen/ISDOpcodes.h"

using namespace llvm;
using namespace AMDGPU;

bool Emitter::isVector(Register Reg) const {
  return Reg.isVirtual() ? isVectorClass(*MRI.getRegClass(Reg))
                         : TRI.getEncodingValue(Reg) >= FirstVector;
}

// scc never outlives its block.
bool Emitter::needsSCC(MachineBasicBlock::iterator From) const {
  auto Next = std::find_if(From, MBB->end(), [&](const MachineInstr &MI) {
    return MI.readsRegister(SCC, &TRI) || MI.modifiesRegister(SCC, &TRI);
  });
  return Next != MBB->end() && Next->readsRegister(SCC, &TRI);
}

void Emitter::keepingSCC(function_ref<void()> Body) {
  bool Keeps = needsSCC(InsertPt);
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
  // Not every number of words has a class.
  assert(getClass(isVector(Result), 32 * First) ==
             getClass(isVector(Result), getBits(Result)) &&
         "the parts do not fill the tuple");
  return Result;
}

/// The third source is \p Mask, or else the vector unit's carry.
Register Emitter::emitHalves(Register Result,
                             std::pair<unsigned, unsigned> Opcodes, Register L,
                             Register R, Register Mask) {
  SmallVector<Register, 2> Halves;
  for (auto [Opcode, Part] :
       {std::pair(Opcodes.first, sub0), std::pair(Opcodes.second, sub1)}) {
    isel::PendingInstr Pending = emit(Opcode);
    (void)Pending.add(use(L, Part)).add(use(R, Part));
    MachineInstrBuilder Half = (Mask ? Pending.use(Mask) : Pending).insert();
    Halves.push_back(Half.getReg(0));
    if (Half->getNumExplicitDefs() == 2)
      Mask = Half.getReg(1);
  }
  return emitTuple(Result, Halves);
}

Register Emitter::emitOperation(Register Result, const Operation &Row,
                                ArrayRef<Register> Args) {
  auto [Opcode, High] = Row.on(isVector(Result));
  assert(!(High && Row.Node == ISD::MUL) && "a product has cross terms");
  if (High)
    return emitHalves(Result, {Opcode, High}, Args[0], Args[1]);
  bool Swaps = Row.Reversed && Opcode == Row.Vector;
  isel::PendingInstr Instr = emit(Opcode);
  for (size_t I = 0; I != Args.size(); ++I)
    (void)Instr.use(Args[Swaps ? 1 - I : I]);
  return Instr.def(Result);
}

Register Emitter::emitProduct(Register Result, Register L, Register R,
                              bool OfSignedWords) {
  auto Compute = [&](unsigned Node, const MachineOperand &X,
                     const MachineOperand &Y) {
    return emit(findOperation(Node, MVT::i32, MVT::i32)
                    ->on(isVector(Result))
                    .first)
        .add(X)
        .add(Y)
        .def();
  };
  Register High = Compute(OfSignedWords ? ISD::MULHS : ISD::MULHU, use(L, sub0),
                          use(R, sub0));
  if (!OfSignedWords)
    for (auto [X, Y] : {std::pair(L, R), std::pair(R, L)})
      High = Compute(ISD::ADD, use(High),
                     use(Compute(ISD::MUL, use(X, sub0), use(Y, sub1))));
  return emitTuple(Result,
                   {Compute(ISD::MUL, use(L, sub0), use(R, sub0)), High});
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
  if (isVector(Result) && getBits(Result) == 64)
    return emitHalves(Result, {V_CNDMASK_B32, V_CNDMASK_B32}, IfFalse, IfTrue,
                      Mask);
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

void Emitter::emitMarker(unsigned Opcode, ArrayRef<Register> Args,
                         ArrayRef<Register> Results) {
  MachineInstrBuilder Perform = emitRaw(PERFORM).addImm(Opcode);
  for (Register Arg : Args)
    Perform.addReg(Arg);
  for (Register Result : Results)
    emitRaw(TAKE).addDef(Result).addImm(hasVectorResults(Opcode) ||
                                        MRI.getType(Result) == LLT::scalar(1));
}
