#pragma once

// The first line of every scenario file. README.md says how to write one.

// In this order: the scenarios' own calls, the standard headers, and then the names that hide them.
#include "scenario.hpp"

#include "stand_ins/names.hpp"

#include "stand_ins/atomic.hpp"
#include "stand_ins/clocks.hpp"
#include "stand_ins/condition_variable.hpp"
#include "stand_ins/future.hpp"
#include "stand_ins/locks.hpp"
#include "stand_ins/mutex.hpp"
#include "stand_ins/semaphore.hpp"
#include "stand_ins/stop_token.hpp"
#include "stand_ins/thread.hpp"

#ifdef EXPLORER_SUBJECT
#include EXPLORER_SUBJECT
#endif
