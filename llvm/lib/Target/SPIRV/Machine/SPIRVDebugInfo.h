// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A kernel's scopes, variables and types, as OpenCL.DebugInfo.100. Each is
// written when it is first asked for. Vulkan does not take this set, so a
// shader has only lines.

#ifndef LLVM_LIB_TARGET_SPIRV_MACHINE_SPIRVDEBUGINFO_H
#define LLVM_LIB_TARGET_SPIRV_MACHINE_SPIRVDEBUGINFO_H

#include "Machine/SPIRVDeclarations.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace llvm::SPIRV {

class DebugInfo {
public:
  explicit DebugInfo(Declarations &Decls) : Decls(Decls), Out(Decls.Out) {}

  Id getPath(const DIFile *File);
  bool describesVariables(const Function &F) const;

  /// These write into the current function.
  void enterScope(const DILocation &Loc);
  void place(EnumerantId How, const DILocalVariable *Variable, Id Where);

  /// Describes the module's variables.
  void finish();

private:
  Id emit(EnumerantId Kind, ArrayRef<Operand> Inputs, Id Result = Id::None,
          ModuleStream::Section Where = ModuleStream::Descriptions);
  Id get(const MDNode *Node);
  Id getName(StringRef Name);
  Id getSize(uint64_t Bits);
  Id getSource(const DIFile *File);
  Id getParent(const DIScope *Scope);
  Id describe(const MDNode *Node);
  Id describeFunction(const DISubprogram &Source);
  Id describeDerived(const DIDerivedType &Ty);
  Id describeArray(const DICompositeType &Ty);
  Id describeRecord(const DICompositeType &Ty);
  template <typename Node> Operands declare(const Node &Source, Id Type);

  Declarations &Decls;
  ModuleStream &Out;
  DenseMap<const MDNode *, Id> Known;
  DenseMap<const DIFile *, Id> Paths;
  DenseMap<const DISubprogram *, const Function *> Definitions;
};

} // namespace llvm::SPIRV

#endif
