#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/finding.h"
#include "core/type_map.h"
#include "manifest/baseline_file.h"
#include "manifest/conventions.h"

namespace bakewell {

struct Waiver {
  Location where;
  std::string rule;
  std::string asset_pattern;
  std::string reason;
  std::string until;  ///< YYYY-MM-DD, or empty.
};

/// What rules files say.
struct Rules {
  /// By rule id. A rule that is not here has its own default.
  std::map<std::string, Severity> severities;
  /// By rule id and the limit's key, likewise.
  std::map<std::pair<std::string, std::string>, double> limits;
  double import_limit_s = 0;
  double program_limit_s = 0;
  double check_limit_s = 0;
  Conventions conventions;
  std::map<std::string, StudioCheck> checks;  ///< By their rule ids.
  std::vector<Waiver> waivers;
  TypeMap standards;  ///< The figures to which kinds build, such as road types.
};

}  // namespace bakewell
