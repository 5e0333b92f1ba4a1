#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/tuning.hpp>

namespace workerpool::detail {

// Shares out the numbers from 0 to count - 1, in chunks.
//
// Each thread starts on a part of its own, so a loop that is repeated finds its data in that
// thread's cache. Then it takes from the other parts. No number is held back from any thread,
// except those in a chunk that has begun.
class Chunks {
 public:
  Chunks(std::uint64_t count, std::size_t threads)
      : part_count_((std::min)(threads, parts_.size())) {
    const std::uint64_t each = count / part_count_;
    for (std::size_t i = 0; i < part_count_; ++i) {
      parts_[i].next.store(i * each, std::memory_order_relaxed);  // Not shared yet.
      parts_[i].end = i + 1 == part_count_ ? count : (i + 1) * each;
    }
  }

  // Calls run_chunk(from, to) until no number is left. If that throws, no other chunk begins.
  template <class F>
  void drain(std::size_t thread, F run_chunk) {
    try {
      for (std::size_t i = 0; i < part_count_; ++i) {
        drain_part(parts_[(thread + i) % part_count_], run_chunk);
      }
    } catch (...) {
      for (std::size_t i = 0; i < part_count_; ++i) parts_[i].next = parts_[i].end;
      throw;
    }
  }

 private:
  struct alignas(tuning::cache_line) Part {
    std::atomic<std::uint64_t> next;
    std::uint64_t end;
  };

  // The first chunk is one number, in case it is slow. Later ones are sized by the clock, but never
  // take more than half of what is left.
  template <class F>
  static void drain_part(Part& part, F& run_chunk) {
    std::uint64_t wanted = 1;
    Deadline started = no_wait;
    for (std::uint64_t from = part.next; from < part.end;) {
      const std::uint64_t size = std::clamp<std::uint64_t>((part.end - from) / 2, 1, wanted);
      if (!part.next.compare_exchange_weak(from, from + size)) continue;
      if (started == no_wait) started = Clock::now();
      run_chunk(from, from + size);
      from += size;
      if (size == wanted) wanted = next_size(size, started);
    }
  }

  // Aims at chunks of tuning::chunk_time. Moves `started` on to now.
  static std::uint64_t next_size(std::uint64_t size, Deadline& started) {
    const Deadline now = Clock::now();
    const std::chrono::duration<double> took = now - std::exchange(started, now);
    const double growth = took * tuning::chunk_growth > tuning::chunk_time
                              ? tuning::chunk_time / took
                              : tuning::chunk_growth;
    return static_cast<std::uint64_t>(std::clamp(static_cast<double>(size) * growth, 1.0, 1e15));
  }

  std::array<Part, tuning::most_parts> parts_;
  const std::size_t part_count_;
};

}  // namespace workerpool::detail
