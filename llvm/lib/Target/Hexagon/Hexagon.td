// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The Hexagon target: V60 to V73, with the vector unit HVX.

include "llvm/Target/Target.td"
include "llvm/TableGen/SearchableTable.td"
include "llvm/CodeGen/ISelCommon/IR/IntrinsicTable.td"
include "llvm/CodeGen/ISelCommon/Select/Patterns.td"
include "llvm/CodeGen/ISelCommon/CPU/CPUNodes.td"

include "HexagonSchedule.td"
include "HexagonFeatures.td"
include "HexagonRegisterInfo.td"
include "HexagonInstrFormats.td"
include "HexagonBuiltins.td"
include "HexagonInstrInteger.td"
include "HexagonInstrShift.td"
include "HexagonInstrPredicate.td"
include "HexagonInstrMemory.td"
include "HexagonInstrControl.td"
include "HexagonInstrFloat.td"
include "HexagonInstrVector.td"
include "HexagonInstrFixedPoint.td"
include "HexagonInstrMultiply.td"
include "HexagonInstrModified.td"
include "HVX/HexagonVectorFormats.td"
include "HVX/HexagonVectorArithmetic.td"
include "HVX/HexagonVectorMultiply.td"
include "HVX/HexagonVectorPermute.td"
include "HVX/HexagonVectorPredicate.td"
include "HVX/HexagonVectorFloat.td"
include "HVX/HexagonVectorMemory.td"
include "HexagonShortForms.td"
include "HexagonIntrinsics.td"

def HexagonInstrInfo : InstrInfo;

def Hexagon : Target {
  let InstructionSet = HexagonInstrInfo;
  let AllowRegisterRenaming = 1;
}
