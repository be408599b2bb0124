#pragma once

// Many small numbers as one string of a page. page/network.js unpacks them.

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

namespace edgeprob::detail {

/// Numbers under 2^32 in LEB128, which takes a byte for each 7 bits, and that in base64.
class packed_numbers {
 public:
  void add(std::initializer_list<std::size_t> numbers) {
    for (std::size_t rest : numbers) {
      for (; rest >= 128; rest /= 128) bytes_.push_back(static_cast<std::uint8_t>(128 + rest % 128));
      bytes_.push_back(static_cast<std::uint8_t>(rest));
    }
  }

  std::string text() const {
    using namespace boost::archive::iterators;
    using base64 = base64_from_binary<transform_width<const std::uint8_t*, 6, 8>>;
    return {base64(bytes_.data()), base64(bytes_.data() + bytes_.size())};
  }

 private:
  std::vector<std::uint8_t> bytes_;
};

}  // namespace edgeprob::detail
