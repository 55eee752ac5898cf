find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

pybind11_add_module(_core NO_EXTRAS module.cpp function_game.cpp)
set_target_properties(_core PROPERTIES UNITY_BUILD ${NIMBER_UNITY})
target_link_libraries(_core PRIVATE nimber_internals)
target_compile_definitions(_core PRIVATE NIMBER_VERSION="${PROJECT_VERSION}")
install(TARGETS _core DESTINATION nimber COMPONENT python EXCLUDE_FROM_ALL)

# The build folder holds a whole package too, for the tests.
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY nimber)
foreach(file __init__.py _positions.py _value.py)
  configure_file(nimber/${file} nimber/${file} COPYONLY)
endforeach()
