include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/edgeprob")

install(TARGETS edgeprob EXPORT edgeprob-targets)
install(DIRECTORY include/edgeprob TYPE INCLUDE)
install(EXPORT edgeprob-targets NAMESPACE edgeprob:: DESTINATION "${package_dir}")
write_basic_package_version_file(edgeprob-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/edgeprob-config.cmake cmake/edgeprob-dependencies.cmake
              "${PROJECT_BINARY_DIR}/edgeprob-config-version.cmake"
        DESTINATION "${package_dir}")
install(FILES LICENSE TYPE DOC)

if(EDGEPROB_BUILD_COMMAND)
  if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH library_dir "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_target_properties(edgeprob_command PROPERTIES INSTALL_RPATH "$ORIGIN/${library_dir}")
  endif()
  install(TARGETS edgeprob_command)
endif()
