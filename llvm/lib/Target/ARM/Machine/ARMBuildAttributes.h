// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The build attributes, by which a linker tells whether objects fit together.

#ifndef LLVM_LIB_TARGET_ARM_MACHINE_ARMBUILDATTRIBUTES_H
#define LLVM_LIB_TARGET_ARM_MACHINE_ARMBUILDATTRIBUTES_H

namespace llvm {

class ARMTargetStreamer;
class Module;
class TargetMachine;

void emitARMBuildAttributes(const Module &M, const TargetMachine &TM,
                            ARMTargetStreamer &Out);

} // namespace llvm

#endif
