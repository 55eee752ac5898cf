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

# Beside each rule file is the program that a contestant would write for it.
file(GLOB contestants CONFIGURE_DEPENDS rules/*.cpp)
foreach(source ${contestants})
  cmake_path(GET source STEM name)
  add_executable(contestant_${name} ${source})
  target_compile_options(contestant_${name} PRIVATE -O2)
endforeach()
