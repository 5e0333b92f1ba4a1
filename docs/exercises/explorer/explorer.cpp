// The engine as one unit, which compiles in half the time of three.
#include "engine/main.cpp"
#include "engine/primitives.cpp"
#include "engine/scenario.cpp"
