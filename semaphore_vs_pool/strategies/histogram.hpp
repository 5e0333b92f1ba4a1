#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace comparison {

// Percentiles of any number of values, to within 1%, in a fixed 30 KiB. Any thread may add.
// A value is filed under its seven leading bits and its magnitude, like a small float.
class Histogram {
 public:
  void add(std::uint64_t value) { ++buckets_[bucket_of(value)]; }

  std::uint64_t count() const {
    std::uint64_t total = 0;
    for (const auto& bucket : buckets_) total += bucket;
    return total;
  }

  // The least value that this percentage of the values do not exceed; 0 if there are none.
  std::uint64_t percentile(std::uint64_t percent) const {
    const std::uint64_t rank = (count() * percent + 99) / 100;
    std::size_t bucket = 0;
    for (std::uint64_t seen = buckets_[0]; seen < rank;) seen += buckets_[++bucket];
    return middle_of(bucket);
  }

 private:
  static constexpr std::size_t per_doubling = 64;

  static std::size_t bucket_of(std::uint64_t value) {
    const auto dropped_bits = static_cast<std::size_t>(std::bit_width(value / (2 * per_doubling)));
    return dropped_bits * per_doubling + (value >> dropped_bits);
  }

  static std::uint64_t middle_of(std::size_t bucket) {
    const std::size_t dropped_bits = std::max<std::size_t>(bucket / per_doubling, 1) - 1;
    const std::uint64_t width = std::uint64_t{1} << dropped_bits;
    return (bucket - dropped_bits * per_doubling) * width + width / 2;
  }

  std::array<std::atomic<std::uint64_t>, 59 * per_doubling> buckets_{};
};

}  // namespace comparison
