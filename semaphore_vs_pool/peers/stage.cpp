// Compiled once for each set of headers, with namespace workerpool renamed and CONTENDER set.
#include "stage_adapter.hpp"

namespace {

const auto entered = peers::enter_stage(CONTENDER);

}  // namespace
