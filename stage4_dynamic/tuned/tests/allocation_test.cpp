// What workerpool::Pool allocates per task, on any thread, counted by replacing operator new.
#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <utility>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "scaling_helpers.hpp"
#include "support/thread_states.hpp"

namespace {

std::atomic<std::size_t> allocations = 0;
std::atomic<std::size_t> frees = 0;

void* allocate(std::size_t size, std::size_t alignment) {
  ++allocations;
  void* memory = nullptr;
  if (posix_memalign(&memory, std::max(alignment, sizeof(void*)), size) == 0) return memory;
  throw std::bad_alloc();
}

void deallocate(void* memory) {
  if (memory) ++frees;
  std::free(memory);
}

}  // namespace

// Not inlined, or g++ sees `free` on what came from `new` and warns. The array forms either call
// these or, under a sanitizer, pair up among themselves.
void* operator new(std::size_t size) {
  return allocate(size, alignof(std::max_align_t));
}
void* operator new(std::size_t size, std::align_val_t alignment) {
  return allocate(size, static_cast<std::size_t>(alignment));
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
  deallocate(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  deallocate(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  deallocate(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/,
                                       std::align_val_t /*alignment*/) noexcept {
  deallocate(memory);
}

namespace {

using workerpool::Status;

constexpr std::size_t tasks = 2000;

template <std::size_t bytes>
auto capturing() {
  return [capture = std::array<char, bytes>{}] { return capture.size(); };
}

// The allocations made by `tasks` calls of `submit_one` and by the running of what they submit.
// The ring is small unless a test says otherwise, so that some tasks go by way of the overflow.
template <class F>
std::size_t allocations_of(F submit_one, std::size_t capacity = 16) {
  Pool pool(2, capacity);
  run_together(pool, 2);  // What a worker allocates once, as it starts and first sleeps, is over.
  support::settle();
  const support::WaitingFor waiting("the tasks to be submitted and to run");
  const std::size_t before = allocations;
  for (std::size_t task = 0; task < tasks; ++task) {
    submit_one(pool);
    support::note_progress();
  }
  pool.wait_idle();
  return allocations - before;
}

TEST(Allocations, NonePerSubmitForCapturesUpTo40Bytes) {
  EXPECT_EQ(allocations_of([](Pool& pool) { pool.submit([] {}); }), 0U);
  EXPECT_EQ(allocations_of([](Pool& pool) { pool.submit(capturing<40>()); }), 0U);
}

TEST(Allocations, NonePerSubmitForACaptureThatIsNotPlainData) {
  auto shared = std::make_shared<int>();
  const auto submit_one = [&shared](Pool& pool) {
    pool.submit([shared, move_only = std::unique_ptr<int>()] {});
  };
  EXPECT_EQ(allocations_of(submit_one), 0U);
}

TEST(Allocations, NonePerAcceptedOffer) {
  const auto offer_twice = [](Pool& pool) {
    EXPECT_EQ(pool.try_submit(capturing<40>()), Status::ok);
    EXPECT_EQ(pool.try_submit_for(capturing<40>(), never), Status::ok);
  };
  EXPECT_EQ(allocations_of(offer_twice, 2 * tasks), 0U);
}

TEST(Allocations, NonePerOfferThatABusyPoolRefuses) {
  support::BusyPool busy(2, 16);
  busy.enqueue(16);
  support::settle();
  const std::size_t before = allocations;
  for (int offer = 0; offer < 100; ++offer) {
    EXPECT_EQ(busy.pool.try_submit(capturing<40>()), Status::full);
    EXPECT_EQ(busy.pool.try_submit_for(capturing<40>(), std::chrono::microseconds(50)),
              Status::full);
  }
  EXPECT_EQ(allocations, before);
}

TEST(Allocations, NonePerSubmitFromATaskWithinTheCapacity) {
  const auto submit_parent = [](Pool& pool) {
    pool.submit([&pool] { pool.submit(capturing<40>()); });
    pool.wait_idle();
  };
  EXPECT_EQ(allocations_of(submit_parent), 0U);
}

TEST(Allocations, OnePerSubmitForALargerCapture) {
  EXPECT_EQ(allocations_of([](Pool& pool) { pool.submit(capturing<41>()); }), tasks);
  EXPECT_EQ(allocations_of([](Pool& pool) { pool.submit(capturing<1000>()); }), tasks);
}

TEST(Allocations, OnePerAsyncWhateverItCaptures) {
  EXPECT_EQ(allocations_of([](Pool& pool) { pool.async(capturing<8>()).get(); }), tasks);
  EXPECT_EQ(allocations_of([](Pool& pool) { pool.async(capturing<1000>()).get(); }), tasks);
}

TEST(Allocations, AFutureKeepsOnlyItsOwnJobAndFreesItWhenItGoes) {
  workerpool::Future<std::size_t> kept;
  const std::size_t before = allocations - frees;
  {
    Pool pool(2, 16);
    for (std::size_t task = 0; task < tasks; ++task) {
      auto future = pool.async(capturing<8>());
      if (task == tasks / 2) kept = std::move(future);
      pool.submit(capturing<256>());
      support::note_progress();
    }
  }
  EXPECT_EQ(allocations - frees, before + 1);
  EXPECT_EQ(kept.get(), 8U);
  kept = {};
  EXPECT_EQ(allocations - frees, before);
}

}  // namespace
