#include "report/asset_changes.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "core/groups.h"
#include "core/json.h"
#include "core/text.h"

namespace bakewell {
namespace {

// A comment on a pull request may hold about 65,000 characters.
constexpr size_t most_markdown_rows = 100;

const char* name_of_change(const AssetChange& change) {
  constexpr std::array names{"added", "removed", "changed", "moved"};
  return names[static_cast<size_t>(change.kind)];
}

Json figures_json(const Figures& figures) {
  Json json = Json::object();
  for (const auto& [name, value] : figures)
    json[name] = value == std::floor(value) ? Json(std::llround(value)) : Json(value);
  return json;
}

std::string figure_text(const Figures& figures, const std::string& name) {
  const auto found = figures.find(name);
  if (found == figures.end()) return "none";
  return name == "bytes" ? size_text(std::llround(found->second)) : fmt::format("{}", found->second);
}

/// Such as "triangles 608 → 4888". Of an asset that has stayed, only those that differ.
std::string figures_text(const AssetChange& change) {
  const bool has_stayed = change.kind == AssetChange::Kind::changed || change.kind == AssetChange::Kind::moved;
  Names names = keys_of(change.before);
  append(names, keys_of(change.after));
  sort_unique(names);
  Names texts;
  for (const std::string& name : names) {
    const std::string before = figure_text(change.before, name);
    const std::string after = figure_text(change.after, name);
    const std::string label = name == "bytes" ? "file" : name;
    if (has_stayed && before != after) texts.push_back(fmt::format("{} {} → {}", label, before, after));
    if (!has_stayed) texts.push_back(fmt::format("{} {}", label, change.after.empty() ? before : after));
  }
  if (change.kind == AssetChange::Kind::moved) texts.insert(texts.begin(), "was " + change.former_id.text());
  return joined(texts, ", ");
}

/// With nothing that Markdown or HTML would act on, and no mention of a person.
std::string markdown_cell(const std::string& text) {
  std::string cell;
  for (const char letter : printable(text)) {
    const bool is_active = std::string_view("\\`*_[]<>|&~$@#!").find(letter) != std::string_view::npos;
    cell += is_active ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return cell;
}

std::string markdown_table(const Names& headings, const std::vector<Names>& rows) {
  std::string text =
      fmt::format("| {} |\n| {} |\n", joined(headings, " | "), joined(Names(headings.size(), "---"), " | "));
  for (size_t row = 0; row < std::min(rows.size(), most_markdown_rows); ++row) {
    for (const std::string& cell : rows[row]) text += "| " + markdown_cell(cell) + " ";
    text += "|\n";
  }
  if (rows.size() > most_markdown_rows) text += fmt::format("\nThere are {} more.\n", rows.size() - most_markdown_rows);
  return text;
}

}  // namespace

Json changes_json(const std::vector<AssetChange>& changes) {
  Json list = Json::array();
  for (const AssetChange& change : changes) {
    Json& item = list.emplace_back(Json{{"asset", change.asset.text()}, {"change", name_of_change(change)}});
    if (change.kind == AssetChange::Kind::moved) item["from"] = change.former_id.text();
    item["before"] = change.kind == AssetChange::Kind::added ? Json() : figures_json(change.before);
    item["after"] = change.kind == AssetChange::Kind::removed ? Json() : figures_json(change.after);
  }
  return list;
}

std::string changes_text(const std::vector<AssetChange>& changes) {
  std::string text;
  for (const AssetChange& change : changes) {
    const std::string figures = figures_text(change);
    text += printable(fmt::format("{:<8} {}{}{}", name_of_change(change), change.asset.text(),
                                  figures.empty() ? "" : ": ", figures)) +
            "\n";
  }
  return changes.empty() ? "No asset has changed.\n" : text;
}

std::string changes_markdown(const AssetChanges& changes) {
  std::string text = fmt::format("### Bakewell: {}, {}\n", counted(changes.changes.size(), "changed asset"),
                                 counted(changes.findings.size(), "new finding"));
  std::vector<Names> rows;
  for (const Finding& finding : changes.findings)
    rows.push_back(
        {severity_name(finding.severity), finding.rule, finding.subject.asset.text(), finding.message, finding.fix});
  if (!rows.empty()) text += "\n" + markdown_table({"Severity", "Rule", "Asset", "Finding", "Fix"}, rows);
  rows.clear();
  for (const AssetChange& change : changes.changes)
    rows.push_back({change.asset.text(), name_of_change(change), figures_text(change)});
  if (!rows.empty()) text += "\n" + markdown_table({"Asset", "Change", "Figures"}, rows);
  return text;
}

}  // namespace bakewell
