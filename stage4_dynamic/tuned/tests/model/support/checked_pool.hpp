#pragma once

#include "scenario.hpp"

#include <bitset>
#include <chrono>
#include <cstddef>
#include <functional>
#include <list>
#include <utility>

#include <workerpool/detail/task_queue.hpp>

namespace model {

using workerpool::Deadline;
using workerpool::no_deadline;
using workerpool::no_wait;
using workerpool::Status;
using workerpool::Task;
using workerpool::detail::Outcome;
using workerpool::detail::Scaling;
using workerpool::detail::Worker;

// Idle timeouts. In the model, a timed wait can run out however long it is.
inline constexpr std::chrono::milliseconds at_any_step{1};
inline constexpr std::chrono::milliseconds never = std::chrono::milliseconds::max();

struct Shape {
  std::size_t min_workers = 1;
  std::size_t max_workers = min_workers;
  std::size_t capacity = one_or_two();
  std::size_t grow_at_backlog = 1;
  std::chrono::milliseconds idle_timeout = never;
};

// The shipped TaskQueue, called as Pool calls it, and books of what became of each task. Pool
// itself keeps each Worker in a thread_local variable, which fibers would share.
class CheckedPool {
 public:
  using Body = std::function<void()>;

  explicit CheckedPool(const Shape& shape = {})
      : queue({.min_workers = shape.min_workers,
               .max_workers = shape.max_workers,
               .queue_capacity = shape.capacity,
               .grow_at_backlog = shape.grow_at_backlog,
               .idle_timeout = shape.idle_timeout},
              [this] { on_request(); }),
        places(shape.max_workers + shape.capacity),
        one_worker_(shape.max_workers == 1) {
    for (std::size_t i = 0; i < shape.min_workers; ++i) start_worker();
  }

  // Whatever the scenario, each accepted task has run or been dropped once the workers have gone.
  ~CheckedPool() {
    if (held_ > 0) release(held_);
    queue.close();
    for (Thread& thread : threads_) thread.join();
    CHECK((started_ & ~accepted_).none());
    CHECK(started_.count() + dropped_ == accepted_.count());
    CHECK((overtaken_ & ~started_).none());  // No task started after an earlier one was dropped.
  }

  Status send(Deadline deadline = no_deadline, Body body = {}) {
    return book(std::move(body), [&](Task& task) { return queue.send_until(task, deadline); });
  }

  Status send_past_capacity(Body body = {}) {
    return book(std::move(body), [&](Task& task) { return queue.send_past_capacity(task); });
  }

  void submit(Body body = {}) { CHECK(send(no_deadline, std::move(body)) == Status::ok); }

  void submit_and_wait() {
    submit([this] { answers_.add(); });
    answers_.await(++questions_);
  }

  // A task that keeps its worker until it is released. The oldest is released first.
  Body held() {
    return [this, turn = ++held_] { released_.await(turn); };
  }

  void release(std::size_t tasks = 1) { released_.add(tasks); }

  // Takes every place, on the workers and in the ring, with a held task.
  void fill() {
    for (std::size_t i = 0; i < places; ++i) CHECK(send(no_wait, held()) == Status::ok);
  }

  // One of `party` tasks that can only finish together.
  Body meeting(std::size_t party) {
    return [this, party] {
      arrived_.add();
      await_meeting(party);
    };
  }

  void await_meeting(std::size_t party) { arrived_.await(party); }

  void resize(std::size_t min_workers, std::size_t max_workers) {
    one_worker_ = false;
    queue.rescale([&](Scaling& scaling) { scaling.set_limits({min_workers, max_workers}); });
  }

  void close_now() {
    queue.close();
    dropped_ = queue.take_all().size();
    queue.count_cancelled(dropped_, dropped_);
  }

  void serve(Worker& worker) {
    queue.serve(worker, [](Task& task) {
      task();
      return workerpool::detail::is_spent(task) ? Outcome::counted_by_its_job : Outcome::completed;
    });
  }

  void start_worker() {
    threads_.emplace_back([this] {
      Worker worker;
      serve(worker);
      retired.add();
    });
  }

  workerpool::detail::TaskQueue queue;
  const std::size_t places;
  Body on_request = [this] { start_worker(); };  // A scenario that plays the supervisor sets this.
  Tally retired;

 private:
  using Tasks = std::bitset<32>;

  // Makes a task that enters itself in the books, and passes it to `send_task`.
  Status book(Body body, const std::function<Status(Task&)>& send_task) {
    const std::size_t number = made_++;
    Task task = [this, number, earlier = accepted_, body = std::move(body)] {
      CHECK(!started_.test(number));
      overtaken_ |= earlier & ~started_;
      CHECK(!one_worker_ || overtaken_.none());
      started_.set(number);
      if (body) body();
    };
    const Status status = send_task(task);
    accepted_.set(number, status == Status::ok);
    CHECK(!task == (status == Status::ok));
    return status;
  }

  bool one_worker_;
  std::list<Thread> threads_;
  Tally answers_;
  Tally released_;
  Tally arrived_;
  std::size_t questions_ = 0;
  std::size_t held_ = 0;
  std::size_t made_ = 0;
  std::size_t dropped_ = 0;
  Tasks accepted_;
  Tasks started_;
  Tasks overtaken_;  // Had not started when a task that was sent later did.
};

}  // namespace model
