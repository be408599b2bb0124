# Writes the flags of an installed edgeprob::host to the files `includes` and `libraries`, for R's own build.
cmake_minimum_required(VERSION 3.22)
project(flags LANGUAGES CXX)
find_package(edgeprob ${VERSION} EXACT CONFIG REQUIRED)

file(GENERATE OUTPUT includes CONTENT
     "-I'$<JOIN:$<FILTER:$<TARGET_PROPERTY:libraries,INCLUDE_DIRECTORIES>,EXCLUDE,^/usr/include$>,' -I'>'")

# Only a link shows the whole list in order, so this program's linker merely writes that down.
set(CMAKE_CXX_LINK_EXECUTABLE "sh -c \"echo <LINK_LIBRARIES> > <TARGET>\"")
file(GENERATE OUTPUT empty.cpp CONTENT "")
add_executable(libraries "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
target_link_libraries(libraries PRIVATE edgeprob::host)
