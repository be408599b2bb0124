find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

# Nothing is left for link-time optimisation to gain: the work is all in the library.
pybind11_add_module(edgeprob_python NO_EXTRAS module.cpp)
set_target_properties(edgeprob_python PROPERTIES OUTPUT_NAME _core)
target_link_libraries(edgeprob_python PRIVATE edgeprob::host)
target_compile_definitions(edgeprob_python PRIVATE EDGEPROB_VERSION="${PROJECT_VERSION}")
if(NOT APPLE)
  target_link_options(edgeprob_python PRIVATE LINKER:--exclude-libs,ALL)
endif()

install(TARGETS edgeprob_python DESTINATION edgeprob COMPONENT python)
install(TARGETS edgeprob_command DESTINATION "${SKBUILD_SCRIPTS_DIR}" COMPONENT python)
