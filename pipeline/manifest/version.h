#pragma once

#include <optional>
#include <string>

namespace bakewell {

/// Such as `0.1.0`.
std::string program_version();

/// Whether a version lies in a range such as `>=0.1, <2`. A bare `0.1` and `=0.1` take any `0.1.x`.
/// Nothing if the text is no range.
std::optional<bool> version_meets(const std::string& version, const std::string& range);

}  // namespace bakewell
