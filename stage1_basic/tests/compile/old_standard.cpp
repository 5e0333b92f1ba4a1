// The one check that is compiled as C++17.
// First error: needs C..20: compile with -std=c..20
#include <workerpool/pool.hpp>
