// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The two functions of the C API that generate code. Upstream's return success
// after an error that went to the diagnostic handler; these return the error.

#include "Listener.h"
#include "llvm-c/Core.h"
#include "llvm-c/TargetMachine.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

static LLVMBool fail(StringRef Text, char **Message) {
  *Message = LLVMCreateMessage(Text.rtrim().str().c_str());
  return true;
}

static LLVMBool emit(LLVMTargetMachineRef Machine, Module &M,
                     LLVMCodeGenFileType Kind, SmallVectorImpl<char> &Bytes,
                     char **Message) {
  auto &TM = *reinterpret_cast<TargetMachine *>(Machine);
  M.setDataLayout(TM.createDataLayout());
  trellis::Listener Heard(M.getContext());
  raw_svector_ostream OS(Bytes);
  legacy::PassManager Passes;
  TM.addPassesToEmitFile(Passes, OS, nullptr,
                         Kind == LLVMAssemblyFile
                             ? CodeGenFileType::AssemblyFile
                             : CodeGenFileType::ObjectFile);
  Passes.run(M);
  return !Heard.getErrors().empty() && fail(Heard.getErrors(), Message);
}

// NOLINTBEGIN(readability-identifier-naming): the API has these names.
LLVMBool LLVMTargetMachineEmitToMemoryBuffer(LLVMTargetMachineRef T,
                                             LLVMModuleRef M,
                                             LLVMCodeGenFileType codegen,
                                             char **ErrorMessage,
                                             LLVMMemoryBufferRef *OutMemBuf) {
  SmallVector<char, 0> Bytes;
  LLVMBool Failed = emit(T, *unwrap(M), codegen, Bytes, ErrorMessage);
  *OutMemBuf =
      LLVMCreateMemoryBufferWithMemoryRangeCopy(Bytes.data(), Bytes.size(), "");
  return Failed;
}

LLVMBool LLVMTargetMachineEmitToFile(LLVMTargetMachineRef T, LLVMModuleRef M,
                                     const char *Filename,
                                     LLVMCodeGenFileType codegen,
                                     char **ErrorMessage) {
  SmallVector<char, 0> Bytes;
  if (emit(T, *unwrap(M), codegen, Bytes, ErrorMessage))
    return true;
  Error Failure = writeToOutput(Filename, [&](raw_ostream &OS) {
    OS << Bytes;
    return Error::success();
  });
  return Failure && fail(toString(std::move(Failure)), ErrorMessage);
}
// NOLINTEND(readability-identifier-naming)
