cmake_minimum_required(VERSION 3.18)
project(scale LANGUAGES CUDA CXX)

add_library(scale scale.cu)
target_compile_definitions(scale PRIVATE BLOCK_SIZE=128)

add_executable(scale_test scale_test.cc)
target_link_libraries(scale_test scale)

enable_testing()
add_test(NAME scale_test COMMAND scale_test)
