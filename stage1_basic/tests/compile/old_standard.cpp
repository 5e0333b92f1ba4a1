// Flags: -std=c++17
// First error: needs C..20: compile with -std=c..20
#include <workerpool/pool.hpp>
