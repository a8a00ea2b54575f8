#include "core/json.h"

#include <algorithm>

#include "core/errors.h"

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

Json parse_json(std::string_view text) { return Json::parse(text); }

Json parse_json_sorted(std::string_view text) { return nlohmann::json::parse(text); }

Json parse_json_leniently(std::string_view text) { return Json::parse(text, nullptr, false); }

std::vector<std::string> inner_json_keys(std::string_view text) {
  std::vector<std::string> keys;
  std::ignore = Json::parse(text, [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth == 2 && event == Json::parse_event_t::key) keys.push_back(parsed);
    return depth < 2;
  });
  return keys;
}

void check_json_size(std::string_view text, size_t most_values) {
  constexpr size_t most_depth = 64;
  // An object's keys are searched one by one.
  constexpr size_t most_keys = 20'000;
  std::vector<size_t> keys{0};
  size_t values = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"') {
      for (++at; at < text.size() && text[at] != '"'; ++at) at += size_t{text[at] == '\\'};
    } else if (letter == '[' || letter == '{') {
      keys.push_back(0);
      if (keys.size() > most_depth) throw FormatError("it is nested too deeply");
    } else if ((letter == ']' || letter == '}') && keys.size() > 1) {
      keys.pop_back();
    } else if (letter == ':' && ++keys.back() > most_keys) {
      throw FormatError("it holds an object of over " + std::to_string(most_keys) + " keys, which is the limit");
    } else if (letter == ',' && ++values > most_values) {
      throw FormatError("it holds over " + std::to_string(most_values) + " values, which is the limit");
    }
  }
}

std::string json_error_text(const std::exception& error) {
  const std::string text = error.what();
  return text.substr(text.find("] ") + 2, 160);
}

std::string compact_json(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string json_quoted(const std::string& text) {
  const auto is_plain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
  return std::all_of(text.begin(), text.end(), is_plain) ? '"' + text + '"' : compact_json(text);
}

std::string json_text(const Json& document) {
  std::string text;
  write_indented(text, document, 0);
  return text + "\n";
}

}  // namespace bakewell
