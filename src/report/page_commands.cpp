#include "report/page_commands.hpp"

#include "fit/option_list.hpp"
#include "report/report_fit.hpp"
#include "support/message.hpp"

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

std::string file_word(const std::filesystem::path& path) {
  const std::string file = path.filename().string();
  return file != "-" && file.starts_with('-') ? "./" + file : file;
}

/// Appends options to a command.
struct option_adder {
  template <class T>
  void operator()(const std::string& name, const T& value, const T& usual = T()) const {
    if (value != usual) command += ' ' + as_flag({name, shell_word(value_text(value))});
  }

  std::string& command;
};

}  // namespace

std::string report_command(const std::filesystem::path& input, const read_options& reading,
                           const pair_domain& domain, const report_options& settings) {
  std::string command = "edgeprob report " + shell_word(file_word(input));
  const option_adder add{command};
  add("format", reading.format);
  add("source", reading.source);
  add("target", reading.target);
  add("weight", reading.weight);
  add("min_weight", reading.min_weight);
  add("header", reading.header);
  add("separator", reading.separator);
  add("encoding", reading.encoding);
  add("unobserved", file_word(reading.unobserved.value_or("")));
  const feature_options& vertices = reading.vertices;
  add("attributes", vertices.attributes);
  add("features", file_word(vertices.features.value_or("")));
  add("column_features", file_word(vertices.column_features.value_or("")));
  for (const auto& [name, given] :
       {std::pair("bipartite", reading.bipartite), std::pair("directed", reading.directed),
        std::pair("symmetrize", reading.symmetrize), std::pair("add_vertices", vertices.add_vertices)}) {
    if (given) command += ' ' + as_flag({name});
  }

  add("method", method_of(domain, settings), implied_method(domain, settings.estimator));
  for (const option_mention& changed : changed_options(settings.estimator)) command += ' ' + as_flag(changed);
  add("recall", settings.recall);
  add("links", settings.links, report_options().links);
  add("title", settings.title, report_title(input));
  return command + " -o report.html";
}

std::string study_command(const std::string& name, const study_options& settings,
                          const std::optional<std::filesystem::path>& matrix) {
  std::string command = "edgeprob simulate";
  const option_adder add{command};
  add("study", name);
  add("model", settings.models);
  add("n", settings.n);
  add("theta", settings.theta);
  add("c", settings.c);
  add("a0", settings.a0);
  add("balance", settings.balance);
  add("classes", settings.classes);
  add("matrix", file_word(matrix.value_or("")));
  add("reps", settings.reps);
  add("level", settings.level);
  add("method", settings.methods);
  add("seed", std::optional(settings.seed));
  return command + " -o study.html";
}

std::string report_title(const std::filesystem::path& input) {
  return input == "-" ? report_options().title : input.filename().string();
}

}  // namespace edgeprob::detail
