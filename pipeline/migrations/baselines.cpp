#include <algorithm>

#include "core/json.h"
#include "core/text.h"
#include "migrations/migrations.h"

namespace bakewell {
namespace {

// No project has as many, and each takes memory.
constexpr int most_alike = 100'000;

/// Of ` 'red shirt' 'Ann''s hat'`. Nothing unless the whole text is such names.
std::optional<Names> quoted_names(std::string_view text) {
  Names names;
  while (text.starts_with(" '")) {
    size_t end = text.find('\'', 2);
    while (end != std::string_view::npos && text.substr(end).starts_with("''")) end = text.find('\'', end + 2);
    if (end == std::string_view::npos) return std::nullopt;
    names.push_back(replace_all(std::string(text.substr(2, end - 2)), "''", "'"));
    text.remove_prefix(end + 1);
  }
  return text.empty() ? std::optional(names) : std::nullopt;
}

/// Version 2 has a rule, an asset and quoted names in one key.
std::pair<std::string, Json> entry_of_version_2(const std::string& key) {
  for (size_t end = key.find(" '"); end != std::string::npos; end = key.find(" '", end + 1)) {
    if (const auto names = quoted_names(std::string_view(key).substr(end)))
      return {key.substr(0, end), {{"names", *names}}};
  }
  return {key, Json::object()};
}

}  // namespace

Json migrated_baseline(const Json& document) {
  const int version = document.at("version");
  if (version != 1 && version != 2) return document;
  std::map<std::string, Json> figures;
  if (document.contains("figures")) document["figures"].get_to(figures);

  std::map<std::string, std::vector<Json>> accepted;
  for (const auto& item : document.at("accepted").items()) {
    // In version 1, words from the message follow the asset, and nothing shows where that ends.
    auto [key, entry] = version == 1 ? std::pair(item.key(), Json{{"vague", true}}) : entry_of_version_2(item.key());
    const Json& own_figures = figures[item.key()];
    for (int number = 0; number < std::min(item.value().get<int>(), most_alike); ++number) {
      accepted[key].push_back(entry);
      if (static_cast<size_t>(number) < own_figures.size()) accepted[key].back()["figures"] = own_figures.at(number);
    }
  }
  return {{"version", baseline_version}, {"accepted", accepted}};
}

}  // namespace bakewell
