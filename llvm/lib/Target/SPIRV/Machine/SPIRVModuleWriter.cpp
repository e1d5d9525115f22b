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
            getMinorVersion(TM.getTargetTriple())) {}

  StringRef getPassName() const override { return "SPIR-V Module Writer"; }
  bool runOnMachineFunction(MachineFunction &MF) override;
  bool doFinalization(Module &M) override;

private:
  Declarations &getDeclarations(const Module &M);
  void writeStackUsage(const Function &F, const FunctionWriter &Written,
                       StringRef Path);
  void writeEntryPoint(const Function &F);
  void writeKernelModes(const Function &F, Id Name);

  raw_ostream &OS;
  std::optional<raw_fd_ostream> StackUsage;
  CodeGenFileType Kind;
  ModuleStream Out;
  std::optional<Declarations> Decls;
};

} // namespace

char ModuleWriter::ID;

FunctionPass *SPIRV::createModuleWriter(const TargetMachine &TM,
                                        raw_ostream &OS, CodeGenFileType Kind) {
  return new ModuleWriter(TM, OS, Kind);
}

// Made late, because the IR passes run after every doInitialization().
Declarations &ModuleWriter::getDeclarations(const Module &M) {
  return Decls ? *Decls : Decls.emplace(M, Out);
}

bool ModuleWriter::runOnMachineFunction(MachineFunction &MF) {
  const Function &F = MF.getFunction();
  if (isel::hasRefusals(*F.getParent()))
    return false;
  MF.RenumberBlocks();
  FunctionWriter Writer(MF, getDeclarations(*F.getParent()));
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

/// The low half says which scalar type, and the high half how many.
static uint32_t encodeTypeHint(Type *Ty) {
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  unsigned Scalar = Log2_32(Ty->getScalarSizeInBits() / 8);
  return (Vector ? Vector->getNumElements() : 0) << 16 |
         (Ty->isFPOrFPVectorTy() ? Scalar + 3 : Scalar);
}

void ModuleWriter::writeKernelModes(const Function &F, Id Name) {
  constexpr std::pair<StringLiteral, EnumerantId> Sizes[] = {
      {"reqd_work_group_size", ModeLocalSize},
      {"work_group_size_hint", ModeLocalSizeHint},
      {"intel_reqd_sub_group_size", ModeSubgroupSize}};
  for (auto [Key, Mode] : Sizes) {
    const MDNode *Node = F.getMetadata(Key);
    if (!Node)
      continue;
    Operands Inputs = {Name, Mode};
    for (const MDOperand &Size : Node->operands())
      Inputs.push_back(
          Operand::number(mdconst::extract<ConstantInt>(Size)->getZExtValue()));
    Inputs.resize(Mode == ModeSubgroupSize ? 3 : 5, Operand::number(1));
    Out.emit(Out.Modes, OpExecutionMode, Inputs);
  }
  if (const MDNode *Hint = F.getMetadata("vec_type_hint"))
    Out.emit(
        Out.Modes, OpExecutionMode,
        {Name, ModeVecTypeHint,
         Operand::number(encodeTypeHint(
             mdconst::extract<Constant>(Hint->getOperand(0))->getType()))});
  // What the source allows to be fused has become llvm.fmuladd.
  Out.emit(Out.Modes, OpExecutionMode, {Name, ModeContractionOff});
}

void ModuleWriter::writeEntryPoint(const Function &F) {
  Id Name = Decls->getSignature(F).Name;
  Operands Inputs = {
      Decls->IsShader ? ExecutionModelGLCompute : ExecutionModelKernel, Name,
      Operand::string(GlobalValue::dropLLVMManglingEscape(F.getName()))};
  // The interface is every variable in the call tree; before 1.4, only inputs.
  References Reached;
  Reached.insert(&F);
  for (size_t I = 0; I != Reached.size(); ++I) {
    if (const auto *Variable = dyn_cast<GlobalVariable>(Reached[I])) {
      Pointer Address = Decls->getVariable(*Variable);
      if (Out.getMinorVersion() >= 4 || Address.Storage == StorageInput)
        Inputs.push_back(Address.Value);
    }
    if (auto Found = Decls->Uses.find(Reached[I]); Found != Decls->Uses.end())
      Reached.insert(Found->second.begin(), Found->second.end());
  }
  Out.emit(Out.EntryPoints, OpEntryPoint, Inputs);
  if (!Decls->IsShader)
    return writeKernelModes(F, Name);
  Inputs = {Name, ModeLocalSize};
  std::array<unsigned, 3> Counts = *getThreadCounts(F);
  for (unsigned Count : Counts)
    Inputs.push_back(Operand::number(Count));
  Out.emit(Out.Modes, OpExecutionMode, Inputs);
}

bool ModuleWriter::doFinalization(Module &M) {
  if (isel::hasRefusals(M))
    return false;
  getDeclarations(M).finish();
  for (const Function &F : M)
    if (isEntryPoint(F) && Decls->Uses.contains(&F))
      writeEntryPoint(F);
  // A module without an entry point must be a library.
  if (none_of(M, isEntryPoint))
    Out.require(CapabilityLinkage);
  if (!Out.getExcess().empty())
    isel::diagnose(M, Out.getExcess());
  if (Kind != CodeGenFileType::Null && !isel::hasRefusals(M))
    Out.write(OS);
  return false;
}

// The target machine adds the writer itself, so there is nothing to register.
extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeSPIRVAsmPrinter() {}
