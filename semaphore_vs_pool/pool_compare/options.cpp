#include "options.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <sstream>
#include <string_view>
#include <thread>

#include "text.hpp"
#include "values.hpp"

namespace comparison {
namespace {

constexpr std::array<std::string_view, 11> options_with_values{
    "--tasks", "--workers", "--min-workers", "--queue",  "--work", "--strategy",
    "--rate",  "--on-full", "--repeat",      "--format", "--trace"};

// The options as they were typed, each with its value. Of two with one name, the later counts.
class Given {
 public:
  explicit Given(const std::vector<std::string>& arguments) {
    for (auto next = arguments.begin(); next != arguments.end();) {
      const std::string& argument = *next++;
      const std::size_t equals = argument.find('=');
      const std::string name = argument.substr(0, equals);
      std::string& value = values_[name];
      if (name == "--timeline") {
        if (equals != std::string::npos) throw UsageError("--timeline takes no value");
        continue;
      }
      if (std::ranges::count(options_with_values, name) == 0) {
        throw UsageError("unknown option " + in_quotes(argument) + "; --help lists the options");
      }
      const auto more = [&] { return next != arguments.end() && !next->starts_with("--"); };
      value = equals != std::string::npos ? argument.substr(equals + 1) : more() ? *next++ : "";
      if (value.empty()) throw UsageError(name + " needs a value");
      // The shell splits `sleep:1 ms` and `stage1, stage2` in two.
      while ((name == "--work" || name == "--strategy") && more())
        value.append(" ").append(*next++);
    }
  }

  bool has(const std::string& name) const { return values_.contains(name); }

  std::string text(const std::string& name, const std::string& otherwise = "") const {
    return has(name) ? values_.at(name) : otherwise;
  }

  std::size_t count(const std::string& name, std::size_t low, std::size_t high,
                    std::size_t otherwise) const {
    if (!has(name)) return otherwise;
    if (const auto value = parse_count(text(name), low, high)) return *value;
    throw UsageError(name + " must be a whole number from " + with_commas(low) + " to " +
                     with_commas(high) + ", not " + in_quotes(text(name)));
  }

  // For an option that is one of two words.
  bool chooses(const std::string& name, const std::string& usual, const std::string& other) const {
    const std::string word = normalised(text(name, usual));
    if (word == usual || word == other) return word == other;
    throw UsageError(name + " must be " + usual + " or " + other + ", not " +
                     in_quotes(text(name)));
  }

