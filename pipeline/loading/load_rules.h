#pragma once

#include <string>
#include <vector>

#include "manifest/rules.h"
#include "manifest/setting.h"

namespace bakewell {

/// The files in rules/, which are built into the program.
const Rules& default_rules();

struct RulesFile {
  std::string path;
  std::string text;
};

/// Lays each file over `rules`, in order. Returns those that have no keys.
Names read_rules(const std::vector<RulesFile>& files, Rules& rules, Findings& mistakes, const std::string& state = "");
void read_rules_keys(Settings& keys, Rules& rules);

}  // namespace bakewell
