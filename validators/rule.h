#pragma once

#include <fmt/format.h>

#include <map>
#include <string_view>

#include "core/finding.h"
#include "core/text.h"

namespace bakewell {

/// A rule's id and its entry in the manual. Defining one registers it; its severity is in rules/severities.yaml.
struct Rule {
  Rule(const char* rule_id, const char* what_it_finds, const char* why_it_hurts, const char* usual_fix) noexcept;

  /// With the rule's usual fix, unless a better one is given.
  Finding found(const Subject& subject, std::string message, std::optional<Vec2> at = {},
                std::string better_fix = "") const;

  const char* id;
  const char* finds;
  const char* harm;
  const char* fix;
};

const std::map<std::string, const Rule*>& all_rules();

}  // namespace bakewell
