// Each operation on a wave, by all of it and by its odd lanes.

RWStructuredBuffer<unsigned> Out : register(u0);

[numthreads(64, 1, 1)] void main(unsigned i : SV_DispatchThreadID) {
  unsigned own = __builtin_hlsl_wave_get_lane_index(), size = __builtin_hlsl_wave_get_lane_count();
  bool right = __builtin_hlsl_wave_active_sum(own) == size * (size - 1) / 2;
  right &= __builtin_hlsl_wave_active_max(-own) == -1u;
  right &= __builtin_hlsl_wave_active_min(-(int)own) == 1 - (int)size;
  right &= __builtin_hlsl_wave_active_max((float)own) == size - 1;
  right &= __builtin_hlsl_wave_read_lane_at(own * 3, 2) == 6;
  right &= __builtin_hlsl_wave_active_any_true(own == 1);
  right &= !__builtin_hlsl_wave_active_all_true(own == 1);
  right &= __builtin_hlsl_wave_active_ballot(own < 3).x == 7;
  if (own % 2) {
    right &= __builtin_hlsl_wave_active_count_bits(true) == size / 2;
    right &= __builtin_hlsl_wave_is_first_lane() == (own == 1);
  }
  Out[i] = right;
}
