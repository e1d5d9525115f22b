// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Merges a block's accesses to neighbouring words, once their addresses are
// folded. A merged load takes the place of the first, and a store of the last.

#include "AMDGPURegisterInfo.h"
#include "Machine/AMDGPUFinisher.h"
#include "Select/AMDGPUTables.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

/// How far apart the members of a run may be. A vector register that is loaded
/// early is dearer than a scalar one.
constexpr unsigned VectorReach = 32, ScalarReach = 256;
constexpr unsigned MostRuns = 16;

struct Member {
  MachineInstr *MI;
  unsigned Position;
  int64_t Offset, Bytes;
};

/// Accesses that differ only in their offsets and sizes.
struct Run {
  const Access *Row;
  bool IsBased;
  /// The operands of the address, and the policy.
  SmallVector<MachineOperand, 3> Key = {};
  SmallVector<Member, 8> Members = {};

  bool stores() const { return Row->Action == Access::Store; }
  bool isScalar() const { return Row->Space == ConstantSpace; }
};

class Merger : Finisher {
public:
  using Finisher::Finisher;

  void run(MachineBasicBlock &Block);

private:
  std::optional<Run> describe(MachineInstr &MI, unsigned Position) const;
  unsigned findOpcode(const Run &R, const Member &First, int64_t Bytes) const;
  void merge(const Run &R, ArrayRef<Member> Parts, unsigned Opcode,
             unsigned Bytes);
  void close(Run &R);
  void closeIf(function_ref<bool(const Run &)> Test);

  SmallVector<Run, MostRuns> Open;
};

} // namespace

std::optional<Run> Merger::describe(MachineInstr &MI, unsigned Position) const {
  const BasedForm *Based = findUnbasedForm(MI.getOpcode());
  const Access *Row = describeAccess(Based ? Based->Unbased : MI.getOpcode());
  if (!Row || (Row->Bytes != 4 && Row->Bytes != 8) ||
      MI.hasOrderedMemoryRef() ||
      !is_contained({ConstantSpace, GlobalSpace, LocalSpace}, Row->Space) ||
      (*MI.memoperands_begin())->getAlign() < 4)
    return std::nullopt;
  Run R = {Row, Based != nullptr};
  unsigned Count = MI.getDesc().getNumOperands();
  for (unsigned I = 0; I != 1U + R.IsBased; ++I)
    R.Key.push_back(trace(MI.getOperand(MI.getNumDefs() + I)));
  R.Key.push_back(MI.getOperand(Count - 1));
  R.Members = {{&MI, Position, MI.getOperand(Count - 2).getImm(), Row->Bytes}};
  return R;
}

/// The instruction for so many bytes from \p First on, or 0.
unsigned Merger::findOpcode(const Run &R, const Member &First,
                            int64_t Bytes) const {
  if (R.Row->Space == LocalSpace &&
      (*First.MI->memoperands_begin())->getAlign() < uint64_t(Bytes))
    return 0;
  unsigned Opcode = findAccess(R.Row->Space, R.Row->Action, Bytes);
  return Opcode && R.IsBased ? findBasedForm(Opcode)->Based : Opcode;
}

void Merger::merge(const Run &R, ArrayRef<Member> Parts, unsigned Opcode,
                   unsigned Bytes) {
  MachineInstr &Place = *min_element(Parts, [&](Member A, Member B) {
                           return (A.Position < B.Position) != R.stores();
                         })->MI;
  setInsertPoint(Place);
  Register Whole = create(!R.isScalar(), 8 * Bytes);
  SmallVector<Register, 8> Words;
  if (R.stores()) {
    for (const Member &M : Parts) {
      const MachineOperand &Data = M.MI->getOperand(1 + R.IsBased);
      for (unsigned I = 0; I != M.Bytes / 4; ++I)
        Words.push_back(
            place(M.Bytes == 4 ? trace(Data) : getHalf(Data, I), true, 32));
    }
    emitTuple(Whole, Words);
  }
  MachineInstrBuilder Wide = emitRaw(Opcode);
  if (!R.stores())
    Wide.addDef(Whole);
  Wide.add(ArrayRef(Place.operands_begin() + !R.stores(), 1 + R.IsBased));
  if (R.stores())
    Wide.addReg(Whole);
  Wide.addImm(Parts[0].Offset)
      .add(R.Key.back())
      .addMemOperand(MF.getMachineMemOperand(*Parts[0].MI->memoperands_begin(),
                                             0, LLT::scalar(8 * Bytes)));
  for (const Member &M : R.stores() ? ArrayRef<Member>() : Parts) {
    Register Result = M.MI->getOperand(0).getReg();
    unsigned First = (M.Offset - Parts[0].Offset) / 4;
    auto Word = [&](unsigned I) {
      return copy(create(!R.isScalar(), 32), Whole, getSubRegister(First + I));
    };
    if (M.Bytes == 4 || First % 2 == 0)
      copy(Result, Whole, getSubRegister(First, M.Bytes / 4));
    else
      emitTuple(Result, {Word(0), Word(1)});
  }
  for (const Member &M : Parts)
    M.MI->eraseFromParent();
}

