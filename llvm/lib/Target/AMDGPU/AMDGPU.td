// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The AMDGPU target: the compute instructions of gfx9, in waves of 64.

include "llvm/Target/Target.td"
include "llvm/TableGen/SearchableTable.td"
include "llvm/CodeGen/ISelCommon/ISelCommon.td"

include "AMDGPUFeatures.td"
include "AMDGPURegisterInfo.td"
include "AMDGPUInstrFormats.td"
include "AMDGPUSelection.td"
include "AMDGPUInstrScalar.td"
include "AMDGPUInstrInteger.td"
include "AMDGPUInstrFloat.td"
include "AMDGPUInstrMemory.td"
include "AMDGPUInstrControl.td"

def AMDGPUInstrInfo : InstrInfo;
def AMDGPU : Target { let InstructionSet = AMDGPUInstrInfo; }
