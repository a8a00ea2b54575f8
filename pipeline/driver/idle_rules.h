#pragma once

#include "assets/build.h"

namespace bakewell {

/// A line for each of a project's own rules that judges less than it seems to. The run must be of the whole project.
Names remarks_on_idle_rules(const Build& build);

}  // namespace bakewell
