#pragma once

#include <edgeprob/report.hpp>

#include <string>

namespace edgeprob::detail {

/// The title of a report, unless one is given.
std::string report_title(const std::filesystem::path& input);

/// The shell command that makes the same report in the folder of the network. Options at their defaults are
/// left out, and so are folders, which would tell the page's readers about its author's machine.
std::string report_command(const std::filesystem::path& input, const read_options& reading,
                           const report_options& settings);

}  // namespace edgeprob::detail
