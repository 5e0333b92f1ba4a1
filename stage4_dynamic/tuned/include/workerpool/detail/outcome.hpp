#pragma once

namespace workerpool::detail {

// What became of a task that a worker took from the queue.
enum class Outcome { completed, failed, counted_by_its_job };

}  // namespace workerpool::detail
