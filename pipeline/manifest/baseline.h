#pragma once

#include <map>
#include <string>

#include "core/finding.h"

namespace bakewell {

inline constexpr const char* baseline_file = "bakewell-baseline.json";

/// How many findings of each fingerprint a project has accepted.
using Baseline = std::map<std::string, int>;

/// The rule, the asset and the names that the message quotes. It outlives a change of figures, lines or wording.
std::string fingerprint(const Finding& finding);

std::string baseline_text(const Findings& findings);
Baseline read_baseline(const std::string& text, Findings& mistakes);

}  // namespace bakewell
