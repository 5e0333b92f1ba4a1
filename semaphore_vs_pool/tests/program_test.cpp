// pool_compare from the outside. Times are only ever held to bounds that sleeping guarantees.
#include <fstream>
#include <initializer_list>
#include <iterator>
#include <string>
#include <utility>

#include <gtest/gtest.h>

#include "run_program.hpp"
#include "strategy.hpp"

namespace {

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
    // Windows counts CPU time in steps that are longer than this run.
    EXPECT_TRUE(on_windows || run.number(name, "cpu_ms") > 0);
    EXPECT_GT(run.number(name, "peak_memory_kib"), 0);
  }
}

// Each bound is far from the truth, but nearer to it than the next unit would be.
TEST(Program, CpuTimeAndMemoryAreInTheirUnits) {
  const Invocation run =
      run_csv("--strategy tuned --workers 1 --queue 1M --tasks 1 --work cpu:0.3s");
  EXPECT_GT(run.number("tuned", "cpu_ms"), 20);
  EXPECT_LT(run.number("tuned", "cpu_ms"), 5 * run.number("tuned", "wall_ms"));
  constexpr double queue_kib = 1e6 * 64 / 1024;
  EXPECT_GT(run.number("tuned", "peak_memory_kib"), queue_kib / 2);
  EXPECT_LT(run.number("tuned", "peak_memory_kib"), queue_kib * 50);
}

TEST(Program, ASleepShorterThanTheSystemsTimerIsStillSlept) {
  const Invocation run = run_csv("--strategy stage1 --workers 1 --tasks 100 --work sleep:900us");
  EXPECT_GE(run.number("stage1", "wall_ms"), 90);
}

TEST(Program, AResponseIncludesTheWaitAndTheCall) {
  const Invocation run =
      run_csv("--strategy stage1 --workers 1 --tasks 3 --work service:20ms --rate 1M");
  EXPECT_GE(run.number("stage1", "wait_p99_us"), 39'000);
  EXPECT_GE(run.number("stage1", "response_p99_us"), 59'000);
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
  const std::string reuse_freed_memory =
      on_windows ? "" : "export ASAN_OPTIONS=quarantine_size_mb=0; ";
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
  EXPECT_LT(peak(on_windows ? " --trace NUL" : " --trace /dev/null"), peak("") + recording_kib / 2);
}

TEST(Program, TheHelpSaysWhatPeakMemoryLeavesOut) {
  EXPECT_TRUE(Invocation("--help").says("leaves out the kernel's own"));
}

TEST(Program, ANewTraceReplacesAnOldOneWhateverItsName) {
  const std::string name = "old \xc3\xa9\xe6\x97\xa5.json";  // With a French and a Japanese letter.
  std::ofstream(utf8_path(name)) << std::string(100'000, '?');
  run_csv("--tasks 1 --strategy stage1 --trace \"" + name + '"');
  std::ifstream file(utf8_path(name));
  const std::string trace(std::istreambuf_iterator<char>(file), {});
  EXPECT_TRUE(trace.starts_with(R"({"displayTimeUnit")"));
  EXPECT_TRUE(trace.ends_with("]}\n"));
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
           {on_windows ? "--tasks \"a\tb\"" : "--tasks 'a\nb'", "'a?b'"},
           {"--tasks 5\xc2\xb5", "'5\xc2\xb5'"},
           {"--workers 10001", "--workers"},
           {"--queue 0", "--queue"},
           {"--repeat 0", "--repeat"},
           {"--workers 2 --min-workers 3", "--min-workers"},
           {"--rate nan", "'nan'"},
           {"--work io:1ms", "'io:1ms'"},
           {"--work service", "'service'"},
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
