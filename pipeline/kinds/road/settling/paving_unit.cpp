#include "kinds/road/settling/paving_unit.h"

#include <algorithm>

#include "geometry/roads/network/patches.h"
#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

// A large patch is slow to pave and all but never fails. So paving waits for a round by which refusals are nearly
// always over.
constexpr int first_paving_round = 64;

struct StoredPatch {
  std::string failure;
  std::vector<std::optional<StoredPiece>> pieces;  ///< For each owner.
  std::vector<FootwayGap> footway_gaps;
};

StoredPatch store_patch(StepContext& step, const PatchPlan& plan) {
  try {
    const PatchSurface surface = pave_patch(plan);
    StoredPatch stored{.footway_gaps = surface.footway_gaps};
    for (const Piece& piece : surface.pieces)
      stored.pieces.push_back(piece.faces.empty() ? std::nullopt : std::optional(store_piece(piece, step)));
    return stored;
  } catch (const GeometryError& error) {
    return {error.what()};
  }
}

constexpr Step pave_step({"pave", 11}, store_patch);

/// Its first junction, or else its most important road.
const AssetId& asset_of_patch(const PatchPlan& plan) {
  const auto junction = std::find_if(plan.owners.begin(), plan.owners.end(),
                                     [](const PatchOwner& owner) { return owner.junction_at.has_value(); });
  return (junction != plan.owners.end() ? *junction : plan.owners.front()).asset;
}

void share_out(RoadView& view, const Patch& patch, const PatchPlan& plan, const StoredPatch& stored) {
  const Network& network = view.network;
  for (int owner = 0; owner < count_of(plan.owners); ++owner) {
    PatchShare share{stored.pieces[owner], stored.footway_gaps[owner]};
    Box area = share.flat ? share.flat->bounds : Box{};
    for (size_t i = 0; i < patch.size(); ++i) {
      if (plan.segments[i].owner != owner) continue;
      share.own_frames.emplace_back(network.frame_number(patch[i].first), network.frame_number(patch[i].last));
      area.add(bounds_of(plan.segments[i].segment.frames));
    }
    if (area.empty()) continue;
    share.shaping = stations_shaping(network, patch, area);
    view.put(patch_shares_index, plan.owners[owner].asset.text(), std::move(share));
  }
}

}  // namespace

void pave_patches_unit(RoadView& view, const std::string& name) {
  if (!view.round.has_reached(first_paving_round)) return;
  const Network& network = view.network;
  for (const Patch& patch : patches_led_by(network, network.number_of(name))) {
    const PatchPlan plan = plan_patch(network, patch, edge_sizes(view.standards.road_limits));
    const StoredPatch stored = view.build.engine.run(asset_of_patch(plan), pave_step, plan).value;
    if (stored.failure.empty()) {
      share_out(view, patch, plan, stored);
      continue;
    }
    const Span least = patch.back();
    const Vec2 middle = network.frame(least.first + (least.last - least.first) / 2).at;
    view.refuse(network.road(least.road).name, {middle, refused::Unpavable{stored.failure}});
  }
}

}  // namespace bakewell
