#pragma once

// What must be known of DOT's text, and done to it, before Graphviz's cgraph parses it.

#include "io/source.hpp"

#include <string>
#include <string_view>

namespace edgeprob::detail {

struct dot_text {
  std::string graph;  ///< The file's one graph, with long chains of edges cut up and swap_percent() applied.
  bool has_comments = false;
};

/// cgraph stops at the end of the first graph, has no limit on nesting, carries an unclosed string over to
/// the next file, and crashes when memory runs out. So this throws file_error or limit_error for those.
dot_text prepared_dot(const source& in);

/// cgraph renames whatever begins with %, so it is shown the control character SUB instead. Its own inverse.
std::string swap_percent(std::string text);

/// The length of the comment or string at the start of `text`, 0 if there is none, or npos if it never ends.
std::size_t length_of_dot_literal(std::string_view text);

}  // namespace edgeprob::detail
