#pragma once

#include <cstdio>
#include <cstdlib>

// The acceptance tests reach each new member through a small function that ends up here if the
// member does not exist. So they compile from the start, and you can add one member at a time.
[[noreturn]] inline void missing(const char* call) {
  std::fprintf(stderr, "NOT WRITTEN: Pool does not accept %s\n", call);
  std::fflush(nullptr);
  std::_Exit(EXIT_FAILURE);
}
