// The tuned pool's soak program: the plain pool's mixes, and one of parallel calls.
#include "soak.hpp"

#include "parallel_mix.hpp"
#include "random_mix.hpp"
#include "resizing_group_mix.hpp"

int main(int argc, char** argv) {
  return soak_main<RandomMix, ResizingGroupMix, ParallelMix>(argc, argv);
}