void Merger::close(Run &R) {
  sort(R.Members, [](Member A, Member B) {
    return std::tie(A.Offset, A.Position) < std::tie(B.Offset, B.Position);
  });
  for (ArrayRef<Member> Rest = R.Members; !Rest.empty();) {
    int64_t Start = Rest[0].Offset, End = Start + Rest[0].Bytes, Bytes = 0;
    size_t Count = 1;
    for (size_t I = 1; I != Rest.size() && Rest[I].Offset == End; ++I) {
      End += Rest[I].Bytes;
      if (End - Start > 32)
        break;
      if (findOpcode(R, Rest[0], End - Start))
        Count = I + 1, Bytes = End - Start;
    }
    if (Bytes)
      merge(R, Rest.take_front(Count), findOpcode(R, Rest[0], Bytes), Bytes);
    Rest = Rest.drop_front(Count);
  }
}

void Merger::closeIf(function_ref<bool(const Run &)> Test) {
  erase_if(Open, [&](Run &R) { return Test(R) && (close(R), true); });
}

static bool isSameRun(const Run &A, const Run &B) {
  return A.Row->Space == B.Row->Space && A.stores() == B.stores() &&
         std::equal(A.Key.begin(), A.Key.end(), B.Key.begin(), B.Key.end(),
                    std::mem_fn(&MachineOperand::isIdenticalTo));
}

/// Whether the members of \p R must stay on their side of \p MI, which \p Own
/// describes if it could be merged itself.
static bool isInTheWay(const Run &R, const MachineInstr &MI,
                       const std::optional<Run> &Own) {
  if (!Own)
    return MI.isCall() || MI.hasUnmodeledSideEffects() ||
           (!R.isScalar() &&
            (R.stores() ? MI.mayLoadOrStore() : MI.mayStore()));
  if (R.Row->Space != Own->Row->Space || !(R.stores() || Own->stores()))
    return false;
  const Member &New = Own->Members[0];
  return !isSameRun(R, *Own) || any_of(R.Members, [&](const Member &Old) {
    return Old.Offset < New.Offset + New.Bytes &&
           New.Offset < Old.Offset + Old.Bytes;
  });
}

void Merger::run(MachineBasicBlock &Block) {
  unsigned Position = 0;
  for (MachineInstr &MI : Block) {
    // Most carries belong to addresses that have been folded away.
    Position += !MI.isTransient() &&
                !is_contained({S_ADDC_U32, V_ADDC_CO_U32}, MI.getOpcode());
    if (!MI.mayLoadOrStore() && !MI.isCall() && !MI.hasUnmodeledSideEffects())
      continue;
    std::optional<Run> Own = describe(MI, Position);
    closeIf([&](const Run &R) {
      return isInTheWay(R, MI, Own) ||
             Position - R.Members[0].Position >
                 (R.isScalar() ? ScalarReach : VectorReach);
    });
    if (!Own)
      continue;
    Run *Same = find_if(Open, [&](const Run &R) { return isSameRun(R, *Own); });
    if (Same != Open.end()) {
      Same->Members.push_back(Own->Members[0]);
      continue;
    }
    if (Open.size() == MostRuns) {
      close(Open.front());
      Open.erase(Open.begin());
    }
    Open.push_back(std::move(*Own));
  }
  closeIf([](const Run &) { return true; });
}

void AMDGPU::mergeAccesses(MachineFunction &MF) {
  Merger M(MF);
  for (MachineBasicBlock &Block : MF)
    M.run(Block);
}
