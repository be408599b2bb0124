#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace edgeprob::detail {

/// Lends scratch objects to tasks, and makes one only when none is free. It must outlive its loans.
template <class T>
class pool {
  struct return_to {
    pool* lender = nullptr;
    void operator()(T* item) const noexcept {
      const std::scoped_lock lock(lender->mutex_);
      lender->free_.push_back(item);
    }
  };

 public:
  using loan = std::unique_ptr<T, return_to>;

  explicit pool(std::function<T()> make) : make_(std::move(make)) {}

  loan borrow() {
    if (const std::scoped_lock lock(mutex_); !free_.empty()) {
      loan item(free_.back(), {this});
      free_.pop_back();
      return item;
    }
    auto made = std::make_unique<T>(make_());
    const std::scoped_lock lock(mutex_);
    all_.push_back(std::move(made));
    free_.reserve(all_.capacity());  // so that returning a loan cannot fail
    return loan(all_.back().get(), {this});
  }

 private:
  std::function<T()> make_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<T>> all_;
  std::vector<T*> free_;
};

}  // namespace edgeprob::detail
