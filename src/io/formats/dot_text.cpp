#include "io/formats/dot_text.hpp"

#include "io/name_table.hpp"
#include "io/text.hpp"
#include "support/memory.hpp"

#include <edgeprob/simple_graph.hpp>

#include <fmt/format.h>

#include <map>

namespace edgeprob::detail {
namespace {

constexpr auto npos = std::string_view::npos;

/// Each link of a -- b -- c takes four of the 10,000 places on the stack of cgraph's parser.
constexpr std::size_t longest_chain = 200;

/// The length of the name, number, edge operator or mark at the start of `text`.
std::size_t length_of_word(std::string_view text) {
  const auto in_word = [](char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '.' || static_cast<unsigned char>(c) >= 0x80;
  };
  if (text.starts_with("--") || text.starts_with("->")) return 2;
  if (text[0] != '-' && !in_word(text[0])) return 1;
  return std::find_if_not(text.begin() + 1, text.end(), in_word) - text.begin();
}

/// Follows the statements just closely enough to bound what they make. Their syntax is cgraph's to judge.
class dot_survey {
 public:
  explicit dot_survey(const source& in) : in_(in), token_(in.text.substr(0, 0)) {
    for (find_token(); token_ != "{";) take();
    take_body(1);
    while (take_if(";")) {
    }
    if (!token_.empty())
      in_.fail(token_.data(), "the file goes on after its graph; save each graph in a file of its own");
  }

  /// About what cgraph takes. A few names can make many edges: {a b c} -- {d e f}.
  std::size_t bytes() const {
    const double objects = edges_ + static_cast<double>(std::min(mentions_, max_vertices) + subgraphs_);
    const double values = objects * static_cast<double>(attribute_names_.size());
    const double total = 280 * objects + 150 * memberships_ + 8 * values +
                         static_cast<double>(1500 * subgraphs_ + 8 * in_.text.size());
    return static_cast<std::size_t>(std::min(total, 1e18));
  }

  dot_text text() const {
    std::string graph;
    const char* copied = in_.text.data();
    for (const auto& [place, words] : insertions_) graph.append(std::exchange(copied, place), place) += words;
    graph.append(copied, end_);
    return {swap_percent(std::move(graph)), has_comments_};
  }

 private:
  /// Moves on to the next token, which is empty at the end of the file.
  void find_token() {
    for (bool skips = true; skips;) {
      const std::string_view rest(std::find_if_not(token_.data() + token_.size(), in_.end(), is_space),
                                  in_.end());
      const std::size_t literal = rest.empty() ? 0 : length_of_dot_literal(rest);
      if (literal == npos) in_.fail(rest.data(), "a string or a comment is not closed");
      token_ = rest.substr(0, literal > 0 || rest.empty() ? literal : length_of_word(rest));
      skips = literal > 0 && rest[0] != '"' && rest[0] != '<';
      has_comments_ = has_comments_ || skips;
    }
  }

  std::string_view take() {
    const std::string_view taken = token_;
    if (taken.empty()) in_.fail(in_.end(), "the file ends before the graph's closing }");
    find_token();
    if (token_ == "=") attribute_names_.insert(taken);
    return taken;
  }

  bool take_if(std::string_view mark) { return token_ == mark && !take().empty(); }
  bool at_link() const { return token_ == "--" || token_ == "->"; }

  // Each of the next four returns how often it met a vertex's name. The graph itself is at depth 1.

  std::size_t take_body(std::size_t depth) {
    if (depth > max_nesting)
      in_.exceed(token_.data(), fmt::format("subgraphs may lie at most {} deep", max_nesting));
    std::size_t vertices = 0;
    for (take(); token_ != "}";) vertices += take_if(";") ? 0 : take_statement(depth);
    end_ = take().data() + 1;
    return vertices;
  }

  std::size_t take_statement(std::size_t depth) {
    std::vector<std::string_view> joints;  // the operands that are to end one chain and begin the next
    std::size_t vertices = take_operand(depth);
    for (std::size_t tails = vertices, links = 1; at_link(); ++links) {
      take();
      const char* const start = token_.data();
      const double edges_before = edges_;
      const std::size_t heads = take_operand(depth);
      if (links >= longest_chain && edges_ == edges_before && at_link()) {
        joints.emplace_back(start, token_.data());
        links = 0;
      }
      const double made = static_cast<double>(tails) * static_cast<double>(heads);
      edges_ += made;
      memberships_ += made * static_cast<double>(depth - 1);
      vertices += tails = heads;
    }
    const char* const attributes = token_.data();
    while (take_if("[")) {
      while (take() != "]") {
      }
    }
    for (const std::string_view joint : joints) {
      insertions_[joint.data() + joint.size()] =
          fmt::format("{};{}", std::string_view(attributes, token_.data()), joint);
    }
    return vertices;
  }

  std::size_t take_operand(std::size_t depth) {
    if (token_ == "{" || lower_case(token_) == "subgraph") return take_subgraph(depth);
    std::size_t vertices = 0;
    do {
      for (take(); take_if(":") || take_if("+") || take_if("=");) take();
      ++vertices;
    } while (take_if(","));
    mentions_ += vertices;
    memberships_ += static_cast<double>(vertices * (depth - 1));
    return vertices;
  }

  /// A subgraph that is named again still has its earlier vertices.
  std::size_t take_subgraph(std::size_t depth) {
    std::string name;
    if (token_ != "{") take();
    while (token_ != "{") name += take();
    std::erase_if(name, [](char c) { return c == '"' || c == '+'; });
    ++subgraphs_;
    const std::size_t vertices = take_body(depth + 1);
    if (name.empty()) return vertices;
    std::size_t& all = subgraph_sizes_[name];
    return all = std::min(all + vertices, mentions_);
  }

  const source& in_;
  std::string_view token_;
  const char* end_ = nullptr;  // of the graph
  std::map<const char*, std::string> insertions_;
  std::map<std::string, std::size_t> subgraph_sizes_;
  name_table attribute_names_;
  std::size_t mentions_ = 0;
  std::size_t subgraphs_ = 0;
  double edges_ = 0;
  double memberships_ = 0;  // of vertices and edges in subgraphs
  bool has_comments_ = false;
};

}  // namespace

dot_text prepared_dot(const source& in) {
  const dot_survey survey(in);
  require_memory(survey.bytes(), "reading " + in.name);
  return survey.text();
}

std::string swap_percent(std::string text) {
  for (char& c : text) c = c == '%' ? '\x1a' : c == '\x1a' ? '%' : c;
  return text;
}

std::size_t length_of_dot_literal(std::string_view text) {
  if (text.starts_with("//") || text[0] == '#') return std::min(text.size(), text.find('\n'));
  if (text.starts_with("/*")) return text.find("*/", 2) == npos ? npos : text.find("*/", 2) + 2;
  if (text[0] != '"' && text[0] != '<') return 0;
  for (std::size_t i = 1, open = 1; i < text.size(); ++i) {
    if (text[0] == '"') {
      if (text[i] == '"') return i + 1;
      if (text[i] == '\\') ++i;
    } else if (text[i] == '<') {
      ++open;
    } else if (text[i] == '>' && --open == 0) {
      return i + 1;
    }
  }
  return npos;
}

}  // namespace edgeprob::detail
