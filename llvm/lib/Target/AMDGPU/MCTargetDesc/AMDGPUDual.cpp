// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The rules and the encoding of dual issue.

#include "MCTargetDesc/AMDGPUDual.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace AMDGPU;

namespace {
struct DualRow {
  unsigned Opcode, Code;
};
} // namespace

/// The first part has room only for the codes below 16.
static constexpr DualRow Rows[] = {
    {V_FMAC_F32, 0}, {V_MUL_F32, 3},     {V_ADD_F32, 4},
    {V_SUB_F32, 5},  {V_SUBREV_F32, 6},  {V_MUL_LEGACY_F32, 7},
    {V_MOV_B32, 8},  {V_CNDMASK_B32, 9}, {V_MAX_F32, 10},
    {V_MIN_F32, 11}, {V_ADD_U32, 16},    {V_LSHLREV_B32, 17},
    {V_AND_B32, 18}};
constexpr uint32_t DualBits = 0x32;

static const DualRow *findRow(unsigned DualRow::*Column, unsigned Value) {
  const DualRow *Found =
      find_if(Rows, [&](const DualRow &Row) { return Row.*Column == Value; });
  return Found == std::end(Rows) ? nullptr : Found;
}

bool AMDGPU::mayBeDual(unsigned Opcode) {
  return findRow(&DualRow::Opcode, Opcode);
}

static unsigned getCode(const MCInst &Part) {
  return findRow(&DualRow::Opcode, Part.getOpcode())->Code;
}

/// The number of a vector register, or 0.
static unsigned findVector(const MCInst &Part, unsigned Index) {
  const MCOperand &Op = Part.getOperand(Index);
  unsigned Number = Op.isReg() ? getRegisterNumber(Op.getReg()) : 0;
  return Number >= FirstVector ? Number : 0;
}

StringRef AMDGPU::checkDual(const Duet &Parts, const Chip &C) {
  if (!hasDualIssue(C))
    return "only a wave of 32 on gfx11 or later has dual issue";
  for (const MCInst &Part : Parts)
    if (!mayBeDual(Part.getOpcode()) || !fitsShortForm(Part, C) ||
        Part.getOperand(1).isExpr())
      return "this instruction has no dual form";
  if (getCode(Parts[0]) >= 16)
    return "this instruction can only come second";
  if (!((findVector(Parts[0], 0) ^ findVector(Parts[1], 0)) & 1))
    return "one result has to be even, and the other odd";
  for (unsigned Index : {1, 2})
    if (unsigned X = findVector(Parts[0], Index),
        Y = findVector(Parts[1], Index);
        X && Y && X % 4 == Y % 4)
      return "sources in the same place need different banks";
  SmallSet<uint32_t, 2> Literals, Scalars;
  for (const MCInst &Part : Parts) {
    const MCOperand &Op = Part.getOperand(1);
    if (Op.isImm() && !findInlineConstant(Op.getImm(), 32))
      Literals.insert(Op.getImm());
    else if (Op.isReg() && !findVector(Part, 1))
      Scalars.insert(getRegisterNumber(Op.getReg()));
    if (Part.getOpcode() == V_CNDMASK_B32)
      Scalars.insert(getRegisterNumber(VCC));
  }
  if (Literals.size() > 1 || Literals.size() + Scalars.size() > C.ConstantBus)
    return "the constant bus cannot carry so many scalar operands";
  return {};
}

MCInst AMDGPU::joinDual(const Duet &Parts) {
  MCInst Dual;
  Dual.setOpcode(V_DUAL);
  Dual.setLoc(Parts[0].getLoc());
  for (const MCInst &Part : Parts) {
    Dual.addOperand(MCOperand::createImm(Part.getOpcode()));
    for (const MCOperand &Op : Part)
      Dual.addOperand(Op);
  }
  return Dual;
}

Duet AMDGPU::splitDual(const MCInst &Dual) {
  Duet Parts;
  const MCOperand *Next = Dual.begin();
  for (MCInst &Part : Parts) {
    Part.setOpcode(Next++->getImm());
    while (Part.size() != getDesc(Part.getOpcode()).getNumOperands())
      Part.addOperand(*Next++);
  }
  return Parts;
}

// Each word starts with the sources, as in the part's own short form.
std::array<uint32_t, 2> AMDGPU::encodeDual(const Duet &Parts, const Chip &C) {
  auto Sources = [&](const MCInst &Part) {
    return encode(Part, C).Bits[0] &
           maskTrailingOnes<uint32_t>(Part.getOpcode() == V_MOV_B32 ? 9 : 17);
  };
  return {Sources(Parts[0]) | getCode(Parts[1]) << 17 |
              getCode(Parts[0]) << 22 | DualBits << 26,
          Sources(Parts[1]) | findVector(Parts[1], 0) % 256 / 2 << 17 |
              findVector(Parts[0], 0) % 256 << 24};
}

std::optional<std::array<uint32_t, 2>>
AMDGPU::decodeDual(std::array<uint32_t, 2> Words, const Chip &C) {
  if (!hasDualIssue(C) || Words[0] >> 26 != DualBits)
    return std::nullopt;
  unsigned Codes[] = {Words[0] >> 22 & 15, Words[0] >> 17 & 31};
  unsigned Results[] = {Words[1] >> 24,
                        (Words[1] >> 17 & 127) * 2 + (~Words[1] >> 24 & 1)};
  for (auto [Word, Code, Result] : zip(Words, Codes, Results)) {
    const DualRow *Row = findRow(&DualRow::Code, Code);
    if (!Row)
      return std::nullopt;
    Variant Short = *findShortForm(getEncoding(Row->Opcode), C.Gen);
    FieldValues Values = findLayout(VOP2, C.Gen)->unpack({Word});
    Values[Field::Op] = Short.Op;
    Values[Field::Dst] = Result;
    Word = findLayout(Short.Form, C.Gen)->pack(Values)[0];
  }
  return Words;
}
