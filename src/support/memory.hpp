#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>

namespace edgeprob::detail {

/// The bytes that this process may still take: the least that the machine, the process's cgroups and its
/// resource limits allow. The first two are shared evenly among `processes`.
std::size_t available_memory(std::size_t processes = 1);

/// Throws limit_error, with both figures, unless `bytes` are available for `job`.
void require_memory(std::size_t bytes, std::string_view job);

constexpr std::size_t divide_up(std::size_t count, std::size_t unit) { return (count + unit - 1) / unit; }
constexpr std::size_t round_up(std::size_t count, std::size_t unit) { return divide_up(count, unit) * unit; }

struct page_releaser {
  std::size_t bytes = 0;
  void operator()(void* pages) const noexcept;
};
std::unique_ptr<void, page_releaser> zeroed_pages(std::size_t bytes);

/// A zeroed array, aligned for any vector. A large one comes straight from the kernel in huge pages:
/// on n x n arrays, faulting in small pages costs as much as the arithmetic.
template <class T>
class buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  buffer() = default;
  explicit buffer(std::size_t size) : pages_(zeroed_pages(size * sizeof(T))) {}

  T* data() noexcept { return static_cast<T*>(pages_.get()); }
  const T* data() const noexcept { return static_cast<const T*>(pages_.get()); }
  std::size_t size() const noexcept { return pages_ ? pages_.get_deleter().bytes / sizeof(T) : 0; }
  bool empty() const noexcept { return size() == 0; }
  T& operator[](std::size_t i) noexcept { return data()[i]; }
  const T& operator[](std::size_t i) const noexcept { return data()[i]; }
  T* begin() noexcept { return data(); }
  T* end() noexcept { return data() + size(); }
  const T* begin() const noexcept { return data(); }
  const T* end() const noexcept { return data() + size(); }

 private:
  std::unique_ptr<void, page_releaser> pages_;
};

}  // namespace edgeprob::detail
