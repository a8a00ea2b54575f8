#pragma once

#include "assets/build.h"

namespace bakewell {

struct Remark {
  std::string text;
  Names unless_matched;  ///< It is not made if these patterns name the subject of some finding.
};

/// A line for each of a project's own rules that judges less than it seems to. The run must be of the whole project.
std::vector<Remark> remarks_on_idle_rules(const Build& build);

}  // namespace bakewell
