#pragma once

// The shell commands that make a page again, in the folder of its inputs. Options at their defaults are left
// out, and so are folders, which would tell the page's readers about its author's machine.

#include <edgeprob/report.hpp>
#include <edgeprob/studies.hpp>

#include <string>

namespace edgeprob::detail {

/// The title of a report, unless one is given.
std::string report_title(const std::filesystem::path& input);

/// For a network of that domain.
std::string report_command(const std::filesystem::path& input, const read_options& reading,
                           const pair_domain& domain, const report_options& settings);

/// It always gives the seed. `matrix` is the file of study_options::matrix, if any.
std::string study_command(const std::string& name, const study_options& settings,
                          const std::optional<std::filesystem::path>& matrix);

}  // namespace edgeprob::detail
