// The plain pool's soak program.
#include "soak.hpp"

#include "random_mix.hpp"
#include "resizing_group_mix.hpp"

int main(int argc, char** argv) {
  return soak_main<RandomMix, ResizingGroupMix>(argc, argv);
}
