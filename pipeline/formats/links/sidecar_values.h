#pragma once

#include <charconv>
#include <string>
#include <string_view>

#include "core/text.h"

// Single values of Unity's .meta files and Godot's .import files, which are searched and not parsed.

namespace bakewell {

/// The rest of the first line that holds that text. Empty if none does.
inline std::string_view rest_of_line_with(std::string_view text, std::string_view start) {
  const size_t at = text.find(start);
  if (at == std::string_view::npos) return {};
  const std::string_view rest = text.substr(at + start.size());
  return trimmed(rest.substr(0, rest.find('\n')));
}

inline std::string value_in_meta(std::string_view text, const std::string& key) {
  return std::string(rest_of_line_with(text, " " + key + ": "));
}

inline std::string value_in_import(std::string_view text, const std::string& key) {
  return std::string(rest_of_line_with(text, "\n" + key + "="));
}

/// `usual` if the value is no whole number. Godot's `true` is 1.
inline int whole_number_or(std::string_view value, int usual) {
  if (value == "true" || value == "false") return int{value == "true"};
  int number = usual;
  std::from_chars(value.data(), value.data() + value.size(), number);
  return number;
}

}  // namespace bakewell
