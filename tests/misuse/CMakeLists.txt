add_library(misuse_none OBJECT archetypes.cpp misuse.cpp)
target_link_libraries(misuse_none PRIVATE edgeprob)
target_compile_options(misuse_none PRIVATE -O0)

# Passes if the compiler refuses that misuse, in those words.
function(edgeprob_refuses misuse words)
  add_test(NAME misuse_${misuse}
           COMMAND "${CMAKE_CXX_COMPILER}" -std=c++20 -fsyntax-only -DMISUSE_$<UPPER_CASE:${misuse}>
                   "-I${PROJECT_SOURCE_DIR}/include" "-I${Boost_INCLUDE_DIRS}"
                   "${CMAKE_CURRENT_SOURCE_DIR}/misuse.cpp")
  set_tests_properties(misuse_${misuse} PROPERTIES PASS_REGULAR_EXPRESSION "error.*${words}" LABELS compiler)
endfunction()

edgeprob_refuses(temporary "deleted function")
edgeprob_refuses(read_only_map "writable_edge_map")
edgeprob_refuses(vertex_map "writable_edge_map")
edgeprob_refuses(not_a_graph "listed_graph")
edgeprob_refuses(no_index "cannot be hashed: pass edgeprob::with_index")
edgeprob_refuses(fractional_index "with_index needs a readable property map")
edgeprob_refuses(sides_of_edges "with_sides needs a readable property map")
edgeprob_refuses(unobserved_vertices "with_unobserved needs a range of std::pair")
edgeprob_refuses(features_of_edges "with_features needs readable property maps")
edgeprob_refuses(features_unread "this algorithm reads no features")
edgeprob_refuses(two_shapes "one of symmetrize, keep_directions and with_sides")
edgeprob_refuses(no_directions "keep_directions needs a directed graph")
edgeprob_refuses(no_predictor "estimator_for")
edgeprob_refuses(interpretation_ignored "estimator_for")
