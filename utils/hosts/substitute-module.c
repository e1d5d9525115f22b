// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Preloaded into an OpenCL program, this gives it the module that
// TRELLIS_MODULE names in place of whatever source it asks the runtime to
// compile.

#define CL_TARGET_OPENCL_VERSION 300
#include "host.h"
#include <CL/cl.h>
#include <stdlib.h>

cl_program clCreateProgramWithSource(cl_context Context, cl_uint Count,
                                     const char **Sources, const size_t *Sizes,
                                     cl_int *Status) {
  struct File Module = mapFile(getenv("TRELLIS_MODULE"));
  return clCreateProgramWithIL(Context, Module.Bytes, Module.Size, Status);
}
