#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bakewell {

struct StringLiteral {
  std::string text;
  int line = 0;
  /// The name before it, as `preload` is in `preload("a")`, `extends` in `extends "a"` and `path` in `path="a"`. A
  /// macro such as `TEXT` is passed over.
  std::string lead;
  std::string owner;     ///< The name before a dot before that, as `GD` is in `GD.Load("a")`.
  bool is_part = false;  ///< An operator or a method joins it to something, or fills it in.
};

struct SourceStrings {
  struct Call {
    std::string_view owner;
    std::string_view name;
  };

  std::vector<StringLiteral> literals;
  /// Each name that is called with no literal for its first argument.
  std::vector<Call> other_calls;
};

enum class CommentStyle { hash, slashes };

/// The strings of a script in GDScript, C#, C++ or a shading language. The result refers to the text.
SourceStrings find_string_literals(std::string_view text, CommentStyle comments);

/// Takes a string off a text that starts with its quote, and gives it with its backslashes undone.
std::string take_quoted(std::string_view& text, bool may_span_lines);

}  // namespace bakewell
