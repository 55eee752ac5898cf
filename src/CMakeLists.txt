file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(NIMBER_LOWER_LAYERS)
  list(FILTER sources INCLUDE REGEX "/(src/(language|heaps|search|model|syntax|planner|core|platform)/|input/tokens|values/nim_product)")
  # The tests' reference kernel has one thread, and watching it would take most of their time.
  set_source_files_properties(heaps/kernels/plain_kernel.cpp PROPERTIES COMPILE_OPTIONS "-fno-sanitize=thread;-O2")
endif()
if(EMSCRIPTEN)
  # No route reaches the first, and the others have twins that end in _wasm.
  list(FILTER sources EXCLUDE REGEX "/src/(api/|problems/check/|platform/(client_socket|process|runner|terminal))")
  list(FILTER sources EXCLUDE REGEX "/(platform/machine|platform/compiler|core/parallel)\\.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "_wasm\\.cpp$")
endif()

# The headers that are also compiled at run time, with a user's rules, in the order of their includes.
foreach(path core/meter.hpp core/stack.hpp model/word_states.hpp search/stop.hpp search/folds.hpp search/array_store.hpp
    search/depth_first.hpp language/built_ins/checked.hpp language/built_ins/list_builder.hpp
    language/run/machine.hpp language/native/runtime.hpp)
  file(READ ${path} text)
  string(REGEX REPLACE "#(pragma once|include \"[^\n]*)" "" text "${text}")
  string(APPEND prelude "${text}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
endforeach()
configure_file(language/native/prelude.cpp.in portable_headers.cpp @ONLY)

# The rule files that are part of nimber.
file(READ language/built_ins/prelude.game prelude_text)
configure_file(language/built_ins/prelude.cpp.in prelude.cpp @ONLY)
file(GLOB known_problems CONFIGURE_DEPENDS problems/known/*.game)
foreach(path IN LISTS known_problems)
  file(READ ${path} text)
  cmake_path(GET path STEM id)
  string(APPEND known_files "    {\"${id}\", R\"embedded(${text})embedded\"},\n")
endforeach()
configure_file(problems/known/files.cpp.in known_files.cpp @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS language/built_ins/prelude.game ${known_problems})

read_catalogue(${PROJECT_SOURCE_DIR}/po/zh.po chinese)
configure_file(core/catalogue.cpp.in catalogue.cpp @ONLY)

set(embedded portable_headers.cpp prelude.cpp known_files.cpp catalogue.cpp)
list(TRANSFORM embedded PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
add_library(nimber STATIC ${sources} ${embedded})
# Highway includes its files again for each vector target. The search is inlined best in a unit of its own.
build_by_folder(nimber
  heaps/kernels/bitmaps.cpp heaps/kernels/pairs.cpp heaps/kernels/reach.cpp heaps/kernels/rows.cpp problems/input/tokens.cpp
  heaps/kernels/plain_kernel.cpp language/columns/kernels.cpp language/fill/pairs.cpp
  search/packing.cpp language/run/interpreter.cpp language/search/program_search.cpp ${embedded})
# When GCC 12 optimises, it gives false warnings for strings that come from a precompiled header.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang OR NOT CMAKE_BUILD_TYPE MATCHES Rel)
  target_precompile_headers(nimber PRIVATE <algorithm> <chrono> <functional> <map> <memory> <memory_resource>
    <numeric> <optional> <set> <span> <string> <vector> <absl/container/inlined_vector.h>
    <absl/functional/function_ref.h> <absl/hash/hash.h> <fmt/format.h>)
endif()
add_library(nimber::nimber ALIAS nimber)
target_compile_features(nimber PUBLIC cxx_std_20)
target_include_directories(nimber
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE .)
set(shown_libraries absl::hash absl::inlined_vector absl::strings fmt::fmt hwy::hwy Threads::Threads)
target_link_libraries(nimber PRIVATE ${shown_libraries} PkgConfig::GMP ZLIB::ZLIB ${CMAKE_DL_LIBS}
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

if(EMSCRIPTEN)
  # The preset optimises for size. These have the inner loops.
  set(units games_boards_search heaps_kernels language_columns language_fill language_search search search_parts)
  list(TRANSFORM units REPLACE ".+" "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/nimber.dir/Unity/unity_\\0_cxx.cxx")
  file(GLOB files heaps/kernels/*.cpp language/columns/kernels.cpp language/fill/pairs.cpp
    language/run/interpreter.cpp language/search/*.cpp)
  set_source_files_properties(${units} ${files} PROPERTIES COMPILE_FLAGS -O3 SKIP_PRECOMPILE_HEADERS ON)
endif()

# The front ends and tests see the private headers too.
add_library(nimber_internals INTERFACE)
target_include_directories(nimber_internals INTERFACE .)
target_link_libraries(nimber_internals INTERFACE nimber ${shown_libraries} nlohmann_json::nlohmann_json)

# GCC would merge the interpreter's jumps again, which its manual advises against for computed gotos.
# The parameter acts as -fno-crossjumping, a flag that clang-tidy refuses.
set_source_files_properties(language/run/interpreter.cpp PROPERTIES
  COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fno-gcse;--param=max-crossjump-edges=0>")
