#include "measure.hpp"

#include <algorithm>
#include <cstddef>

#include "one_run.hpp"
#include "options.hpp"
#include "progress.hpp"

namespace comparison {
namespace {

// Recording costs memory and time, so it has a run of its own, whose figures stay out of the table.
void record(const Settings& settings, Row& row) {
  row.recording = run_once(settings, row, /*record=*/true);
  if (!row.ok()) row.note = "while recording: " + row.note;
}

void keep_median(std::vector<Figures>& runs, Row& row) {
  std::ranges::sort(runs, {}, &Figures::wall);
  row.figures = runs[(runs.size() - 1) / 2];
  row.fastest_wall = runs.front().wall;
  row.slowest_wall = runs.back().wall;
}

}  // namespace

// The strategies take turns, so that a machine that slows down for a while slows them all.
std::vector<Row> measure(const Settings& settings) {
  std::vector<Row> rows;
  for (const Strategy& strategy : settings.strategies) {
    rows.push_back({strategy});
    if (const auto why = obstacle(strategy, settings)) {
      rows.back().fail(Outcome::skipped, "skipped: " + *why);
    }
  }

  std::vector<std::vector<Figures>> runs(rows.size());
  const std::size_t turns = (settings.repeat + (settings.records() ? 1 : 0)) * rows.size();
  Progress progress(turns);
  for (std::size_t turn = 0; turn < turns; ++turn) {
    const std::size_t index = turn % rows.size();
    Row& row = rows[index];
    if (!row.note.empty()) continue;
    progress.begin_run(turn, row.strategy.name);
    if (runs[index].size() == settings.repeat) {
      record(settings, row);
    } else {
      runs[index].push_back(run_once(settings, row, /*record=*/false).figures);
      if (runs[index].size() == settings.repeat && row.note.empty()) keep_median(runs[index], row);
    }
  }
  return rows;
}

}  // namespace comparison
