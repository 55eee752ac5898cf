# What dependencies.cmake finds elsewhere, compiled for WebAssembly from the sources that scripts/site fetches.
# Their own builds would take minutes, mostly for code that nimber never calls.
enable_language(C)
execute_process(COMMAND ${emscripten}/embuilder build sysroot OUTPUT_QUIET ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)

# All of /usr/include would hide Emscripten's C library.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
file(GLOB installed /usr/include/hwy /usr/include/nlohmann /usr/include/zconf.h /usr/include/zlib.h
  /usr/include/gmpxx.h /usr/include/*/gmp.h)
foreach(path IN LISTS installed)
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK ${path} ${headers}/${name} SYMBOLIC)
endforeach()

# Adds the files of a folder whose names match these patterns.
function(add_sources target folder extension)
  list(TRANSFORM ARGN REPLACE ".+" "${site_tools}/sources/${folder}/\\0.${extension}")
  file(GLOB files ${ARGN})
  target_sources(${target} PRIVATE ${files})
endfunction()

# GMP in plain C, with 64-bit limbs. mini-gmp would take quadratic time, and so pass any time limit.
set(gmp ${site_tools}/sources/gmp)
set(gmp_made ${PROJECT_BINARY_DIR}/gmp)
add_library(wasm_gmp STATIC)
add_sources(wasm_gmp gmp c assert errno memory mp_*_tab primesieve tal-reent)
add_sources(wasm_gmp gmp/mpz c add and bin_uiui clear cmp fdiv_[qr] fits_slong get_si get_str init iset iset_[su]i
  limbs_read mul *pow_ui prodlimbs realloc* roinit_n set set_str set_ui setbit sizeinbase sqrt sub sub_ui tdiv_qr
  tdiv_r tstbit xor)
add_sources(wasm_gmp gmp/mpn/generic c add add_n addmul_1 bdiv_dbm1c bdiv_q_1 com* *_div_qr *_divappr_q dive_1 *divrem_?
  [gs]et_str invertappr ?shift* mul mul_[1bfn]* *mod_bnm1 nussbaumer_mul popham sbpi1_bdiv_q sqr sqr_basecase sqrtrem
  sub sub_n submul_1 tdiv_qr toom*_mul toom*_sqr toom_*)
target_include_directories(wasm_gmp PRIVATE ${gmp_made} ${gmp} ${gmp}/mpn/generic ${headers})
target_compile_definitions(wasm_gmp PRIVATE __GMP_WITHIN_GMP NO_ASM OPERATION_popcount)
file(CONFIGURE OUTPUT ${gmp_made}/config.h CONTENT [[
#define HAVE_ALLOCA 1
#define HAVE_ALLOCA_H 1
#define HAVE_INTPTR_T 1
#define HAVE_INTTYPES_H 1
#define HAVE_LIMB_LITTLE_ENDIAN 1
#define HAVE_MEMSET 1
#define HAVE_STRCHR 1
#define HAVE_UINT_LEAST32_T 1
#define SIZEOF_MP_LIMB_T 8
#define WANT_FFT 1
#define WANT_TMP_ALLOCA 1
]])

# Its tables come from programs that run on this machine.
function(add_gmp_table file program)
  add_custom_command(OUTPUT ${gmp_made}/${file} WORKING_DIRECTORY ${gmp_made}
    COMMAND cc -w ${gmp}/${program}.c -lm -o ${file}.maker
    COMMAND ./${file}.maker ${ARGN} 64 0 > ${file})
  target_sources(wasm_gmp PRIVATE ${gmp_made}/${file})
endfunction()
add_gmp_table(fac_table.h gen-fac)
add_gmp_table(fib_table.h gen-fib header)
add_gmp_table(mp_bases.h gen-bases header)
add_gmp_table(mp_bases.c gen-bases table)

add_library(wasm_libraries STATIC)
add_sources(wasm_libraries fmtlib/src cc format)
add_sources(wasm_libraries abseil/absl cc base/internal/raw_logging base/internal/throw_delegate numeric/int128)
add_sources(wasm_libraries abseil/absl/hash/internal cc city hash low_level_hash)
add_sources(wasm_libraries abseil/absl/strings cc ascii charconv match numbers str_cat str_replace str_split string_view
  internal/charconv_bigint internal/charconv_parse internal/memutil)
set_target_properties(wasm_libraries PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(${site_tools}/sources/abseil/absl/strings/numbers.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(wasm_libraries PRIVATE wasm_gmp)

set(amendments ${PROJECT_SOURCE_DIR}/app/wasm/include)
target_compile_options(wasm_libraries PUBLIC -include${amendments}/as_on_linux.hpp)
target_include_directories(wasm_libraries PUBLIC ${amendments})
target_include_directories(wasm_libraries SYSTEM
  PUBLIC ${site_tools}/sources/abseil ${site_tools}/sources/fmtlib/include ${headers})
foreach(name absl::hash absl::inlined_vector absl::strings fmt::fmt hwy::hwy nlohmann_json::nlohmann_json
    PkgConfig::GMP Threads::Threads ZLIB::ZLIB)
  add_library(${name} ALIAS wasm_libraries)
endforeach()
