# Faults that the scenarios must catch.
set(race "DATA RACE")
set(hang "DEADLOCK")
set(spin "LIVELOCK")
set(wrong "USER ASSERT FAILED")

# Each release, and the load that it pairs with.
add_mutant(relaxed_publish fast/ring.hpp AFTER "cell.turn.store(holding(n), "
  VALUE "std::memory_order_release" WITH "std::memory_order_relaxed"
  SCENARIO values_arrive_in_order REPORTS ${race})
add_mutant(relaxed_look_for_value fast/ring.hpp AFTER "try_pop(Predicate"
  VALUE "cell.turn.load()" WITH "cell.turn.load(std::memory_order_relaxed)"
  SCENARIO values_arrive_in_order REPORTS ${race})
add_mutant(relaxed_free fast/ring.hpp AFTER "cell.turn.store(free_for(n + capacity_), "
  VALUE "std::memory_order_release" WITH "std::memory_order_relaxed"
  SCENARIO values_arrive_in_order REPORTS ${race})
add_mutant(relaxed_look_for_room fast/ring.hpp AFTER "try_push(T&"
  VALUE "cell.turn.load()" WITH "cell.turn.load(std::memory_order_relaxed)"
  SCENARIO values_arrive_in_order REPORTS ${race})
add_mutant(relaxed_count fast/counter.hpp AFTER "void increment()"
  VALUE "std::memory_order_release" WITH "std::memory_order_relaxed"
  SCENARIO counter_publishes_what_came_before REPORTS ${race})
add_mutant(relaxed_read_of_count fast/counter.hpp AFTER "read() const"
  VALUE "count_.load()" WITH "count_.load(std::memory_order_relaxed)"
  SCENARIO counter_publishes_what_came_before REPORTS ${race})

# Waking receivers. A "weak" step is acquire, release or both, but not sequentially consistent.
add_mutant(weak_claim_of_cell fast/ring.hpp AFTER "try_push(T&"
  VALUE "tail_.compare_exchange_strong(tail, tail + 1)"
  WITH "tail_.compare_exchange_strong(tail, tail + 1, std::memory_order_acq_rel)"
  SCENARIO send_wakes_a_receiver REPORTS ${hang})
add_mutant(weak_read_of_searching fast/idle_receivers.hpp AFTER "bool needs_searcher()"
  LOAD "searching_"
  SCENARIO send_wakes_a_receiver REPORTS ${hang})
add_mutant(weak_stop_to_sleep fast/idle_receivers.hpp AFTER "bool sleep_until("
  STATEMENT "--searching_" WITH "searching_.fetch_sub(1, std::memory_order_acq_rel)"
  SCENARIO send_wakes_a_receiver REPORTS ${hang})
add_mutant(weak_stop_to_work fast/idle_receivers.hpp AFTER "void stop_searching()"
  STATEMENT "--searching_" WITH "searching_.fetch_sub(1, std::memory_order_acq_rel)"
  SCENARIO busy_receiver_passes_the_duty_on REPORTS ${hang})
add_mutant(weak_read_of_tail fast/ring.hpp AFTER "pushed() const"
  VALUE "tail_.load()" WITH "tail_.load(std::memory_order_acquire)"
  SCENARIO send_wakes_a_receiver REPORTS ${hang})
add_mutant(no_last_look fast/idle_receivers.hpp AFTER "const bool stay_up ="
  VALUE "reason_to_stay_up()" WITH "false"
  SCENARIO send_wakes_a_receiver REPORTS ${hang})
add_mutant(no_passing_on fast/queue.hpp AFTER "receivers_.stop_searching()"
  STATEMENT "ensure_searcher()"
  SCENARIO busy_receiver_passes_the_duty_on REPORTS ${hang})

# Waking senders.
add_mutant(weak_write_of_wake_at fast/blocked_senders.hpp AFTER "bool sleep_until("
  STATEMENT "wake_at_ = target" WITH "wake_at_.store(target, std::memory_order_release)"
  SCENARIO one_free_cell_wakes_a_sender REPORTS ${hang})
add_mutant(weak_read_of_head fast/ring.hpp AFTER "popped() const"
  VALUE "head_.load()" WITH "head_.load(std::memory_order_acquire)"
  SCENARIO one_free_cell_wakes_a_sender REPORTS ${hang})
add_mutant(weak_claim_of_value fast/ring.hpp AFTER "try_pop(Predicate"
  VALUE "head_.compare_exchange_strong(n, n + 1)"
  WITH "head_.compare_exchange_strong(n, n + 1, std::memory_order_acq_rel)"
  SCENARIO one_free_cell_wakes_a_sender REPORTS ${hang})
add_mutant(weak_read_of_wake_at fast/blocked_senders.hpp AFTER "bool due()"
  LOAD "wake_at_"
  SCENARIO one_free_cell_wakes_a_sender REPORTS ${hang})
add_mutant(no_wake_after_pop fast/queue.hpp AFTER "try_pop(Predicate"
  STATEMENT "senders_.wake_if_due()"
  SCENARIO one_free_cell_wakes_a_sender REPORTS ${hang})
add_mutant(no_call_to_next_in_line fast/blocked_senders.hpp AFTER "void leave_front()"
  STATEMENT "line_.notify_one()"
  SCENARIO senders_in_line_all_wake REPORTS ${hang})

# Capacity and closing.
add_mutant(full_without_counting fast/ring.hpp AFTER "try_push(T&"
  VALUE "n >= head_.load() + capacity_" WITH "true"
  SCENARIO cell_that_is_being_emptied_counts_as_room REPORTS ${wrong})
add_mutant(close_leaves_senders_asleep fast/queue.hpp AFTER "void close()"
  STATEMENT "senders_.wake()"
  SCENARIO close_releases_blocked_senders REPORTS ${hang})
