#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace explore::engine {

// The bytes of an object that a scenario watches, and what they were when they were last seen.
class WatchedBytes {
 public:
  WatchedBytes() = default;
  explicit WatchedBytes(std::span<const std::byte> bytes)
      : bytes_(bytes), seen_(bytes.begin(), bytes.end()) {}

  bool empty() const { return bytes_.empty(); }

  bool contain(const void* address) const {
    const std::less<const void*> before;
    return !before(address, bytes_.data()) && before(address, bytes_.data() + bytes_.size());
  }

  bool have_changed() {
    if (std::equal(bytes_.begin(), bytes_.end(), seen_.begin())) return false;
    seen_.assign(bytes_.begin(), bytes_.end());
    return true;
  }

  int locks = 0;  // How often a mutex among them has been locked.

 private:
  std::span<const std::byte> bytes_;
  std::vector<std::byte> seen_;
};

}  // namespace explore::engine
