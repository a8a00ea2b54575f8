#include "kinds/package/memory/costs.h"
#include "kinds/cell/spec.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "core/groups.h"
#include "kinds/package/games/library.h"
#include "kinds/package/graphing.h"
#include "kinds/package/library.h"
#include "kinds/package/memory/weighing.h"
#include "sources/content_files.h"

namespace bakewell {
namespace {

constexpr const char* memory_key = "memory";
constexpr Index<Names> budget_remarks_index{"remarks on budgets"};

/// Weighs each file once, however many assets load it.
class CostCounter {
 public:
  explicit CostCounter(Build& build)
      : build_(build), graph_(graph_of_games(build.project())), files_(graph_.nodes.size()), weights_(files_.size()) {
    for (int node = 0; node < count_of(graph_.nodes); ++node) by_path_.emplace(graph_.nodes[node].file, node);
    for (const PackageFile& file : PackageLibrary::of(build.project()).files())
      files_[by_path_.at(file.path)] = {GameEngine::unreal, file.path, "", file.reading.package.class_name};
    for (const Game& game : games_of(build.project())) {
      for (const GameFile& file : game.files) files_[by_path_.at(file.path)] = {game.engine, file.path, file.sidecar};
    }
  }

  const std::vector<ReferenceNode>& nodes() const { return graph_.nodes; }
  const FileToWeigh& file_of(int node) const { return files_[node]; }
  const std::string& class_of(int node) const { return files_[node].class_name; }
  std::optional<int64_t> budget_of(int node) const {
    const auto budget = build_.settings.rules.conventions.in_force(nodes()[node].id, memory_key, class_of(node));
    return budget ? std::optional(static_cast<int64_t>(budget->numbers[0])) : std::nullopt;
  }
  std::optional<int> node_of(const std::string& path) const {
    const auto found = by_path_.find(path);
    return found == by_path_.end() || !nodes()[found->second].is_file ? std::nullopt : std::optional(found->second);
  }

  MemoryCost cost_of(int top) {
    const std::vector<int> loaded = loaded_with(top);
    MemoryCost cost{nodes()[top].id, class_of(top), budget_of(top)};
    std::set<std::string_view> unseen;
    std::unordered_set<int> later;
    for (const int number : loaded) {
      const ReferenceNode& node = nodes()[number];
      const WeighedFile& file = *weights_[number];
      cost.bytes += file.weight.bytes;
      if (file.weight.bytes > 0) cost.parts.push_back({node.id, node.file, file.weight});
      if (file.is_unread || node.is_unread) cost.unread_files.push_back(node.file);
      append(cost.missing, node.missing);
      append(cost.missing, file.missing_images);
      unseen.insert(node.unseen.begin(), node.unseen.end());
      later.insert(node.may_load.begin(), node.may_load.end());
    }
    for (const int number : loaded) later.erase(number);
    cost.unseen_count = unseen.size();
    cost.later_count = later.size();
    sort_unique(cost.unread_files);
    sort_unique(cost.missing);
    std::sort(cost.parts.begin(), cost.parts.end(), [](const MemoryPart& a, const MemoryPart& b) {
      return std::tie(b.weight.bytes, a.file) < std::tie(a.weight.bytes, b.file);
    });
    return cost;
  }

 private:
  /// A breadth-first search that weighs each layer in parallel, as only then are a model's images known.
  std::vector<int> loaded_with(int top) {
    std::vector<int> loaded{top};
    std::unordered_set<int> seen{top};
    for (size_t done = 0; done < loaded.size();) {
      const std::vector<int> layer(loaded.begin() + static_cast<ptrdiff_t>(done), loaded.end());
      done = loaded.size();
      weigh(layer);
      for (const int node : layer) {
        std::vector<int> targets = nodes()[node].loads;
        for (const std::string& image : weights_[node]->images) {
          if (const auto target = node_of(image)) targets.push_back(*target);
        }
        for (const int target : targets) {
          if (nodes()[target].is_file && seen.insert(target).second) loaded.push_back(target);
        }
      }
    }
    return loaded;
  }

