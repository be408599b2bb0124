# Each test_*.py drives the built programs as a user would.
if(NOT TARGET edgeprob_command)
  return()
endif()

# Debian's own Python comes first, since it has NumPy, NetworkX and igraph from apt.
find_program(EDGEPROB_TEST_PYTHON python3 HINTS /usr/bin REQUIRED)
set(environment "EDGEPROB=$<TARGET_FILE:edgeprob_command>" PYTHONDONTWRITEBYTECODE=1 OPENBLAS_NUM_THREADS=1)

file(GLOB scripts RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS test_*.py)
if(TARGET edgeprob-mpi)
  list(APPEND environment "EDGEPROB_MPI=$<TARGET_FILE:edgeprob-mpi>" "MPIEXEC=${MPIEXEC_EXECUTABLE}")
else()
  list(REMOVE_ITEM scripts test_mpi.py)
endif()

foreach(script IN LISTS scripts)
  string(REGEX REPLACE "^test_(.*)\\.py$" "command_\\1" name ${script})
  add_test(NAME ${name} COMMAND "${EDGEPROB_TEST_PYTHON}" -m unittest ${script}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
