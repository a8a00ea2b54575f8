#pragma once

#include <string>
#include <vector>

#include "core/finding.h"
#include "core/text.h"

namespace bakewell {

/// Where many findings have one cause, as the tiles of a grid with no files do, the first stands for them all.
Findings with_shared_causes_folded(const Findings& findings);

/// That of its asset's source. `.` for the project's own.
std::string folder_of_finding(const Finding& finding);

/// Lets through what matches one of each list that is not empty.
struct FindingFilter {
  Names rules;    ///< Ids, or patterns of them.
  Names folders;  ///< Of files or of assets' ids.

  bool is_set() const { return !rules.empty() || !folders.empty(); }
  bool lets_through(const Finding& finding) const;
};

struct Tally {
  std::string name;
  size_t errors = 0;
  size_t warnings = 0;
  size_t notes = 0;

  /// Such as "3 errors, 1 note".
  std::string text() const;
};

// The worst first: by errors, then warnings, then notes.

std::vector<Tally> tally_by_rule(const Findings& findings);
std::vector<Tally> tally_by_folder(const Findings& findings);

}  // namespace bakewell
