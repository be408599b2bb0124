#include "report/report_command.hpp"

#include "fit/option_list.hpp"
#include "report/gridded_fit.hpp"
#include "support/message.hpp"

#include <fmt/ranges.h>
#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <cctype>

namespace edgeprob::detail {
namespace {

std::string shell_word(const std::string& text) {
  const auto plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("+,-./_").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, plain)) return text;
  return '\'' + boost::replace_all_copy(text, "'", "'\\''") + '\'';
}

}  // namespace

std::string report_command(const std::filesystem::path& input, const read_options& reading,
                           const report_options& settings) {
  const std::string file = input.filename().string();
  std::string command =
      "edgeprob report " + shell_word(file != "-" && file.starts_with('-') ? "./" + file : file);
  const auto add = [&]<class T>(const std::string& name, const T& value, const T& usual = T()) {
    if (value != usual) command += ' ' + as_flag({name, shell_word(value_text(value))});
  };
  add("format", reading.format);
  add("source", reading.source);
  add("target", reading.target);
  add("weight", reading.weight);
  add("min_weight", reading.min_weight);
  add("header", reading.header);
  add("separator", reading.separator);
  add("encoding", reading.encoding);
  const feature_options& vertices = reading.vertices;
  add("attributes", fmt::to_string(fmt::join(vertices.attributes, ",")));
  add("features", vertices.features.value_or("").filename().string());
  add("column_features", vertices.column_features.value_or("").filename().string());
  for (const auto& [name, given] :
       {std::pair("bipartite", reading.bipartite), std::pair("directed", reading.directed),
        std::pair("symmetrize", reading.symmetrize), std::pair("add_vertices", vertices.add_vertices)}) {
    if (given) command += ' ' + as_flag({name});
  }

  add("method", method_of(settings), implied_method(settings.estimator));
  for (const option_mention& changed : changed_options(settings.estimator)) command += ' ' + as_flag(changed);
  add("links", settings.links, report_options().links);
  add("title", settings.title, report_title(input));
  return command + " -o report.html";
}

std::string report_title(const std::filesystem::path& input) {
  return input == "-" ? report_options().title : input.filename().string();
}

}  // namespace edgeprob::detail