add_mutant(close_leaves_receivers_asleep fast/queue.hpp AFTER "void close()"
  STATEMENT "receivers_.wake_all()"
  SCENARIO close_against_send REPORTS ${hang})
add_mutant(drain_skips_a_claimed_cell fast/queue.hpp AFTER "const bool closed ="
  VALUE "size() > 0" WITH "!closed && size() > 0"
  SCENARIO close_against_send REPORTS ${wrong})

# The overflow.
add_mutant(weak_write_of_in_use fast/overflow.hpp AFTER "Status push("
  STATEMENT "in_use_ = true" WITH "in_use_.store(true, std::memory_order_release)"
  SCENARIO overflow_reaches_a_sleeping_receiver REPORTS ${hang})
add_mutant(weak_read_of_in_use fast/overflow.hpp AFTER "bool refill_ring()"
  LOAD "in_use_"
  SCENARIO overflow_reaches_a_sleeping_receiver REPORTS ${hang})
add_mutant(no_refill_after_pop fast/queue.hpp AFTER "try_pop(Predicate"
  STATEMENT "refill_ring()"
  SCENARIO overflow_against_receive REPORTS ${spin})
add_mutant(no_wake_after_refill fast/queue.hpp AFTER "void refill_ring()"
  STATEMENT "ensure_searcher()"
  SCENARIO refill_by_a_busy_worker_wakes_a_receiver REPORTS ${hang})
add_mutant(no_refill_before_full fast/queue.hpp AFTER "Status try_push("
  STATEMENT "refill_ring()"
  SCENARIO overflow_leaves_spare_room_to_others REPORTS ${wrong})
add_mutant(no_reservation fast/overflow.hpp AFTER "ring_.raise("
  VALUE "Ring<T>::reserved" WITH "0"
  SCENARIO later_send_waits_behind_the_overflow REPORTS ${wrong})

# Retirement, growth and resizing.
add_mutant(last_worker_does_not_look crew.hpp AFTER "bool try_retire("
  VALUE "queue_.close_if_empty()" WITH "queue_.close(), true"
  SCENARIO last_worker_retires_against_submit REPORTS ${hang})
add_mutant(last_worker_looks_and_then_closes crew.hpp AFTER "bool try_retire("
  VALUE "queue_.close_if_empty()" WITH "queue_.size() < 1 && (queue_.close(), true)"
  SCENARIO last_worker_retires_against_submit REPORTS ${hang})
add_mutant(spare_worker_does_not_look crew.hpp AFTER "bool try_retire("
  VALUE "queue_.size() == 0" WITH "true"
  SCENARIO spare_worker_retires_against_submit REPORTS ${hang})
add_mutant(weak_leave crew.hpp AFTER "void count_out()"
  STATEMENT "--workers_" WITH "workers_.fetch_sub(1, std::memory_order_acq_rel)"
  SCENARIO spare_worker_retires_against_submit REPORTS ${hang})
add_mutant(weak_read_of_workers crew.hpp AFTER "bool short_handed()"
  LOAD "workers_"
  SCENARIO spare_worker_retires_against_submit REPORTS ${hang})
add_mutant(weak_becoming_busy crew.hpp AFTER "wait_for_task("
  STATEMENT "--idle_" WITH "idle_.fetch_sub(1, std::memory_order_acq_rel)"
  SCENARIO crew_grows_until_tasks_can_meet REPORTS ${hang})
add_mutant(weak_read_of_idle crew.hpp AFTER "bool short_handed()"
  LOAD "idle_"
  SCENARIO crew_grows_until_tasks_can_meet REPORTS ${hang})
add_mutant(no_growth_after_taking crew.hpp AFTER "wait_for_task("
  STATEMENT "grow_if_needed()"
  SCENARIO crew_grows_until_tasks_can_meet REPORTS ${hang})
add_mutant(weak_write_of_limit crew.hpp AFTER "void resize("
  STATEMENT "max_ = checked_max" WITH "max_.store(checked_max, std::memory_order_release)"
  SCENARIO higher_limit_against_submit REPORTS ${hang})
add_mutant(resize_wakes_nobody crew.hpp AFTER "void resize("
  STATEMENT "queue_.wake_receivers()"
  SCENARIO lower_limit_retires_an_idle_worker REPORTS ${hang})
add_mutant(pop_never_gives_up fast/ring.hpp AFTER "try_pop(Predicate"
  VALUE "give_up()" WITH "false"
  SCENARIO lower_limit_holds_for_later_tasks REPORTS ${race})

# Event.
add_mutant(weak_write_of_flag event.hpp AFTER "void set()"
  STATEMENT "set_ = true" WITH "set_.store(true, std::memory_order_release)"
  SCENARIO event_set_against_wait REPORTS ${hang})
add_mutant(weak_read_of_bed event.hpp AFTER "void set()"
  LOAD "bed_"
  SCENARIO event_set_against_wait REPORTS ${hang})
add_mutant(weak_write_of_bed event.hpp AFTER "bool wait_until("
  STATEMENT "bed_.compare_exchange_strong(none, &fast::Bed::borrow())"
  WITH "bed_.compare_exchange_strong(none, &fast::Bed::borrow(), std::memory_order_acq_rel)"
  SCENARIO event_set_against_wait REPORTS ${hang})
add_mutant(weak_read_of_flag event.hpp AFTER "bool wait_until("
  VALUE "set_.load()" WITH "set_.load(std::memory_order_acquire)"
  SCENARIO event_set_against_wait REPORTS ${hang})
add_mutant(waker_takes_another_mutex fast/bed.hpp AFTER "void wake_all()"
  VALUE "mutex_" WITH "borrow().mutex_"
  SCENARIO event_set_against_wait REPORTS ${hang})
