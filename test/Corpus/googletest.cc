// GoogleTest and six of its samples as one file, for the benchmarks.

#include <src/gtest-all.cc>
#include <src/gtest_main.cc>

#include <samples/sample1.cc>
#include <samples/sample1_unittest.cc>
#include <samples/sample2.cc>
#include <samples/sample2_unittest.cc>
#include <samples/sample3_unittest.cc>
#include <samples/sample4.cc>
#include <samples/sample4_unittest.cc>
#include <samples/sample6_unittest.cc>
#include <samples/sample7_unittest.cc>
