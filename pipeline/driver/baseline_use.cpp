#include "driver/baseline_use.h"

#include <algorithm>

#include "core/groups.h"
#include "core/paths.h"
#include "driver/baseline_moves.h"
#include "driver/selection.h"
#include "driver/shown_findings.h"
#include "os/files.h"
#include "os/real_files.h"
#include "vcs/git.h"

namespace bakewell {
namespace {

struct EntryMemory {
  bool is_spent = false;
  std::string evidence;  ///< As it was first seen, for an entry of an earlier release, which has none.
};

/// By the entry's place in the file.
using BaselineMemory = std::map<size_t, EntryMemory>;

struct OpenedBaseline {
  std::string memory_key;
  BaselineEntries entries;  ///< As the file has them.
  std::vector<BaselineClaim> claims;
};

constexpr UnitKind opening_unit{"opening the baseline"};
constexpr UnitKind closing_unit{"closing the baseline"};
constexpr Index<OpenedBaseline> opened_index{"opened baseline"};
/// It changes whenever any baseline's memory does. That is no part of a graph, as it must outlast them all.
constexpr Index<std::string> memory_revision_input{"baseline's memory"};
constexpr Index<Names> staged_files_input{"staged files"};
constexpr const char* memory_revision_key = "revision of baselines";

/// Another branch may rightly still have a fault that this one has mended.
std::string memory_key(const ProjectSettings& project, const BaselineEntries& entries) {
  return "baseline " + hash_values(project.checkout, current_branch(project.checkout), baseline_text(entries)).hex();
}

BaselineMemory recall_baseline(Build& build, const std::string& key) {
  const auto bytes = build.engine.state().get(key);
  return bytes ? from_bytes<BaselineMemory>(*bytes) : BaselineMemory{};
}

void remember_baseline(Build& build, const std::string& key, const BaselineMemory& memory) {
  if (to_bytes(memory) == to_bytes(recall_baseline(build, key))) return;
  build.engine.state().set(key, to_bytes(memory));
  build.engine.state().set(memory_revision_key, unique_token());
}

bool was_not_built(const Asset& asset) { return asset.has_outputs && !asset.product; }

/// Tells whether a run looked for an entry's fault where that would be.
class Coverage {
 public:
  explicit Coverage(const Build& build) : build_(build) {
    const AssetIds stopped = stopped_assets(build);
    stopped_ = {stopped.begin(), stopped.end()};
  }

  const Asset* asset_of(const BaselineClaim& claim) const {
    const std::string& id = claim.new_asset.empty() ? claim.entry.asset : claim.new_asset;
    return build_.find(AssetId::from_text(claim.entry.is_vague ? split(id, ' ').front() : id));
  }

  bool includes(const BaselineClaim& claim) const {
    if (build_.diagnostics.is_idle(claim.entry.rule)) return false;
    const Asset* asset = asset_of(claim);
    // It may be one that comes out of a file which could not be read.
    if (asset == nullptr) return stopped_.empty();
    const auto is_lost = [&](const AssetId& id) {
      const Asset* other = build_.find(id);
      return stopped_.contains(id) || (other != nullptr && was_not_built(*other));
    };
    const AssetIds under = assets_under(*asset);
    const auto is_lacking = [&](const AssetId& id) { return is_lost(id) || build_.diagnostics.rejects(id); };
    return !is_lost(asset->subject.asset) && std::none_of(under.begin(), under.end(), is_lacking);
  }

