# What `cmake --install` and CPack deliver.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/nimber)

install(TARGETS nimber EXPORT nimber-targets)
install(DIRECTORY include/nimber TYPE INCLUDE)
install(EXPORT nimber-targets NAMESPACE nimber:: DESTINATION ${package_dir})
write_basic_package_version_file(nimber-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/nimber-config.cmake cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/nimber-config-version.cmake
  DESTINATION ${package_dir})

if(NIMBER_PROGRAM)
  install(TARGETS nimber_program)
  install(FILES packaging/nimber.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES packaging/nimber.bash RENAME nimber DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES LICENSE RENAME copyright TYPE DOC)
  install(FILES README.md README.zh.md TYPE DOC)
  install(DIRECTORY docs examples TYPE DOC PATTERN __pycache__ EXCLUDE)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The nimber developers")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # The program loads this library only to serve, so the search for dependencies does not see it.
  if(HTTPLIB_VERSION MATCHES "^[0-9]+\\.[0-9]+")
    set(CPACK_DEBIAN_PACKAGE_DEPENDS libcpp-httplib${CMAKE_MATCH_0})
  endif()
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libabsl-dev, libfmt-dev, libgmp-dev, libhwy-dev, pkg-config, zlib1g-dev")
  include(CPack)
endif()
