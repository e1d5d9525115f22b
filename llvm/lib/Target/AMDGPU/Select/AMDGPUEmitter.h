// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The instructions for what no pattern covers, for FastISel, GlobalISel and the
// passes that follow them. The class of a result says which unit computes it.

#ifndef LLVM_LIB_TARGET_AMDGPU_SELECT_AMDGPUEMITTER_H
#define LLVM_LIB_TARGET_AMDGPU_SELECT_AMDGPUEMITTER_H

#include "AMDGPUFunctionInfo.h"
#include "AMDGPURegisterInfo.h"
#include "Select/AMDGPUTables.h"
#include "llvm/CodeGen/ISelCommon/Select/InstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

namespace llvm::AMDGPU {

class Emitter : public isel::InstrBuilder {
public:
  explicit Emitter(MachineFunction &MF)
      : InstrBuilder(MF, {}), C(AMDGPUFunctionInfo::get(MF).Hardware),
        Exec(narrow(EXEC)) {}

  /// The instruction for a _MASK pseudo.
  unsigned forMasks(unsigned Opcode) const {
    return C.WaveSize == 32 ? findChoice(Opcode)->Other
                            : findChoice(Opcode)->Usual;
  }
  isel::PendingInstr emitOnMasks(unsigned Opcode) {
    return emit(forMasks(Opcode));
  }
  /// The part of a pair that holds a lane mask.
  MCRegister narrow(MCRegister Pair) const {
    return C.WaveSize == 32 ? TRI.getSubReg(Pair, sub0) : Pair;
  }
  bool needsSCC(MachineBasicBlock::iterator From) const;
  /// Runs \p Body, and restores scc after it if that is still needed.
  void keepingSCC(function_ref<void()> Body);

  Register create(bool Vector, unsigned Bits) {
    return MRI.createVirtualRegister(getClass(Vector, Bits));
  }
  Register createMask() { return create(/*Vector=*/false, C.WaveSize); }
  bool isVector(Register Reg) const;
  bool isAccumulator(Register Reg) const {
    return Reg.isVirtual() ? isAccumulatorClass(*MRI.getRegClass(Reg))
                           : TRI.getEncodingValue(Reg) >= FirstAccumulator;
  }
  unsigned getBits(Register Reg) const {
    return TRI.getRegSizeInBits(*MRI.getRegClass(Reg));
  }
  static MachineOperand use(Register Reg, unsigned SubReg = 0);

  Register emitConstant(Register Result, int64_t Value);
  Register emitWord(int64_t Value) {
    return emitConstant(create(false, 32), Value);
  }
  Register emitTuple(Register Result, ArrayRef<Register> Parts);
  /// Any but a product of 64 bits, which is the next one's.
  Register emitOperation(Register Result, const Operation &Row,
                         ArrayRef<Register> Args);
  Register emitProduct(Register Result, Register L, Register R,
                       bool OfSignedWords);
  /// On the scalar unit, if both sides are there and it has the test.
  Register emitCompare(Register Result, CmpInst::Predicate Predicate, MVT VT,
                       Register L, Register R);
  Register emitSelect(Register Result, Register Mask, Register IfTrue,
                      Register IfFalse);
  /// \p From holds a lane mask if \p Bits is 1.
  Register emitExtension(Register Result, Register From, unsigned Bits,
                         bool Signed);
  Register emitLowBit(Register Result, Register From);
  /// Loads or stores \p Data. \p Address is a register or a slot.
  void emitAccess(Register Data, const MachineOperand &Address, int64_t Offset,
                  MachineMemOperand *Memory);

  void emitMarker(unsigned Opcode, ArrayRef<Register> Args,
                  ArrayRef<Register> Results);

  // AMDGPUCalls.cpp
  /// The value that \p Reg had when the function started.
  Register readAtEntry(MCRegister Reg, MachineInstr *After = nullptr);
  void emitFormals(ArrayRef<Register> Results);
  void emitCall(Register Target, ArrayRef<Register> Args,
                ArrayRef<Register> Results);
  void emitReturn(ArrayRef<Register> Values);

  const Chip &C;
  const MCRegister Exec;

private:
  Register emitHalves(Register Result, std::pair<unsigned, unsigned> Opcodes,
                      Register L, Register R, Register Mask = {});
  SmallVector<Register, 8> split(ArrayRef<Register> Values);
  void define(ArrayRef<Register> Results,
              function_ref<Register(unsigned)> GetWord);
};

} // namespace llvm::AMDGPU

#endif
