cmake_minimum_required(VERSION 3.20)
project(Compile LANGUAGES C)

find_package(Trellis REQUIRED)
add_executable(compile compile.c)
target_link_libraries(compile Trellis::Trellis)
