# What the Python and R plugins share. It is installed, so that the R package can be built against it.
find_package(Threads REQUIRED)
add_library(edgeprob_host STATIC features.cpp graphs.cpp jobs.cpp supervise.cpp tables.cpp)
set_source_files_properties(jobs.cpp tables.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
add_library(edgeprob::host ALIAS edgeprob_host)
set_target_properties(edgeprob_host PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME host)
target_include_directories(edgeprob_host PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(edgeprob_host
  PUBLIC edgeprob
  PRIVATE $<BUILD_INTERFACE:edgeprob_internal> TBB::tbb fmt::fmt ${CMAKE_THREAD_LIBS_INIT})

install(TARGETS edgeprob_host EXPORT edgeprob-targets)
install(DIRECTORY include/edgeprob TYPE INCLUDE)
