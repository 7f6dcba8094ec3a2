cmake_minimum_required(VERSION 3.18)
project(lanes LANGUAGES CXX CUDA)
find_package(Python3 REQUIRED COMPONENTS Interpreter Development.Module)
Python3_add_library(lanes MODULE WITH_SOABI binding.cpp lanes.cu)

enable_testing()
add_test(NAME imports COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/imports.py)
set_tests_properties(imports PROPERTIES ENVIRONMENT PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR} FAIL_REGULAR_EXPRESSION "wrong")
