// pool_compare from the outside. Times are only ever held to bounds that sleeping guarantees.
#include <fstream>
#include <initializer_list>
#include <numeric>
#include <string>
#include <utility>

#include <gtest/gtest.h>

#include "run_program.hpp"
#include "strategy.hpp"

namespace {

// Put before the program, this turns a hang into a failure that leaves no process behind.
const std::string time_limit = "timeout 30 ";

Invocation run_csv(const std::string& arguments, const std::string& before = "") {
  Invocation run("--format csv --repeat 1 " + arguments, before);
  EXPECT_EQ(run.status, 0) << run.output;
  return run;
}

TEST(Program, ReportsWhatEachStrategyDid) {
  const Invocation run = run_csv("--tasks 10 --workers 3 --work sleep:2ms --repeat 3");
  for (const std::string name :
       {"unlimited", "semaphore", "stage1", "stage2", "stage3", "stage4", "tuned"}) {
    SCOPED_TRACE(name);
    const bool thread_per_task = name == "unlimited" || name == "semaphore";
    EXPECT_EQ(run.number(name, "tasks_run"), 10);
    EXPECT_EQ(run.number(name, "threads_created"), thread_per_task ? 10 : 3);
    EXPECT_GE(run.number(name, "peak_concurrency"), 1);
    EXPECT_LE(run.number(name, "peak_concurrency"), name == "unlimited" ? 10 : 3);
    EXPECT_GE(run.number(name, "wall_min_ms"), name == "unlimited" ? 2 : 8);
    EXPECT_LE(run.number(name, "wall_min_ms"), run.number(name, "wall_ms"));
    EXPECT_LE(run.number(name, "wall_ms"), run.number(name, "wall_max_ms"));
    EXPECT_NEAR(run.number(name, "tasks_per_s") * run.number(name, "wall_ms"), 10'000, 100);
    EXPECT_GT(run.number(name, "cpu_ms"), 0);
    EXPECT_GT(run.number(name, "peak_memory_kib"), 0);
  }
}

TEST(Program, ObservesInsteadOfRepeatingTheSettings) {
  const Invocation run = run_csv("--tasks 1 --workers 8 --min-workers 1");
  EXPECT_EQ(run.number("stage1", "threads_created"), 8);
  EXPECT_EQ(run.number("stage1", "peak_concurrency"), 1);
  for (const char* name : {"stage4", "tuned"}) {
    EXPECT_EQ(run.number(name, "threads_created"), 2) << name << ": a worker and the supervisor";
  }
}

TEST(Program, CountsWaitsFromTheScheduledArrival) {
  // The last task is due within a millisecond, but 19 others must sleep first.
  const Invocation run = run_csv("--tasks 20 --workers 1 --queue 1 --work sleep:2ms --rate 20k");
  EXPECT_GE(run.number("semaphore", "wait_p99_us"), 36'000);
  EXPECT_GE(run.number("stage4", "wait_p99_us"), 36'000);
  EXPECT_GE(run_csv("--tasks 3 --rate 100 --strategy stage2").number("stage2", "wall_ms"), 20);
}

TEST(Program, EveryTaskIsRunOrRejected) {
  const Invocation run =
      run_csv("--tasks 50 --workers 1 --queue 1 --work sleep:50ms --on-full reject");
  for (const char* name : {"semaphore", "stage2", "stage3", "stage4", "tuned"}) {
    EXPECT_GT(run.number(name, "rejected"), 0) << name;
    EXPECT_EQ(run.number(name, "tasks_run") + run.number(name, "rejected"), 50) << name;
  }
  EXPECT_EQ(run.number("unlimited", "rejected"), 0);
  EXPECT_EQ(run.cell("stage1", "status"), "skipped");
}

TEST(Program, MemoryDoesNotGrowWithTheTasks) {
  const std::string arguments = "--strategy stage4,tuned --workers 2 --work empty --tasks ";
  // AddressSanitizer would hold on to the memory that the plain pool frees.
  const std::string reuse_freed_memory = "export ASAN_OPTIONS=quarantine_size_mb=0; ";
  const Invocation few = run_csv(arguments + "10k", reuse_freed_memory);
  const Invocation many = run_csv(arguments + "1M", reuse_freed_memory);
  for (const char* name : {"stage4", "tuned"}) {
    SCOPED_TRACE(name);
    EXPECT_EQ(many.number(name, "tasks_run"), 1'000'000);
    EXPECT_LT(many.number(name, "peak_memory_kib"), 2 * few.number(name, "peak_memory_kib"));
  }
}

TEST(Program, RecordingIsNotCountedInPeakMemory) {
  const std::string arguments = "--strategy stage1 --workers 1 --work empty --tasks 100k";
  const auto peak = [&](const std::string& more) {
    return run_csv(arguments + more).number("stage1", "peak_memory_kib");
  };
  constexpr double recording_kib = 100'000.0 * sizeof(comparison::TaskRecord) / 1024;
  EXPECT_LT(peak(" --trace /dev/null"), peak("") + recording_kib / 2);
}

TEST(Program, TheHelpSaysWhatPeakMemoryLeavesOut) {
  EXPECT_TRUE(Invocation("--help").says("leaves out the kernel's own"));
}

TEST(Program, ATraceArrivesThroughANamedPipe) {
  const Invocation run("--tasks 3 --trace trace.pipe >/dev/null",
                       "rm -f trace.pipe; mkfifo trace.pipe; cat trace.pipe & " + time_limit);
  EXPECT_EQ(run.status, 0);
  EXPECT_TRUE(run.says(R"("task":3)")) << run.output;
  EXPECT_TRUE(run.output.ends_with("]}\n")) << run.output;
}

// Starts a run that would last a minute, and then the shell `commands`, which can use the ids
// $parent and $child.
Invocation during_a_long_run(const std::string& arguments, const std::string& commands) {
  return Invocation("--strategy stage1 --tasks 1 --work sleep:60s " + arguments + R"sh( &
      parent=$!
      while [ -z "$child" ] && kill -0 $parent; do
        child=$(grep -ls "^PPid:.$parent$" /proc/[0-9]*/status | cut -d/ -f3)
      done
      )sh" + commands);
}

bool has_ended(int process) {
  std::ifstream stat("/proc/" + std::to_string(process) + "/stat");
  std::string id, name, state;
  return !(stat >> id >> name >> state) || state == "Z";
}

TEST(Program, ARunEndsWhenTheProgramIsKilled) {
  for (const std::string signal : {"TERM", "KILL"}) {
    const Invocation run =
        during_a_long_run(">/dev/null 2>&1", "echo $child; kill -" + signal + " $parent");
    const int child = std::stoi(run.output);
    support::eventually("the run to end after SIG" + signal, [&] { return has_ended(child); });
  }
}

TEST(Program, ARowSaysThatItsRunWasKilled) {
  const Invocation run = during_a_long_run("", "kill -KILL $child; wait $parent");
  EXPECT_EQ(run.status, 1);
  EXPECT_TRUE(run.says("killed, perhaps because memory ran out")) << run.output;
}

TEST(Program, AnOldTraceIsKeptUntilANewOneReplacesIt) {
  std::ofstream("old.json") << "old";
  EXPECT_EQ(
      during_a_long_run("--trace old.json >/dev/null 2>&1", "kill $parent; cat old.json").output,
      "old");
  const Invocation run("--tasks 1 --trace old.json >/dev/null && cat old.json");
  EXPECT_TRUE(run.output.starts_with(R"({"displayTimeUnit")")) << run.output;
}

class LittleMemory : public testing::Test {
 protected:
  static constexpr int mebibyte = 1024;  // The shell's limits are in KiB.

  // Shell commands that limit the address space, and set the size of each thread's stack.
  static std::string limits(int total, int stack = 256) {
    return "ulimit -s " + std::to_string(stack) + "; ulimit -v " + std::to_string(total) + "; ";
  }

  void SetUp() override {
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

TEST(Program, BadInputGetsOneLineThatNamesItAndStatusTwo) {
  for (const auto& [arguments, named] : std::initializer_list<std::pair<const char*, const char*>>{
           {"--task 5", "'--task'"},
           {"stray", "'stray'"},
           {"--tasks", "--tasks needs"},
           {"--tasks 0", "'0'"},
           {"--tasks -1", "'-1'"},
           {"--tasks 1.5", "'1.5'"},
           {"--tasks 1,5", "'1,5'"},
           {"--tasks 1e999", "'1e999'"},
           {"--tasks 'a\nb'", "'a?b'"},
           {"--workers 10001", "--workers"},
           {"--queue 0", "--queue"},
           {"--repeat 0", "--repeat"},
           {"--workers 2 --min-workers 3", "--min-workers"},
           {"--rate nan", "'nan'"},
           {"--work io:1ms", "'io:1ms'"},
           {"--work cpu:10", "'10'"},
           {"--work cpu:1kg", "'1kg'"},
           {"--work sleep:-1ms", "'-1ms'"},
           {"--work sleep:61s", "60 s"},
           {"--strategy stage5", "'stage5'"},
           {"--strategy ,", "','"},
           {"--format xml", "'xml'"},
           {"--on-full drop", "'drop'"},
           {"--on-full reject --strategy stage1", "stage1"},
           {"--timeline=yes", "--timeline"},
           {"--timeline --format csv", "csv"},
           {"--timeline --tasks 201", "200"},
           {"--trace t.json --tasks 100001", "100,000"},
           {"--strategy unlimited --tasks 100001", "100,000"},
           {"--trace no/such/dir", "no/such"}}) {
    const Invocation run(arguments);
    EXPECT_EQ(run.status, 2) << arguments;
    EXPECT_EQ(run.lines().size(), 1U) << run.output;
    EXPECT_TRUE(run.says(named)) << run.output;
  }
}

TEST(Program, TheTourAndTheHelpArePlainAndFitThePage) {
  const Invocation tour("");
  EXPECT_TRUE(tour.says("semaphore: 10 tasks on 10 threads")) << tour.output;
  EXPECT_TRUE(tour.says("stage1: 10 tasks on 3 threads")) << tour.output;
  for (const Invocation& run : {tour, Invocation("--help")}) {
    EXPECT_EQ(run.status, 0);
    EXPECT_EQ(run.output.find_first_of("\x1b\r"), std::string::npos);
    for (const std::string& line : run.lines()) EXPECT_LE(line.size(), 100U) << line;
  }
}

}  // namespace
