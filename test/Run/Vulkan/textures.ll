; A texture is fetched from, and sampled between its texels. Its floats count from 0.
; ORACLE: def word(i): return 4 * (i % 2) + 8 * (i // 2 % 2) + 1 + 100 * 8

target triple = "spirv-unknown-vulkan1.3-compute"

%Out = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)
%Texture = type target("spirv.Image", float, 1, 0, 0, 0, 1, 0)
%Sampler = type target("spirv.Sampler")

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" {
  %i = call i32 @llvm.spv.thread.id(i32 0)
  %out = call %Out @llvm.spv.resource.handlefrombinding.tspirv.out(i32 0, i32 0, i32 1, i32 0, ptr null)
  %texture = call %Texture @llvm.spv.resource.handlefrombinding.tspirv.texture(i32 0, i32 6, i32 1, i32 0, ptr null)
  %sampler = call %Sampler @llvm.spv.resource.handlefrombinding.tspirv.sampler(i32 0, i32 7, i32 1, i32 0, ptr null)

  %both = insertelement <2 x i32> poison, i32 %i, i32 0
  %half = lshr i32 %i, 1
  %pair = insertelement <2 x i32> %both, i32 %half, i32 1
  %place = and <2 x i32> %pair, <i32 1, i32 1>
  %at = call ptr addrspace(11) @llvm.spv.resource.getpointer.tspirv.texture(%Texture %texture, <2 x i32> %place)
  %texel = load <4 x float>, ptr addrspace(11) %at
  %green = extractelement <4 x float> %texel, i32 1

  %middle = call <3 x float> @llvm.spv.resource.samplelevel.v3f32(%Texture %texture, %Sampler %sampler, <2 x float> <float 0.5, float 0.5>, float 0.0)
  %blue = extractelement <3 x float> %middle, i32 2
  %scaled = fmul float %blue, 100.0
  %sum = fadd float %scaled, %green
  %word = fptoui float %sum to i32
  %to = call ptr addrspace(11) @llvm.spv.resource.getpointer.tspirv.out(%Out %out, i32 %i)
  store i32 %word, ptr addrspace(11) %to
  ret void
}

declare %Out @llvm.spv.resource.handlefrombinding.tspirv.out(i32, i32, i32, i32, ptr)
declare %Texture @llvm.spv.resource.handlefrombinding.tspirv.texture(i32, i32, i32, i32, ptr)
declare %Sampler @llvm.spv.resource.handlefrombinding.tspirv.sampler(i32, i32, i32, i32, ptr)
declare ptr addrspace(11) @llvm.spv.resource.getpointer.tspirv.out(%Out, i32)
declare ptr addrspace(11) @llvm.spv.resource.getpointer.tspirv.texture(%Texture, <2 x i32>)
declare <3 x float> @llvm.spv.resource.samplelevel.v3f32(%Texture, %Sampler, <2 x float>, float)