  void weigh(std::vector<int> numbers) {
    std::erase_if(numbers, [&](int node) { return weights_[node] != nullptr; });
    if (numbers.empty()) return;
    in_parallel(numbers.size(), [&](size_t i) { weights_[numbers[i]] = &weigh_file(build_, files_[numbers[i]]); });
  }

  Build& build_;
  ReferenceGraph graph_;
  std::vector<FileToWeigh> files_;
  std::vector<const WeighedFile*> weights_;
  std::unordered_map<std::string_view, int> by_path_;
};

bool sets_budget(const ConventionEntry& entry) {
  const auto key = entry.keys.find(memory_key);
  return key != entry.keys.end() && key->second.has_value();
}

Names remarks_on_idle_budgets(const Conventions& conventions) {
  const auto is_of_other_kind = [](const std::string& pattern) {
    const std::string kind = split(pattern, '/').front();
    return kind != package_id.word() && kind != cell_id.word() && !has_wildcard(kind);
  };
  Names remarks;
  for (const ConventionEntry& entry : conventions.entries()) {
    if (sets_budget(entry) && std::any_of(entry.patterns.begin(), entry.patterns.end(), is_of_other_kind))
      remarks.push_back(
          fmt::format("In the convention at {}:{}, `memory` is judged only in a game's own files, whose "
                      "ids start with package/, and in cells.",
                      entry.where.file, entry.where.line));
  }
  return remarks;
}

}  // namespace

std::optional<MemoryCost> cost_of_game_file(Build& build, const std::string& path) {
  CostCounter counter(build);
  const auto node = counter.node_of(path);
  return node ? std::optional(counter.cost_of(*node)) : std::nullopt;
}

void check_memory_budgets(Build& build) {
  const Conventions& conventions = build.settings.rules.conventions;
  if (std::none_of(conventions.entries().begin(), conventions.entries().end(), sets_budget)) return;
  CostCounter counter(build);
  Names unread;
  for (int number = 0; number < count_of(counter.nodes()); ++number) {
    const ReferenceNode& node = counter.nodes()[number];
    if (!node.is_file || !counter.budget_of(number) || is_ignored(build.settings, node.file)) continue;
    const MemoryCost cost = counter.cost_of(number);
    build.diagnostics.validate({node.id, {node.file}}, cost);
    append(unread, cost.unread_files);
  }
  sort_unique(unread);
  Names remarks = remarks_on_idle_budgets(conventions);
  if (!unread.empty())
    remarks.push_back(
        "Budgets of memory count only the size on disk of these, which were not read: " + listed(unread, 5) + ".");
  if (!remarks.empty()) build.graph.put(budget_remarks_index, "", remarks);
}

void exhibit_references(Build& build) {
  const CostCounter counter(build);
  const auto ids_of = [&](const std::vector<int>& numbers) {
    Names ids;
    for (const int number : numbers) {
      if (counter.nodes()[number].is_file) ids.push_back(counter.nodes()[number].id.text());
    }
    return ids;
  };
  for (int number = 0; number < count_of(counter.nodes()); ++number) {
    const ReferenceNode& node = counter.nodes()[number];
    if (!node.is_file || is_ignored(build.settings, node.file)) continue;
    ExhibitWriter writer(node.id);
    writer.fields["loads"] = ids_of(node.loads);
    if (!node.may_load.empty()) writer.fields["may_load"] = ids_of(node.may_load);
    if (!counter.class_of(number).empty()) writer.fields["class"] = counter.class_of(number);
    std::move(writer).put(build);
    // Each is weighed by a unit of its own, so that a save weighs only one.
    build.graph.put(later_exhibits_index, node.id.text(), to_bytes(counter.file_of(number)));
  }
}

void exhibit_weight(Build& build, const std::string& entry, ExhibitWriter& writer) {
  const auto file = from_bytes<FileToWeigh>(entry);
  const WeighedFile& weighed = weigh_file(build, file);
  writer.fields["memory"] = weighed.weight.bytes;
  if (!weighed.weight.basis.empty()) writer.fields["basis"] = weighed.weight.basis;
  if (!weighed.images.empty()) writer.fields["images"] = weighed.images;
}

Names remarks_on_budgets(const Build& build) { return build.graph.first(budget_remarks_index).value_or(Names{}); }

}  // namespace bakewell
