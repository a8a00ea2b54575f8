#pragma once

#include <map>
#include <optional>
#include <string>

#include "steps/world.h"

namespace bakewell {

/// How an asset differs from what the output folder's receipts say was published.
struct Change {
  Names reasons;
  bool ground_moved = false;
  std::optional<Vec2> at;
};

/// Compares assets with their receipts, and traces what differs back to tiles, files and settings.
class Changes {
 public:
  Changes(Build& build, const World& world) : build_(build), world_(world) {}

  /// No reasons if it is up to date.
  Change of(const std::string& id) const;
  /// Published assets that the project no longer has.
  Names abandoned() const;

 private:
  struct Causes {
    std::map<std::string, Box> ground;  ///< By the words for its tile.
    Names others;
  };
  /// Null if it has none.
  const Receipt* receipt_of(const std::string& id) const;
  const Names& reads_changed(const std::string& id) const;
  void trace(const std::string& id, const Box& within, int depth, Causes& causes) const;
  void trace_area(const Box& area, const std::string& except, int depth, Causes& causes) const;

  Build& build_;
  const World& world_;
  // Filled in as they are asked for.
  mutable std::map<std::string, std::optional<Receipt>> receipts_;
  mutable std::map<std::string, Names> reads_changed_;
};

/// How far a route's waypoints have moved from the published ones, in words; nothing if either is absent.
std::optional<std::string> describe_route_movement(const Build& build, const Product& route);

}  // namespace bakewell
