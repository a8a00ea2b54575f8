#include "core/line_endings.h"

#include "core/groups.h"

namespace bakewell {

bool is_text(std::string_view bytes) { return bytes.find('\0') == std::string_view::npos; }

Names with_each_line_ending(std::string_view bytes) {
  if (!is_text(bytes)) return {};
  Names forms{replace_all(std::string(bytes), "\r\n", "\n")};
  forms.push_back(replace_all(forms.front(), "\n", "\r\n"));
  return forms;
}

std::vector<Hash> hashes_with_each_line_ending(std::string_view bytes) {
  std::vector<Hash> hashes;
  for (const std::string& form : with_each_line_ending(bytes)) hashes.push_back(hash_bytes(form));
  return hashes;
}

bool has_hash_but_for_line_endings(std::string_view bytes, const Hash& hash) {
  return hash_bytes(bytes) == hash || contains(hashes_with_each_line_ending(bytes), hash);
}

}  // namespace bakewell
