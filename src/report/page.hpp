#pragma once

// The pages' markup, style and scripts are the files of page/, compiled in by cmake/embed.cmake.

#include "support/json.hpp"

#include <string>
#include <string_view>

namespace edgeprob::detail {

/// Throws std::out_of_range for a name that was not embedded.
std::string_view embedded_file(std::string_view name);

/// An embedded file, with the data and the version in place of {{data}}, and another file in place of each
/// other {{name}}.
std::string filled_page(std::string_view name, json data);

}  // namespace edgeprob::detail
