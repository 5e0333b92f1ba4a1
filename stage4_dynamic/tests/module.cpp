#include "module.hpp"

#include "support/tally.hpp"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED [[gnu::visibility("default")]]
#endif

// The only symbol of its own that a library does not hide.
extern "C" EXPORTED const Module* exported_module(support::Tally* programs_tally) {
  support::tally_in_use = programs_tally;
  return &this_module;
}
