// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The table of intrinsics.

#include "IntrinsicRules.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::isel;

bool isel::isLoweredByUpstream(Intrinsic::ID ID) {
  using namespace Intrinsic;
  return is_contained({is_constant, objectsize, masked_load, masked_store,
                       masked_gather, masked_scatter, masked_expandload,
                       masked_compressstore},
                      ID) ||
         VPIntrinsic::isVPIntrinsic(ID);
}

static DenseMap<Intrinsic::ID, IntrinsicRule> makeRules() {
  namespace I = Intrinsic;
  DenseMap<Intrinsic::ID, IntrinsicRule> Rules;
  auto List = [&](IntrinsicRule::Kinds Kind, ArrayRef<Intrinsic::ID> IDs) {
    for (Intrinsic::ID ID : IDs)
      Rules[ID] = {Kind};
  };
  List(IntrinsicRule::Prepared,
       {I::vaend, I::clear_cache, I::minimum, I::maximum, I::canonicalize,
        I::readcyclecounter, I::readsteadycounter});
  List(IntrinsicRule::Prepared,
       {I::smul_fix, I::umul_fix, I::smul_fix_sat, I::umul_fix_sat, I::sdiv_fix,
        I::udiv_fix, I::sdiv_fix_sat, I::udiv_fix_sat, I::scmp, I::ucmp,
        I::vector_reduce_fminimum, I::vector_reduce_fmaximum});
  List(IntrinsicRule::Selected,
       {I::vastart, I::stacksave, I::stackrestore, I::stackprotector, I::trap,
        I::debugtrap, I::eh_typeid_for, I::threadlocal_address,
        I::lifetime_start, I::lifetime_end, I::dbg_declare, I::dbg_value,
        I::dbg_assign, I::dbg_label});
  List(IntrinsicRule::Hint,
       {I::assume, I::donothing, I::sideeffect, I::prefetch, I::var_annotation,
        I::invariant_start, I::invariant_end, I::pseudoprobe,
        I::experimental_noalias_scope_decl});
  List(IntrinsicRule::Identity,
       {I::expect, I::expect_with_probability, I::annotation, I::ptr_annotation,
        I::launder_invariant_group, I::strip_invariant_group,
        I::arithmetic_fence});
  List(IntrinsicRule::Operation,
       {I::memcpy, I::memcpy_inline, I::memmove, I::memset, I::memset_inline,
        I::ubsantrap, I::ptrmask, I::allow_runtime_check,
        I::allow_ubsan_check});
  List(IntrinsicRule::Operation,
       {I::sadd_with_overflow, I::uadd_with_overflow, I::ssub_with_overflow,
        I::usub_with_overflow, I::smul_with_overflow, I::umul_with_overflow,
        I::sadd_sat, I::uadd_sat, I::ssub_sat, I::usub_sat, I::sshl_sat,
        I::ushl_sat,

        I::fshl, I::fshr});
  List(IntrinsicRule::Operation,
       {I::fmuladd, I::copysign, I::is_fpclass, I::fptosi_sat, I::fptoui_sat,
        I::convert_from_fp16, I::convert_to_fp16});
  List(IntrinsicRule::Operation,
       {I::vector_reduce_add, I::vector_reduce_mul, I::vector_reduce_and,
        I::vector_reduce_or, I::vector_reduce_xor, I::vector_reduce_smax,
        I::vector_reduce_smin, I::vector_reduce_umax, I::vector_reduce_umin,
        I::vector_reduce_fadd, I::vector_reduce_fmul, I::vector_reduce_fmax,
        I::vector_reduce_fmin});

  constexpr std::pair<Intrinsic::ID, unsigned> Nodes[] = {
      {I::abs, ISD::ABS},     {I::ctlz, ISD::CTLZ},
      {I::cttz, ISD::CTTZ},   {I::ctpop, ISD::CTPOP},
      {I::bswap, ISD::BSWAP}, {I::bitreverse, ISD::BITREVERSE},
      {I::smin, ISD::SMIN},   {I::smax, ISD::SMAX},
      {I::umin, ISD::UMIN},   {I::umax, ISD::UMAX},
      {I::fabs, ISD::FABS},   {I::sqrt, ISD::FSQRT}};
  for (auto [ID, Node] : Nodes)
    Rules[ID] = {IntrinsicRule::Operation, Node};

  using namespace RTLIB;
  constexpr std::pair<Intrinsic::ID, Libcall> Routines[] = {
      {I::sqrt, SQRT_F32},     {I::fma, FMA_F32},
      {I::sin, SIN_F32},       {I::cos, COS_F32},
      {I::tan, TAN_F32},       {I::asin, ASIN_F32},
      {I::acos, ACOS_F32},     {I::atan, ATAN_F32},
      {I::sinh, SINH_F32},     {I::cosh, COSH_F32},
      {I::tanh, TANH_F32},     {I::pow, POW_F32},
      {I::powi, POWI_F32},     {I::exp, EXP_F32},
      {I::exp2, EXP2_F32},     {I::exp10, EXP10_F32},
      {I::log, LOG_F32},       {I::log2, LOG2_F32},
      {I::log10, LOG10_F32},   {I::floor, FLOOR_F32},
      {I::ceil, CEIL_F32},     {I::trunc, TRUNC_F32},
      {I::rint, RINT_F32},     {I::nearbyint, NEARBYINT_F32},
      {I::round, ROUND_F32},   {I::roundeven, ROUNDEVEN_F32},
      {I::minnum, FMIN_F32},   {I::maxnum, FMAX_F32},
      {I::lround, LROUND_F32}, {I::llround, LLROUND_F32},
      {I::lrint, LRINT_F32},   {I::llrint, LLRINT_F32},
      {I::ldexp, LDEXP_F32},   {I::frexp, FREXP_F32}};
  for (auto [ID, Routine] : Routines) {
    Rules[ID].Kind = IntrinsicRule::Operation;
    Rules[ID].Routine = Routine;
  }
  return Rules;
}

IntrinsicRule isel::getIntrinsicRule(Intrinsic::ID ID) {
  static const DenseMap<Intrinsic::ID, IntrinsicRule> Rules = makeRules();
  return Rules.lookup(ID);
}
