#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry.h"
#include "core/json_fwd.h"

namespace bakewell {

/// Indented two levels deep, so that a point or a finding is one line and diffs stay readable.
std::string json_text(const Json& document);
/// All on one line. Bytes that are not UTF-8 are replaced.
std::string compact_json(const Json& value);

// The parser is slow to compile, so these are its only users.

/// Throws the library's exception at a text that is not JSON.
Json parse_json(std::string_view text);
/// The same, with each object's keys sorted. Keeping their order takes time by the square of their count.
Json parse_json_sorted(std::string_view text);
/// Gives a value that is neither an object nor a list at such a text.
Json parse_json_leniently(std::string_view text);
/// The keys of the objects that lie directly in the outermost one, with any that is repeated. The text must be JSON.
std::vector<std::string> inner_json_keys(std::string_view text);

/// Throws FormatError, before any memory is taken, at a text that is nested too deeply or holds too many values.
void check_json_size(std::string_view text, size_t most_values);
/// What the library's exception says, without its code.
std::string json_error_text(const std::exception& error);

inline Json json_point(Vec3 point) { return Json::array({round_mm(point.x), round_mm(point.y), round_mm(point.z)}); }

}  // namespace bakewell
