// Prints the name of one file under a folder that contains a text, and stops there. The exit status
// is that of `grep -rqF`: 0 for a match, otherwise 2 if something could not be read, otherwise 1.
#include <algorithm>
#include <atomic>
#include <cstdio>
#include <filesystem>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <system_error>
#include <utility>

#include <workerpool/group.hpp>

#include "file.hpp"

namespace fs = std::filesystem;

bool contains(const fs::path& path, const std::string& text, const std::stop_token& stop) {
  File file(path, File::read);
  std::string window;
  while (!stop.stop_requested()) {
    const std::string block = file.read_block();
    if (block.empty()) break;
    window += block;
    if (window.find(text) != std::string::npos) return true;
    // Keeps the end, since a match may begin in this block and finish in the next.
    window.erase(0, window.size() - std::min(window.size(), text.size() - 1));
  }
  return false;
}

class Search {
 public:
  Search(workerpool::Pool& pool, std::string text) : text_(std::move(text)), group_(pool) {}

  // Call once.
  std::optional<fs::path> find_in(const fs::path& folder) {
    start(folder, /*is_folder=*/true);
    try {
      group_.wait();
    } catch (const workerpool::TaskCancelled&) {
      if (!match_) throw;  // It was not a match that cancelled the search.
    }
    return match_;
  }

  bool read_everything() const { return read_everything_; }

 private:
  void start(const fs::path& path, bool is_folder) {
    group_.run([this, path, is_folder](const std::stop_token& stop) {
      try {
        is_folder ? search_folder(path, stop) : search_file(path, stop);
      } catch (const std::system_error& error) {
        std::fprintf(stderr, "find_first: %s: %s\n", path.string().c_str(),
                     error.code().message().c_str());
        read_everything_ = false;
      }
    });
  }

  // Links are not followed, so the search cannot go round in circles.
  void search_folder(const fs::path& folder, const std::stop_token& stop) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      if (stop.stop_requested()) return;
      if (entry.is_symlink()) continue;
      if (entry.is_directory() || entry.is_regular_file()) start(entry, entry.is_directory());
    }
  }

  void search_file(const fs::path& path, const std::stop_token& stop) {
    if (!contains(path, text_, stop)) return;
    std::call_once(matched_, [&] { match_ = path; });  // Two tasks may find a match together.
    group_.cancel();
  }

  const std::string text_;
  std::once_flag matched_;
  std::optional<fs::path> match_;
  std::atomic<bool> read_everything_ = true;
  workerpool::Group group_;  // Last, so that it is destroyed before anything that its tasks use.
};

int main(int argc, char** argv) {
  if (argc != 3 || *argv[1] == '\0') {
    std::fputs("usage: find_first TEXT DIR (TEXT must not be empty)\n", stderr);
    return 2;
  }
  workerpool::Pool pool(4, 16);
  Search search(pool, argv[1]);
  if (const std::optional<fs::path> match = search.find_in(path_from(argv[2]))) {
    std::puts(match->string().c_str());
    return 0;
  }
  return search.read_everything() ? 1 : 2;
}
