add_library(misuse_none OBJECT misuse.cpp)
target_link_libraries(misuse_none PRIVATE edgeprob)

# Passes if the compiler refuses that misuse, in those words.
function(edgeprob_refuses misuse words)
  add_test(NAME misuse_${misuse}
           COMMAND "${CMAKE_CXX_COMPILER}" -std=c++20 -fsyntax-only -DMISUSE_$<UPPER_CASE:${misuse}>
                   "-I${PROJECT_SOURCE_DIR}/include" "-I${Boost_INCLUDE_DIRS}"
                   "${CMAKE_CURRENT_SOURCE_DIR}/misuse.cpp")
  set_tests_properties(misuse_${misuse} PROPERTIES PASS_REGULAR_EXPRESSION "error.*${words}" LABELS compiler)
endfunction()

edgeprob_refuses(directed "pass edgeprob::symmetrize after a directed one")
edgeprob_refuses(temporary "deleted function")
edgeprob_refuses(read_only_map "writable_edge_map")
edgeprob_refuses(not_a_graph "listed_graph")
