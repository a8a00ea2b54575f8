#include "driver/declarations.h"

#include <algorithm>
#include <set>

namespace bakewell {
namespace {

constexpr double cost_of_any_task_us = 1000;

}  // namespace

Declarations::Declarations(const Project& project) {
  for (const AssetKind* kind : all_kinds()) kind->declare(project, all_);
  sort_ids();
}

void Declarations::sort_ids() {
  std::vector<const Subject*> subjects;
  subjects.reserve(all_.size());
  for (const Declaration& declaration : all_) subjects.push_back(&declaration.inputs.subject);
  by_id_ = order_by_name(subjects);
}

std::optional<size_t> Declarations::index_of(const AssetId& id) const {
  const auto id_at = [&](size_t index) -> const AssetId& { return all_[index].inputs.subject.asset; };
  const auto found = std::lower_bound(by_id_.begin(), by_id_.end(), id,
                                      [&](size_t index, const AssetId& key) { return id_at(index) < key; });
  return found != by_id_.end() && id_at(*found) == id ? std::optional(*found) : std::nullopt;
}

void Declarations::revise(Redeclared changes) {
  const size_t old_count = all_.size();
  for (Declaration& declaration : changes.declarations) {
    if (const auto index = index_of(declaration.inputs.subject.asset)) {
      all_[*index] = std::move(declaration);
    } else {
      all_.push_back(std::move(declaration));
    }
  }
  if (all_.size() == old_count && changes.withdrawn.empty()) return;
  const std::set<AssetId> withdrawn(changes.withdrawn.begin(), changes.withdrawn.end());
  std::erase_if(all_, [&](const Declaration& own) { return withdrawn.contains(own.inputs.subject.asset); });
  sort_ids();
}

void Declarations::mark_linked(std::vector<bool>& marked,
                               const std::function<AssetIds(const Declaration&)>& links) const {
  std::vector<size_t> open;
  for (size_t index = 0; index < all_.size(); ++index) {
    if (marked[index]) open.push_back(index);
  }
  while (!open.empty()) {
    const AssetIds linked = links(all_[open.back()]);
    open.pop_back();
    for (const AssetId& id : linked) {
      const auto index = index_of(id);
      if (!index || marked[*index]) continue;
      marked[*index] = true;
      open.push_back(*index);
    }
  }
}

double cost_us(const std::string& root, const Declaration& declaration) {
  const Cost cost = declaration.cost.value_or(Cost{});
  double total_us = cost_of_any_task_us + cost.fixed_us;
  if (cost.us_a_source_byte == 0) return total_us;
  for (const std::string& source : declaration.inputs.sources)
    total_us +=
        static_cast<double>(stamp_of(join_path(root, source)).value_or(FileStamp{}).size) * cost.us_a_source_byte;
  return total_us;
}

}  // namespace bakewell
