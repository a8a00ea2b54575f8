#include "driver/publishing.h"

#include <algorithm>
#include <set>
#include "assets/asset_kind.h"
#include "core/groups.h"
#include "core/paths.h"
#include "driver/output_owner.h"
#include "driver/output_status.h"
#include "driver/shown_findings.h"
#include "driver/withholding.h"
#include "engine/publisher.h"
#include "os/real_files.h"
#include "sources/files_in_use.h"

namespace bakewell {
namespace {

void report_clashes(Build& build, const std::vector<OutputClash>& clashes, bool rejects) {
  if (clashes.empty()) return;
  // What mends one, such as removing a link, may leave no mark that the graph would see.
  validate_for_this_run(build, [&] {
    for (const OutputClash& clash : clashes) {
      build.diagnostics.validate(build.subject_of(clash.asset), clash);
      if (rejects) build.diagnostics.reject(clash.asset);
    }
  });
}

/// Returns whether there was any.
bool reject_clashing_assets(Build& build, std::vector<OutputClash> clashes) {
  std::set<AssetId> rejected;
  std::erase_if(clashes, [&](const OutputClash& clash) {
    return clash.kind == OutputClash::Kind::altered_file || !rejected.insert(clash.asset).second;
  });
  report_clashes(build, clashes, true);
  return !rejected.empty();
}

std::optional<OutputClash> clash_of_whole_folder(const ProjectSettings& project, const Publication& plan,
                                                 const PublishingTerms& terms) {
  for (const OutputClash& clash : plan.clashes) {
    if (clash.kind == OutputClash::Kind::foreign_index) return clash;
  }
  // A run of only some assets knows nothing of the rest.
  const auto may_be_own = [&](const AssetId& id) { return terms.is_declared(id) || !terms.in_scope(id); };
  return terms.overwrites ? std::nullopt : find_other_owner(project, plan.ledger, may_be_own);
}

std::vector<const Product*> products_of(const Session& session, const AssetIds& assets) {
  std::vector<const Product*> products;
  for (const AssetId& id : assets) {
    if (const Product* product = session.has_validated(id) ? product_to_publish(session.build, id) : nullptr)
      products.push_back(product);
  }
  return products;
}

std::optional<Publication> plan_whole_folder(Session& session, const PublishingTerms& terms) {
  Build& build = session.build;
  disagree_with_folder(build);
  const AssetIds assets = keys_of(build.assets());
  Publication plan = plan_publication(build.engine.file_hashes(), terms, products_of(session, assets));
  if (const auto clash = clash_of_whole_folder(build.settings, plan, terms)) {
    report_clashes(build, {*clash}, false);
    return std::nullopt;
  }
  const bool had_clashes = !plan.clashes.empty();
  while (reject_clashing_assets(build, plan.clashes))
    plan = plan_publication(build.engine.file_hashes(), terms, products_of(session, assets));
  plan.had_clashes = had_clashes;
  // Only these two compute every file, so only they can tell that a sound asset no longer has one.
  const bool knows_all_files = build.goal == Goal::build || build.goal == Goal::verify;
  std::vector<OutputClash> altered = plan.clashes;
  std::erase_if(altered,
                [&](const OutputClash& clash) { return !knows_all_files && build.is_publishable(clash.asset); });
  report_clashes(build, altered, false);
  if (build.goal == Goal::check && !plan.had_clashes) agree_with_folder(build, plan.ledger.published);
  return plan;
}

/// For only the assets whose outputs differ. Nothing unless that is sure to be what a plan for all would be.
std::optional<Publication> plan_difference(Session& session, const PublishingTerms& terms) {
  Build& build = session.build;
  const auto assets = build.graph.is_kept() ? assets_to_plan_for(build) : std::nullopt;
  const std::string folder = join_path(terms.root, terms.output_folder);
  if (!assets || (is_taken(folder) && !owns_output_folder(build.settings))) return std::nullopt;
  auto plan = plan_part_of_publication(build.engine.file_hashes(), terms, *assets, products_of(session, *assets));
  if (!plan || !plan->clashes.empty()) return std::nullopt;
  if (assets->empty()) return plan;
  auto text = spliced_index_text(read_record(join_path(folder, index_name)), plan->ledger.published, plan->index);
  if (!text) return std::nullopt;
  plan->index_text = std::move(*text);
  return plan;
}

void write_hidden_files(const Build& build) {
  for (const auto& [name, text] : build.graph.entries(hidden_files_index)) {
    const std::string path = join_path(join_path(build.settings.root, build.settings.output), name);
    if (text.empty()) {
      remove_file(path);
    } else if (read_file(path) != text) {
      write_file(path, text);
    }
  }
}

}  // namespace

std::optional<Publication> plan_publishing(Session& session, bool overwrites) {
  Build& build = session.build;
  std::optional<FilesInUse> in_use;
  const auto readers_of = [&](const std::string& path) {
    return (in_use ? *in_use : in_use.emplace(build)).readers_of(path);
  };
  const PublishingTerms terms{.root = build.settings.root,
                              .output_folder = build.settings.output,
                              .in_scope = withdrawable_assets(session),
                              .is_declared = [&](const AssetId& id) { return build.find(id) != nullptr; },
                              .readers_of = readers_of,
                              .overwrites = overwrites};
  auto plan = plan_difference(session, terms);
  return plan ? std::move(plan) : plan_whole_folder(session, terms);
}

size_t publish_plan(Session& session, const Publication& plan) {
  Build& build = session.build;
  claim_output_folder(build.settings);
  write_hidden_files(build);
  const Published published = publish(build.engine, build.settings.output, plan, build.progress);
  if (!published.held.empty()) {
    disagree_with_folder(build);
    validate_for_this_run(build, [&] {
      for (const HeldOutput& held : published.held) build.diagnostics.validate(build.subject_of(held.asset), held);
    });
  } else if (!plan.had_clashes) {
    agree_with_folder(build, plan.index);
  }
  return published.changed_count;
}

}  // namespace bakewell
