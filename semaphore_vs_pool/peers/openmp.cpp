#include <omp.h>

#include <string>

#include "dividing.hpp"
#include "version.hpp"

namespace {

class OpenMpTeam {
 public:
  OpenMpTeam() { omp_set_num_threads(peers::dividing_threads); }

  // Its threads would go on spinning in the next benchmark.
  ~OpenMpTeam() { omp_pause_resource_all(omp_pause_hard); }

  template <class F>
  void enter(F function) {
#pragma omp parallel
#pragma omp single
    function();
  }

  template <class A, class B>
  void fork_join(A a, B b) {
#pragma omp task
    b();
    a();
#pragma omp taskwait
  }

  template <class F>
  void loop(int count, F body) {
#pragma omp parallel for firstprivate(body)
    for (int i = 0; i < count; ++i) body(i);
  }

  template <class F>
  void uneven_loop(int count, F body) {
#pragma omp parallel for schedule(dynamic, 4)
    for (int i = 0; i < count; ++i) body(i);
  }
};

const peers::Divider<OpenMpTeam> divider("openmp");
const bool versioned = peers::note_version("openmp", std::to_string(_OPENMP));

}  // namespace
