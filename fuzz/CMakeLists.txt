if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "The fuzz targets need clang, for libFuzzer")
endif()

# Only the readers and writers are instrumented.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ../src/io/*.cpp)
set_source_files_properties(${sources} TARGET_DIRECTORY edgeprob
  PROPERTIES COMPILE_OPTIONS "-fsanitize=fuzzer-no-link;-D_GLIBCXX_ASSERTIONS")

function(edgeprob_add_fuzzer name formats)
  add_executable(fuzz_${name} read_network.cpp)
  target_compile_definitions(fuzz_${name} PRIVATE "EDGEPROB_FUZZED_FORMATS=${formats}")
  target_link_libraries(fuzz_${name} PRIVATE edgeprob)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

edgeprob_add_fuzzer(table "std::nullopt,edgelist,matrix")
edgeprob_add_fuzzer(lists "konect,metis,adjlist,sif")
edgeprob_add_fuzzer(gml "gml")
edgeprob_add_fuzzer(pajek "pajek")
edgeprob_add_fuzzer(matrices "mtx,npy")
edgeprob_add_fuzzer(markup "graphml,gexf")
edgeprob_add_fuzzer(dot "dot")
