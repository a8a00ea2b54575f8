#include "os/memory_limit.h"

#include <fmt/format.h>
#include <unistd.h>
#include <algorithm>
#include <fstream>
#include <iterator>

#include "core/groups.h"
#include "core/paths.h"
#include "core/text.h"
#include "os/linux/control_groups.h"

namespace bakewell {

std::optional<int64_t> cgroup_limit_bytes(const std::string& membership, const std::string& mounts) {
  std::optional<int64_t> least_bytes;
  for (const std::string& line : split(membership, '\n')) {
    const Names fields = split(line, ':');
    if (fields.size() < 3) continue;
    const bool is_version_2 = fields[1].empty();
    if (!is_version_2 && !contains(split(fields[1], ','), "memory")) continue;
    // A group is held to the limits of all above it. A container sees its own as the top one.
    for (std::string group = joined({fields.begin() + 2, fields.end()}, ":"); !group.empty();
         group = group == "/" ? "" : folder_of(group)) {
      std::ifstream file(is_version_2 ? fmt::format("{}{}/memory.max", mounts, group)
                                      : fmt::format("{}/memory{}/memory.limit_in_bytes", mounts, group));
      if (int64_t bytes = 0; file >> bytes) least_bytes = std::min(bytes, least_bytes.value_or(bytes));
    }
  }
  return least_bytes;
}

int64_t usable_memory_bytes() {
  const int64_t physical_bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  std::ifstream file("/proc/self/cgroup");
  const std::string membership(std::istreambuf_iterator<char>(file), {});
  return std::min(physical_bytes, cgroup_limit_bytes(membership, "/sys/fs/cgroup").value_or(physical_bytes));
}

}  // namespace bakewell
