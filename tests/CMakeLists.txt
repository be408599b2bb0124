find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS unit_test_framework)

# One program for each folder that holds *_test.cpp files.
function(edgeprob_add_suite name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(test_${name} ${sources})
  target_include_directories(test_${name} PRIVATE .)
  target_link_libraries(test_${name} PRIVATE edgeprob_test_main)
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

add_library(edgeprob_test_main STATIC main.cpp)
target_link_libraries(edgeprob_test_main
  PUBLIC edgeprob edgeprob_internal Boost::unit_test_framework TBB::tbb hwy::hwy fmt::fmt)
target_compile_definitions(edgeprob_test_main PUBLIC EDGEPROB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

file(GLOB suites RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS */*_test.cpp)
list(TRANSFORM suites REPLACE "/.*" "")
list(REMOVE_DUPLICATES suites)
foreach(suite IN LISTS suites)
  edgeprob_add_suite(${suite})
endforeach()

add_subdirectory(misuse)
if(NOT EDGEPROB_SANITIZE)
  add_subdirectory(examples)
endif()
