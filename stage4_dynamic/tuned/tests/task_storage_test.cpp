// Where a Task keeps its callable. Each kind must survive any number of moves and die exactly once.
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <type_traits>
#include <utility>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "support/pool_helpers.hpp"

namespace {

using workerpool::Task;

// Knows its own address, so that a move which skips its constructor is caught.
template <std::size_t size, std::size_t alignment = alignof(void*), bool nothrow_move = true>
class alignas(alignment) Probe {
 public:
  Probe() { ++alive; }
  // NOLINTNEXTLINE(performance-noexcept-move-constructor): one kind must look as if it may throw.
  Probe(Probe&& other) noexcept(nothrow_move) : bytes_(other.bytes_) { ++alive; }
  ~Probe() { --alive; }

  void operator()() const {
    EXPECT_EQ(self_, this);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(this) % alignment, 0U);
    EXPECT_EQ(bytes_, pattern());
    ++calls;
  }

  static inline std::atomic<int> alive = 0;
  static inline int calls = 0;

 private:
  static auto pattern() {
    std::array<unsigned char, size - sizeof(void*)> bytes{};
    std::iota(bytes.begin(), bytes.end(), static_cast<unsigned char>(1));
    return bytes;
  }

  const Probe* self_ = this;
  std::array<unsigned char, size - sizeof(void*)> bytes_ = pattern();
};

template <class F>
bool is_inline(Task& task) {
  const auto offset =
      reinterpret_cast<std::uintptr_t>(task.target<F>()) - reinterpret_cast<std::uintptr_t>(&task);
  return offset < sizeof(Task);
}

// Takes a task through moves, a call and a pool. Returns whether its callable was inline.
template <class F>
bool survives_and_is_inline() {
  F::calls = 0;
  std::array<Task, 3> tasks{F(), F(), nullptr};
  EXPECT_NE(tasks[0].target<F>(), nullptr);
  const bool was_inline = is_inline<F>(tasks[0]);
  tasks[1] = std::move(tasks[0]);
  std::swap(tasks[1], tasks[2]);
  std::swap(tasks[2], tasks[2]);
  EXPECT_EQ(F::alive, 1);
  tasks[2]();

  Pool pool(1, 1);
  pool.submit(std::move(tasks[2]));
  support::close(pool);
  EXPECT_EQ(F::calls, 2);
  EXPECT_EQ(F::alive, 0);
  return was_inline;
}

TEST(TaskStorage, UpTo40BytesAreInline) {
  static_assert(sizeof(Probe<40>) == 40);
  EXPECT_TRUE(survives_and_is_inline<Probe<16>>());
  EXPECT_TRUE(survives_and_is_inline<Probe<40>>());
  EXPECT_TRUE((survives_and_is_inline<Probe<32, alignof(std::max_align_t)>>()));
}

TEST(TaskStorage, AnythingLargerIsBoxed) {
  EXPECT_FALSE(survives_and_is_inline<Probe<41>>());
  EXPECT_FALSE(survives_and_is_inline<Probe<256>>());
}

TEST(TaskStorage, AnOverAlignedCallableIsBoxedAndAligned) {
  EXPECT_FALSE((survives_and_is_inline<Probe<32, 32>>()));
  EXPECT_FALSE((survives_and_is_inline<Probe<32, 256>>()));
}

TEST(TaskStorage, AnOverAlignedCallableIsAlignedInAsyncToo) {
  using Aligned = Probe<32, 256>;
  Aligned::calls = 0;
  Pool pool(1, 1);
  const workerpool::Future<void> future = pool.async(Aligned());
  support::close(pool);
  EXPECT_EQ(Aligned::calls, 1);
}

TEST(TaskStorage, ACallableWhoseMoveMayThrowIsBoxed) {
  EXPECT_FALSE((survives_and_is_inline<Probe<16, alignof(void*), false>>()));
}

TEST(TaskStorage, ATaskIsAlreadyEmptyWhileItsCallableIsDestroyed) {
  bool was_empty = false;
  Task task;
  task = [last_words = std::shared_ptr<void>(nullptr, [&](void*) { was_empty = !task; })] {};
  task = nullptr;
  EXPECT_TRUE(was_empty);
}

TEST(TaskStorage, PlainDataKeepsEveryByteThroughAMove) {
  static std::array<int, 10> seen;
  const std::array<int, 10> numbers{1, 2, 3, 4, 5, 6, 7, 8, 9, -1};
  const auto callable = [numbers] { seen = numbers; };
  Task first = callable;
  Task second = std::move(first);
  EXPECT_TRUE(is_inline<std::remove_const_t<decltype(callable)>>(second));
  seen = {};
  second();
  EXPECT_EQ(seen, numbers);
}

}  // namespace
