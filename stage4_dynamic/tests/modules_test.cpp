// One module makes a pool and another uses it. The modules are this program, a shared library that
// it links, and a plug-in that it loads. Each has its own copy of everything in the headers.
#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include <bit>
#include <functional>
#include <map>
#include <string>
#include <system_error>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "module.hpp"
#include "scaling_helpers.hpp"
#include "support/background.hpp"
#include "support/tally.hpp"

// In module.cpp.
extern "C" const Module* exported_module(support::Tally* programs_tally);

namespace {

// The plug-in's exported_module, or null.
auto load_plug_in() {
#ifdef _WIN32
  const HMODULE plug_in = LoadLibraryA(PLUG_IN_PATH);
  const auto symbol = plug_in ? GetProcAddress(plug_in, "exported_module") : nullptr;
#else
  void* const plug_in = dlopen(PLUG_IN_PATH, RTLD_NOW | RTLD_LOCAL);
  void* const symbol = plug_in ? dlsym(plug_in, "exported_module") : nullptr;
#endif
  return std::bit_cast<decltype(&exported_module)>(symbol);
}

// Calls `test` with a pool of one worker and one place, for each pair of different modules.
void for_each_pair(const std::function<void(Pool&, const Module& user)>& test) {
  const auto plug_in = load_plug_in();
  ASSERT_NE(plug_in, nullptr) << PLUG_IN_PATH;
  const std::map<std::string, const Module*> modules{
      {"the program", &this_module},
      {"the library", exported_module(support::tally_in_use)},
      {"the plug-in", plug_in(support::tally_in_use)}};

  for (const auto& maker : modules) {
    for (const auto& user : modules) {
      if (maker.first == user.first) continue;
      SCOPED_TRACE("made by " + maker.first + ", used by " + user.first);
      ASSERT_NE(maker.second, user.second);
      test(*maker.second->make_pool(), *user.second);
    }
  }
}

TEST(Promise24_Modules, AnAsyncTaskRunsAndCountsOnce) {
  for_each_pair([](Pool& pool, const Module& user) {
    workerpool::Future<int> future = user.async_seven(pool);
    support::close(pool);
    ASSERT_TRUE(future.ready());
    EXPECT_EQ(future.get(), 7);
    EXPECT_EQ(pool.metrics().completed, 1U);
  });
}

// The only worker is in this task, so each of these calls would otherwise wait for ever.
TEST(Promise24_Modules, ACallFromThePoolsOwnTaskIsRecognised) {
  for_each_pair([](Pool& pool, const Module& user) {
    pool.submit([&] {
      pool.submit([] {});
      workerpool::Future<int> past_the_capacity = user.async_seven(pool);
      EXPECT_EQ(user.get(past_the_capacity), 7);
      EXPECT_THROW(user.wait_idle(pool), std::system_error);
    });
    wait_until_idle(pool);
    EXPECT_EQ(pool.metrics().completed, 3U);
  });
}

TEST(Promise24_Modules, CloseNowCancelsAnotherModulesTask) {
  for_each_pair([](Pool& pool, const Module& user) {
    pool.submit([&] {
      workerpool::Future<int> theirs = user.async_seven(pool);
      EXPECT_EQ(pool.close_now(), 1U);
      EXPECT_THROW(user.get(theirs), workerpool::TaskCancelled);
      EXPECT_THROW(user.async_seven(pool), workerpool::PoolClosed);
    });
    wait_until_idle(pool);
    EXPECT_EQ(pool.metrics().cancelled, 1U);
  });
}

TEST(Promise24_Modules, AnotherModulesCloseNowWakesAThreadThatIsInGet) {
  for_each_pair([](Pool& pool, const Module& user) {
    const Holders holders;
    holders.occupy(pool, 1);
    workerpool::Future<int> ours = this_module.async_seven(pool);
    support::Background waiter("get", [&] { EXPECT_THROW(ours.get(), workerpool::TaskCancelled); });
    EXPECT_TRUE(waiter.blocks());
    const support::Background closer("close_now", [&] { EXPECT_EQ(user.close_now(pool), 1U); });
    waiter.join();
    holders.release();
  });
}

}  // namespace
