foreach(name notation files judge rules values)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE nimber_internals -fsanitize=fuzzer)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name})
  add_test(NAME fuzz_${name} COMMAND fuzz_${name} -seed=1 -runs=20000 -max_total_time=30 -max_len=400 -timeout=60
    -dict=${CMAKE_CURRENT_SOURCE_DIR}/words.dict ${name} ${PROJECT_SOURCE_DIR}/examples)
  set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz)
endforeach()
