#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>

#include <comparison/sleep.hpp>

#include "probe.hpp"
#include "sampler.hpp"
#include "settings.hpp"
#include "strategy.hpp"

namespace comparison {

// Offers a run's tasks to a runner, from the calling thread.
//
// With a rate, task n is due at n / rate, and its wait counts from then. A producer that has been
// blocked offers late, and counting from the offer would hide exactly the delay that it suffered.
class Producer {
 public:
  Producer(const Load& load, const Strategy& strategy, Runner& runner, Probe& probe)
      : load_(load), strategy_(strategy), runner_(runner), probe_(probe) {}

  // Watches a sample of the tasks.
  void offer_all() {
    Sampler sampler(load_.tasks, load_.work.length());
    for (std::size_t index = 0; index < load_.tasks; ++index) {
      if (load_.rate) wait_until(due(index));
      if (sampler.is_timed(index)) {
        offer(probe_.timed_job(load_.rate ? due(index) : probe_.now()));
      } else {
        offer(Sampler::is_counted(index) ? probe_.counted_job() : probe_.plain_job());
      }
    }
  }

  // Watches every task. These must be the probe's own records.
  void offer_all_recorded(std::span<TaskRecord> records) {
    for (std::size_t index = 0; index < records.size(); ++index) {
      if (load_.rate) wait_until(due(index));
      TaskRecord& record = records[index];
      record.offered = probe_.now();
      record.arrived = load_.rate ? due(index) : record.offered;
      const Job job = probe_.recorded_job(index);
      if (load_.reject) {
        record.rejected = !offer(job);
      } else {
        record.blocked = submit_and_tell_if_full(job, index);
      }
      record.answered = probe_.now();
    }
  }

  std::uint64_t rejected() const { return rejected_; }

 private:
  std::int64_t due(std::size_t index) const {
    return first_due_ +
           static_cast<std::int64_t>(std::uint64_t{index} * 1'000'000'000 / *load_.rate);
  }

  // Sleeps rather than spins, which would take a core from the workers. A producer that is behind
  // does not even read the clock.
  void wait_until(std::int64_t time) {
    while (last_reading_ < time) {
      last_reading_ = probe_.now();
      sleep_at_least(std::chrono::nanoseconds(time - last_reading_));
    }
  }

  bool offer(Job job) {
    if (!load_.reject) {
      runner_.submit(job);
    } else if (!runner_.try_submit(job)) {
      ++rejected_;
      return false;
    }
    return true;
  }

  // A slow submit proves nothing, as the producer may only have lost its core. So ask first. Stage
  // 1 cannot be asked, but its queue holds the tasks that were submitted and have not started.
  bool submit_and_tell_if_full(Job job, std::size_t submitted) {
    if (strategy_.can_refuse && runner_.try_submit(job)) return false;
    const bool full =
        strategy_.can_refuse || submitted - probe_.recorded_starts() >= load_.limits.queue;
    runner_.submit(job);
    return full;
  }

  const Load& load_;
  const Strategy& strategy_;
  Runner& runner_;
  Probe& probe_;
  const std::int64_t first_due_ = probe_.now();
  std::int64_t last_reading_ = first_due_;
  std::uint64_t rejected_ = 0;
};

}  // namespace comparison
