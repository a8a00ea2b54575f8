#include "manifest/baseline.h"

#include <fmt/format.h>
#include <algorithm>
#include "core/encoding.h"
#include "core/groups.h"
#include "core/json.h"
#include "core/text.h"
#include "manifest/mistake.h"

namespace bakewell {
namespace {

/// It outlives a change of figures, lines or wording.
std::string fingerprint(const Finding& finding) {
  Names names = finding.names;
  sort_unique(names);
  std::string text = finding.rule + " " + mend_utf8(finding.subject.asset.text());
  for (const std::string& name : names) text += " '" + replace_all(mend_utf8(name), "'", "''") + "'";
  return text;
}

/// The first word of each name that the message quotes, and the files in it. So the quoted names and the files of
/// released messages must stay as they are.
std::string version_1_fingerprint(const Finding& finding) {
  Names names;
  for (const std::string& word : split(finding.message, ' ')) {
    const std::string bare = word.substr(0, word.find_last_not_of(".,:;") + 1);
    const size_t dot = bare.rfind('.');
    if (word.starts_with('\'')) {
      names.push_back(word.substr(1, word.find('\'', 1) - 1));
    } else if (dot != std::string::npos && std::isalpha(static_cast<unsigned char>(bare[dot + 1])) != 0) {
      names.push_back(bare);  // A file.
    }
  }
  sort_unique(names);
  names.insert(names.begin(), {finding.rule, finding.subject.asset.text()});
  return joined(names, " ");
}

/// Empty if no figure has grown.
std::string growth_of(const std::map<std::string, double>& accepted, const Finding& finding) {
  Names grown;
  for (const auto& [what, figure] : finding.figures) {
    if (const auto most = accepted.find(what); most != accepted.end() && figure > most->second)
      grown.push_back(fmt::format("{} from {} to {}", what, most->second, figure));
  }
  return grown.empty() ? "" : listed(grown);
}

}  // namespace

Baseline Baseline::read(const std::string& text, Findings& mistakes) {
  // No project has as many, and each takes memory.
  constexpr int most_alike = 100'000;
  try {
    const Json document = parse_json(to_utf8(text));
    Baseline baseline;
    baseline.version_ = document.at("version");
    const Json figures = document.value("figures", Json::object());
    for (const auto& entry : document.at("accepted").items()) {
      std::vector<Figures>& list = baseline.accepted_[entry.key()];
      if (const auto given = figures.find(entry.key()); given != figures.end()) given->get_to(list);
      list.resize(std::clamp(entry.value().get<int>(), 0, most_alike));
    }
    if (baseline.version_ == 1 || baseline.version_ == 2) return baseline;
  } catch (const Json::exception&) {
    // Reported below.
  }
  mistakes.push_back(file_mistake({baseline_file, 1}, "The baseline is damaged, or was written by a newer Bakewell.",
                                  "Mend any merge conflict in it, or delete it and run `bakewell baseline`."));
  return {};
}

std::string Baseline::text_accepting(const Findings& findings) {
  std::map<std::string, int> counts;
  std::map<std::string, std::vector<Figures>> figures;
  for (const Finding& finding : findings) {
    ++counts[fingerprint(finding)];
    if (!finding.figures.empty()) figures[fingerprint(finding)].push_back(finding.figures);
  }
  for (auto& entry : figures) std::sort(entry.second.begin(), entry.second.end());
  return json_text({{"version", 2}, {"accepted", counts}, {"figures", figures}});
}

bool Baseline::take(Finding& finding) {
  if (accepted_.empty()) return false;
  const auto entry = accepted_.find(version_ == 1 ? version_1_fingerprint(finding) : fingerprint(finding));
  if (entry == accepted_.end() || entry->second.empty()) return false;
  std::vector<Figures>& list = entry->second;
  const auto fit = std::find_if(list.begin(), list.end(),
                                [&](const Figures& figures) { return growth_of(figures, finding).empty(); });
  if (fit == list.end()) {
    finding.message += " It is worse than the baseline accepts: " + growth_of(list.back(), finding) + ".";
    return false;
  }
  list.erase(fit);
  return true;
}

}  // namespace bakewell
