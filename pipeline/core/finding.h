#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry.h"
#include "core/ids.h"

namespace bakewell {

/// A place in a project's files. Line 0 means the whole file.
struct Location {
  std::string file;
  int line = 0;
};

/// An asset, and where it is declared.
struct Subject {
  AssetId asset;
  Location where;
};

enum class Severity { off, note, warning, error };

inline const char* severity_name(Severity severity) {
  constexpr std::array names{"off", "note", "warning", "error"};
  return names[static_cast<size_t>(severity)];
}

struct Finding {
  std::string rule;
  Subject subject;
  std::string message;
  std::string fix;
  std::optional<Vec2> at;
  Severity severity = Severity::error;
};

using Findings = std::vector<Finding>;

/// Why a source file gave nothing.
struct SourceFault {
  enum class Kind { missing, wrong_case, lfs_pointer, unreadable };
  Kind kind = Kind::unreadable;
  std::string path;
  std::string detail;  ///< The real name for `wrong_case`; the cause for `unreadable`.
};

}  // namespace bakewell
