#pragma once

#include <map>
#include <string>

#include "core/errors.h"
#include "geometry/roads/plan/road.h"

namespace bakewell {

inline constexpr const char* locks_file = "bakewell-locks.json";

struct RoadLocks {
  std::map<std::string, RoadLock> roads;  ///< By name.
};

struct LocksError : FormatError {
  LocksError(const std::string& cause, int at_line, std::string how_to_mend)
      : FormatError(cause), line(at_line), remedy(std::move(how_to_mend)) {}
  int line;
  std::string remedy;
};

/// Throws LocksError.
RoadLocks read_road_locks(std::string_view bytes);
/// With a line for each road, so that two branches which lock different roads can be merged.
std::string road_locks_text(const RoadLocks& locks);

}  // namespace bakewell
