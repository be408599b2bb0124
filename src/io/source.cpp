#include "io/source.hpp"

#include "io/readers.hpp"
#include "io/text.hpp"
#include "support/memory.hpp"

#include <edgeprob/errors.hpp>
#include <edgeprob/io/network.hpp>

#include <fmt/format.h>
#include <iconv.h>
#include <zlib.h>
#include <boost/iostreams/device/mapped_file.hpp>

#include <array>
#include <cstdio>
#include <functional>
#include <system_error>

namespace edgeprob::detail {
namespace {

namespace io = boost::iostreams;

message located(const source& in, const char* place, const message& rule) {
  if (place == nullptr || place < in.text.data() || place > in.end()) {
    return say("{}: {}", in.name, rule);
  }
  std::string_view rest = in.text;
  std::size_t line = 1;
  for (take_line(rest); !rest.empty() && rest.data() <= place; take_line(rest)) ++line;
  return say("{}:{}: {}", in.name, line, rule);
}

/// Calls read(buffer, size) until it gives nothing.
source drained(const source& named, std::size_t expected, const std::stop_token& stop,
               const std::function<std::size_t(char*, std::size_t)>& read) {
  constexpr std::size_t least_room = 1U << 12U;
  constexpr std::size_t largest_piece = 1U << 24U;
  const auto bytes = std::make_shared<buffer<char>>();
  std::size_t size = 0;
  for (std::size_t count = 1; count > 0; size += count) {
    if (stop.stop_requested()) throw cancelled();
    if (std::max(size, expected) > max_input_bytes) {
      named.exceed(nullptr, fmt::format("a file may hold at most {} GiB, unpacked", max_input_bytes >> 30U));
    }
    if (bytes->size() - size < least_room) {
      const std::size_t capacity = std::min(std::max(expected, 2 * size), max_input_bytes) + 2 * least_room;
      require_memory(capacity, "reading " + named.name);
      buffer<char> larger(capacity);
      std::copy_n(bytes->data(), size, larger.data());
      *bytes = std::move(larger);
    }
    count = read(bytes->data() + size, std::min(largest_piece, bytes->size() - size));
  }
  return {named.name, {bytes->data(), size}, bytes};
}

/// Like gzip, takes any number of members, and then zeros, with which tapes and archives pad a file.
source unpacked(const source& packed, const std::stop_token& stop) {
  constexpr int gzip_only = 16;
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + gzip_only) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  std::string_view rest = packed.text;
  bool ended = false;
  return drained(packed, 0, stop, [&](char* out, std::size_t size) {
    stream.next_out = reinterpret_cast<Bytef*>(out);
    stream.avail_out = static_cast<uInt>(size);
    while (!ended && stream.avail_out > 0) {
      stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(rest.data()));
      stream.avail_in = static_cast<uInt>(std::min(rest.size(), size));
      const int status = inflate(&stream, Z_NO_FLUSH);
      rest = {reinterpret_cast<const char*>(stream.next_in), packed.end()};
      if (status == Z_STREAM_END) {
        ended = rest.find_first_not_of('\0') == std::string_view::npos;
        inflateReset(&stream);
      } else if (status != Z_OK) {
        packed.fail(fmt::format("the gzip data is damaged or cut short, by byte {}",
                                packed.text.size() - rest.size()));
      }
    }
    return size - stream.avail_out;
  });
}

source converted(const source& in, const std::string& encoding, const std::stop_token& stop) {
  iconv_t handle = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(handle) == -1) {
    in.fail(fmt::format("the encoding {} is not one that iconv knows", cited(encoding)));
  }
  const std::unique_ptr<void, int (*)(iconv_t)> closer(handle, iconv_close);
  char* next = const_cast<char*>(in.text.data());
  std::size_t left = in.text.size();
  return drained(in, left, stop, [&](char* out, std::size_t size) {
    std::size_t room = size;
    if (iconv(handle, &next, &left, &out, &room) == static_cast<std::size_t>(-1) && errno != E2BIG) {
      in.fail(fmt::format("byte {} is not valid {}", in.text.size() - left, encoding));
    }
    return size - room;
  });
}

