#pragma once

#include <string>

#include "core/finding.h"

namespace bakewell {

inline constexpr const char* manifest_invalid_id = "manifest-invalid";

/// A mistake in a file that says what the project is. Nothing is built until it is mended.
inline Finding manifest_mistake(Subject subject, std::string message, std::string fix) {
  return {manifest_invalid_id, std::move(subject), std::move(message), std::move(fix)};
}

/// The same, where it belongs to no asset.
inline Finding file_mistake(Location where, std::string message, std::string fix) {
  return manifest_mistake({{}, std::move(where)}, std::move(message), std::move(fix));
}

}  // namespace bakewell
