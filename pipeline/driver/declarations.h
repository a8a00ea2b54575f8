#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "assets/asset_kind.h"
#include "manifest/project.h"

namespace bakewell {

/// The declarations of every kind, in order.
class Declarations {
 public:
  explicit Declarations(const Project& project);

  const std::vector<Declaration>& all() const { return all_; }
  /// Nothing for an asset that has no declaration of its own, such as a road.
  std::optional<size_t> index_of(const AssetId& id) const;
  void revise(Redeclared changes);
  /// Marks, beside those that are marked, all that they lead to through `links`.
  void mark_linked(std::vector<bool>& marked, const std::function<AssetIds(const Declaration&)>& links) const;

 private:
  void sort_ids();

  std::vector<Declaration> all_;
  std::vector<size_t> by_id_;
};

/// Rough microseconds. It looks at the sizes of the sources.
double cost_us(const std::string& root, const Declaration& declaration);

}  // namespace bakewell
