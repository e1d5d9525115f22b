// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The SPIR-V target: OpenCL kernels and Vulkan compute shaders.

include "llvm/Target/Target.td"
include "llvm/TableGen/SearchableTable.td"

include "SPIRVEnumerants.td"
include "SPIRVExtendedSets.td"
include "SPIRVRegisterInfo.td"
include "SPIRVInstrFormats.td"
include "SPIRVInstrModule.td"
include "SPIRVInstrArithmetic.td"
include "SPIRVInstrMemory.td"
include "SPIRVInstrControl.td"
include "SPIRVBuiltins.td"

def : ProcessorModel<"generic", NoSchedModel, []>;

def SPIRVInstrInfo : InstrInfo;

def SPIRV : Target { let InstructionSet = SPIRVInstrInfo; }
