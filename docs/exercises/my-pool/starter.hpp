// Your own thread pool. The twelve steps are described in docs/exercises/my-pool.md.
#pragma once

namespace workerpool {

// Step 1 starts here, with the class Channel.

}  // namespace workerpool
