cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)
add_compile_options(-Wall -Wextra -Wpedantic)

include(FetchContent)
FetchContent_Declare(edgeprob GIT_REPOSITORY "${EDGEPROB_URL}" GIT_TAG main)
FetchContent_MakeAvailable(edgeprob)

add_executable(consumer ../main.cpp)
target_link_libraries(consumer PRIVATE edgeprob::edgeprob)
