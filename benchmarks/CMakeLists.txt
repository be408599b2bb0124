# Each source file is a program of its own.
file(GLOB programs RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *.cpp)
list(TRANSFORM programs REPLACE "\\.cpp$" "")
foreach(name IN LISTS programs)
  add_executable(benchmark_${name} ${name}.cpp)
  target_include_directories(benchmark_${name} PRIVATE .)
  target_link_libraries(benchmark_${name} PRIVATE edgeprob edgeprob_internal TBB::tbb hwy::hwy fmt::fmt)
  set_target_properties(benchmark_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
endforeach()
