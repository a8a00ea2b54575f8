#include "driver/baseline_use.h"

#include <algorithm>

#include "core/paths.h"
#include "driver/baseline_moves.h"
#include "driver/selection.h"
#include "os/files.h"
#include "vcs/git.h"

namespace bakewell {
namespace {

struct EntryMemory {
  bool is_spent = false;
  std::string evidence;  ///< As it was first seen, for an entry of an earlier release, which has none.
};

/// By the entry's place in the file.
using BaselineMemory = std::map<size_t, EntryMemory>;

/// Another branch may rightly still have a fault that this one has mended.
std::string memory_key(const Project& project, const BaselineEntries& entries) {
  return "baseline " + hash_values(project.checkout, current_branch(project.checkout), baseline_text(entries)).hex();
}

BaselineMemory recall_baseline(Build& build, const std::string& key) {
  const auto bytes = build.engine.state().get(key);
  return bytes ? from_bytes<BaselineMemory>(*bytes) : BaselineMemory{};
}

bool was_not_built(const Asset& asset) { return asset.has_outputs && !asset.product; }

/// Tells whether a run looked for an entry's fault where that would be.
class Coverage {
 public:
  explicit Coverage(const Build& build) : build_(build) {
    for (const Finding& finding : build.verdict.findings()) {
      if (finding.stops_build) stopped_.insert(finding.subject.asset);
    }
  }

  const Asset* asset_of(const BaselineClaim& claim) const {
    const std::string& id = claim.new_asset.empty() ? claim.entry.asset : claim.new_asset;
    return build_.find(AssetId::from_text(claim.entry.is_vague ? split(id, ' ').front() : id));
  }

  bool includes(const BaselineClaim& claim) const {
    if (build_.verdict.is_idle(claim.entry.rule)) return false;
    const Asset* asset = asset_of(claim);
    // It may be one that comes out of a file which could not be read.
    if (asset == nullptr) return stopped_.empty();
    const auto is_lost = [&](const AssetId& id) {
      const Asset* other = build_.find(id);
      return stopped_.contains(id) || (other != nullptr && was_not_built(*other));
    };
    const AssetIds under = assets_under(*asset);
    const auto is_lacking = [&](const AssetId& id) { return is_lost(id) || build_.verdict.rejects(id); };
    return !is_lost(asset->subject.asset) && std::none_of(under.begin(), under.end(), is_lacking);
  }

 private:
  const Build& build_;
  std::set<AssetId> stopped_;
};

}  // namespace

Baseline open_baseline(Build& build, const Declarations& declarations, const Names& staged_files) {
  const BaselineEntries& entries = build.project.rules.baseline;
  if (entries.empty()) return Baseline();
  std::vector<BaselineClaim> claims;
  claims.reserve(entries.size());
  for (const BaselineEntry& entry : entries) claims.push_back({entry});

  const bool is_of_index = build.project.root != build.project.checkout;
  const std::set<std::string> staged(staged_files.begin(), staged_files.end());
  for (const auto& [number, memory] : recall_baseline(build, memory_key(build.project, entries))) {
    if (number >= claims.size()) continue;
    // A file may be mended on disk and not yet in the index, which is no reason to refuse a commit of others.
    const std::string& source = entries[number].source.path;
    claims[number].is_spent = memory.is_spent && (!is_of_index || source.empty() || staged.contains(source));
    claims[number].entry.evidence = memory.evidence;
  }
  follow_moves(build, declarations, claims);
  return Baseline(std::move(claims));
}

void reinstate_unbuilt(Build& build) {
  build.verdict.reinstate_errors_of([&](const AssetId& id) {
    const Asset* asset = build.find(id);
    return asset != nullptr && was_not_built(*asset);
  });
}

void close_baseline(const Session& session) {
  Build& build = session.build;
  const BaselineEntries& entries = build.project.rules.baseline;
  if (entries.empty()) return;
  const Coverage coverage(build);
  const std::string key = memory_key(build.project, entries);
  BaselineMemory memory = recall_baseline(build, key);
  for (size_t number = 0; number < entries.size(); ++number) {
    const BaselineClaim& claim = build.verdict.baseline().claims()[number];
    const Asset* asset = coverage.asset_of(claim);
    const bool was_judged = session.whole || (asset != nullptr && session.covers(asset->subject.asset) &&
                                              !entry_of(claim.entry.rule).needs_whole_project);
    const bool is_gone = was_judged && claim.use == BaselineClaim::Use::none && coverage.includes(claim);
    if (is_gone) {
      const AssetId id = asset != nullptr ? asset->subject.asset : AssetId::from_text(claim.entry.asset);
      build.verdict.judge({id, {baseline_file}}, SpentEntry{entries[number]});
    }
    // A file that is only absent, as from a sparse checkout, has not been mended.
    const bool is_spent = is_gone && asset != nullptr;
    if (is_spent || claim.entry.evidence != entries[number].evidence)
      memory[number] = {is_spent || memory[number].is_spent, claim.entry.evidence};
  }
  if (!memory.empty() && build.goal != Goal::dry_run) build.engine.state().set(key, to_bytes(memory));
}

BaselineEntries entries_in_doubt(const Build& build) {
  const Coverage coverage(build);
  BaselineEntries entries;
  for (size_t number = 0; number < build.project.rules.baseline.size(); ++number) {
    const BaselineClaim& claim = build.verdict.baseline().claims()[number];
    const bool is_unjudged = claim.use == BaselineClaim::Use::none && !claim.is_spent && !coverage.includes(claim);
    if (is_unjudged || claim.use == BaselineClaim::Use::outgrown)
      entries.push_back(build.project.rules.baseline[number]);
  }
  return entries;
}

std::string write_baseline(Build& build, const BaselineEntries& entries) {
  std::string text = baseline_text(entries);
  write_named_file(join_path(build.project.root, baseline_file), text);
  // It may be the same as one whose entries were spent.
  build.engine.state().set(memory_key(build.project, entries), to_bytes(BaselineMemory{}));
  return text;
}

}  // namespace bakewell
