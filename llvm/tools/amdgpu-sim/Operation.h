// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The form of the tables that say what arithmetic instructions compute. An
// entry is an expression for one lane, in the sources A, B and C. It may read
// and set Flag, which is the lane's carry or condition, or SCC on the scalar
// unit.

#ifndef LLVM_TOOLS_AMDGPU_SIM_OPERATION_H
#define LLVM_TOOLS_AMDGPU_SIM_OPERATION_H

#include "Chip.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/bit.h"
#include <algorithm>
#include <limits>

namespace sim {

struct Type {
  uint8_t Bits;
  enum : uint8_t { Unsigned, Signed, Float } Kind;
};

enum Relation : uint8_t { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };

/// The operands and results of lanes Begin to End, active or not.
struct Lanes {
  unsigned Begin, End;
  uint64_t FlagsIn, FlagsOut;
  uint8_t Relations;
  bool Clamp, Ieee;
  uint64_t Sources[3][MaxLanes], Results[MaxLanes];
};

enum OperationFlag : uint16_t {
  ReadsFlag = 1 << 0,
  SetsFlag = 1 << 1,
  Carries = ReadsFlag | SetsFlag,
  /// SCC tells whether the result is not zero.
  TestsResult = 1 << 2,
  /// The last source is the destination's old value.
  Accumulates = 1 << 3,
  /// The half of the register that a 16-bit result does not fill is kept.
  KeepsHalf = 1 << 4,
  /// These override the mode register.
  FlushesDenormals = 1 << 5,
  KeepsDenormals = 1 << 6,
};

struct Operation {
  const char *Name;
  uint16_t Flags;
  Type Result, Sources[3];
  void (*Run)(Lanes &);
};

llvm::ArrayRef<Operation> scalarOperations();
llvm::ArrayRef<Operation> integerOperations();
llvm::ArrayRef<Operation> floatOperations();
const Operation *findOperation(llvm::StringRef Name);

template <typename To, typename From> To bitsAs(From Value) {
  static_assert(sizeof(To) == sizeof(From));
  return __builtin_bit_cast(To, Value);
}

struct None {
  static constexpr Type Code = {0, Type::Unsigned};
  static int get(uint64_t) { return 0; }
  static uint64_t put(bool, bool) { return 0; }
};

/// Arithmetic wraps.
template <typename T> struct Word {
  static constexpr Type Code = {
      8 * sizeof(T), std::is_signed_v<T> ? Type::Signed : Type::Unsigned};
  static T get(uint64_t Bits) { return Bits; }
  static uint64_t put(std::make_unsigned_t<T> Value, bool) { return Value; }
};

/// Arithmetic is exact, so that the clamp modifier can saturate it.
template <typename T> struct Number : Word<T> {
  static int64_t get(uint64_t Bits) { return T(Bits); }
  static uint64_t put(int64_t Value, bool Clamp) {
    using Limits = std::numeric_limits<T>;
    return std::make_unsigned_t<T>(
        Clamp ? std::clamp<int64_t>(Value, Limits::min(), Limits::max())
              : Value);
  }
};

template <typename Stored, typename Raw, typename Computed> struct Real {
  static constexpr Type Code = {8 * sizeof(Raw), Type::Float};
  static Computed get(uint64_t Bits) { return bitsAs<Stored>(Raw(Bits)); }
  static uint64_t put(Computed Value, bool = false) {
    return bitsAs<Raw>(Stored(Value));
  }
};

using B16 = Word<uint16_t>;
using B32 = Word<uint32_t>;
using B64 = Word<uint64_t>;
using I64 = Word<int64_t>;
using I16 = Number<int16_t>;
using U16 = Number<uint16_t>;
using I32 = Number<int32_t>;
using U32 = Number<uint32_t>;
/// A double has room enough that a half is rounded only once.
using F16 = Real<_Float16, uint16_t, double>;
using F32 = Real<float, uint32_t, float>;
using F64 = Real<double, uint64_t, double>;

inline double toReal(uint64_t Bits, unsigned Width) {
  return Width == 16   ? F16::get(Bits)
         : Width == 32 ? F32::get(Bits)
                       : F64::get(Bits);
}

inline uint64_t fromReal(double Real, unsigned Width) {
  return Width == 16   ? F16::put(Real)
         : Width == 32 ? F32::put(Real)
                       : F64::put(Real);
}

/// Floats of one byte. CDNA3's have no negative zero, and gfx12's are OCP's.
const llvm::fltSemantics &getByteFloat(bool IsBf8, bool IsOcp);
double widenFloat(uint64_t Bits, const llvm::fltSemantics &Format);
uint64_t
narrowFloat(double Real, const llvm::fltSemantics &Format,
            llvm::RoundingMode Mode = llvm::RoundingMode::NearestTiesToEven);

template <typename T> uint8_t relate(T A, T B) {
  return A < B ? Less : A == B ? Equal : A > B ? Greater : Unordered;
}

inline int64_t carrying(int64_t Value, bool &Flag) {
  Flag = Value >> 32;
  return Value;
}

template <typename T> T median(T A, T B, T C) {
  return std::max(std::min(A, B), std::min(std::max(A, B), C));
}

/// A field of a value, extended by the value's signedness.
template <typename T> T bitField(T Value, unsigned Offset, unsigned Width) {
  constexpr unsigned Bits = 8 * sizeof(T);
  Value >>= Offset;
  if (!Width || Width >= Bits)
    return Width ? Value : 0;
  return T(std::make_unsigned_t<T>(Value) << (Bits - Width)) >> (Bits - Width);
}

template <typename T> int firstSetFromTop(T A) {
  return A ? llvm::countl_zero(A) : -1;
}
template <typename T> int firstSetFromBottom(T A) {
  return A ? llvm::countr_zero(A) : -1;
}
template <typename T> int firstUnlikeSign(T A) {
  return firstSetFromTop<T>(A >> (8 * sizeof(T) - 1) ? ~A : A);
}

#define OP3(Name, Flags, TD, TA, TB, TC, ...)                                  \
  {Name, Flags, TD::Code, {TA::Code, TB::Code, TC::Code}, [](Lanes &L) {       \
     uint64_t FlagsOut = 0;                                                    \
     for (unsigned Lane = L.Begin; Lane != L.End; ++Lane) {                    \
       [[maybe_unused]] auto A = TA::get(L.Sources[0][Lane]);                  \
       [[maybe_unused]] auto B = TB::get(L.Sources[1][Lane]);                  \
       [[maybe_unused]] auto C = TC::get(L.Sources[2][Lane]);                  \
       bool Flag = L.FlagsIn >> Lane & 1;                                      \
       L.Results[Lane] = TD::put((__VA_ARGS__), L.Clamp);                      \
       if ((Flags) & SetsFlag)                                                 \
         FlagsOut |= uint64_t(Flag) << Lane;                                   \
     }                                                                         \
     L.FlagsOut = FlagsOut;                                                    \
   }}
#define OP2(Name, Flags, TD, TA, TB, ...)                                      \
  OP3(Name, Flags, TD, TA, TB, None, __VA_ARGS__)
#define OP1(Name, Flags, TD, TA, ...)                                          \
  OP2(Name, Flags, TD, TA, None, __VA_ARGS__)

/// Operations whose sources and result have one type.
#define UNARY(Name, T, ...) OP1(Name, 0, T, T, __VA_ARGS__)
#define BINARY(Name, T, ...) OP2(Name, 0, T, T, T, __VA_ARGS__)
#define TERNARY(Name, T, ...) OP3(Name, 0, T, T, T, T, __VA_ARGS__)
/// Serves every comparison of its type, on both units.
#define COMPARE(Suffix, T)                                                     \
  OP2("cmp_" Suffix, SetsFlag, None, T, T, Flag = relate(A, B) & L.Relations)

} // namespace sim

#endif
