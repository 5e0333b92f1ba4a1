// pool_compare from the outside. Times are only ever held to bounds that sleeping guarantees.
#include <initializer_list>
#include <string>
#include <utility>

#include <gtest/gtest.h>

#include "run_program.hpp"

namespace {

Invocation run_csv(const std::string& arguments, const std::string& before = "") {
  Invocation run("--format csv --repeat 1 " + arguments, before);
  EXPECT_EQ(run.status, 0) << run.output;
  return run;
}

TEST(Program, ReportsWhatEachStrategyDid) {
  const Invocation run = run_csv("--tasks 10 --workers 3 --work sleep:2ms --repeat 3");
  for (const std::string name :
       {"unlimited", "semaphore", "stage1", "stage2", "stage3", "stage4"}) {
    SCOPED_TRACE(name);
    EXPECT_EQ(run.number(name, "tasks_run"), 10);
    EXPECT_EQ(run.number(name, "threads_created"), name.starts_with("stage") ? 3 : 10);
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
  EXPECT_EQ(run.number("stage4", "threads_created"), 1);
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
  for (const char* name : {"semaphore", "stage2", "stage3", "stage4"}) {
    EXPECT_GT(run.number(name, "rejected"), 0) << name;
    EXPECT_EQ(run.number(name, "tasks_run") + run.number(name, "rejected"), 50) << name;
  }
  EXPECT_EQ(run.number("unlimited", "rejected"), 0);
  EXPECT_EQ(run.cell("stage1", "status"), "skipped");
}

TEST(Program, MemoryDoesNotGrowWithTheTasks) {
  const Invocation few = run_csv("--strategy stage4 --workers 2 --work empty --tasks 10k");
  const Invocation many = run_csv("--strategy stage4 --workers 2 --work empty --tasks 1M");
  EXPECT_EQ(many.number("stage4", "tasks_run"), 1'000'000);
  EXPECT_LT(many.number("stage4", "peak_memory_kib"), 2 * few.number("stage4", "peak_memory_kib"));
}

TEST(Program, ARowSaysThatThreadsRanOutAndTheOthersStillPrint) {
  const std::string room_for_few_stacks = "ulimit -s 262144; ulimit -v 2000000; ";
  if (Invocation("--help", room_for_few_stacks).status != 0) {
    GTEST_SKIP() << "a sanitizer cannot start in so small an address space";
  }
  const Invocation run = run_csv(
      "--tasks 40 --workers 1 --queue 1 --work sleep:1s --on-full reject --strategy "
      "unlimited,semaphore",
      room_for_few_stacks);
  EXPECT_EQ(run.cell("unlimited", "status"), "out_of_threads");
  EXPECT_EQ(run.cell("semaphore", "status"), "ok");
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
