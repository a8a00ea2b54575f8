#include "core/line_endings.h"

#include <algorithm>

namespace bakewell {

bool is_text(std::string_view bytes) { return bytes.find('\0') == std::string_view::npos; }

Names with_each_line_ending(std::string_view bytes) {
  if (!is_text(bytes)) return {};
  Names forms{replace_all(std::string(bytes), "\r\n", "\n")};
  forms.push_back(replace_all(forms.front(), "\n", "\r\n"));
  return forms;
}

bool has_hash_but_for_line_endings(std::string_view bytes, const Hash& hash) {
  if (hash_bytes(bytes) == hash) return true;
  const Names forms = with_each_line_ending(bytes);
  return std::any_of(forms.begin(), forms.end(), [&](const std::string& form) { return hash_bytes(form) == hash; });
}

}  // namespace bakewell
