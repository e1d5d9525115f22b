// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The options for remarks and time traces, under upstream's names.

#include "Reports.h"
#include "llvm/IR/LLVMRemarkStreamer.h"
#include "llvm/Remarks/HotnessThresholdParser.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

static cl::opt<std::string> RemarksFile("pass-remarks-output",
                                        cl::desc("Write remarks to this file"),
                                        cl::value_desc("file"));
static cl::opt<std::string>
    RemarksFilter("pass-remarks-filter",
                  cl::desc("Write only the remarks of matching passes"),
                  cl::value_desc("regex"));
static cl::opt<std::string> RemarksFormat("pass-remarks-format",
                                          cl::desc("yaml or bitstream"),
                                          cl::init("yaml"));
static cl::opt<bool>
    Hotness("pass-remarks-with-hotness",
            cl::desc("Give each remark its count from the profile"));
static cl::opt<std::optional<uint64_t>, false, remarks::HotnessThresholdParser>
    LeastHotness("pass-remarks-hotness-threshold",
                 cl::desc("Leave out remarks with a lower count"), cl::init(0));

static cl::opt<bool> Traces("time-trace",
                            cl::desc("Trace where the time goes"));
static cl::opt<std::string> TraceFile("time-trace-file",
                                      cl::desc("Write the trace to this file"),
                                      cl::value_desc("file"));
static cl::opt<unsigned>
    TraceGrain("time-trace-granularity",
               cl::desc("The shortest step to trace, in microseconds"),
               cl::init(500));

Error trellis::Reports::start(LLVMContext &Context) {
  if (Traces || !TraceFile.empty())
    timeTraceProfilerInitialize(TraceGrain, "llc");
  return setupLLVMOptimizationRemarks(Context, RemarksFile, RemarksFilter,
                                      RemarksFormat, Hotness, LeastHotness)
      .moveInto(Remarks);
}

Error trellis::Reports::finish(StringRef Output) {
  if (timeTraceProfilerEnabled())
    if (Error E = timeTraceProfilerWrite(TraceFile, Output))
      return E;
  if (Remarks)
    Remarks->keep();
  return Error::success();
}
