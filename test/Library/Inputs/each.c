// Usage: each CPU FILE...
//
// Compiles each file to FILE.o through the C API, with no diagnostic handler, and prints what
// came of it.

#include <llvm-c/Core.h>
#include <llvm-c/Disassembler.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <stdio.h>

static char *compile(LLVMContextRef context, const char *cpu, const char *file) {
  LLVMMemoryBufferRef input;
  LLVMModuleRef module;
  LLVMTargetRef target;
  char *error = NULL, output[4096];
  if (LLVMCreateMemoryBufferWithContentsOfFile(file, &input, &error) ||
      LLVMParseIRInContext(context, input, &module, &error) ||
      LLVMGetTargetFromTriple(LLVMGetTarget(module), &target, &error))
    return error;
  LLVMTargetMachineRef machine =
      LLVMCreateTargetMachine(target, LLVMGetTarget(module), cpu, "", LLVMCodeGenLevelDefault,
                              LLVMRelocDefault, LLVMCodeModelDefault);
  snprintf(output, sizeof output, "%s.o", file);
  LLVMTargetMachineEmitToFile(machine, module, output, LLVMObjectFile, &error);
  LLVMDisposeTargetMachine(machine);
  LLVMDisposeModule(module);
  return error;
}

int main(int count, char **args) {
  LLVMInitializeAllTargetInfos();
  LLVMInitializeAllTargets();
  LLVMInitializeAllTargetMCs();
  LLVMInitializeAllAsmPrinters();
  LLVMInitializeAllAsmParsers();
  LLVMInitializeAllDisassemblers();
  LLVMContextRef context = LLVMContextCreate();
  for (int i = 2; i != count; i++) {
    char *error = compile(context, args[1], args[i]);
    printf("%s: %s\n", args[i], error ? error : "compiled");
    fflush(stdout);
    LLVMDisposeMessage(error);
  }
  LLVMContextDispose(context);
  printf("native target: %d\n", !LLVMInitializeNativeTarget());
  printf("disassembler: %d\n", !!LLVMCreateDisasmCPU("armv7-none-eabi", args[1], NULL, 0, NULL, NULL));
}
