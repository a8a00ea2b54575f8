#include "os/linux/control_groups.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("The memory limit is the tightest of a process's control groups") {
  const Scratch mounts;
  mounts.write("farm/memory.max", "4000\n");
  mounts.write("farm/job/memory.max", "max\n");
  CHECK(cgroup_limit_bytes("0::/farm/job\n", mounts.root()) == 4000);
  CHECK_FALSE(cgroup_limit_bytes("0::/other\n", mounts.root()));
  mounts.write("memory/memory.limit_in_bytes", "3000\n");
  CHECK(cgroup_limit_bytes("5:cpu:/\n4:memory:/docker/unseen\n0::/\n", mounts.root()) == 3000);
}

}  // namespace bakewell
