// A task that is left without a worker shows as a deadlock, since each scenario waits for its
// tasks before it closes the pool.
#include "scenario.hpp"

#include <chrono>
#include <cstddef>
#include <list>
#include <optional>

#include <workerpool/crew.hpp>
#include <workerpool/fast/queue.hpp>

namespace model {
namespace {

using workerpool::Status;
using workerpool::Task;

constexpr std::chrono::milliseconds at_any_step{1};
constexpr std::chrono::milliseconds never = std::chrono::milliseconds::max();

// The shipped crew on the shipped queue, called as BasicPool's admit, offer and work call them.
// BasicPool itself keeps state in thread_local variables, which fibers would share.
class CheckedPool {
 public:
  explicit CheckedPool(workerpool::Options options)
      : queue_(options.queue_capacity = one_or_two()),
        crew_(queue_, options, [this] { threads_.emplace_back([this] { work(); }); }) {
    crew_.start_minimum();
  }

  // Whatever the scenario, every accepted task has run by the time that the workers have gone.
  ~CheckedPool() {
    close();
    for (Thread& thread : threads_) thread.join();
    CHECK(ran_ == accepted_);
    CHECK(workers() == 0);
  }

  template <class F>
  Status submit(F body) {
    Task task = [body, parcel = Parcel(1)] {
      CHECK(parcel.number() == 1);
      body();
    };
    Status status = Status::closed;
    do {
      status = offer(task);
    } while (status == Status::closed && crew_.revive());
    if (status == Status::ok) ++accepted_;
    crew_.grow_if_needed();
    return status;
  }

  void submit_and_wait() {
    CHECK(submit([this] { answers_.add(); }) == Status::ok);
    answers_.await(++questions_);
  }

  // One of `party` tasks that can only finish together.
  void submit_to_meet(Tally& arrived, int party) {
    const auto meet = [&arrived, party] {
      arrived.add();
      arrived.await(party);
    };
    CHECK(submit(meet) == Status::ok);
  }

  void resize(std::size_t min_workers, std::size_t max_workers) {
    crew_.resize(min_workers, max_workers);
  }

  void close() { crew_.close(); }
  void await_retirements(int count) { retired_.await(count); }

  std::size_t workers() const {
    workerpool::Metrics metrics;
    crew_.report(metrics);
    return metrics.workers;
  }

 private:
  using Queue = workerpool::fast::Queue<Task>;
  using Crew = workerpool::detail::Crew<Queue>;

  Status offer(Task& task) {
    const Status status = queue_.send_until(task, workerpool::no_wait);
    if (status != Status::full) return status;
    crew_.grow_if_needed();
    return queue_.send_until(task, workerpool::no_deadline);
  }

  void work() {
    Crew::Worker worker;
    while (std::optional<Task> task = crew_.wait_for_task(worker)) {
      for (; task; task = crew_.next_task(worker)) {
        (*task)();
        ++ran_;
      }
    }
    retired_.add();
  }

  Queue queue_;
  Crew crew_;
  std::list<Thread> threads_;
  Tally retired_;
  Tally answers_;
  int questions_ = 0;
  int accepted_ = 0;
  int ran_ = 0;
};

// At capacity 2, growth cannot come to the rescue of a lone task.
SCENARIO(last_worker_retires_against_submit) {
  CheckedPool pool({.min_workers = 0,
                    .max_workers = one_or_two(),
                    .grow_at_backlog = 2,
                    .idle_timeout = at_any_step});
  pool.submit_and_wait();
  pool.submit_and_wait();
}

// The other worker is stuck in a task until the last submit has run.
SCENARIO(spare_worker_retires_against_submit) {
  Tally finished;
  CheckedPool pool({.min_workers = 1, .max_workers = 2, .idle_timeout = at_any_step});
  pool.submit([&] { finished.await(1); });
  pool.submit_and_wait();
  pool.submit_and_wait();
  finished.add();
}

SCENARIO(crew_grows_until_tasks_can_meet) {
  Tally arrived;
  const std::size_t max_workers = 1 + one_or_two();
  const int party = static_cast<int>(max_workers);
  CheckedPool pool({.min_workers = choose(2), .max_workers = max_workers, .idle_timeout = never});
  for (int i = 0; i < party; ++i) pool.submit_to_meet(arrived, party);
  if (choose(2) == 0) pool.close();  // It must grow during a drain too.
  arrived.await(party);
}

SCENARIO(higher_limit_against_submit) {
  Tally arrived;
  CheckedPool pool({.min_workers = 1, .max_workers = 1, .idle_timeout = never});
  const Thread resizer([&] { pool.resize(1, 2); });
  pool.submit_to_meet(arrived, 2);
  pool.submit_to_meet(arrived, 2);
  arrived.await(2);
}

SCENARIO(lower_limit_retires_an_idle_worker) {
  CheckedPool pool({.min_workers = 2, .max_workers = 2, .idle_timeout = never});
  pool.resize(1, 1);
  pool.await_retirements(1);
  CHECK(pool.workers() == 1);
  pool.submit_and_wait();
}

// Were the two tasks to run on different workers, their writes would race.
SCENARIO(lower_limit_holds_for_later_tasks) {
  Variable shared;
  Tally finished;
  CheckedPool pool({.min_workers = 2, .max_workers = 2, .idle_timeout = never});
  pool.resize(1, 1);
  for (int i = 0; i < 2; ++i) {
    pool.submit([&] {
      shared.write(1);
      finished.add();
    });
  }
  finished.await(2);
}

SCENARIO(close_against_submit_and_retirement) {
  CheckedPool pool({.min_workers = 0, .max_workers = 2, .idle_timeout = at_any_step});
  const Thread submitter([&] {
    pool.submit([] {});
    pool.submit([] {});
  });
  pool.close();
  CHECK(pool.submit([] {}) == Status::closed);
}

}  // namespace
}  // namespace model
