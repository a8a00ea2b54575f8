#include "driver/references.h"

#include <algorithm>
#include <cassert>
#include <unordered_map>

#include "assets/asset_kind.h"
#include "core/groups.h"
#include "formats/model_files.h"
#include "formats/picture_facts.h"

namespace bakewell {
namespace {

bool may_name_images(const std::string& path) {
  return is_model_file(path) ||
         glob_matches("*.{3ds,blend,c4d,ma,max,mb,skp,spm,st,usd,usda,usdc}", file_name_of(path));
}

bool may_be_named_by_a_model(const std::string& path) {
  return is_image_file(path) || is_layered_image_file(path) || glob_matches("*.{bin,mtl}", file_name_of(path));
}

}  // namespace

References::References(const Build& build) {
  const auto sources = kinds_in_role<ReferenceSource>();
  assert(sources.size() == 1);
  graph_ = sources.front()->references(build.project());
  add_files_of_models(build);
}

/// A model names its textures and buffers by their paths, which the mesh that is made of it has found.
void References::add_files_of_models(const Build& build) {
  std::unordered_map<std::string_view, int> by_file;
  for (int node = 0; node < count_of(graph_.nodes); ++node) {
    by_file.emplace(graph_.nodes[node].file, node);
    if (may_name_images(graph_.nodes[node].file)) unread_models_.insert(node);
  }
  for (const auto& [id, asset] : build.assets()) {
    if (asset.sources.empty() || !is_model_file(asset.sources.front()) || !asset.has_product) continue;
    const auto model = by_file.find(asset.sources.front());
    if (model == by_file.end()) continue;
    unread_models_.erase(model->second);
    for (const std::string& source : asset.sources) {
      const auto other = by_file.find(source);
      if (other != by_file.end() && other != model) graph_.nodes[model->second].loads.push_back(other->second);
    }
  }
}

void References::spread(std::vector<bool>& marked, const std::function<std::vector<int>(int)>& next) {
  std::vector<int> open;
  for (int node = 0; node < count_of(marked); ++node) {
    if (marked[node]) open.push_back(node);
  }
  while (!open.empty()) {
    const std::vector<int> others = next(open.back());
    open.pop_back();
    for (const int other : others) {
      if (!marked[other]) open.push_back(other);
      marked[other] = true;
    }
  }
}

std::vector<int> References::targets_of(int node) const {
  std::vector<int> targets = graph_.nodes[node].loads;
  append(targets, graph_.nodes[node].may_load);
  std::erase(targets, node);
  sort_unique(targets);
  return targets;
}

std::set<AssetId> References::users_of(const std::set<AssetId>& assets) const {
  std::vector<std::vector<int>> users(graph_.nodes.size());
  std::vector<bool> marked;
  for (int node = 0; node < count_of(graph_.nodes); ++node) {
    marked.push_back(assets.contains(graph_.nodes[node].id));
    for (const int target : targets_of(node)) users[target].push_back(node);
    for (const int target : graph_.nodes[node].might_name) users[target].push_back(node);
  }
  spread(marked, [&](int node) { return users[node]; });
  std::set<AssetId> ids;
  for (size_t node = 0; node < marked.size(); ++node) {
    if (marked[node] && graph_.nodes[node].is_file) ids.insert(graph_.nodes[node].id);
  }
  return ids;
}

std::vector<std::pair<const ReferenceNode*, const ReferenceNode*>> References::edges_under(
    const std::function<bool(const AssetId&)>& is_asked) const {
  std::vector<bool> marked;
  for (const ReferenceNode& node : graph_.nodes) marked.push_back(is_asked(node.id));
  spread(marked, [&](int node) { return targets_of(node); });
  std::vector<std::pair<const ReferenceNode*, const ReferenceNode*>> edges;
  for (int node = 0; node < count_of(marked); ++node) {
    for (const int target : marked[node] ? targets_of(node) : std::vector<int>{}) {
      if (graph_.nodes[target].is_file) edges.emplace_back(&graph_.nodes[node], &graph_.nodes[target]);
    }
  }
  return edges;
}

References::Unused References::unused() const {
  std::vector<bool> is_used;
  for (const ReferenceNode& node : graph_.nodes) is_used.push_back(node.is_root);
  spread(is_used, [&](int node) {
    std::vector<int> targets = targets_of(node);
    append(targets, graph_.nodes[node].might_name);
    return targets;
  });
  Unused unused{.unread_files = graph_.unseen_folders};
  for (size_t node = 0; node < is_used.size(); ++node) {
    if (is_used[node] && graph_.nodes[node].is_unread) unused.unread_files.push_back(graph_.nodes[node].file);
  }
  const bool may_use_anything = !unused.unread_files.empty();
  for (const int model : unread_models_) {
    if (is_used[model]) unused.unread_files.push_back(graph_.nodes[model].file);
  }
  for (size_t number = 0; number < is_used.size(); ++number) {
    const ReferenceNode& node = graph_.nodes[number];
    if (is_used[number] || !node.is_file) continue;
    if (may_use_anything || (!unused.unread_files.empty() && may_be_named_by_a_model(node.file))) {
      ++unused.doubtful_count;
    } else {
      unused.nodes.push_back(&node);
    }
  }
  return unused;
}

}  // namespace bakewell
