find_package(GTest REQUIRED)
pkg_check_modules(GMPXX REQUIRED IMPORTED_TARGET gmpxx)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
if(NIMBER_LOWER_LAYERS)
  list(FILTER sources INCLUDE REGEX "/(budget|kernel|threads|tokens)_test.cpp")
endif()
add_executable(unit_tests ${sources})
build_by_folder(unit_tests)
target_link_libraries(unit_tests PRIVATE nimber_internals GTest::gmock_main PkgConfig::GMPXX)
target_compile_definitions(unit_tests PRIVATE $<$<BOOL:${NIMBER_ALL_CASES}>:NIMBER_ALL_CASES>)
include(GoogleTest)
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS unit)

add_executable(solutions cli/solutions.cpp)

add_executable(released_api released/api.cpp)
target_link_libraries(released_api PRIVATE nimber)

# Compiled in every test build, so that the compiler and the linter see them.
file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp ../examples/*.cpp)
add_library(other_sources OBJECT ${sources})
target_link_libraries(other_sources PRIVATE nimber_internals)

# Debian's own Python has pytest and NumPy, where one from pyenv or conda may not.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)

function(add_pytest name path)
  add_test(NAME ${name} COMMAND ${SYSTEM_PYTHON} -B -m pytest -q -p no:cacheprovider ${path})
  cmake_path(GET path PARENT_PATH folder)
  cmake_path(GET folder FILENAME label)
  set_tests_properties(${name} PROPERTIES LABELS ${label}
    ENVIRONMENT "NIMBER_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS cli/test_*.py project/test_*.py released/test_released_[ac]*.py)
if(NIMBER_PYTHON)
  file(GLOB module_suites */test_*module.py)
  list(APPEND suites ${module_suites})
endif()
foreach(path IN LISTS suites)
  cmake_path(GET path STEM name)
  add_pytest(${name} ${path})
endforeach()

# The longest start first, so that no core waits for them at the end.
set_tests_properties(test_own_problems test_expressions test_limits PROPERTIES COST 100)

# scripts/test-site runs these on the static site too, and the main ones in Firefox.
foreach(name access explore language play work)
  add_test(NAME page_${name} COMMAND node --test ${name}.test.js WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/web)
  set_tests_properties(page_${name} PROPERTIES LABELS web ENVIRONMENT NIMBER_BUILD=${PROJECT_BINARY_DIR})
endforeach()
