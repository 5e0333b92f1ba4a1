#pragma once

#include <workerpool/pool.hpp>

// Tests say `Pool`. The build can point that at another class, to hold it to the same promises.
#ifndef POOL_UNDER_TEST
#define POOL_UNDER_TEST Pool
#endif

using Pool = workerpool::POOL_UNDER_TEST;
