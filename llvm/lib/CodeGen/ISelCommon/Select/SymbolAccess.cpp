// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Chooses a symbol's access, and names the symbol for the printer.

#include "llvm/CodeGen/ISelCommon/Select/SymbolAccess.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/MachineBasicBlock.h"
#include "llvm/IR/GlobalValue.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::isel;

SymbolAccess isel::getSymbolAccess(const GlobalValue *Global,
                                   const TargetMachine &TM) {
  if (Global && Global->isThreadLocal()) {
    TLSModel::Model Model = TM.getTLSModel(Global);
    return Model == TLSModel::LocalExec     ? ThreadOffset
           : Model == TLSModel::InitialExec ? ThreadOffsetThroughGOT
                                            : ThreadDescriptor;
  }
  if (!TM.isPositionIndependent())
    return Absolute;
  // No distance from pc leads to the null address of an absent weak symbol.
  return Global && (!TM.shouldAssumeDSOLocal(Global) ||
                    Global->hasExternalWeakLinkage())
             ? ThroughGOT
             : PCRelative;
}

const MCExpr *isel::lowerSymbol(const AsmPrinter &Printer,
                                const MachineOperand &Op,
                                MCSymbolRefExpr::VariantKind Variant) {
  MCContext &Context = Printer.OutContext;
  const MCSymbol *Symbol =
      Op.isMBB()      ? Op.getMBB()->getSymbol()
      : Op.isGlobal() ? Printer.getSymbolPreferLocal(*Op.getGlobal())
      : Op.isSymbol() ? Printer.GetExternalSymbolSymbol(Op.getSymbolName())
      : Op.isCPI()    ? Printer.GetCPISymbol(Op.getIndex())
      : Op.isJTI()    ? Printer.GetJTISymbol(Op.getIndex())
                      : Printer.GetBlockAddressSymbol(Op.getBlockAddress());
  const MCExpr *Ref = MCSymbolRefExpr::create(Symbol, Variant, Context);
  if (Op.isMBB() || Op.isJTI() || Op.getOffset() == 0)
    return Ref;
  return MCBinaryExpr::createAdd(
      Ref, MCConstantExpr::create(Op.getOffset(), Context), Context);
}
