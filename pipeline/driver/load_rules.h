#pragma once

#include <string>

#include "manifest/rules.h"

namespace bakewell {

/// The rules that are built into the program.
const Rules& default_rules();

/// Lays one rules file over `rules`.
void read_rules(const std::string& file, const std::string& text, Rules& rules, Findings& mistakes);

}  // namespace bakewell
