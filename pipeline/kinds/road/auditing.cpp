#include "kinds/road/auditing.h"

#include <algorithm>
#include <map>

#include "core/cell_text.h"
#include "geometry/survey/surface_audit.h"

namespace bakewell {
namespace {

constexpr double audit_square_m = 128;

/// What one road or junction has in one square.
struct AuditShare {
  AssetId owner;
  std::vector<Hash> pieces;
};

struct TracksInSquare {
  AssetId road;
  Kept<std::vector<WheelTracks>> tracks;
};

constexpr UnitKind audit_unit{"road audit", true};
// By square.
constexpr Index<AuditShare> audit_shares_index{"pieces to audit"};
constexpr Index<TracksInSquare> wheel_tracks_index{"wheel tracks"};
/// By the id of a road or a junction, with the square that they are in.
constexpr Index<std::pair<Cell, Defects>> defects_index{"defects"};

std::map<AssetId, Defects> find_defects(StepContext& step, Cell square,
                                        const std::map<AssetId, std::vector<Hash>>& pieces,
                                        const std::map<AssetId, std::vector<WheelTracks>>& tracks,
                                        const RoadLimits& limits) {
  SurfaceAudit audit(box_of_cell(square, audit_square_m), limits);
  for (const auto& [owner, blobs] : pieces) {
    for (const Hash& blob : blobs) audit.add(owner, step.blobs().load<Piece>(blob));
  }
  audit.check_pieces();
  for (const auto& [road, stretches] : tracks) {
    for (const WheelTracks& stretch : stretches) audit.drive(road, stretch);
  }
  return audit.defects();
}

constexpr Step audit_step({"audit", 1}, find_defects);

void audit_square(Build& build, const std::string& key) {
  std::map<AssetId, std::vector<Hash>> pieces;
  for (AuditShare& share : build.graph.entries(audit_shares_index, key)) pieces[share.owner] = std::move(share.pieces);
  if (pieces.empty()) return;
  std::map<AssetId, std::vector<WheelTracks>> tracks;
  for (const auto& [road, kept] : build.graph.entries(wheel_tracks_index, key))
    tracks[road] = build.engine.values()[kept];
  const Cell square = parse_cell(key).value();
  const auto found =
      build.engine.run(pieces.begin()->first, audit_step, square, pieces, tracks, build.world().standards.road_limits);
  for (const auto& [owner, defects] : found.value) build.graph.put(defects_index, owner.text(), {square, defects});
}

}  // namespace

void put_wheel_tracks(Build& build, const Road& road, const std::vector<double>& centre_z) {
  for (auto& [square, tracks] : wheel_tracks_of(road, centre_z, audit_square_m))
    build.graph.put(wheel_tracks_index, cell_text(square),
                    {road_id(road.name), build.engine.values().keep(std::move(tracks))});
}

void put_pieces_to_audit(Build& build, const AssetId& owner, const std::vector<StoredPiece>& pieces) {
  std::map<Cell, std::vector<Hash>> by_square;
  for (const StoredPiece& piece : pieces) {
    for_each_cell(piece.bounds.grown(SurfaceAudit::reach_m), audit_square_m,
                  [&](Cell square) { by_square[square].push_back(piece.blob); });
  }
  for (auto& [square, blobs] : by_square)
    build.graph.put(audit_shares_index, cell_text(square), {owner, std::move(blobs)});
}

void follow_squares_to_audit(Graph& graph) { graph.follow(audit_shares_index, audit_unit); }

void audit_surfaces(Build& build) {
  build.update(audit_unit, "Checking roads", [&](const std::string& key) { audit_square(build, key); });
}

Defects defects_of(const Build& build, const AssetId& owner) {
  auto by_square = build.graph.entries(defects_index, owner.text());
  std::sort(by_square.begin(), by_square.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  Defects all;
  for (const auto& [square, defects] : by_square) all.add(defects);
  return all;
}

}  // namespace bakewell
