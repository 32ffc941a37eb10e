cmake_minimum_required(VERSION 3.25)
project(Shale VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

option(SHALE_WERROR "Treat compiler warnings as errors" OFF)

find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
include(cmake/Layers.cmake)

add_subdirectory(External)
add_subdirectory(glslang/Support)
add_subdirectory(glslang/AST)
add_subdirectory(glslang/Builtins)
add_subdirectory(glslang/Sema)
add_subdirectory(glslang/Preprocessor)
