// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The last pass: it writes each function as it comes, then the entry points,
// and then the module.

#include "Machine/SPIRVFunctionWriter.h"
#include "SPIRV.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::SPIRV;

namespace {

class ModuleWriter final : public MachineFunctionPass {
public:
  static char ID;
  ModuleWriter(const TargetMachine &TM, raw_ostream &OS, CodeGenFileType Kind)
      : MachineFunctionPass(ID), OS(OS), Kind(Kind),
        Out(*TM.getMCInstrInfo(), Kind == CodeGenFileType::AssemblyFile,
            TM.getTargetTriple()) {}

  StringRef getPassName() const override { return "SPIR-V Module Writer"; }
  bool runOnMachineFunction(MachineFunction &MF) override;
  bool doFinalization(Module &M) override;

private:
  Declarations &getDeclarations(const Module &M);
  void writeStackUsage(const Function &F, const FunctionWriter &Written,
                       StringRef Path);

  raw_ostream &OS;
  std::optional<raw_fd_ostream> StackUsage;
  CodeGenFileType Kind;
  ModuleStream Out;
  std::optional<Declarations> Decls;
  std::optional<DebugInfo> Debug;
};

} // namespace

char ModuleWriter::ID;

FunctionPass *SPIRV::createModuleWriter(const TargetMachine &TM,
                                        raw_ostream &OS, CodeGenFileType Kind) {
  return new ModuleWriter(TM, OS, Kind);
}

// Made late, because the IR passes run after every doInitialization().
Declarations &ModuleWriter::getDeclarations(const Module &M) {
  if (!Decls)
    Debug.emplace(Decls.emplace(M, Out));
  return *Decls;
}

bool ModuleWriter::runOnMachineFunction(MachineFunction &MF) {
  const Function &F = MF.getFunction();
  if (isel::hasRefusals(*F.getParent()))
    return false;
  MF.RenumberBlocks();
  Declarations &Declared = getDeclarations(*F.getParent());
  FunctionWriter Writer(MF, Declared, *Debug);
  Writer.write();
  if (const std::string &Path = MF.getTarget().Options.StackUsageOutput;
      !Path.empty())
    writeStackUsage(F, Writer, Path);
  if (uint64_t Most =
          F.getFnAttributeAsParsedInteger("warn-stack-size", UINT64_MAX);
      Writer.VariableBytes > Most)
    F.getContext().diagnose(
        DiagnosticInfoStackSize(F, Writer.VariableBytes, Most, DS_Warning));
  if (!Out.getExcess().empty())
    isel::diagnose(F, Out.getExcess(), {});
  return false;
}

/// A function's variables are all of its frame that the module decides.
void ModuleWriter::writeStackUsage(const Function &F,
                                   const FunctionWriter &Written,
                                   StringRef Path) {
  std::error_code Failure;
  if (!StackUsage)
    StackUsage.emplace(Path, Failure, sys::fs::OF_Text);
  if (Failure)
    return isel::diagnose(*F.getParent(),
                          "cannot write '" + Path + "': " + Failure.message());
  if (const DISubprogram *Source = F.getSubprogram())
    *StackUsage << Source->getFilename() << ':' << Source->getLine();
  else
    *StackUsage << F.getParent()->getName();
  *StackUsage << ':' << F.getName() << '\t' << Written.VariableBytes
              << (Written.HasVariableArrays ? "\tdynamic\n" : "\tstatic\n");
}

bool ModuleWriter::doFinalization(Module &M) {
  if (isel::hasRefusals(M))
    return false;
  getDeclarations(M).finish();
  for (const Function &F : M)
    if (isEntryPoint(F) && Decls->Uses.contains(&F))
      Decls->writeEntryPoint(F);
  Debug->finish();
  // A module without an entry point must be a library.
  if (none_of(M, isEntryPoint))
    Out.require(CapabilityLinkage);
  Out.finish();
  if (!Out.getExcess().empty())
    isel::diagnose(M, Out.getExcess());
  if (Kind != CodeGenFileType::Null && !isel::hasRefusals(M))
    Out.write(OS);
  return false;
}

// The target machine adds the writer itself, so there is nothing to register.
extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeSPIRVAsmPrinter() {}
