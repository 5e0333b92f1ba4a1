#pragma once

// Recordings in the Trace Event format: a process for each strategy, a track for each thread.
//
// The producer's track has a slice for each task that was offered, which ends with the answer. Its
// name is "submit", "blocked" (accepted after a wait for room) or "rejected". Every other track has
// one slice "alive", and within it a slice "task" for each task that the thread ran.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

#include "row.hpp"
#include "text.hpp"

namespace comparison {
namespace detail {

// Every name is this program's own and needs no escaping. The format's unit is the microsecond.
class TraceWriter {
 public:
  explicit TraceWriter(std::ostream& out) : out_(out) {}

  void write(const Row& row) {
    ++process_;
    name("process_name", producer, row.name());
    name("thread_name", producer, "producer");
    write_threads(row.recording.threads);
    for (std::size_t index = 0; index < row.recording.tasks.size(); ++index) {
      const TaskRecord& task = row.recording.tasks[index];
      const std::string number = R"("task":)" + std::to_string(index + 1);
      const char* answer = task.rejected ? "rejected" : task.blocked ? "blocked" : "submit";
      slice(answer, producer, task.offered, task.answered,
            number + R"(,"arrived_us":)" + microseconds(task.arrived));
      if (task.rejected) continue;
      slice("task", task.thread, task.started, task.ended,
            number + R"(,"wait_us":)" + microseconds(task.started - task.arrived));
    }
  }

 private:
  static constexpr std::size_t producer = 0;
  // Thread ids are unique across processes, as a system's are, and the producer's is the pid.
  static constexpr std::size_t ids_per_process = 1'000'000;

  // Threads that ran no task are numbered after the others.
  void write_threads(const std::vector<ThreadRecord>& threads) {
    std::size_t last = 0;
    for (const ThreadRecord& life : threads) last = std::max(last, life.thread);
    for (const ThreadRecord& life : threads) {
      const std::size_t thread = life.thread != 0 ? life.thread : ++last;
      name("thread_name", thread,
           life.supervises ? "supervisor" : "thread " + std::to_string(thread));
      slice("alive", thread, life.started, life.ended, "");
    }
  }

  static std::string microseconds(std::int64_t time) {
    return fixed(static_cast<double>(time) / 1000, 3);
  }

  std::ostream& begin_event(const char* phase, const char* event, std::size_t thread) {
    const std::size_t pid = process_ * ids_per_process;
    out_ << separator_ << R"({"ph":")" << phase << R"(","name":")" << event << R"(","pid":)" << pid
         << R"(,"tid":)" << pid + thread;
    separator_ = ",\n";
    return out_;
  }

  void name(const char* what, std::size_t thread, const std::string& text) {
    begin_event("M", what, thread) << R"(,"args":{"name":")" << text << R"("}})";
  }

  void slice(const char* event, std::size_t thread, std::int64_t from, std::int64_t to,
             const std::string& arguments) {
    begin_event("X", event, thread)
        << R"(,"ts":)" << microseconds(from) << R"(,"dur":)" << microseconds(to - from)
        << R"(,"args":{)" << arguments << "}}";
  }

  std::ostream& out_;
  const char* separator_ = "\n";
  std::size_t process_ = 0;
};

}  // namespace detail

inline void write_trace(std::ostream& out, const std::vector<Row>& rows) {
  out << R"({"displayTimeUnit":"ns","traceEvents":[)";
  detail::TraceWriter writer(out);
  for (const Row& row : rows) {
    if (row.ok()) writer.write(row);
  }
  out << "\n]}\n";
}

}  // namespace comparison
