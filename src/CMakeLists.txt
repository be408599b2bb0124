# Asked for a version, Eigen 5 refuses 3.4, and Eigen 3.4 refuses a range that reaches 5.
find_package(Eigen3 CONFIG REQUIRED)
if(Eigen3_VERSION VERSION_LESS 3.4)
  message(FATAL_ERROR "edgeprob needs Eigen 3.4 or later, but found ${Eigen3_VERSION}")
endif()
find_package(nlohmann_json 3.10 CONFIG REQUIRED)
find_path(EDGEPROB_HNSWLIB_INCLUDE_DIR hnswlib/hnswlib.h REQUIRED) # Debian's has no CMake package.

# What the project's own sources, tests and benchmarks see, and users do not.
add_library(edgeprob_internal INTERFACE)
target_include_directories(edgeprob_internal INTERFACE .)
target_include_directories(edgeprob_internal SYSTEM INTERFACE "${EDGEPROB_HNSWLIB_INCLUDE_DIR}")
target_link_libraries(edgeprob_internal INTERFACE Eigen3::Eigen nlohmann_json::nlohmann_json)
# Fused multiply-adds are written out where wanted, so that rounding does not depend on the compiler.
target_compile_options(edgeprob_internal INTERFACE -ffp-contract=off -fno-math-errno -fno-trapping-math)
include("${PROJECT_SOURCE_DIR}/cmake/simd-targets.cmake")
target_compile_definitions(edgeprob_internal INTERFACE EIGEN_DONT_PARALLELIZE EIGEN_MPL2_ONLY ${simd_definitions})

# A file added to any folder but the command's joins the library.
file(GLOB_RECURSE sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "^cli/")
add_library(edgeprob ${sources})
add_library(edgeprob::edgeprob ALIAS edgeprob)
set_target_properties(edgeprob PROPERTIES POSITION_INDEPENDENT_CODE ON VERSION ${PROJECT_VERSION})
target_compile_features(edgeprob PUBLIC cxx_std_20)
target_compile_options(edgeprob PRIVATE -fno-semantic-interposition)
target_include_directories(edgeprob PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(edgeprob
  PUBLIC Boost::headers
  PRIVATE $<BUILD_INTERFACE:edgeprob_internal> TBB::tbb hwy::hwy fmt::fmt
          Boost::iostreams pugixml::pugixml PkgConfig::edgeprob_cgraph edgeprob_csv
          PNG::PNG ZLIB::ZLIB Iconv::Iconv PkgConfig::edgeprob_utf8proc)

# Under the sanitizers, code that handles text takes far longer to optimise than to test. Otherwise, code that
# takes no time is kept small, since R remarks on a package of over 5 MB.
if(EDGEPROB_SANITIZE)
  list(FILTER sources INCLUDE REGEX "^(batch|io|report|summaries)/")
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -Og)
else()
  set(idle summaries/ io/features/ io/formats/dot io/signatures io/tables/headings
           io/tables/table_header io/tables/table_columns evaluation/link_chances fit/compare fit/estimat fit/fit fit/option
           simulation/studies/)
  list(JOIN idle "|" idle)
  list(FILTER sources INCLUDE REGEX "^(${idle})")
  list(FILTER sources EXCLUDE REGEX "link_output|feature_matrix|estimates")
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
endif()

include("${PROJECT_SOURCE_DIR}/cmake/embed.cmake")
set(uplot "${PROJECT_SOURCE_DIR}/third_party/uplot")
file(GLOB page_files CONFIGURE_DEPENDS report/page/* "${uplot}/dist/*" "${uplot}/LICENSE")
edgeprob_embed(edgeprob ${page_files})
set_source_files_properties(report/page.cpp PROPERTIES
                            COMPILE_DEFINITIONS EDGEPROB_VERSION="${PROJECT_VERSION}")

if(EDGEPROB_BUILD_COMMAND)
  add_subdirectory(cli)
endif()
