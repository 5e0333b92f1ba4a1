// What pool_compare must do with the signals, pipes and limits of Linux and macOS.
#include <chrono>
#include <fstream>
#include <numeric>
#include <string>

#include <gtest/gtest.h>

#include "run_program.hpp"
#include "strategy.hpp"

namespace {

#ifdef __linux__
constexpr bool on_linux = true;
#else
constexpr bool on_linux = false;
#endif

// Put before the program, this turns a hang into a failure that leaves no process behind.
const std::string time_limit = on_linux ? "timeout 30 " : "";

class Posix : public testing::Test {
 protected:
  void SetUp() override {
    if (on_windows) GTEST_SKIP() << "needs a POSIX shell; windows_test.cpp tests the same promises";
  }
};

TEST_F(Posix, ATraceArrivesThroughANamedPipe) {
  const Invocation run("--tasks 3 --trace trace.pipe >/dev/null",
                       "rm -f trace.pipe; mkfifo trace.pipe; cat trace.pipe & " + time_limit);
  EXPECT_EQ(run.status, 0);
  EXPECT_TRUE(run.says(R"("task":3)")) << run.output;
  EXPECT_TRUE(run.output.ends_with("]}\n")) << run.output;
}

// Starts a run that would last a minute, and then the shell `commands`, which can use the ids
// $parent and $child.
Invocation during_a_long_run(const std::string& arguments, const std::string& commands) {
  const std::string find_child =
      on_linux ? R"(grep -ls "^PPid:.$parent$" /proc/[0-9]*/status | cut -d/ -f3)"
               : "pgrep -P $parent";
  return Invocation("--strategy stage1 --tasks 1 --work sleep:60s " + arguments + " & parent=$!; " +
                    R"(while [ -z "$child" ] && kill -0 $parent; do child=$()" + find_child +
                    "); done; " + commands);
}

// The run shares the program's standard error, so the output ends only when the run does.
TEST_F(Posix, ARunEndsWhenTheProgramIsKilled) {
  for (const std::string signal : {"TERM", "KILL"}) {
    const auto start = std::chrono::steady_clock::now();
    EXPECT_EQ(during_a_long_run("", "kill -" + signal + " $parent").status, 0);
    EXPECT_LT(std::chrono::steady_clock::now() - start, std::chrono::seconds(60)) << signal;
  }
}

TEST_F(Posix, ARowSaysThatItsRunWasKilled) {
  const Invocation run = during_a_long_run("", "kill -KILL $child; wait $parent");
  EXPECT_EQ(run.status, 1);
  EXPECT_TRUE(run.says("killed, perhaps because memory ran out")) << run.output;
}

TEST_F(Posix, AnOldTraceIsKeptIfTheProgramIsKilled) {
  std::ofstream("old.json") << "old";
  EXPECT_EQ(
      during_a_long_run("--trace old.json >/dev/null 2>&1", "kill $parent; cat old.json").output,
      "old");
}

class LittleMemory : public testing::Test {
 protected:
  static constexpr int mebibyte = 1024;  // The shell's limits are in KiB.

  // Shell commands that limit the address space, and set the size of each thread's stack.
  static std::string limits(int total, int stack = 256) {
    return "ulimit -s " + std::to_string(stack) + "; ulimit -v " + std::to_string(total) + "; ";
  }

  void SetUp() override {
    if (!on_linux) GTEST_SKIP() << "only Linux enforces a shell's limit on the address space";
    if (!std::string(EMULATOR).empty()) GTEST_SKIP() << "the limit would apply to the emulator";
    if (Invocation("--help", limits(2000 * mebibyte)).status != 0) {
      GTEST_SKIP() << "a sanitizer cannot start in so small an address space";
    }
  }
};

TEST_F(LittleMemory, ARowSaysThatThreadsRanOutAndTheOthersStillPrint) {
  const Invocation run = run_csv(
      "--tasks 40 --workers 1 --queue 1 --work sleep:1s --on-full reject --strategy "
      "unlimited,semaphore",
      limits(2000 * mebibyte, 256 * mebibyte));
  EXPECT_EQ(run.cell("unlimited", "status"), "out_of_threads");
  EXPECT_EQ(run.cell("semaphore", "status"), "ok");
}

TEST_F(LittleMemory, ARowSaysThatItsQueueDidNotFitAndTheOthersStillPrint) {
  const std::string allocates_up_front = "tuned";
  const Invocation run =
      run_csv("--tasks 1 --workers 1 --queue 1M --strategy " + allocates_up_front + ",semaphore",
              limits(24 * mebibyte));
  EXPECT_EQ(run.cell(allocates_up_front, "status"), "out_of_memory");
  EXPECT_EQ(run.cell("semaphore", "status"), "ok");
}

TEST_F(LittleMemory, EveryPoolSaysThatMemoryRanOutWhileItsQueueFilled) {
  for (const comparison::Strategy& strategy : comparison::strategies) {
    if (strategy.kind != comparison::Strategy::Kind::pool) continue;
    const std::string name(strategy.name);
    const Invocation run =
        run_csv("--tasks 1M --workers 1 --queue 1M --work sleep:60s --strategy " + name,
                limits(24 * mebibyte) + time_limit);
    EXPECT_EQ(run.cell(name, "status"), "out_of_memory");
  }
}

// Searches for the least memory in which a run succeeds. Just below that, the very last allocation
// fails, on the task's own thread.
TEST_F(LittleMemory, NoRunCrashesHoweverNearlyItFits) {
  constexpr int stack = 32 * mebibyte;
  for (const comparison::Strategy& strategy : comparison::strategies) {
    const std::string name(strategy.name);
    int too_little = stack;
    int enough = 2 * stack;
    while (enough - too_little > 1) {
      const int total = std::midpoint(too_little, enough);
      const Invocation run =
          run_csv("--tasks 1 --workers 1 --work empty --strategy " + name + " 2>/dev/null",
                  limits(total, stack));
      (run.cell(name, "status") == "ok" ? enough : too_little) = total;
    }
    EXPECT_LT(enough, 2 * stack) << name << " never succeeded";
  }
}

TEST_F(LittleMemory, ARowSaysThatItsRecordingDidNotFit) {
  const std::string arguments = "--strategy stage1 --workers 1 --work empty --tasks ";
  int total = 4 * mebibyte;
  while (total < 64 * mebibyte && !Invocation(arguments + "1", limits(total)).says("ran 1 task")) {
    total += mebibyte;
  }
  const Invocation run = run_csv(arguments + "100k --trace /dev/null", limits(total + mebibyte));
  EXPECT_EQ(run.cell("stage1", "status"), "out_of_memory");
  EXPECT_TRUE(run.says("while recording")) << run.output;
}

}  // namespace
