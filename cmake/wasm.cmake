# Builds WebAssembly with Emscripten. scripts/site fetches the compiler and the libraries.
get_filename_component(project_root ${CMAKE_CURRENT_LIST_DIR}/.. ABSOLUTE)
set(site_tools ${project_root}/build/site-tools)

# The C++ is 64-bit, as on other machines. Safari has no 64-bit memory, so the linker lowers addresses to 32 bits.
set(CMAKE_C_FLAGS -sMEMORY64=2)
set(CMAKE_CXX_FLAGS "-sMEMORY64=2 -msimd128 -fwasm-exceptions")
file(GLOB emscripten ${site_tools}/emscripten/lib/emscripten-*)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)

# Only GMP is C. Its files are so small that starting emcc would take longer than compiling them.
set(CMAKE_C_COMPILER ${site_tools}/emscripten/bin/clang)
set(CMAKE_C_FLAGS "--target=wasm64-unknown-emscripten --sysroot=${EMSCRIPTEN_SYSROOT}")
