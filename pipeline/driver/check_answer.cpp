#include "driver/check_answer.h"

#include <fmt/format.h>

#include "core/encoding.h"
#include "core/errors.h"
#include "core/json.h"
#include "core/text.h"

namespace bakewell {
namespace {

constexpr size_t most_answer_values = 5'000'000;
constexpr size_t answer_bytes_shown = 80;

std::string text_field(const Json& finding, const char* key, bool is_needed) {
  const Json value = finding.is_object() ? finding.value(key, Json()) : Json();
  if (value.is_null() && !is_needed) return "";
  if (!value.is_string()) throw FormatError(fmt::format("printed a finding with no text for `{}`", key));
  return value.get<std::string>();
}

}  // namespace

std::map<AssetId, CheckFindings> read_check_answer(const std::string& output, const AssetIds& asked) {
  try {
    check_json_size(output, most_answer_values);
  } catch (const FormatError& error) {
    throw FormatError(fmt::format("printed too much: {}", error.what()));
  }
  if (!is_utf8(output)) throw FormatError("printed text that is not UTF-8, which JSON must be");
  const Json answer = parse_json_leniently(output);
  if (!answer.is_object() || !answer.contains("findings") || !answer["findings"].is_array()) {
    const std::string start(trimmed(output).substr(0, answer_bytes_shown));
    throw FormatError(fmt::format(R"(printed {}, where it should print only {{"findings": [...]}})",
                                  start.empty() ? "nothing" : "'" + start + "'"));
  }
  std::map<AssetId, CheckFindings> by_asset;
  for (const AssetId& id : asked) by_asset[id] = {};
  for (const Json& finding : answer["findings"]) {
    const std::string id = text_field(finding, "asset", true);
    const auto own = by_asset.find(AssetId::from_text(id));
    if (own == by_asset.end())
      throw FormatError(
          fmt::format("printed a finding for '{}', which is not the id of an asset that it was given", id));
    const Json figure = finding.value("figure", Json());
    if (!figure.is_null() && !figure.is_number()) throw FormatError("printed a finding whose `figure` is not a number");
    own->second.push_back({text_field(finding, "message", true), text_field(finding, "fix", false),
                           figure.is_null() ? std::nullopt : std::optional(figure.get<double>())});
  }
  return by_asset;
}

}  // namespace bakewell
