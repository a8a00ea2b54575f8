#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <map>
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
  /// What tells it from the asset's other findings of that rule, such as an outfit or a file.
  std::vector<std::string> names;
  /// How bad it is, rounded as its message has them. More is worse.
  std::map<std::string, double> figures;
  std::string harm;    ///< Empty where the rule's entry says it.
  std::string source;  ///< The file that its asset is made from, once it is ready to be shown.

  /// A hash of what it saw, where neither names nor figures tell one such fault from the next.
  std::string evidence;
  bool stops_build = false;      ///< Something was not built or fetched for it, so no baseline accepts it.
  std::string accepted_by;       ///< `baseline` or `waiver`, for one that is hidden.
  std::string accepted_because;  ///< A waiver's place and reason.

  /// The one thing to mend, such as an outfit, where that may be found wrong in many assets.
  std::string cause;
  std::vector<AssetId> others;  ///< The further assets that it stands for, once it is ready to be shown.
  /// The other files that add to it, sorted, for a rule's `concerns_file`.
  std::vector<std::string> contributors;
  /// Of those that its rule finds in one file of many assets, such as a map, only the worst is shown.
  bool is_told_once_a_file = false;
  /// What the page and Blender show, where `message` has something that only a programmer would read. Else empty.
  std::string plain_message;

  Finding& caused_by(std::string thing) {
    cause = std::move(thing);
    return *this;
  }
  Finding& stopping_build() {
    stops_build = true;
    return *this;
  }
  Finding& naming(std::vector<std::string> more) {
    names.insert(names.end(), more.begin(), more.end());
    return *this;
  }
  Finding& measuring(const std::string& what, double figure) {
    figures[what] = figure;
    return *this;
  }
};

using Findings = std::vector<Finding>;

/// Why a source file gave nothing.
struct SourceFault {
  enum class Kind { missing, wrong_case, lfs_pointer, unreadable };
  Kind kind = Kind::unreadable;
  std::string path;
  std::string detail;  ///< The real name for `wrong_case`; the cause for `unreadable`; any remark for `missing`.
};

}  // namespace bakewell
