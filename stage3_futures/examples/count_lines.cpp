// Counts the lines of every regular file under a folder, as `find DIR -type f` and `wc -l` would.
// What cannot be read is reported and skipped, and makes the exit status 1.
#include <algorithm>
#include <cstddef>
#include <deque>
#include <filesystem>
#include <iostream>
#include <string>
#include <system_error>
#include <thread>
#include <utility>

#include <workerpool/pool.hpp>

#include "file.hpp"

namespace fs = std::filesystem;

std::ptrdiff_t count_newlines(const fs::path& path) {
  File file(path, File::read);
  std::ptrdiff_t lines = 0;
  for (std::string block = file.read_block(); !block.empty(); block = file.read_block()) {
    lines += std::count(block.begin(), block.end(), '\n');
  }
  return lines;
}

// One thread walks the tree and adds up the results, so the totals need no lock.
class LineCounter {
 public:
  struct Totals {
    std::ptrdiff_t lines = 0;
    std::size_t files = 0;
    std::size_t unreadable = 0;
  };

  Totals count(const fs::path& folder) {
    walk(folder);
    while (!pending_.empty()) collect_oldest();
    return std::exchange(totals_, {});
  }

 private:
  static constexpr std::size_t most_pending = 256;  // Keeps memory flat, however large the tree.

  void walk(const fs::path& folder) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
      visit(entry->path());
    }
    if (error) report(folder, error);
  }

  // Links are not followed, so the walk cannot go round in circles.
  void visit(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::symlink_status(path, error);
    if (error) {
      report(path, error);
    } else if (fs::is_directory(status)) {
      walk(path);
    } else if (fs::is_regular_file(status)) {
      if (pending_.size() == most_pending) collect_oldest();
      pending_.emplace_back(path, pool_.async(count_newlines, path));
    }
  }

  void collect_oldest() {
    auto& [path, lines] = pending_.front();
    try {
      totals_.lines += lines.get();
      ++totals_.files;
    } catch (const std::system_error& error) {
      report(path, error.code());
    }
    pending_.pop_front();
  }

  void report(const fs::path& path, std::error_code error) {
    std::cerr << "count_lines: " << path << ": " << error.message() << '\n';
    ++totals_.unreadable;
  }

  Totals totals_;
  std::deque<std::pair<fs::path, workerpool::Future<std::ptrdiff_t>>> pending_;
  workerpool::Pool pool_{std::max(std::thread::hardware_concurrency(), 1U), most_pending};
};

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: count_lines DIR\n";
    return 2;
  }
  const LineCounter::Totals totals = LineCounter().count(path_from(argv[1]));
  std::cout << totals.lines << " lines in " << totals.files << " files\n";
  return totals.unreadable == 0 ? 0 : 1;
}
