#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace bakewell {

/// Content-defined chunking of a sorted list of names: whether a group ends with that one. Groups have 64 on average,
/// and a name that comes or goes changes only its own. Only this build of the program cuts at the same places.
inline bool ends_group(const std::string& name) {
  constexpr size_t usual_group_size = 64;
  return std::hash<std::string>{}(name) % usual_group_size == 0;
}

}  // namespace bakewell
