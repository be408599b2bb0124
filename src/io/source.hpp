#pragma once

// A file's bytes in memory.

#include "support/message.hpp"

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

namespace edgeprob::detail {

/// The most that a file may unpack to, or a stream deliver. A stored .npy is mapped, and has no limit.
inline constexpr std::size_t max_input_bytes = std::size_t{4} << 30U;

/// How deep the lists of GML, the subgraphs of DOT and the elements of XML may lie.
inline constexpr std::size_t max_nesting = 200;

inline constexpr std::string_view npy_signature = "\x93NUMPY";

struct source {
  std::string name;
  std::string_view text;
  std::shared_ptr<const void> owner;

  /// Throws file_error. The line is counted only now, from `place`, which points into `text` or is null.
  [[noreturn]] void fail(const char* place, const message& rule) const;
  [[noreturn]] void fail(const message& rule) const { fail(nullptr, rule); }

  /// The same, as a limit_error.
  [[noreturn]] void exceed(const char* place, const message& rule) const;

  /// Throws file_error for text that is not UTF-8.
  [[noreturn]] void refuse_encoding() const;

  const char* end() const { return text.data() + text.size(); }
};

source source_of(std::string bytes, std::string name);

/// The bytes of a file, or of standard input for "-".
source load(const std::filesystem::path& path, const std::stop_token& stop);

/// Unpacked if gzipped, and then, unless it is a NumPy array, as UTF-8 without a byte order mark.
source decoded(source raw, const std::optional<std::string>& encoding, const std::stop_token& stop);

}  // namespace edgeprob::detail
