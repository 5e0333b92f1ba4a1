#pragma once

#ifdef __linux__
#include <sched.h>
#endif

#include <algorithm>
#include <cstddef>
#include <fstream>
#include <string>
#include <thread>

namespace workerpool::detail {

// Lowers `cores` to the CPU quota of a Linux container. The file `membership` names a control
// group, which is a folder under `root`. That folder and each one above it may set a quota.
inline std::size_t within_cpu_quota(std::size_t cores, const std::string& membership,
                                    const std::string& root) {
  std::ifstream groups(membership);
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::/")) continue;  // Only version 2 of control groups.
    for (std::string group = line.substr(3);; group.erase(group.rfind('/'))) {
      std::ifstream limit(root + group + "/cpu.max");  // "150000 100000" is one core and a half.
      std::size_t quota = 0;
      std::size_t period = 0;
      if (limit >> quota >> period) cores = (std::min)(cores, (quota + period - 1) / period);
      if (group.empty()) break;
    }
  }
  return cores;
}

// How many cores the calling thread, and so the threads that it starts, can keep busy.
inline std::size_t available_cores() {
  std::size_t cores = std::thread::hardware_concurrency();
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    cores = static_cast<std::size_t>(CPU_COUNT(&allowed));
  }
  cores = within_cpu_quota(cores, "/proc/self/cgroup", "/sys/fs/cgroup");
#endif
  return cores;
}

}  // namespace workerpool::detail
