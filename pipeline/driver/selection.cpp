#include "driver/selection.h"

#include <fmt/format.h>

#include <algorithm>

#include "assets/build.h"
#include "driver/aliases.h"
#include "driver/impact.h"

namespace bakewell {
namespace {

std::string whole_of(const std::string& path_or_id) {
  for (const SourceFormat& format : all_source_formats()) {
    if (format.whole_of == nullptr) continue;
    if (std::string whole = format.whole_of(path_or_id); !whole.empty()) return whole;
  }
  return "";
}

/// A bare name or a pattern may be of any kind.
bool may_need_world(const std::string& target) {
  const IdTraits* traits = target.find('/') == std::string::npos ? nullptr : traits_of(AssetId::from_text(target));
  return traits == nullptr || traits->needs_world;
}

/// Only building the assets that might use it can tell which do, or whether there is such an asset.
bool is_found_by_others(const AssetId& id) {
  const IdTraits* traits = traits_of(id);
  return traits != nullptr && traits->is_found_by_others;
}

bool is_in_folder_of(const std::string& target, const ProjectSettings& project, const Selection& selection,
                     const Inputs& asset) {
  const auto folder = selection.folders.find(target);
  return folder != selection.folders.end() && !asset.sources.empty() &&
         lies_in(project, asset.sources.front(), folder->second);
}

/// As the actors of a map do, which are saved apart from it.
bool belongs_with_typed_file(const Selection& selection, const Inputs& asset) {
  if (selection.typed_files.empty() || asset.sources.empty()) return false;
  const auto is_it = [whole = whole_of(asset.sources.front())](const std::string& file) {
    return without_extension(file) == whole;
  };
  return std::any_of(selection.typed_files.begin(), selection.typed_files.end(), is_it);
}

[[noreturn]] void refuse_target(const std::string& target, const Build& build) {
  const Declarations declarations(build.project());
  Names known = texts_of(keys_of(build.assets()));
  for (const Declaration& declaration : declarations.all()) known.push_back(declaration.inputs.subject.asset.text());
  throw UsageError(fmt::format("there is no asset or file '{}'.{} `bakewell graph` lists the assets", target,
                               did_you_mean(target, known)));
}

bool is_selected_with_another(const Inputs& asset, const std::set<AssetId>& scope) {
  const IdTraits* traits = traits_of(asset.subject.asset);
  if (traits == nullptr || !traits->selected_with) return false;
  const IdKind kind = *traits->selected_with;
  return std::any_of(asset.uses.begin(), asset.uses.end(),
                     [&](const AssetId& other) { return other.is(kind) && scope.contains(other); });
}

void add_assets_under(const Build& build, std::set<AssetId>& scope) {
  for (AssetIds open(scope.begin(), scope.end()); !open.empty();) {
    const Asset* asset = build.find(open.back());
    open.pop_back();
    if (asset == nullptr) continue;
    for (const AssetId& other : assets_under(*asset)) {
      if (scope.insert(other).second) open.push_back(other);
    }
  }
}

}  // namespace

bool lies_in(const ProjectSettings& project, const std::string& file, const std::string& folder) {
  if (const std::string whole = whole_of(file); !whole.empty() && lies_in(project, whole, folder)) return true;
  if (!file.starts_with("..") && !folder.starts_with("..")) return folder == "." || is_within(file, folder);
  return is_within(normal_path(join_path(project.root, file)), normal_path(join_path(project.root, folder)));
}

bool names_asset(const std::string& target, const AssetId& id) {
  if (const std::string whole = whole_of(id.text()); !whole.empty() && names_asset(target, AssetId::from_text(whole)))
    return true;
  const std::string name = id.name();
  // As an engine names it.
  if (target.starts_with('/')) return is_within(name, target.substr(1));
  if (name_matches(target, id.text()) || is_within(id.text(), target) || name == target) return true;
  const IdTraits* traits = traits_of(id);
  const AssetId whole = AssetId::from_text(target);
  return traits != nullptr && traits->part_of && whole.is(*traits->part_of) && name.starts_with(whole.name() + "/");
}

bool is_found_only_by_declaration(const std::string& path) {
  return reach_of_file(path) != SourceFormat::Reach::anything;
}

bool names_undeclared_asset(const Declarations& declarations, const Selection& selection) {
  return std::any_of(selection.targets.begin(), selection.targets.end(), [&](const std::string& target) {
    const AssetId id = AssetId::from_text(target);
    const IdTraits* traits = traits_of(id);
    const auto is_named = [&](const Declaration& own) { return names_asset(target, own.inputs.subject.asset); };
    if (traits != nullptr) return traits->may_be_found_by_content && !declarations.index_of(id);
    return std::none_of(declarations.all().begin(), declarations.all().end(), is_named);
  });
}

Plan plan_selection(const Project& project, const Declarations& declarations, const Selection& selection) {
  const std::vector<Declaration>& all = declarations.all();
  const auto needs_all = [&](const std::string& target) {
    const AssetId id = AssetId::from_text(target);
    const bool may_lie_in_others = traits_of(id) != nullptr && traits_of(id)->add_those_inside != nullptr;
    return is_found_by_others(id) || (may_lie_in_others && !declarations.index_of(id));
  };
  if (selection.whole || std::any_of(selection.targets.begin(), selection.targets.end(), needs_all) ||
      !std::all_of(selection.files.begin(), selection.files.end(), is_found_only_by_declaration))
    return {std::vector(all.size(), true)};

  std::vector<const Inputs*> inputs;
  inputs.reserve(all.size());
  for (const Declaration& declaration : all) inputs.push_back(&declaration.inputs);
  const std::set<AssetId> affected = affected_by(project, inputs, selection.files);

  const Names& targets = selection.targets;
  Plan plan{std::vector(all.size(), false), std::any_of(targets.begin(), targets.end(), may_need_world)};
  for (size_t index = 0; index < all.size(); ++index) {
    const AssetId& id = all[index].inputs.subject.asset;
    const auto names_it = [&](const std::string& target) {
      return is_in_folder_of(target, project, selection, all[index].inputs) || names_asset(target, id);
    };
    plan.wanted[index] = affected.contains(id) || belongs_with_typed_file(selection, all[index].inputs) ||
                         std::any_of(targets.begin(), targets.end(), names_it);
  }
  declarations.mark_linked(plan.wanted,
                           [](const Declaration& declaration) { return assets_under(declaration.inputs); });
  for (size_t index = 0; index < all.size(); ++index) {
    if (plan.wanted[index] && is_found_by_others(all[index].inputs.subject.asset))
      return {std::vector(all.size(), true)};
    if (plan.wanted[index] && all[index].reads_world) plan.needs_world = true;
  }
  return plan;
}

std::set<AssetId> scope_of(const Build& build, const Selection& selection) {
  std::set<AssetId> scope = affected_by(build, selection.files);
  for (const std::string& target : selection.targets) {
    AssetIds named;
    AssetIds in_folder;
    for (const auto& [id, asset] : build.assets()) {
      if (names_asset(target, id) || has_alias(asset.alias, target)) named.push_back(id);
      if (is_in_folder_of(target, build.settings, selection, asset)) in_folder.push_back(id);
    }
    if (named.empty()) named = std::move(in_folder);
    if (named.empty() && selection.folders.contains(target))
      throw UsageError(fmt::format("no asset is made from a file in {}. `bakewell init` declares what is new", target));
    if (named.empty()) refuse_target(target, build);
    scope.insert(named.begin(), named.end());
    Names shared_files;
    for (const AssetId& id : named) append(shared_files, is_found_by_others(id) ? build.find(id)->sources : Names{});
    // Or they would be left pointing at a file that has gone.
    scope.merge(affected_by(build, shared_files));
  }
  for (const auto& [id, asset] : build.assets()) {
    if (is_selected_with_another(asset, scope) || belongs_with_typed_file(selection, asset)) scope.insert(id);
  }
  add_assets_under(build, scope);
  return scope;
}

AssetIds assets_under(const Inputs& asset) {
  AssetIds ids = asset.needs;
  append(ids, asset.uses);
  sort_unique(ids);
  return ids;
}

}  // namespace bakewell
