#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "core/text.h"

// The grammar that OBJ and MTL files share.

namespace bakewell {

/// Takes the first word off a text.
inline std::string_view take_word(std::string_view& text) {
  text = trimmed(text);
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text = trimmed(text.substr(word.size()));
  return word;
}

/// Takes up to `most` numbers off a text.
inline std::vector<double> take_numbers(std::string_view& text, size_t most) {
  std::vector<double> numbers;
  for (std::string_view rest = text; numbers.size() < most; text = rest) {
    const auto number = parse_number(take_word(rest));
    if (!number) break;
    numbers.push_back(*number);
  }
  return numbers;
}

/// Calls `visit` with each statement's first word and the rest of it.
template <class Visit>
void for_each_statement(std::string_view text, const Visit& visit) {
  for (bool is_continued = false; !text.empty();) {
    const auto end =
        std::find_if(text.begin(), text.end(), [](char letter) { return letter == '\n' || letter == '\r'; });
    std::string_view line(text.begin(), end);
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    const std::string_view word = take_word(line);
    if (word.empty()) continue;
    if (!is_continued && !word.starts_with('#')) visit(word, line);
    is_continued = line.ends_with('\\') && !word.starts_with('#');
  }
}

}  // namespace bakewell
