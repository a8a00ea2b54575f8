#pragma once

#include <string>

#include "core/finding.h"

namespace bakewell {

/// What a parser's complaint at a line means, in plain words. The cause may be on an earlier line.
Finding yaml_mistake(const Location& where, const std::string& text, const std::string& complaint);

}  // namespace bakewell
