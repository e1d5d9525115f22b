// The sub-group's extensions, each beside what plainer functions say.
// DEVICES: spirv|vulkan
// FLAGS: -cl-std=CL3.0

kernel void test(global uint *out) {
  uint own = get_sub_group_local_id(), size = get_sub_group_size();
  uint4 odd = sub_group_ballot(own % 2);
  out[get_global_id(0)] =
      sub_group_ballot_bit_count(odd) == size / 2 && sub_group_inverse_ballot(odd) == own % 2 &&
      sub_group_ballot_exclusive_scan(odd) == own / 2 && sub_group_ballot_find_lsb(odd) == 1 &&
      sub_group_ballot_bit_extract(odd, 1) && get_sub_group_eq_mask().x == 1u << own &&
      sub_group_non_uniform_broadcast(own + 5, 1) == 6 &&
      sub_group_non_uniform_reduce_max(-(int)own) == 0 && sub_group_non_uniform_reduce_max(-own) == -1u &&
      sub_group_non_uniform_scan_inclusive_add((float)own) == own * (own + 1) / 2 &&
      sub_group_non_uniform_reduce_logical_or(own == 1) && sub_group_non_uniform_reduce_or(1u << own) + 1 == 1ul << size;
}
