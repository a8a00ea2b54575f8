#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry.h"

namespace bakewell {

using Names = std::vector<std::string>;

/// ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);
Names split(std::string_view text, char separator);
std::string joined(const Names& items, std::string_view separator);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

/// "a, b and c"; past `most` items, "a, b and 7 more".
std::string listed(const Names& items, size_t most = 12);
/// "1 tile", "2 tiles".
std::string counted(size_t count, std::string_view noun);
/// "1.5 GB", of 1024 MB each.
std::string size_text(int64_t bytes);
/// The bytes in a size such as `512M` or `1.5 GB`. A bare number is megabytes.
std::optional<int64_t> parse_size(std::string_view text);
/// Users' text as UTF-8 with its control characters made visible, so that it can neither steer a terminal nor break
/// XML.
std::string printable(const std::string& text);
/// Quoted, so that a shell takes it as one word and expands nothing in it.
inline std::string shell_word(const std::string& text) { return "'" + replace_all(text, "'", "'\\''") + "'"; }
/// "(120.5, 80.0)".
std::string place_text(Vec2 place);
/// A hint looks at every name, so only this many mistakes of one list are given one.
inline constexpr size_t most_mistakes_hinted = 20;
/// " Did you mean 'x'?" when one of the names is a slip of the finger away, else nothing.
std::string did_you_mean(std::string_view typed, const Names& names);

/// A finite number that fills the whole text.
std::optional<double> parse_number(std::string_view text);

/// `*` and `?` match within one part of a path; `**` matches any number of parts. An ending such as
/// `.{fbx,glb}` matches each of those, in any letter case.
bool glob_matches(std::string_view pattern, std::string_view path);
/// As `glob_matches`, but for names, where `*` matches a slash too.
bool name_matches(std::string_view pattern, std::string_view name);
bool has_wildcard(std::string_view pattern);

}  // namespace bakewell
