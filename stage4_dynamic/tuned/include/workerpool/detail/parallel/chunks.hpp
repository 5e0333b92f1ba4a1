#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/tuning.hpp>

namespace workerpool::detail {

// Shares out the numbers from 0 to count - 1, in chunks that threads claim from one counter.
//
// A thread's first chunk is one number, in case it is slow. Later ones are sized by the clock, but
// are never more than the thread's share of what is left.
class Chunks {
 public:
  Chunks(std::uint64_t count, std::size_t threads) : count_(count), threads_(threads) {}

  // Calls run_chunk(from, to) until no number is left. If that throws, no other chunk begins.
  template <class F>
  void drain(F run_chunk) {
    std::uint64_t wanted = 1;
    Deadline started = no_wait;
    for (std::uint64_t from = next_; from < count_;) {
      const std::uint64_t size = std::clamp<std::uint64_t>((count_ - from) / threads_, 1, wanted);
      if (!next_.compare_exchange_weak(from, from + size)) continue;
      if (started == no_wait) started = Clock::now();
      try {
        run_chunk(from, from + size);
      } catch (...) {
        next_ = count_;
        throw;
      }
      from += size;
      if (size == wanted) wanted = next_size(size, started);
    }
  }

 private:
  // Aims at chunks of tuning::chunk_time. Moves `started` on to now.
  static std::uint64_t next_size(std::uint64_t size, Deadline& started) {
    const Deadline now = Clock::now();
    const std::chrono::duration<double> took = now - std::exchange(started, now);
    const double growth = took * tuning::chunk_growth > tuning::chunk_time
                              ? tuning::chunk_time / took
                              : tuning::chunk_growth;
    return static_cast<std::uint64_t>(std::clamp(static_cast<double>(size) * growth, 1.0, 1e15));
  }

  alignas(tuning::cache_line) std::atomic<std::uint64_t> next_ = 0;
  const std::uint64_t count_;
  const std::size_t threads_;
};

}  // namespace workerpool::detail
