// Prints every path below a directory, in no fixed order.
#include <cstdio>
#include <exception>
#include <filesystem>

#include <workerpool/group.hpp>

namespace fs = std::filesystem;

void walk(workerpool::Group& group, const fs::path& directory) {
  for (const fs::directory_entry& entry : fs::directory_iterator(directory)) {
    std::printf("%s\n", entry.path().string().c_str());
    if (fs::is_directory(entry.symlink_status())) {
      // The path is copied, because this call may return before the task starts.
      group.run([&group, path = entry.path()] { walk(group, path); });
    }
  }
}

int main(int argc, char** argv) {
  try {
    workerpool::Pool pool(4, 256);
    workerpool::Group group(pool);
    walk(group, argc > 1 ? argv[1] : ".");
    group.wait();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "list_tree: %s\n", error.what());
    return 1;
  }
}
