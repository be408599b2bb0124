#pragma once

#include "io/tables/rows.hpp"
#include "io/text.hpp"
#include "io/writers.hpp"

#include <array>
#include <span>
#include <string>
#include <vector>

namespace edgeprob::detail {

/// The columns that every table of estimates begins with.
class pair_columns {
 public:
  pair_columns(const network& net, char separator) : separator_(separator) {
    for (const std::string& name : net.names)
      names_.push_back(is_missing_name(name) ? '"' + name + '"' : csv_cell(name, separator));
  }

  std::string header(std::span<const quantity> quantities) const {
    std::string text = std::string("source") + separator_ + "target";
    if (!quantities.empty()) (text += separator_) += "observed";
    for (const quantity which : quantities) (text += separator_) += name_of(which);
    return text;
  }

  void append_names(std::string& text, std::size_t u, std::size_t v) const {
    ((text += names_[u]) += separator_) += names_[v];
  }

  /// `observed`, and value(0), ..., value(count - 1).
  template <class Value>
  void append_values(std::string& text, pair_state state, std::size_t count, const Value& value) const {
    std::array<char, 2 + names_of<quantity>.size() * (1 + longest_number)> cells;
    char* end = cells.data();
    *end++ = separator_;
    for (const char c : observed_cell(state)) *end++ = c;
    for (std::size_t i = 0; i < count; ++i) {
      *end++ = separator_;
      end = write_number(end, value(i));
    }
    text.append(cells.data(), end - cells.data());
  }

 private:
  char separator_;
  std::vector<std::string> names_;
};

}  // namespace edgeprob::detail
