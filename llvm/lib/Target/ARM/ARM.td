// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The ARM target: ARMv7-A in the A32 instruction set, with VFPv3.

include "llvm/Target/Target.td"
include "llvm/CodeGen/ISelCommon/ISelCommon.td"

include "ARMFeatures.td"
include "ARMRegisterInfo.td"
include "ARMOperands.td"
include "ARMInstrFormats.td"
include "ARMInstrInteger.td"
include "ARMInstrMemory.td"
include "ARMInstrControl.td"
include "ARMInstrAtomic.td"
include "ARMInstrVFP.td"

def ARMInstrInfo : InstrInfo;

def ARM : Target { let InstructionSet = ARMInstrInfo; }