/// The encoding that the text itself names, by a byte order mark or an XML declaration, unless it is UTF-8.
std::optional<std::string> declared_encoding(std::string_view text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) return "UTF-16";
  if (!text.starts_with("<?xml")) return std::nullopt;
  text = text.substr(0, text.find('>'));
  const std::size_t quote = text.find_first_of("\"'", text.find("encoding"));
  if (quote == std::string_view::npos) return std::nullopt;
  const std::string name = lower_case(text.substr(quote + 1, text.find(text[quote], quote + 1) - quote - 1));
  return name.starts_with("utf") ? std::nullopt : std::optional(name);
}

}  // namespace

void source::fail(const char* place, const message& rule) const {
  throw file_error(located(*this, place, rule));
}

void source::exceed(const char* place, const message& rule) const {
  throw limit_error(located(*this, place, rule));
}

void source::refuse_encoding() const {
  const std::size_t at = invalid_utf8(text);
  fail(at == std::string_view::npos ? nullptr : &text[at],
       say("the text is not UTF-8; name its encoding, as in {}", option("encoding", "windows-1252")));
}

source source_of(std::string bytes, std::string name) {
  const auto owner = std::make_shared<const std::string>(std::move(bytes));
  return {std::move(name), *owner, owner};
}

source load(const std::filesystem::path& path, const std::stop_token& stop) {
  const bool piped = path == "-";
  const source named{piped ? "standard input" : path.string(), {}, {}};
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened(
      piped ? nullptr : std::fopen(path.c_str(), "rbe"), std::fclose);
  std::FILE* const file = piped ? stdin : opened.get();
  if (file == nullptr) named.fail(std::generic_category().message(errno));
  const auto read = [&](char* out, std::size_t size) {
    const std::size_t count = std::fread(out, 1, size, file);
    if (std::ferror(file) != 0) named.fail(std::generic_category().message(errno));
    return count;
  };
  if (piped || !std::filesystem::is_regular_file(path)) return drained(named, 0, stop, read);

  // Text is copied, because it is read again for annotation, by when the file may have changed.
  std::array<char, npy_signature.size()> start{};
  if (std::string_view(start.data(), read(start.data(), start.size())) == npy_signature) {
    const auto mapping = std::make_shared<const io::mapped_file_source>(path.string());
    return {named.name, {mapping->data(), mapping->size()}, mapping};
  }
  std::rewind(file);
  return drained(named, std::filesystem::file_size(path), stop, read);
}

source decoded(source raw, const std::optional<std::string>& encoding, const std::stop_token& stop) {
  if (raw.text.starts_with("\x1f\x8b")) raw = unpacked(raw, stop);
  if (raw.text.starts_with(npy_signature)) return raw;
  refuse_binary(raw);
  if (const auto named = encoding ? encoding : declared_encoding(raw.text))
    raw = converted(raw, *named, stop);
  if (raw.text.starts_with("\xef\xbb\xbf")) raw.text.remove_prefix(3);
  if (const std::size_t zero = raw.text.find('\0'); zero != std::string_view::npos) {
    const bool may_be_wide =
        zero < 2 && raw.text.size() > zero + 2 && raw.text[1 - zero] != '\0' && raw.text[zero + 2] == '\0';
    raw.fail(&raw.text[zero], may_be_wide
                                  ? say("found a zero byte, so this is not UTF-8 text; it may need {}",
                                        option("encoding", zero == 0 ? "UTF-16BE" : "UTF-16LE"))
                                  : "found a zero byte, so this is damaged, or is not UTF-8 text");
  }
  if (trimmed(raw.text).empty()) raw.fail("the file is empty");
  return raw;
}

}  // namespace edgeprob::detail
