// Compiles IR in memory, through LLVM's C API. The first module is refused, and the second compiles.

#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <stdio.h>
#include <string.h>

static void compile(LLVMTargetMachineRef machine, const char *text) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMMemoryBufferRef input = LLVMCreateMemoryBufferWithMemoryRange(text, strlen(text), "input", 1);
  LLVMMemoryBufferRef code = NULL;
  LLVMModuleRef module;
  char *error = NULL;
  if (LLVMParseIRInContext(context, input, &module, &error) ||
      LLVMTargetMachineEmitToMemoryBuffer(machine, module, LLVMAssemblyFile, &error, &code))
    printf("refused: %s\n", error);
  else
    fwrite(LLVMGetBufferStart(code), 1, LLVMGetBufferSize(code), stdout);
  LLVMDisposeMessage(error);
  LLVMDisposeMemoryBuffer(code);
  LLVMContextDispose(context);
}

int main(void) {
  LLVMInitializeAllTargetInfos();
  LLVMInitializeAllTargets();
  LLVMInitializeAllTargetMCs();
  LLVMInitializeAllAsmPrinters();
  LLVMInitializeAllAsmParsers();

  const char *triple = "thumbv7em-none-eabihf";
  LLVMTargetRef target;
  if (LLVMGetTargetFromTriple(triple, &target, NULL))
    return 1;
  LLVMTargetMachineRef machine = LLVMCreateTargetMachine(
      target, triple, "cortex-m4", "", LLVMCodeGenLevelDefault, LLVMRelocDefault, LLVMCodeModelDefault);
  LLVMSetTargetMachineGlobalISel(machine, 1);

  compile(machine, "define void @collected() gc \"shadow-stack\" { ret void }");
  compile(machine, "define i32 @square(i32 %x) { %y = mul i32 %x, %x ret i32 %y }");
  LLVMDisposeTargetMachine(machine);
}
