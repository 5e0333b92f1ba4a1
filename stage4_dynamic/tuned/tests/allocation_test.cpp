// What workerpool::Pool allocates per task, on any thread, counted by replacing operator new.
#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <thread>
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

constexpr std::size_t tasks = 2000;

template <std::size_t bytes>
auto capturing() {
  return [capture = std::array<char, bytes>{}] { return capture.size(); };
}

// The allocations made by `tasks` calls of `submit_one` and by the running of what they submit.
template <class F>
std::size_t allocations_of(F submit_one) {
  Pool pool(2, 16);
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

TEST(Allocations, NonePerOfferWhetherAcceptedOrRefused) {
  const auto offer_twice = [](Pool& pool) {
    static_cast<void>(pool.try_submit(capturing<40>()));
    static_cast<void>(pool.try_submit_for(capturing<40>(), std::chrono::microseconds(1)));
  };
  EXPECT_EQ(allocations_of(offer_twice), 0U);
}

TEST(Allocations, NonePerSubmitFromATaskWithinTheCapacity) {
  const auto submit_parent = [](Pool& pool) {
    pool.submit([&pool] { pool.submit(capturing<40>()); });
    pool.wait_idle();
  };
  EXPECT_EQ(allocations_of(submit_parent), 0U);
}

TEST(Allocations, OneServesManyLargerCapturesOrFutures) {
  EXPECT_LE(allocations_of([](Pool& pool) { pool.submit(capturing<41>()); }), tasks / 10);
  EXPECT_LE(allocations_of([](Pool& pool) { pool.submit(capturing<256>()); }), tasks / 10);
  EXPECT_LE(allocations_of([](Pool& pool) { pool.async(capturing<8>()).get(); }), tasks / 10);
  EXPECT_LE(allocations_of([](Pool& pool) { pool.async(capturing<256>()).get(); }), tasks / 10);
}

// This also shows that the count works.
TEST(Allocations, OnePerTaskForACaptureTooLargeForASlab) {
  EXPECT_EQ(allocations_of([](Pool& pool) { pool.submit(capturing<1000>()); }), tasks);
  EXPECT_EQ(allocations_of([](Pool& pool) { pool.async(capturing<1000>()).get(); }), tasks);
}

// How many more allocations are unfreed once `function` has run on a thread, and that has ended.
template <class F>
std::size_t left_behind_by(F function) {
  const std::size_t before = allocations - frees;
  std::thread(function).join();
  return allocations - frees - before;
}

TEST(Allocations, AFutureKeepsOneSlabAndFreesItWhenItGoes) {
  workerpool::Future<std::size_t> kept;
  const auto keep_one_of_many = [&kept] {
    Pool pool(2, 16);
    for (std::size_t task = 0; task < tasks; ++task) {
      auto future = pool.async(capturing<8>());
      if (task == tasks / 2) kept = std::move(future);
      pool.submit(capturing<256>());
      support::note_progress();
    }
  };
  const std::size_t before = allocations - frees;
  EXPECT_EQ(left_behind_by(keep_one_of_many), 1U);
  EXPECT_EQ(kept.get(), 8U);
  kept = {};
  EXPECT_EQ(allocations - frees, before);
}

TEST(Allocations, ATaskMadeAsItsThreadEndsHasMemoryOfItsOwn) {
  struct LastWords {
    ~LastWords() { task = capturing<256>(); }
    workerpool::Task& task;
  };
  workerpool::Task kept;
  const auto speak_last = [&kept] {
    static thread_local const LastWords made_first_so_destroyed_last{kept};
    const workerpool::Task starts_a_slab = capturing<256>();
  };
  EXPECT_EQ(left_behind_by(speak_last), 1U);
  kept();
}

}  // namespace
