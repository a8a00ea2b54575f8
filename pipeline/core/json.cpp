#include "core/json.h"
#include <algorithm>

namespace bakewell {
namespace {

void write_indented(std::string& text, const Json& value, size_t depth) {
  const bool flat_list = value.is_array() && std::none_of(value.begin(), value.end(),
                                                          [](const Json& item) { return item.is_structured(); });
  if (!value.is_structured() || value.empty() || flat_list || depth >= 2) {
    text += compact_json(value);
    return;
  }
  text += value.is_array() ? "[" : "{";
  for (auto item = value.begin(); item != value.end(); ++item) {
    text.append(item == value.begin() ? "\n" : ",\n").append(2 * depth + 2, ' ');
    if (value.is_object()) text.append(compact_json(item.key())).append(": ");
    write_indented(text, *item, depth + 1);
  }
  text.append("\n").append(2 * depth, ' ').append(value.is_array() ? "]" : "}");
}

}  // namespace

std::string json_error_text(const std::exception& error) {
  const std::string text = error.what();
  return text.substr(text.find("] ") + 2, 160);
}

std::string compact_json(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string json_text(const Json& document) {
  std::string text;
  write_indented(text, document, 0);
  return text + "\n";
}

}  // namespace bakewell
