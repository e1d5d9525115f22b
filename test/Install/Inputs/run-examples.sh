#!/bin/bash
# Compiles and runs the installed examples for every target, with the toolchain under the
# prefix $1 and nothing of the checkout's. It writes to the current folder.
set -euxo pipefail
PATH="$1/bin:$PATH"
examples="$1/share/doc/trellis/docs/examples"

prints_primes() { "$@" | grep -x '9592 primes, mean 47372.45'; }
counts_primes() {
  head -c 40 /dev/zero > counts
  "$@"
  test "$(od -An -i counts | xargs)" = '168 135 127 120 119 114 117 107 110 112'
}

for triple in arm-linux-gnueabihf arm-linux-gnueabi; do
  trellis-clang --target=$triple "$examples/primes.c" -o $triple
  prints_primes qemu-arm -L /usr/$triple $triple
done
trellis-clang++ -x c++ "$examples/primes.c" -o default
prints_primes qemu-arm -L /usr/arm-linux-gnueabihf default

trellis-clang --target=hexagon-unknown-linux-musl "$examples/primes.c" -o hexagon
prints_primes qemu-hexagon hexagon

trellis-clang --target=spirv64 "$examples/primes.cl" -o primes.spv
cc "$examples/run-opencl.c" -lOpenCL -o run-opencl
counts_primes ./run-opencl primes.spv test 10 '' counts
trellis-clang --target=spirv-unknown-vulkan1.3-compute "$examples/primes.cl" -o shader.spv
cc "$examples/run-vulkan-kernel.c" -lvulkan -o run-vulkan-kernel
counts_primes ./run-vulkan-kernel shader.spv test --global=10 --local=10 buf:counts

trellis-clang --target=amdgcn-amd-amdhsa -mcpu=gfx900 "$examples/primes.cl" -o opencl.hsaco
trellis-clang --offload-arch=gfx900 --cuda-device-only -nogpuinc --no-gpu-bundle-output \
  "$examples/primes.hip" -o hip.hsaco
for module in opencl.hsaco hip.hsaco; do
  counts_primes trellis-amdgpu-sim $module test --global 10 --local 10 buf:counts
done

echo 'define void @f() { ret void }' | trellis-llc -mtriple=hexagon |
  trellis-llvm-mc -triple=hexagon | grep jumpr
