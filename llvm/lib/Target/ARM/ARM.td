// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The ARM target: the 32-bit architectures from ARMv4 on, in A32 and Thumb, with VFP, NEON and MVE.

include "llvm/Target/Target.td"
include "llvm/TableGen/SearchableTable.td"
include "llvm/CodeGen/ISelCommon/IR/IntrinsicTable.td"
include "llvm/CodeGen/ISelCommon/Select/Patterns.td"
include "llvm/CodeGen/ISelCommon/CPU/CPUNodes.td"

include "ARMFeatures.td"
include "ARMRegisterInfo.td"
include "ARMOperands.td"
include "ARMInstrFormats.td"
include "ARMInstrInteger.td"
include "ARMInstrMemory.td"
include "ARMInstrControl.td"
include "ARMInstrAtomic.td"
include "ARMInstrVFP.td"
include "ARMInstrVFPLater.td"
include "ARMInstrThumb.td"
include "ARMInstrAssembly.td"
include "ARMInstrSystem.td"
include "ARMInstrRareForms.td"
include "ARMInstrThumb1.td"
include "ARMInstrSecurity.td"
include "ARMInstrVFPAssembly.td"
include "ARMInstrDSP.td"
include "ARMInstrNEON.td"
include "ARMInstrNEONMoves.td"
include "ARMInstrNEONLater.td"
include "ARMInstrHalves.td"
include "ARMInstrMainline.td"
include "MVE/ARMBeatFormats.td"
include "MVE/ARMBeatArithmetic.td"
include "MVE/ARMBeatScalars.td"
include "MVE/ARMBeatMemory.td"
include "ARMIntrinsics.td"
include "MVE/ARMBeatIntrinsics.td"
include "ARMSchedule.td"

def ARMInstrInfo : InstrInfo;

def ARM : Target {
  let InstructionSet = ARMInstrInfo;
  let AllowRegisterRenaming = 1;
}
