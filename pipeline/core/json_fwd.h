#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

// For headers. The whole library, in core/json.h, takes a second to compile.

namespace bakewell {

/// Keeps keys in the order of writing, so that `version` comes first.
using Json = nlohmann::ordered_json;

/// A text in double quotes, as both JSON and YAML read it.
std::string json_quoted(const std::string& text);

}  // namespace bakewell
