add_executable(bench_kernel kernel.cpp)
target_link_libraries(bench_kernel PRIVATE nimber_internals)

# Each baseline gets the flags that its users would give it.
pkg_check_modules(GMPXX REQUIRED IMPORTED_TARGET gmpxx)
foreach(name brute_force gmp_root scanf_judge sparse_space)
  add_executable(${name} baselines/${name}.cpp)
endforeach()
target_compile_options(brute_force PRIVATE -O2)
target_link_libraries(gmp_root PRIVATE PkgConfig::GMPXX)
target_compile_options(scanf_judge PRIVATE -march=native -w)
target_compile_options(sparse_space PRIVATE -march=native -w)
