include(${PROJECT_SOURCE_DIR}/cmake/page.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.cpp ../routes/*.cpp)
add_executable(engine ${sources})
build_by_folder(engine)
target_include_directories(engine PRIVATE ..)
target_compile_definitions(engine PRIVATE NIMBER_VERSION="${PROJECT_VERSION}")
target_link_libraries(engine PRIVATE nimber_internals)
target_link_options(engine PRIVATE --no-entry -sEXPORT_ES6 -sENVIRONMENT=worker -sFILESYSTEM=0
  -sAUTO_NATIVE_LIBRARIES=0 -sEXPORTED_RUNTIME_METHODS=HEAPU8 -sINCOMING_MODULE_JS_API=instantiateWasm
  # A request may take half of the memory. The rest is for the gaps between blocks.
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -Wl,--wrap=sbrk
  # A stack that overflows then traps, and overwrites no data.
  -sSTACK_SIZE=8MB -Wl,--stack-first
  # Higher levels run binaryen's optimiser, which takes long and gains little.
  -O1
  # conda-forge has no binaryen as new as Emscripten asks for. The step below makes up for that.
  -Wno-version-check -sBINARYEN_EXTRA_PASSES=--no-validation)

# wasm-opt checks that the module is now valid, and asks no more of a browser than these features.
set(features bulk-memory bulk-memory-opt exception-handling mutable-globals nontrapping-float-to-int sign-ext simd)
list(TRANSFORM features PREPEND --enable-)
set(binaryen ${site_tools}/binaryen/bin)
add_custom_command(TARGET engine POST_BUILD WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
  COMMAND ${binaryen}/wasm-dis engine.wasm | awk -f ${CMAKE_CURRENT_SOURCE_DIR}/lower_lanes.awk > engine.wat
  COMMAND ${binaryen}/wasm-opt ${features} --optimize-instructions engine.wat -o engine.wasm
  COMMAND rm engine.wat)
