# What the library links. The build and the installed package both read this list, each with its own
# edgeprob_require.
edgeprob_require(Boost 1.74 CONFIG COMPONENTS iostreams)
edgeprob_require(TBB 2021 CONFIG)
edgeprob_require(hwy 1.0 CONFIG)
edgeprob_require(fmt 8 CONFIG)
edgeprob_require(pugixml CONFIG)
edgeprob_require(PNG)
edgeprob_require(ZLIB)
edgeprob_require(Iconv)
edgeprob_require(PkgConfig)

pkg_check_modules(edgeprob_cgraph REQUIRED QUIET IMPORTED_TARGET GLOBAL libcgraph)
pkg_check_modules(edgeprob_utf8proc REQUIRED QUIET IMPORTED_TARGET GLOBAL libutf8proc)

# libcsv ships neither a CMake package nor a pkg-config file.
if(NOT TARGET edgeprob_csv)
  find_path(EDGEPROB_CSV_INCLUDE_DIR csv.h REQUIRED)
  find_library(EDGEPROB_CSV_LIBRARY csv REQUIRED)
  add_library(edgeprob_csv UNKNOWN IMPORTED GLOBAL)
  set_target_properties(edgeprob_csv PROPERTIES
    IMPORTED_LOCATION "${EDGEPROB_CSV_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${EDGEPROB_CSV_INCLUDE_DIR}")
endif()