 private:
  std::map<std::string, std::string> values_;
};

Work parse_work(const std::string& text) {
  if (normalised(text) == "empty") return {};
  const std::size_t colon = text.find(':');
  const std::string kind = normalised(text.substr(0, colon));
  if (colon == std::string::npos || (kind != "cpu" && kind != "sleep" && kind != "service")) {
    throw UsageError("--work must be like cpu:10us, sleep:1ms, service:4ms or empty, not " +
                     in_quotes(text));
  }
  const std::string typed = text.substr(colon + 1);
  const auto length = parse_duration(typed, cap::work);
  if (!length) {
    throw UsageError("--work needs a time in ns, us, ms or s, from 0 to " +
                     std::to_string(cap::work.count()) + " s, not " + in_quotes(typed));
  }
  if (kind == "service") return Work::service(*length);
  return kind == "cpu" ? Work::cpu(*length) : Work::sleep(*length);
}

std::vector<Strategy> parse_strategies(const std::string& text) {
  std::string list = text;
  std::ranges::replace(list, ',', ' ');
  std::istringstream words(list);
  std::vector<Strategy> chosen;
  const auto refuse = [](const std::string& word) {
    return UsageError("--strategy takes unlimited, semaphore, stage1 to stage4 and tuned, not " +
                      in_quotes(word));
  };
  for (std::string word; words >> word;) {
    const std::string name = normalised(word);
    const auto found = std::ranges::find(strategies, name, &Strategy::name);
    if (found == strategies.end()) throw refuse(word);
    if (std::ranges::count(chosen, name, &Strategy::name) == 0) chosen.push_back(*found);
  }
  if (chosen.empty()) throw refuse(text);
  return chosen;
}

Limits parse_limits(const Given& given, bool timeline) {
  const std::size_t cores = std::max(std::thread::hardware_concurrency(), 1U);
  Limits limits;
  limits.workers = given.count("--workers", 1, cap::workers, timeline ? 3 : cores);
  limits.min_workers = given.count("--min-workers", 0, cap::workers, limits.workers);
  limits.queue = given.count("--queue", 1, cap::queue, timeline ? 3 : 1024);
  if (limits.min_workers > limits.workers) {
    throw UsageError("--min-workers must be at most --workers, which is " +
                     with_commas(limits.workers) + ", not " + with_commas(limits.min_workers));
  }
  return limits;
}

std::string over_cap(const std::string& verb, std::size_t most, std::size_t tasks) {
  return verb + " at most " + count_of(most, "task") + ", not " + with_commas(tasks);
}

void check_outputs(const Settings& settings) {
  if (settings.timeline && settings.csv) {
    throw UsageError("--timeline cannot be drawn into --format csv; --trace FILE works with it");
  }
  if (settings.timeline && settings.tasks > cap::timeline_tasks) {
    throw UsageError(over_cap("--timeline draws", cap::timeline_tasks, settings.tasks));
  }
  if (settings.trace_file && settings.tasks > cap::trace_tasks) {
    throw UsageError(over_cap("--trace records", cap::trace_tasks, settings.tasks));
  }
}

}  // namespace

Settings parse_options(const std::vector<std::string>& arguments) {
  const Given given(arguments);
  Settings settings;
  settings.timeline = given.has("--timeline");
  settings.tasks = given.count("--tasks", 1, cap::tasks, settings.timeline ? 10 : 10'000);
  settings.limits = parse_limits(given, settings.timeline);
  settings.work = parse_work(given.text("--work", settings.timeline ? "sleep:20ms" : "cpu:10us"));
  settings.repeat = given.count("--repeat", 1, cap::repeat, 3);
  settings.reject = given.chooses("--on-full", "block", "reject");
  settings.csv = given.chooses("--format", "table", "csv");
  if (given.has("--rate")) settings.rate = given.count("--rate", 1, cap::rate, 0);
  if (given.has("--trace")) settings.trace_file = given.text("--trace");
  check_outputs(settings);

  if (!given.has("--strategy")) {
    settings.strategies.assign(strategies.begin(), strategies.end());
    return settings;
  }
  settings.strategies = parse_strategies(given.text("--strategy"));
  for (const Strategy& strategy : settings.strategies) {
    if (const auto why = obstacle(strategy, settings)) {
      throw UsageError("--strategy " + std::string(strategy.name) + " " + *why);
    }
  }
  return settings;
}

std::optional<std::string> obstacle(const Strategy& strategy, const Settings& settings) {
  if (strategy.kind == Strategy::Kind::unlimited && settings.tasks > cap::unlimited_tasks) {
    return over_cap("runs", cap::unlimited_tasks, settings.tasks);
  }
  if (settings.reject && !strategy.can_refuse) {
    return "cannot do --on-full reject: it can only block (try_submit comes in stage2)";
  }
  return std::nullopt;
}

std::string help() {
  return R"(Usage: pool_compare [OPTION]...

Runs the same tasks on a thread per task, on a semaphore and on the five pools, and shows what
each cost. With no options, gives a short tour.

  --tasks N        How many tasks. Default 10,000.
  --work WORK      What each does: cpu:TIME computes, sleep:TIME sleeps, empty returns at once.
                   service:TIME calls a simulated service, which answers 8 calls at once in TIME.
                   With more calls it gets less done: half at 40, and a quarter from 104 on.
                   Default cpu:10us.
  --workers N      Tasks at once: a pool's threads, or the semaphore's permits.
                   Default: one for each hardware thread.
  --min-workers N  stage4 and tuned start with N workers and scale between that and --workers. The
                   other strategies cannot scale, and ignore it. Default: the same as --workers.
  --queue N        A pool's queue capacity. Default 1,024.
  --strategy LIST  Any of unlimited,semaphore,stage1,stage2,stage3,stage4,tuned. Default: all.
                   tuned is the pool of stage4, made fast.
  --rate N         Tasks arrive evenly, N a second, and each one's wait counts from when it was
                   due, however late the producer is. Default: as fast as they are taken.
  --on-full WHAT   With no room for a task, block the producer (the default) or reject the task.
                   stage1 cannot reject, so it is skipped; unlimited is never full.
  --repeat N       Runs of each strategy, in turns, each in a process of its own. Default 3.
  --format FORMAT  table (the default) or csv.
  --timeline       Draws a run of each strategy, a lane per thread. Changes the defaults to
                   --tasks 10 --work sleep:20ms --workers 3 --queue 3.
  --trace FILE     Writes a run of each strategy in the Trace Event format, for Perfetto. If FILE
                   is a named pipe, the runs begin once it has a reader.
  --help           Shows this.

N may be written 1000000, 1,000,000, 1_000_000, 1e6 or 1M; TIME as 500ns, 10us, 0.5ms or 1 s.

A row is the run with the median wall time:
  wall time        From making the runner until its last thread is joined.
  spread           The slowest run less the fastest, as a share of the median.
  threads created  Threads that the system started, whether or not they ran a task. A pool that can
                   scale has one more, its supervisor, which starts and joins the workers.
  peak at once     The most tasks seen running together.
  peak memory      The most that the run's process had resident. This leaves out the kernel's own
                   memory for each thread, which on Linux is 20 KiB or more.
  CPU time         User and system time, of the producer and every other thread.
  wait             From submit (with --rate, from when the task was due) to the task's start.
  response         From the same moment to the task's end. The table shows it for service:TIME.
Watching a tiny task costs more than running it, so when there are many under 10 us, the waits and
the peak come from samples. --timeline and --trace watch every task, in one more run of each
strategy, so that the cost of recording is not in the table.
On Windows, a sleep or a paced arrival may be late by 1 or 2 ms, and CPU time moves in 16 ms steps.

Caps: )" +
         count_of(cap::tasks, "task") + " of up to " + std::to_string(cap::work.count()) + " s, " +
         count_of(cap::workers, "worker") + ", a queue of " + with_commas(cap::queue) + ", " +
         count_of(cap::repeat, "repeat") + ".\n  unlimited        " +
         count_of(cap::unlimited_tasks, "task") + ", and it is stopped at " +
         count_of(Limits{}.live_threads, "thread") + " alive at once.\n  --timeline       " +
         count_of(cap::timeline_tasks, "task") + ".\n  --trace          " +
         count_of(cap::trace_tasks, "task") + R"(.
A strategy that cannot do what is asked is skipped; naming it in --strategy is an error.

Exit status: 0, even if a strategy ran out of threads or was refused memory, which its row then
says; 2 for a bad command line; 1 for any other failure.
)";
}

}  // namespace comparison
