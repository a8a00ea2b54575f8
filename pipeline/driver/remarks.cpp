#include "driver/remarks.h"

#include <algorithm>

#include "assets/asset_kind.h"
#include "driver/idle_rules.h"
#include "driver/shown_findings.h"

namespace bakewell {
namespace {

constexpr UnitKind remarks_unit{"remarks"};
constexpr Index<std::vector<Remark>> remarks_index{"remarks"};

std::vector<Remark> gather_remarks(const Session& session) {
  const Build& build = session.build;
  std::vector<Remark> remarks = session.whole ? remarks_on_idle_rules(build) : std::vector<Remark>{};
  for (const AssetKind* kind : all_kinds()) {
    for (std::string& text : kind->remarks(build, [&](const AssetId& id) { return session.covers(id); }))
      remarks.push_back({std::move(text)});
  }
  if (build.assets().empty() && build.project().manifest_files.empty())
    remarks.push_back({"The project has no manifest, so nothing was checked."});
  return remarks;
}

}  // namespace

Names remarks_on_project(const Session& session) {
  Graph& graph = session.build.graph;
  if (session.whole) graph.update_one(remarks_unit, "", [&] { graph.put(remarks_index, "", gather_remarks(session)); });
  const std::vector<Remark> remarks =
      session.whole ? graph.first(remarks_index).value_or(std::vector<Remark>{}) : gather_remarks(session);
  // A finding may be of something that never became an asset.
  std::optional<std::vector<ShownFinding>> findings;
  Names texts;
  for (const Remark& remark : remarks) {
    if (!remark.unless_matched.empty() && !findings) findings = findings_that_count(session.build);
    const auto is_matched = [&](const ShownFinding& shown) {
      return is_among(remark.unless_matched, shown.finding.subject.asset);
    };
    if (!findings || std::none_of(findings->begin(), findings->end(), is_matched)) texts.push_back(remark.text);
  }
  return texts;
}

}  // namespace bakewell
