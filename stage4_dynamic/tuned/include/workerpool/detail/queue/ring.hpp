#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <workerpool/detail/sleep/spin.hpp>
#include <workerpool/detail/tuning.hpp>
#include <workerpool/status.hpp>

namespace workerpool::detail {

// A bounded first-in, first-out queue with no lock, and no way to sleep.
//
// Values are numbered from 0 and value n lives in cell n % capacity. tail_ is the next number to
// push and head_ the next to pop. A thread claims a number by advancing one of them, and then has
// the cell to itself until it advances the cell's `turn`:
//
//   turn == 2n       free for value n
//   turn == 2n + 1   holds value n
//
// Doubling keeps "holds n" apart from "free for n + 1", which a ring of one cell would confuse.
// The top bits of tail_ are flags, so the step that claims a number also proves them unchanged.
//
// T's default constructor and moves must not throw.
template <class T>
class Ring {
 public:
  static constexpr std::uint64_t closed = std::uint64_t{1} << 63;
  static constexpr std::uint64_t reserved = std::uint64_t{1} << 62;  // Free cells are spoken for.

  explicit Ring(std::size_t capacity) : capacity_(capacity), cells_(capacity) {
    for (std::size_t n = 0; n < capacity; ++n) cells_[n].turn.store(free_for(n));
  }

  // Moves from `value` only if the answer is `ok`. Only the flags in `refused_by` can refuse it.
  Status try_push(T& value, std::uint64_t refused_by = closed | reserved) {
    for (Backoff backoff;; backoff.wait()) {
      std::uint64_t tail = tail_.load();
      if (tail & refused_by) [[unlikely]] {
        return tail & closed ? Status::closed : Status::full;
      }
      const std::uint64_t n = tail & ~flags;
      Cell& cell = cell_for(n);
      if (cell.turn.load() != free_for(n)) [[unlikely]] {
        if (n >= head_.load() + capacity_) return Status::full;
        continue;  // Another push took the number, or a pop has yet to empty the cell.
      }
      if (!tail_.compare_exchange_strong(tail, tail + 1)) [[unlikely]] {
        continue;
      }
      cell.value = std::move(value);
      // Release pairs with try_pop's load of the turn: whoever sees the turn sees the value.
      cell.turn.store(holding(n), std::memory_order_release);
      return Status::ok;
    }
  }

  // Returns nullopt if the next value is not in its cell yet. `give_up` is asked once the value
  // has been seen, so it knows of everything that happened before the value was pushed.
  template <class Predicate>
  std::optional<T> try_pop(Predicate give_up) {
    std::optional<T> value;
    for (Backoff backoff;; backoff.wait()) {
      std::uint64_t n = head_.load();
      Cell& cell = cell_for(n);
      if (cell.turn.load() < holding(n) || give_up()) return value;
      if (!head_.compare_exchange_strong(n, n + 1)) [[unlikely]] {
        continue;
      }
      value.emplace(std::move(cell.value));
      // Release pairs with try_push's load of the turn: the cell is read before it is refilled.
      cell.turn.store(free_for(n + capacity_), std::memory_order_release);
      return value;
    }
  }

  // Claims every value in one step, so no pop can take one from among them. Nothing may be pushed
  // meanwhile, and `values` must have room reserved.
  void take_all(std::vector<T>& values) {
    const std::uint64_t tail = pushed();
    for (std::uint64_t n = head_.exchange(tail); n < tail; ++n) {
      for (Backoff backoff; cell_for(n).turn.load() != holding(n);) backoff.wait();
      values.push_back(std::move(cell_for(n).value));
    }
  }

  // Returns the flags as they were.
  std::uint64_t raise(std::uint64_t flag) { return tail_.fetch_or(flag) & flags; }
  void lower(std::uint64_t flag) { tail_.fetch_and(~flag); }
  bool is(std::uint64_t flag) const { return (tail_.load() & flag) != 0; }

  // These count a value from the moment that its number is claimed.
  std::uint64_t pushed() const { return tail_.load() & ~flags; }
  std::uint64_t popped() const { return head_.load(); }

  std::size_t size() const {
    const std::uint64_t tail = pushed();  // First, so that the size never exceeds the capacity.
    const std::uint64_t head = popped();
    return tail > head ? static_cast<std::size_t>(tail - head) : 0;
  }

  std::size_t capacity() const { return capacity_; }

 private:
  struct alignas(tuning::cache_line) Cell {
    T value;
    std::atomic<std::uint64_t> turn;
  };

  static constexpr std::uint64_t flags = closed | reserved;
  static std::uint64_t free_for(std::uint64_t n) { return 2 * n; }
  static std::uint64_t holding(std::uint64_t n) { return 2 * n + 1; }

  // A mask is quicker than a division, and gives the same answer for a power of two.
  Cell& cell_for(std::uint64_t n) {
    const std::size_t mask = capacity_ - 1;
    return cells_[(capacity_ & mask) == 0 ? n & mask : n % capacity_];
  }

  const std::size_t capacity_;
  std::vector<Cell> cells_;
  alignas(tuning::cache_line) std::atomic<std::uint64_t> head_ = 0;
  alignas(tuning::cache_line) std::atomic<std::uint64_t> tail_ = 0;
};

}  // namespace workerpool::detail
