# `cpack -G DEB` in a build folder makes one package of the command, the library and its headers.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The edgeprob authors <edgeprob@example.org>")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "From one observed network, edgeprob estimates the probability of every possible
edge, with a confidence interval. This package holds the command, the C++
library, its headers and its CMake package.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
# The command runs without these. find_package(edgeprob) needs them.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libboost-dev, libboost-iostreams-dev, libtbb-dev, libhwy-dev, libfmt-dev, libpng-dev, libpugixml-dev, \
libcsv-dev, libutf8proc-dev, libgraphviz-dev, pkg-config")
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "^${PROJECT_SOURCE_DIR}/(build[^/]*|dist)/")
include(CPack)
