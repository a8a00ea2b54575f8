#include "driver/shown_findings.h"

#include <algorithm>

namespace bakewell {
namespace {

constexpr UnitKind showing_unit{"shown findings"};
constexpr UnitKind passing_unit{"passing"};

constexpr Index<ShownFinding> counting_index{"findings that count"};
constexpr Index<ShownFinding> accepted_index{"accepted findings"};
/// A key for each, so that they can be counted without being read.
constexpr Index<bool> baselined_index{"baselined findings"};
constexpr Index<AssetId> stopped_index{"stopped assets"};

/// The file that a finding's asset is made from, or else where it is declared.
std::string source_of(const Build& build, const Finding& finding) {
  const Asset* asset = build.find(finding.subject.asset);
  if (asset == nullptr) return finding.subject.where.file;
  if (asset->serves_others && asset->sources.empty()) {
    // An image from inside a model is found there.
    const AssetIds users = build.users_of(asset->subject.asset);
    if (!users.empty()) asset = build.find(*std::min_element(users.begin(), users.end()));
  }
  return asset->sources.empty() ? asset->subject.where.file : asset->sources.front();
}

/// A baseline hides no error of an asset that was not built.
void reinstate_if_unbuilt(const Build& build, Finding& finding) {
  if (finding.accepted_by.empty() || finding.accepted_by == by_waiver || finding.severity != Severity::error) return;
  const Asset* asset = build.find(finding.subject.asset);
  if (asset == nullptr || !asset->has_outputs || asset->product) return;
  if (finding.accepted_by == by_baseline)
    finding.message += " The baseline cannot accept it, as its asset was not built.";
  finding.accepted_by.clear();
  finding.stopping_build();
}

void show_findings_of(Build& build, const std::string& asset) {
  size_t baselined = 0;
  for (Finding& finding : build.graph.entries(findings_index, asset)) {
    reinstate_if_unbuilt(build, finding);
    const bool counts = finding.accepted_by.empty();
    if (counts && finding.stops_build) build.graph.put(stopped_index, "", finding.subject.asset);
    if (finding.accepted_by == by_baseline)
      build.graph.put(baselined_index, std::to_string(baselined++) + " " + asset, true);
    finding.source = source_of(build, finding);
    build.graph.put(counts ? counting_index : accepted_index, "", shown_by_alias(build, std::move(finding)));
  }
}

std::vector<ShownFinding> sorted_entries(const Build& build, const Index<ShownFinding>& index) {
  std::vector<ShownFinding> all = build.graph.entries(index);
  // A finding is slow to move.
  std::vector<ShownFinding*> order;
  order.reserve(all.size());
  for (ShownFinding& shown : all) order.push_back(&shown);
  std::stable_sort(order.begin(), order.end(),
                   [](const auto* a, const auto* b) { return is_listed_before(a->finding, b->finding); });
  std::vector<ShownFinding> sorted;
  sorted.reserve(all.size());
  for (ShownFinding* shown : order) sorted.push_back(std::move(*shown));
  return sorted;
}

}  // namespace

void follow_findings(Graph& graph) { graph.follow(findings_index, showing_unit); }

void update_shown_findings(Build& build) {
  build.graph.update(showing_unit, [&](const std::string& asset) { show_findings_of(build, asset); });
}

std::vector<ShownFinding> findings_that_count(const Build& build) { return sorted_entries(build, counting_index); }

std::vector<ShownFinding> accepted_findings(const Build& build) { return sorted_entries(build, accepted_index); }

size_t count_accepted_by_baseline(const Build& build) { return build.graph.key_count(baselined_index); }

AssetIds stopped_assets(const Build& build) { return build.graph.entries(stopped_index); }

void validate_for_this_run(Build& build, const std::function<void()>& work, bool makes_assets) {
  // Those of the last run have been forgotten, so any key that this run has not used will do.
  const auto runs = build.graph.run_counts().find(passing_unit.name);
  const size_t number = runs == build.graph.run_counts().end() ? 0 : runs->second;
  build.graph.run({passing_unit.name, makes_assets}, std::to_string(number), [&] {
    distrust_looks();
    work();
  });
  build.graph.settle();
  update_shown_findings(build);
}

void forget_findings_of_last_run(Build& build) {
  build.graph.update(passing_unit, [](const std::string&) {});
}

}  // namespace bakewell
