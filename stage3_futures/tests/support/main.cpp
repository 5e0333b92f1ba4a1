#include <optional>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "watchdog.hpp"

namespace {

// Keeps every test under the watchdog's eye, whether or not it names its waits.
class WatchEachTest : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo& test) override {
    waiting_.emplace(std::string("the end of ") + test.test_suite_name() + "." + test.name());
  }
  void OnTestEnd(const testing::TestInfo& /*test*/) override { waiting_.reset(); }

  std::optional<support::WaitingFor> waiting_;
};

}  // namespace

int main(int argc, char** argv) {
  // A forked copy of a process has none of its threads, so death tests must start afresh.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
#ifdef EMULATOR
  // They start this program again, which takes the emulator if it is for another processor.
  std::vector<std::string> command{"/usr/bin/env", EMULATOR};
  command.insert(command.end(), argv, argv + argc);
  testing::internal::SetInjectableArgvs(command);
#endif
  testing::InitGoogleTest(&argc, argv);
  testing::UnitTest::GetInstance()->listeners().Append(new WatchEachTest);
  return RUN_ALL_TESTS();
}
