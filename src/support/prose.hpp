#pragma once

#include <span>
#include <string>

namespace edgeprob::detail {

/// Each note after a blank line, wrapped to fit a terminal.
std::string paragraphs(std::span<const std::string> notes);

}  // namespace edgeprob::detail
