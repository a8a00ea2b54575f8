#pragma once

#include <string>

namespace bakewell {

/// A JSON Schema of a `manifest`, of `rules`, or with no word of either.
std::string json_schema(const std::string& of_what);

}  // namespace bakewell
