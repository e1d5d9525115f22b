// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Later generations renamed many instructions. The tables know the first names.

#include "Instruction.h"

using namespace llvm;
using namespace sim;

std::string sim::spellAsGfx9(StringRef Mnemonic) {
  // Each applies once, in this order.
  static constexpr std::pair<StringLiteral, StringLiteral> Changes[] = {
      {"v_dual_", "v_"},
      {"_nc_", "_"},
      {"_num_", "_"},
      {"dx9_zero", "legacy"},
      {"v_add_co_ci", "v_addc_co"},
      {"v_sub_co_ci", "v_subb_co"},
      {"v_subrev_co_ci", "v_subbrev_co"},
      {"s_add_co_ci", "s_addc"},
      {"s_sub_co_ci", "s_subb"},
      {"s_add_co_", "s_add_"},
      {"s_sub_co_", "s_sub_"},
      {"s_addk_co_", "s_addk_"},
      {"v_mad_co_", "v_mad_"},
      {"_not0", "n1"},
      {"_not1", "n2"},
      {"s_ctz_", "s_ff1_"},
      {"s_clz_i32_u", "s_flbit_i32_b"},
      {"s_cls_", "s_flbit_"},
      {"v_ctz_i32", "v_ffbl"},
      {"v_clz_i32", "v_ffbh"},
      {"v_cls_", "v_ffbh_"},
      {"pk_rtz", "pkrtz"},
      {"pk_norm", "pknorm"},
      {"cvt_floor", "cvt_flr"},
      {"cvt_nearest", "cvt_rpi"},
      {"storexchg", "wrxchg"},
      {"cmpstore", "cmpswap"},
      {"ds_load", "ds_read"},
      {"ds_store", "ds_write"},
      {"_2addr_stride64", "2st64"},
      {"_2addr", "2"},
      {"atomic_swap_b", "atomic_wrxchg_b"},
      {"atomic_fmin_x2", "atomic_min_f64"},
      {"atomic_fmax_x2", "atomic_max_f64"},
      {"atomic_fmin", "atomic_min_f32"},
      {"atomic_fmax", "atomic_max_f32"},
      {"lds_param", "ds_param"},
      {"lds_direct", "ds_direct"},
      {"sub_clamp_u32", "csub"},
      {"csub_u32", "csub"},
      {"s_wait_alu", "s_waitcnt_depctr"}};
  std::string Name = Mnemonic == "export" ? "exp" : Mnemonic.str();
  for (auto [New, Old] : Changes)
    if (size_t At = Name.find(New); At != std::string::npos)
      Name.replace(At, New.size(), Old.str());
  return Name;
}
