// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The AMDGPU target: gfx9 to gfx12. An instruction is described once, and two
// tables give its number and its bits in each generation.

include "llvm/Target/Target.td"
include "llvm/TableGen/SearchableTable.td"
include "llvm/CodeGen/ISelCommon/IR/IntrinsicTable.td"
include "llvm/CodeGen/ISelCommon/Select/Patterns.td"

include "AMDGPUFeatures.td"
include "AMDGPURegisterInfo.td"
include "AMDGPUOpcodes.td"
include "AMDGPULayouts.td"
include "AMDGPUInstrFormats.td"
include "AMDGPUSelection.td"
include "AMDGPUInstrScalar.td"
include "AMDGPUInstrInteger.td"
include "AMDGPUInstrFloat.td"
include "AMDGPUInstrLanes.td"
include "AMDGPUInstrMatrix.td"
include "AMDGPUInstrMemory.td"
include "AMDGPUInstrAtomic.td"
include "AMDGPUInstrResource.td"
include "AMDGPUInstrGraphics.td"
include "AMDGPUInstrControl.td"

def AMDGPUInstrInfo : InstrInfo;
def AMDGPU : Target { let InstructionSet = AMDGPUInstrInfo; }
