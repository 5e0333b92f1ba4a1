#pragma once

// The sentence under a table. It claims only what the table's figures show.
#include <algorithm>
#include <cctype>
#include <string>
#include <vector>

#include <comparison/service.hpp>

#include "row.hpp"
#include "settings.hpp"
#include "text.hpp"

namespace comparison {
namespace detail {

inline double speedup(const Row& faster, const Row& slower) {
  return static_cast<double>(slower.figures.wall) / static_cast<double>(faster.figures.wall);
}

// A win is by more than 5%, and in every run.
inline bool beats(const Row& one, const Row& other) {
  return speedup(one, other) > 1.05 && one.slowest_wall < other.fastest_wall;
}

inline std::string title(const Row& row) {
  return row.strategy.kind == Strategy::Kind::semaphore ? "the semaphore" : row.name();
}

// `slower` is no faster than `faster`.
inline std::string duel(const Row& faster, const Row& slower) {
  const auto ours = faster.figures.threads_created;
  const auto theirs = slower.figures.threads_created;
  const std::string threads =
      count_of(ours, "thread") + (ours == theirs ? " each" : " against " + with_commas(theirs));
  if (beats(faster, slower)) {
    return title(faster) + " was " + three_figures(speedup(faster, slower)) + " times as fast as " +
           title(slower) + ", with " + threads;
  }
  return title(faster) + " and " + title(slower) + " were too close to call (" +
         time_text(faster.figures.wall) + " and " + time_text(slower.figures.wall) + "), with " +
         threads;
}

// The best pool against the semaphore if both ran; otherwise the fastest against the slowest.
inline std::string on_speed(const Settings& settings, std::vector<Row> rows) {
  std::ranges::sort(rows, {}, [](const Row& row) { return row.figures.wall; });
  const auto fastest = [&](Strategy::Kind kind) {
    return std::ranges::find(rows, kind, [](const Row& row) { return row.strategy.kind; });
  };
  const auto pool = fastest(Strategy::Kind::pool);
  const auto semaphore = fastest(Strategy::Kind::semaphore);
  if (pool == rows.end() || semaphore == rows.end()) return duel(rows.front(), rows.back());

  const Row& winner = *std::min(pool, semaphore);
  std::string text = duel(winner, *std::max(pool, semaphore));
  if (const Row& first = rows.front();
      first.strategy.kind == Strategy::Kind::unlimited && beats(first, winner)) {
    text += "; unlimited beat both by ignoring the limit, with " +
            with_commas(first.figures.peak_concurrency) + " at once";
  }
  if (const auto crowd = fastest(Strategy::Kind::unlimited);
      settings.calls_service() && crowd != rows.end() &&
      crowd->figures.peak_concurrency > Service::capacity && beats(winner, *crowd)) {
    text += "; unlimited crowded the service with " + with_commas(crowd->figures.peak_concurrency) +
            " calls at once, and took " + three_figures(speedup(winner, *crowd)) + " times as long";
  }
  return text;
}

// When arrivals set the pace, or tasks are turned away, finishing first means nothing.
inline std::string on_waiting(const Settings& settings, const std::vector<Row>& rows) {
  const bool service = settings.calls_service();
  const auto delay = [&](const Row& row) {
    return service ? row.figures.response_p99 : row.figures.wait_p99;
  };
  const auto describe = [&](const Row& row) {
    const std::string text = time_text(delay(row)) + " for " + title(row);
    return settings.reject ? text + " (" + with_commas(row.figures.rejected) + " rejected)" : text;
  };
  const std::string subject = std::string("the 99th-percentile ") + (service ? "response" : "wait");
  const auto [best, worst] = std::ranges::minmax_element(rows, {}, delay);
  if (best == worst) return subject + " was " + describe(*best);
  return subject + " ran from " + describe(*best) + " to " + describe(*worst);
}

inline std::string on_one(const Row& row) {
  return title(row) + " ran " + count_of(row.figures.tasks_run, "task") + " in " +
         time_text(row.figures.wall) + ", with " + count_of(row.figures.threads_created, "thread");
}

}  // namespace detail

inline std::string verdict(const Settings& settings, std::vector<Row> rows) {
  std::erase_if(rows, [](const Row& row) { return !row.ok(); });
  if (rows.empty()) return "No strategy finished.";
  std::string text = settings.rate || settings.reject ? detail::on_waiting(settings, rows)
                     : rows.size() == 1               ? detail::on_one(rows.front())
                                                      : detail::on_speed(settings, rows);
  text.front() = static_cast<char>(std::toupper(text.front()));
  return text + ".";
}

}  // namespace comparison
