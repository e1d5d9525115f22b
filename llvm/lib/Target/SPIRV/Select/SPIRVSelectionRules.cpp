// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The tables of comparisons and atomics, and the shared sequences.

#include "Select/SPIRVSelectionRules.h"
#include "SPIRVSubtarget.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::SPIRV;

// Each table is in the order of LLVM's predicates.
Comparison SPIRV::getComparison(CmpInst::Predicate Predicate, bool OfBools) {
  static constexpr unsigned Floats[] = {OpFOrdEqual,
                                        OpFOrdGreaterThan,
                                        OpFOrdGreaterThanEqual,
                                        OpFOrdLessThan,
                                        OpFOrdLessThanEqual,
                                        OpFOrdNotEqual,
                                        OpOrdered,
                                        OpUnordered,
                                        OpFUnordEqual,
                                        OpFUnordGreaterThan,
                                        OpFUnordGreaterThanEqual,
                                        OpFUnordLessThan,
                                        OpFUnordLessThanEqual,
                                        OpFUnordNotEqual};
  static constexpr unsigned Integers[] = {
      OpIEqual,    OpINotEqual,      OpUGreaterThan, OpUGreaterThanEqual,
      OpULessThan, OpULessThanEqual, OpSGreaterThan, OpSGreaterThanEqual,
      OpSLessThan, OpSLessThanEqual};
  // As a signed number, true is -1.
  static constexpr Comparison Bools[] = {
      {OpLogicalEqual},     {OpLogicalNotEqual}, {BOOL_LESS, true},
      {BOOL_AT_MOST, true}, {BOOL_LESS},         {BOOL_AT_MOST},
      {BOOL_LESS},          {BOOL_AT_MOST},      {BOOL_LESS, true},
      {BOOL_AT_MOST, true}};
  if (CmpInst::isFPPredicate(Predicate))
    return {Floats[Predicate - CmpInst::FCMP_OEQ]};
  unsigned Index = Predicate - CmpInst::ICMP_EQ;
  return OfBools ? Bools[Index] : Comparison{Integers[Index]};
}

ArrayRef<AtomicUpdate> SPIRV::getAtomicUpdates() {
  using RMW = AtomicRMWInst;
  static constexpr AtomicUpdate Updates[] = {
      {RMW::Xchg, ISD::ATOMIC_SWAP, G_ATOMICRMW_XCHG, OpAtomicExchange},
      {RMW::Add, ISD::ATOMIC_LOAD_ADD, G_ATOMICRMW_ADD, OpAtomicIAdd},
      {RMW::Sub, ISD::ATOMIC_LOAD_SUB, G_ATOMICRMW_SUB, OpAtomicISub},
      {RMW::And, ISD::ATOMIC_LOAD_AND, G_ATOMICRMW_AND, OpAtomicAnd},
      {RMW::Or, ISD::ATOMIC_LOAD_OR, G_ATOMICRMW_OR, OpAtomicOr},
      {RMW::Xor, ISD::ATOMIC_LOAD_XOR, G_ATOMICRMW_XOR, OpAtomicXor},
      {RMW::Min, ISD::ATOMIC_LOAD_MIN, G_ATOMICRMW_MIN, OpAtomicSMin},
      {RMW::Max, ISD::ATOMIC_LOAD_MAX, G_ATOMICRMW_MAX, OpAtomicSMax},
      {RMW::UMin, ISD::ATOMIC_LOAD_UMIN, G_ATOMICRMW_UMIN, OpAtomicUMin},
      {RMW::UMax, ISD::ATOMIC_LOAD_UMAX, G_ATOMICRMW_UMAX, OpAtomicUMax}};
  return Updates;
}

const AtomicUpdate *SPIRV::findAtomicUpdate(unsigned AtomicUpdate::*Key,
                                            unsigned Value) {
  for (const AtomicUpdate &Update : getAtomicUpdates())
    if (Update.*Key == Value)
      return &Update;
  return nullptr;
}

unsigned SPIRV::getResize(unsigned FromBits, unsigned ToBits) {
  if (FromBits == 1)
    return BOOL_ZEXT;
  return ToBits == 1 ? BOOL_TRUNC : OpUConvert;
}

Register Emitter::emitCompare(Register Result, CmpInst::Predicate Predicate,
                              Register L, Register R) {
  auto [Opcode, Swaps] =
      getComparison(Predicate, BoolsRegClass.hasSubClassEq(MRI.getRegClass(L)));
  return emit(Opcode).use(Swaps ? R : L).use(Swaps ? L : R).def(Result);
}

Register Emitter::emitExtract(Register Result, Register Vector, Lane Which) {
  if (const auto *Known = std::get_if<uint64_t>(&Which))
    return emit(OpCompositeExtract).use(Vector).imm(*Known).def(Result);
  return emit(OpVectorExtractDynamic)
      .use(Vector)
      .use(std::get<Register>(Which))
      .def(Result);
}

Register Emitter::emitInsert(Register Result, Register Vector, Register Value,
                             Lane Which) {
  if (const auto *Known = std::get_if<uint64_t>(&Which))
    return emit(OpCompositeInsert)
        .use(Value)
        .use(Vector)
        .imm(*Known)
        .def(Result);
  return emit(OpVectorInsertDynamic)
      .use(Vector)
      .use(Value)
      .use(std::get<Register>(Which))
      .def(Result);
}

Register Emitter::emitShuffle(Register Result, Register L, Register R,
                              ArrayRef<int> Mask) {
  MachineInstrBuilder Shuffle =
      emit(OpVectorShuffle).use(L).use(R).insert(Result);
  for (int Index : Mask)
    Shuffle.addImm(std::max(Index, 0));
  return Result;
}

Register Emitter::emitVector(Register Result, ArrayRef<Register> Lanes) {
  MachineInstrBuilder Vector = emit(OpCompositeConstruct).insert(Result);
  for (Register Value : Lanes)
    Vector.addReg(Value);
  return Result;
}

void Emitter::emitCall(Register Result, const GlobalValue *Callee,
                       ArrayRef<Register> Args) {
  MachineInstrBuilder Call = emit(Result ? OpFunctionCall : CALL_VOID)
                                 .add(MachineOperand::CreateGA(Callee, 0))
                                 .insert(Result);
  for (Register Arg : Args)
    Call.addReg(Arg);
}

void Emitter::emitReturn(ArrayRef<Register> Results) {
  if (Results.empty())
    emit(OpReturn).insert();
  else
    emit(OpReturnValue).use(Results[0]).insert();
}
