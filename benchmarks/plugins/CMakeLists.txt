cmake_minimum_required(VERSION 3.22)
project(call LANGUAGES CXX)

find_package(edgeprob REQUIRED)

add_executable(call call.cpp)
target_link_libraries(call PRIVATE edgeprob::edgeprob)
