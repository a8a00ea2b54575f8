#include "driver/publishing.h"

#include <algorithm>
#include <set>
#include "assets/asset_kind.h"
#include "assets/files_in_use.h"
#include "driver/output_owner.h"
#include "driver/withholding.h"
#include "engine/publisher.h"
#include "os/file_access_log.h"

namespace bakewell {
namespace {

void report_clash(Build& build, const OutputClash& clash) {
  build.verdict.judge(build.subject_of(clash.asset), clash);
  // What mends it, such as removing a link, may leave no mark that a replay would see.
  FileAccessLog::distrust();
}

/// Returns whether there was any.
bool reject_clashing_assets(Build& build, const std::vector<OutputClash>& clashes) {
  std::set<AssetId> rejected;
  for (const OutputClash& clash : clashes) {
    if (clash.kind == OutputClash::Kind::altered_file || !rejected.insert(clash.asset).second) continue;
    report_clash(build, clash);
    build.verdict.reject(clash.asset);
  }
  return !rejected.empty();
}

std::optional<OutputClash> clash_of_whole_folder(const Project& project, const Publication& plan,
                                                 const PublishingTerms& terms) {
  for (const OutputClash& clash : plan.clashes) {
    if (clash.kind == OutputClash::Kind::foreign_index) return clash;
  }
  // A run of only some assets knows nothing of the rest.
  const auto may_be_own = [&](const AssetId& id) { return terms.is_declared(id) || !terms.in_scope(id); };
  return terms.overwrites ? std::nullopt : find_other_owner(project, plan.ledger, may_be_own);
}

}  // namespace

std::optional<Publication> plan_publishing(Session& session, bool overwrites) {
  Build& build = session.build;
  std::optional<FilesInUse> in_use;
  const auto readers_of = [&](const std::string& path) {
    return (in_use ? *in_use : in_use.emplace(build)).readers_of(path);
  };
  const PublishingTerms terms{.root = build.project.root,
                              .output_folder = build.project.output,
                              .in_scope = withdrawable_assets(session),
                              .is_declared = [&](const AssetId& id) { return build.find(id) != nullptr; },
                              .readers_of = readers_of,
                              .overwrites = overwrites};
  Publication plan = plan_publication(build.engine.file_hashes(), terms, session.products());
  if (const auto clash = clash_of_whole_folder(build.project, plan, terms)) {
    report_clash(build, *clash);
    return std::nullopt;
  }
  while (reject_clashing_assets(build, plan.clashes)) {
    withhold_unneeded(build);
    plan = plan_publication(build.engine.file_hashes(), terms, session.products());
  }
  // Only these two compute every file, so only they can tell that a sound asset no longer has one.
  const bool knows_all_files = build.goal == Goal::build || build.goal == Goal::verify;
  for (const OutputClash& clash : plan.clashes) {
    if (knows_all_files || !build.is_publishable(clash.asset)) report_clash(build, clash);
  }
  return plan;
}

size_t publish_plan(Session& session, const Publication& plan) {
  Build& build = session.build;
  claim_output_folder(build.project);
  for (const AssetKind* kind : all_kinds()) kind->before_publishing(build);
  return publish(build.engine, build.project.output, plan, build.progress);
}

}  // namespace bakewell
