#include "assets/asset_kind.h"
#include "assets/world_maker.h"
#include "core/json.h"
#include "geometry/terrain/tiles.h"
#include "kinds/landscape/adopting.h"
#include "kinds/landscape/carved_sources.h"
#include "kinds/landscape/carving.h"
#include "kinds/landscape/decoding.h"
#include "kinds/landscape/facts.h"
#include "kinds/landscape/orphans.h"
#include "kinds/landscape/reading.h"
#include "kinds/landscape/show.h"
#include "kinds/landscape/spec.h"
#include "kinds/landscape/survey.h"
#include "report/presenter.h"
#include "sources/adopter.h"
#include "world/world.h"

namespace bakewell {
namespace {

constexpr UnitKind terrain_unit{"terrain", true};
constexpr UnitKind blocks_unit{"tile blocks", true};
constexpr UnitKind carve_unit{"tile carve", true};
constexpr UnitKind carved_sources_unit{"carved sources", true};

void judge_sources(Build& build) {
  const CarveEvidence evidence = find_carved_sources(build, build.world().terrain);
  report_carved_sources(build, evidence);
  build.graph.put(hidden_files_index, "", file_of_carve_evidence(evidence));
}

void check_stray_heightmap(Build& build, const std::string& path) {
  const Asset asset{{{landscape_id(path), {path}}, {path}}};
  std::optional<SourceFault> fault;
  if (!read_heights_uncached(build, path, fault) && fault) build.diagnostics.validate(asset.subject, *fault);
  build.add(asset);
}

class LandscapeKind : public AssetKind, public WorldMaker, public Adopter, public Presenter {
 public:
  std::vector<IdTraits> ids() const override {
    return {{.kind = landscape_id, .needs_world = true, .is_part_of_world = true},
            {.kind = tile_id, .needs_world = true, .is_part_of_world = true, .part_of = landscape_id}};
  }

  std::vector<Section> sections() const override {
    return {{"world", read_world},
            named_section<LandscapeSpec>("landscapes", landscape_id, read_landscape),
            named_section<TileSpec>("tiles", tile_id, read_tile)};
  }

  void resolve(Project& project, Findings& mistakes) const override { resolve_landscapes(project, mistakes); }

  std::optional<SourceFormat> source_format() const override {
    return SourceFormat{.noun = "heightmap",
                        .matches = [](const std::string& path) { return is_height_file(path); },
                        .check_stray = check_stray_heightmap};
  }

  void adopt_by_content(NewProject& project) const override {
    adopt_survey(project);
    adopt_landscapes(project);
  }

  void describe(const Build& /*build*/, const Asset& asset, Json& facts) const override {
    const auto* landscape = std::any_cast<LandscapeFacts>(&asset.facts);
    if (landscape == nullptr) return;
    const Layout& layout = landscape->layout;
    facts.update({{"grid", {layout.grid.x, layout.grid.y}},
                  {"tile_size", layout.file_size()},
                  {"spacing", layout.spacing_m},
                  {"bits", landscape->bits}});
  }

  std::vector<Inputs> undeclared_sources(const Project& project) const override { return landscape_sources(project); }

  // A file that looks like a leftover tile may prove to be some mesh's texture.
  void conclude(Build& build) const override {
    if (build.has_world) check_orphans(build);
  }

  void follow_indexes(Graph& graph) const override {
    graph.follow(tiles_index, blocks_unit);
    graph.follow(source_tiles_index, carve_unit);
  }

  void settle(Build& build) const override {
    build.graph.update_one(terrain_unit, "", [&] { read_terrain(build); });
    build.update(blocks_unit, "Reading terrain",
                 [&](const std::string& id) { hash_source_blocks(build, AssetId::from_text(id)); });
  }

  std::vector<Earthwork> earthworks(Build& build) const override { return tile_earthworks(build); }

  void finish(Build& build, const Wanted& wanted) const override {
    build.update(carve_unit, "Carving terrain", [&](const std::string& id) {
      if (wanted(AssetId::from_text(id))) carve(build, AssetId::from_text(id));
    });
    build.graph.update_one(carved_sources_unit, "", [&] { judge_sources(build); });
  }

  void exhibit(Build& build, const Asset& asset, ExhibitWriter& /*writer*/) const override {
    if (asset.subject.asset.is(tile_id)) build.graph.put(later_exhibits_index, asset.subject.asset.text(), "");
  }

  void exhibit_later(Build& build, const AssetId& id, const std::string& /*entry*/,
                     ExhibitWriter& writer) const override {
    exhibit_tile(build, id, writer);
  }

  void add_to_preview(Build& build, Preview& preview) const override { add_terrain_to_preview(build, preview); }
};

}  // namespace

const AssetKind& landscape_kind() {
  static const LandscapeKind kind;
  return kind;
}

}  // namespace bakewell
