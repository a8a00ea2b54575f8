#include "kinds/landscape/carved_sources.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/groups.h"
#include "kinds/landscape/carving.h"
#include "kinds/landscape/facts.h"
#include "os/files.h"
#include "world/reads.h"
#include "world/world.h"

namespace bakewell {
namespace {

// Beside one step of the source's own, for an export's rounding.
constexpr double rounding_m = 0.02;
constexpr int least_matches = 3;

struct Tally {
  int points = 0;
  int matches = 0;
};

Tally tally(Terrain& terrain, const Layout& layout, const Tile& tile, const std::vector<Vec3>& points) {
  const Box bounds = layout.tile_bounds(tile.cell);
  Tally result;
  for (const Vec3& point : points) {
    if (!bounds.contains(point.xy())) continue;
    for (const TilePlace& place : locate(layout, point.xy())) {
      if (place.tile != tile.cell) continue;
      const auto ground = interpolate(layout, *terrain.heights(*tile.source), place);
      ++result.points;
      result.matches += int{ground && std::abs(ground->z - point.z) <= rounding_m + layout.step_m() / 2};
    }
  }
  return result;
}

/// An artist may have sculpted much of it since. But level ground that was lowered as a whole is no carve, however well
/// it matches.
bool shows_carve(Terrain& terrain, const Layout& layout, const Tile& tile, NamedPoints& evidence) {
  const Tally carved = tally(terrain, layout, tile, evidence[carved_points]);
  if (carved.matches < least_matches || 4 * carved.matches < carved.points) return false;
  const Tally untouched = tally(terrain, layout, tile, evidence[untouched_points]);
  return untouched.points == 0 || untouched.matches > 0;
}

class CarveDetector {
 public:
  CarveDetector(Build& build, Terrain& terrain)
      : state_(build.engine.state()),
        terrain_(terrain),
        output_(join_path(build.settings.root, build.settings.output)),
        saved_(load_carve_evidence(build.settings)) {}

  /// The points that show a tile's source to be a carve, if it is one.
  std::optional<NamedPoints> evidence_against(const Layout& layout, const Tile& tile) {
    const auto saved = saved_.find(tile.subject.asset);
    if (!tile.source) return saved == saved_.end() ? std::nullopt : std::optional(saved->second);
    std::vector<NamedPoints> carves;
    if (saved != saved_.end()) carves.push_back(saved->second);
    // A `check` publishes nothing, so what it found is only here.
    const std::string evidence_key = "carve seen in " + tile.subject.asset.text();
    if (const auto earlier = state_.get(evidence_key)) carves.push_back(from_bytes<NamedPoints>(*earlier));
    const std::string verdict_key = "is carved " + hash_values(*tile.source, layout, tile.cell).hex();
    if (carves.empty() && state_.get(verdict_key) == "no") return std::nullopt;

    const auto own = read_receipt(output_, tile.subject.asset);
    const bool was_carved_from = own && contains(own->reads, Read{heights_read(tile.file), *tile.source});
    if (!was_carved_from) append(carves, published_carves());
    const auto shown = std::find_if(carves.begin(), carves.end(),
                                    [&](NamedPoints& carve) { return shows_carve(terrain_, layout, tile, carve); });
    if (shown == carves.end()) {
      if (own || !carves.empty()) state_.set(verdict_key, "no");
      return std::nullopt;
    }
    state_.set(evidence_key, to_bytes(*shown));
    return *shown;
  }

 private:
  /// Of every tile, as the terrain may have come back under another name or in other tiles.
  const std::vector<NamedPoints>& published_carves() {
    if (published_) return *published_;
    published_.emplace();
    const AssetIds tiles = receipted_assets(output_, tile_id);
    published_->resize(tiles.size());
    in_parallel_batches(tiles.size(), [&](size_t i) {
      if (const auto receipt = read_receipt(output_, tiles[i])) (*published_)[i] = receipt->points;
    });
    std::erase_if(*published_, [](const NamedPoints& points) { return points.empty(); });
    return *published_;
  }

  State& state_;
  Terrain& terrain_;
  std::string output_;
  CarveEvidence saved_;
  std::optional<std::vector<NamedPoints>> published_;
};

}  // namespace

CarveEvidence find_carved_sources(Build& build, Terrain& terrain) {
  CarveDetector detector(build, terrain);
  CarveEvidence evidence;
  for (const Landscape& landscape : terrain.landscapes()) {
    const std::vector<Cell> cells = landscape.cells();
    std::vector<const Tile*> tiles(cells.size());
    in_parallel_batches(cells.size(), [&](size_t i) { tiles[i] = &terrain.tile(landscape, cells[i]); });
    for (const Tile* tile : tiles) {
      // The receipts matter only when a source has changed. Each build replaces some, which must not make this unit
      // stale.
      const ObservingLooks unobserved(nullptr);
      if (const auto points = detector.evidence_against(landscape.layout, *tile))
        evidence[tile->subject.asset] = *points;
    }
  }
  return evidence;
}

void report_carved_sources(Build& build, const CarveEvidence& evidence) {
  std::set<std::string> reported;
  for (const Landscape& landscape : build.world().terrain.landscapes()) {
    for (const Cell cell : landscape.cells()) {
      const Tile& tile = build.world().terrain.tile(landscape, cell);
      const bool is_carved = evidence.contains(tile.subject.asset) || tile.marked_as_carved ||
                             build.graph.has(carved_looks_index, tile.subject.asset.text());
      if (!tile.source || !is_carved || !reported.insert(tile.file).second) continue;
      const Asset& whole = *build.find(landscape_id(landscape.name));
      build.diagnostics.validate(whole.sources.empty() ? tile.subject : whole.subject,
                                 CarvedSource{tile.file, build.engine.file_hashes().of_any_checkout(tile.file)});
    }
  }
}

}  // namespace bakewell
