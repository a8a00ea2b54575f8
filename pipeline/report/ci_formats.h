#pragma once

#include <string>

#include "report/outcome.h"

// Reports for CI systems. Their paths start from the repository's root.

namespace bakewell {

std::string outcome_sarif(const Outcome& outcome, const std::string& program_version);
std::string outcome_junit(const Outcome& outcome);
std::string outcome_github(const Outcome& outcome);

}  // namespace bakewell
