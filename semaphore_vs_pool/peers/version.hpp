#pragma once

#include <string>

#include <benchmark/benchmark.h>

namespace peers {

// Puts a library's version among the results, where the report finds it.
inline bool note_version(const std::string& library, const std::string& version) {
  benchmark::AddCustomContext("version_" + library, version);
  return true;
}

// For a version written as major * 100000 + minor * 100 + patch.
inline std::string dotted(int version) {
  return std::to_string(version / 100'000) + "." + std::to_string(version / 100 % 1000);
}

}  // namespace peers