 private:
  const Build& build_;
  std::set<AssetId> stopped_;
};

void put_claims(Build& build) {
  if (!is_taken(join_path(build.settings.root, baseline_file))) return;
  const BaselineEntries& entries = build.project().baseline;
  if (entries.empty()) return;
  build.graph.has(memory_revision_input);
  OpenedBaseline opened{memory_key(build.settings, entries), entries};
  std::vector<BaselineClaim>& claims = opened.claims;
  claims.reserve(entries.size());
  for (const BaselineEntry& entry : entries) claims.push_back({.entry = entry, .number = claims.size()});
  std::optional<Names> staged;
  const auto is_staged = [&](const std::string& path) {
    if (!staged) staged = build.graph.first(staged_files_input).value_or(Names{});
    return std::binary_search(staged->begin(), staged->end(), path);
  };
  for (const auto& [number, memory] : recall_baseline(build, opened.memory_key)) {
    if (number >= claims.size()) continue;
    // A file may be mended on disk and not yet in the index, which is no reason to refuse a commit of others.
    const std::string& source = entries[number].source.path;
    claims[number].is_spent = memory.is_spent && (!build.settings.is_of_index() || source.empty() || is_staged(source));
    claims[number].entry.evidence = memory.evidence;
  }
  follow_moves(build, Declarations(build.project()), claims);
  for (const BaselineClaim& claim : claims) {
    for (const std::string& group : groups_of(claim)) build.graph.put(claims_index, group, claim);
  }
  build.graph.put(opened_index, "", opened);
}

/// With what the findings have made of its claims.
OpenedBaseline used_baseline(const Build& build) {
  OpenedBaseline opened = build.graph.first(opened_index).value_or(OpenedBaseline{});
  for (const ClaimUse& use : build.graph.entries(claim_uses_index)) {
    BaselineClaim& claim = opened.claims.at(use.number);
    if (claim.use == BaselineClaim::Use::taken) continue;
    claim.use = use.use;
    claim.entry.evidence = use.evidence;
  }
  return opened;
}

void validate_claims(const Session& session) {
  Build& build = session.build;
  if (!build.graph.has(opened_index)) return;
  const auto [key, entries, claims] = used_baseline(build);
  const Coverage coverage(build);
  BaselineMemory memory = recall_baseline(build, key);
  for (const BaselineClaim& claim : claims) {
    const BaselineEntry& entry = entries[claim.number];
    const bool is_unused = claim.use == BaselineClaim::Use::none;
    const Asset* asset = is_unused ? coverage.asset_of(claim) : nullptr;
    const bool was_judged = build.is_whole || (asset != nullptr && session.covers(asset->subject.asset) &&
                                               !entry_of(claim.entry.rule).needs_whole_project);
    const bool is_gone = is_unused && was_judged && coverage.includes(claim);
    if (is_gone) {
      const AssetId id = asset != nullptr ? asset->subject.asset : AssetId::from_text(claim.entry.asset);
      build.diagnostics.validate({id, {baseline_file}}, SpentEntry{entry});
    }
    // A file that is only absent, as from a sparse checkout, has not been mended.
    const bool is_spent = is_gone && asset != nullptr;
    if (is_spent || claim.entry.evidence != entry.evidence)
      memory[claim.number] = {is_spent || memory[claim.number].is_spent, claim.entry.evidence};
  }
  if (build.goal != Goal::dry_run) remember_baseline(build, key, memory);
}

}  // namespace

void open_baseline(Build& build, Names staged_files) {
  sort_unique(staged_files);
  build.graph.set_input(staged_files_input, staged_files);
  build.graph.set_input(memory_revision_input, build.engine.state().get(memory_revision_key).value_or(""));
  build.graph.update_one(opening_unit, "", [&] { put_claims(build); });
}

void close_baseline(const Session& session) {
  session.build.graph.update_one(closing_unit, "", [&] { validate_claims(session); });
}

BaselineEntries entries_in_doubt(const Build& build) {
  const Coverage coverage(build);
  const OpenedBaseline baseline = used_baseline(build);
  BaselineEntries entries;
  for (const BaselineClaim& claim : baseline.claims) {
    const bool is_unjudged = claim.use == BaselineClaim::Use::none && !claim.is_spent && !coverage.includes(claim);
    if (is_unjudged || claim.use == BaselineClaim::Use::outgrown) entries.push_back(baseline.entries[claim.number]);
  }
  return entries;
}

std::string write_baseline(Build& build, const BaselineEntries& entries) {
  std::string text = baseline_text(entries);
  write_named_file(join_path(build.settings.root, baseline_file), text);
  // It may be the same as one whose entries were spent.
  remember_baseline(build, memory_key(build.settings, entries), {});
  return text;
}

}  // namespace bakewell
