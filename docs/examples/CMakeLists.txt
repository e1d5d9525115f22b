# Cross-builds primes.c with one of Trellis's toolchain files, and runs it under ctest.
cmake_minimum_required(VERSION 3.20)
project(Primes LANGUAGES C)
enable_testing()

add_executable(primes primes.c)
add_test(NAME primes COMMAND primes)
set_tests_properties(primes PROPERTIES PASS_REGULAR_EXPRESSION "^9592 primes")
