#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>

#include <workerpool/deadline.hpp>
#include <workerpool/status.hpp>
#include <workerpool/task.hpp>

namespace workerpool::detail {

// All that the pool asks of its queue. Channel's comments are the contract for each call.
template <class Queue>
concept TaskQueue = requires(Queue queue, Task task, Deadline deadline, bool (*give_up)(),
                             bool (*unwanted)(Task&)) {
  { queue.send_until(task, deadline) } -> std::same_as<Status>;
  { queue.send_past_capacity(task) } -> std::same_as<Status>;
  { queue.drop_excess_if(unwanted) } -> std::same_as<std::size_t>;

  { queue.receive_until(deadline, give_up) } -> std::same_as<std::optional<Task>>;
  { queue.take_all() } -> std::same_as<std::deque<Task>>;
  queue.wake_receivers();

  queue.close();
  { queue.close_if_empty() } -> std::same_as<bool>;
  queue.reopen();

  { queue.capacity() } -> std::same_as<std::size_t>;
  { queue.size() } -> std::same_as<std::size_t>;
  { queue.total_sent() } -> std::same_as<std::uint64_t>;
};

}  // namespace workerpool::detail
