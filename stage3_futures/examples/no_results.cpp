// Getting answers back with only what stage 2 offers. It compiles against either stage.
#include <cstddef>
#include <iostream>
#include <stdexcept>
#include <vector>

#include <workerpool/pool.hpp>

int left_over(int sweets, int children) {
  if (children == 0) throw std::domain_error("nobody to share with");
  return sweets % children;
}

int main() {
  const std::vector<int> children{5, 2, 0};
  std::vector<int> answers(children.size());
  workerpool::Pool pool(2, 4);
  for (std::size_t i = 0; i < children.size(); ++i) {
    pool.submit([&, i] { answers[i] = left_over(84, children[i]); });
  }
  pool.wait_idle();

  for (std::size_t i = 0; i < children.size(); ++i) {
    std::cout << "84 sweets, " << children[i] << " children: " << answers[i] << " left over\n";
  }
}
