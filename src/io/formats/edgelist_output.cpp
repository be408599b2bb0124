#include "io/text.hpp"
#include "io/writers.hpp"

#include <fmt/format.h>

namespace edgeprob::detail {

void write_edgelist(output_file& out, const annotated& what) {
  std::vector<std::string> names = what.net.names;
  for (std::string& name : names) {
    if (std::any_of(name.begin(), name.end(), is_line_end)) {
      throw file_error(fmt::format("{}: an edge list cannot hold the line break in the name {}",
                                   out.path().string(), cited(name)));
    }
    if (name.find_first_of(" \t\",;|#%{") != std::string::npos || is_missing_name(name))
      name = in_quotes(name);
  }
  const std::vector<entry>& edges = what.doc.entries;
  write_each(out, edges.size(), what.options, [&](std::string& text, std::size_t i) {
    ((((text += names[edges[i].u]) += ' ') += names[edges[i].v]) += what.weight_word(i)) += '\n';
  });
}

}  // namespace edgeprob::detail
