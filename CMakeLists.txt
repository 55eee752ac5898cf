cmake_minimum_required(VERSION 3.25)
project(nimber VERSION 1.0.0 DESCRIPTION "An exact solver for two-player take-away games" LANGUAGES CXX)

option(NIMBER_PROGRAM "Build the nimber program" ON)
option(NIMBER_TESTS "Build the tests" OFF)
option(NIMBER_BENCHMARKS "Build the benchmarks" OFF)
option(NIMBER_PYTHON "Build the Python module" OFF)
option(NIMBER_FUZZERS "Build the fuzz targets (needs Clang)" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -fno-semantic-interposition)
# GCC 12 gives this warning for plain std::string operations (its bug 105329).
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)

add_subdirectory(src)
if(NIMBER_PROGRAM)
  add_subdirectory(app)
endif()
