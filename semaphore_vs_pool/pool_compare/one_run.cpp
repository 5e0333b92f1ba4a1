// Both processes are the same program, so they send each other plain bytes. The child gets a
// Request. It replies with its Figures and then, if it was recording, its tasks and its threads.
#include "one_run.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <system_error>
#include <type_traits>
#include <vector>

#include "producer.hpp"
#include "system.hpp"
#include "text.hpp"

namespace comparison {
namespace {

struct Request {
  Load load;
  std::size_t strategy = 0;  // Its place in `strategies`.
  bool record = false;
};

template <class T>
  requires std::is_trivially_copyable_v<T>
std::string_view bytes_of(const T* objects, std::size_t count) {
  return {reinterpret_cast<const char*>(objects), count * sizeof(T)};
}

// Removes `count` objects from the front of `bytes`.
template <class T>
std::vector<T> take(std::string_view& bytes, std::size_t count) {
  std::vector<T> objects(count);
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(objects.data()), count * sizeof(T)));
  return objects;
}

void send(std::string_view bytes) {
  if (!bytes.empty()) std::fwrite(bytes.data(), 1, bytes.size(), stdout);
}

constexpr int out_of_memory_status = 12;

[[noreturn]] void exit_out_of_memory() {
  std::_Exit(out_of_memory_status);
}

// Ends the process from whichever thread is refused memory, before a strategy can swallow the
// std::bad_alloc or be terminated by it. The C library does not throw, but aborts: for instance,
// when it has no memory for a thread_local.
void exit_when_memory_is_refused() {
  std::set_new_handler(exit_out_of_memory);
  std::signal(SIGABRT, [](int) {
    if (errno == ENOMEM) exit_out_of_memory();
  });
}

Figures figures_so_far(const Probe& probe, std::int64_t cpu_before) {
  Figures figures{.outcome = Outcome::ok, .wall = probe.now()};
  figures.cpu = os::cpu_nanoseconds() - cpu_before;
  figures.tasks_run = probe.tasks_run();
  figures.peak_concurrency = probe.peak_concurrency();
  figures.peak_memory_kib = os::peak_memory_kib();
  figures.waits_sampled = probe.waits().count();
  figures.wait_p50 = static_cast<std::int64_t>(probe.waits().percentile(50));
  figures.wait_p99 = static_cast<std::int64_t>(probe.waits().percentile(99));
  figures.response_p99 = static_cast<std::int64_t>(probe.responses().percentile(99));
  return figures;
}

// Makes the row say why, if its run failed.
void note_failure(Row& row, const os::Ending& ending, const Figures& figures, const Load& load) {
  if (figures.outcome == Outcome::out_of_threads || ending.status == os::no_thread_status) {
    row.fail(Outcome::out_of_threads,
             "the system ran out of threads, or of memory for them, after starting " +
                 with_commas(figures.threads_created));
  } else if (figures.outcome == Outcome::thread_cap) {
    row.fail(
        Outcome::thread_cap,
        "stopped at the cap of " + count_of(load.limits.live_threads, "thread") + " alive at once");
  } else if (ending.status == out_of_memory_status) {
    throw std::bad_alloc();
  } else if (ending.killed) {
    row.fail(Outcome::crashed, "its process was killed, perhaps because memory ran out");
  } else if (ending.signal != 0) {
    row.fail(Outcome::crashed, "its process ended with signal " + std::to_string(ending.signal));
  } else if (ending.status != 0 || figures.outcome != Outcome::ok) {
    row.fail(Outcome::crashed,
             "its process ended with exit status " + std::to_string(ending.status));
  }
}

}  // namespace

void serve_one_run(std::string_view request) {
  exit_when_memory_is_refused();
  const auto [load, place, record] = take<Request>(request, 1).front();
  const Strategy& strategy = strategies[place];
  std::vector<TaskRecord> records(record ? load.tasks : 0);

  Figures figures;
  const std::int64_t cpu_before = os::cpu_nanoseconds();
  Probe probe(load.work, records);
  std::unique_ptr<Runner> runner;  // Outlives the `try`: a run that has failed is not drained.
  try {
    runner = strategy.make(load.limits);
    Producer producer(load, strategy, *runner, probe);
    record ? producer.offer_all_recorded(records) : producer.offer_all();
    runner->close();
    figures = figures_so_far(probe, cpu_before);
    figures.rejected = producer.rejected();
  } catch (const TooManyThreads&) {
    figures.outcome = Outcome::thread_cap;
  } catch (const std::bad_alloc&) {  // From an allocator that does not use operator new.
    exit_out_of_memory();
  } catch (const std::system_error&) {
    figures.outcome = Outcome::out_of_threads;
  }
  figures.threads_created = probe.threads_created();

  send(bytes_of(&figures, 1));
  if (figures.outcome == Outcome::ok) {
    send(bytes_of(records.data(), records.size()));
    send(bytes_of(probe.threads().data(), probe.threads().size()));
  }
  std::_Exit(std::fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

Recording run_once(const Load& load, Row& row, bool record) {
  const auto place = std::ranges::find(strategies, row.strategy.name, &Strategy::name);
  const Request request{load, static_cast<std::size_t>(place - strategies.begin()), record};
  try {
    const os::Ending ending = os::run_in_child(bytes_of(&request, 1));
    std::string_view reply = ending.reply;
    Recording run{.figures = take<Figures>(reply, 1).front()};
    note_failure(row, ending, run.figures, load);
    if (!row.note.empty()) return {};
    run.tasks = take<TaskRecord>(reply, record ? load.tasks : 0);
    run.threads = take<ThreadRecord>(reply, reply.size() / sizeof(ThreadRecord));
    return run;
  } catch (const std::bad_alloc&) {  // In either process.
    row.fail(Outcome::out_of_memory, "ran out of memory");
    return {};
  }
}

}  // namespace comparison
