// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What hlsl.h would declare, and the buffers that every test is given.

#ifndef TEST_RUN_VULKAN_INPUTS_SHADER_H
#define TEST_RUN_VULKAN_INPUTS_SHADER_H

typedef unsigned uint;
typedef hlsl::vector<uint, 3> uint3;
typedef hlsl::vector<uint, 4> uint4;
typedef hlsl::vector<float, 3> float3;
typedef hlsl::vector<float, 4> float4;

RWStructuredBuffer<uint> Out : register(u0);
[[vk::binding(1)]] StructuredBuffer<uint> Given;

#endif
