#include "assets/asset_kind.h"
#include "assets/world_maker.h"
#include "formats/road_locks.h"
#include "kinds/road/adopting.h"
#include "kinds/road/auditing.h"
#include "kinds/road/engine_origin.h"
#include "kinds/road/judging.h"
#include "kinds/road/locks.h"
#include "kinds/road/meshing.h"
#include "kinds/road/settling/stages.h"
#include "kinds/road/show.h"
#include "kinds/road/sources.h"
#include "kinds/road/spec.h"
#include "kinds/road/standards.h"
#include "kinds/road/tag_table.h"
#include "report/presenter.h"
#include "sources/adopter.h"
#include "sources/map_files.h"

namespace bakewell {
namespace {

// People know a map's roads by their streets' names, and not by their ids.
constexpr AliasWording street_wording{"That is on", "roads of that street",
                                      "Its network's `edits` can change or skip it."};

void read_road_rules(Settings& keys, Rules& rules) {
  read_road_standards(keys, rules.standards.edit<RoadStandards>());
  read_tag_table(keys["map_tags"], rules.standards.get<RoadStandards>(), rules.standards.edit<TagTable>());
}

void read_limits_of_roads(Settings& keys, Rules& rules) {
  read_road_limits(keys, rules.standards.edit<RoadStandards>().road_limits);
}

class RoadKind : public AssetKind, public WorldMaker, public Adopter, public Presenter {
 public:
  std::vector<IdTraits> ids() const override {
    return {{.kind = road_id,
             .needs_world = true,
             .is_part_of_world = true,
             .goes_stale = true,
             .part_of = network_id,
             .alias_wording = street_wording},
            {.kind = junction_id,
             .needs_world = true,
             .is_part_of_world = true,
             .selected_with = road_id,
             .alias_wording = street_wording},
            {.kind = network_id, .needs_world = true, .is_part_of_world = true}};
  }

  std::vector<Section> sections() const override {
    return {named_section<RoadSpec>("roads", road_id, read_road),
            named_section<NetworkSpec>("networks", network_id, read_network)};
  }

  SettingsKeys settings_keys() const override {
    return {.of_rules = read_road_rules, .of_limits = read_limits_of_roads};
  }

  void resolve(Project& project, Findings& mistakes) const override {
    check_road_names(project, mistakes);
    share_out_railways(project);
    load_locks(project, mistakes);
  }

  void adopt_by_content(NewProject& project) const override { adopt_networks(project); }

  std::vector<Inputs> undeclared_sources(const Project& project) const override {
    std::vector<Inputs> all{{.sources = {locks_file}}};
    for (const auto& network : project.declared<NetworkSpec>())
      all.push_back({network.subject, with_side_files(project, network.spec.file.source)});
    return all;
  }

  void follow_indexes(Graph& graph) const override {
    follow_networks(graph);
    follow_settling_indexes(graph);
    follow_roads_to_judge(graph);
    follow_locks(graph);
    follow_squares_to_audit(graph);
    follow_paved(graph);
  }

  void settle(Build& build) const override {
    read_roads(build);
    settle_roads(build);
    update_engine_settings(build);
    surface_roads(build);
    audit_surfaces(build);
    judge_roads(build);
    judge_locks(build);
  }

  std::vector<Earthwork> earthworks(Build& build) const override { return road_earthworks(build); }

  void finish(Build& build, const Wanted& wanted) const override { mesh_roads(build, wanted); }

  void describe(const Build& build, const Asset& asset, Json& facts) const override {
    if (asset.subject.asset.is(road_id)) describe_road(build.world(), asset.subject.asset.name(), facts);
  }

  void exhibit(Build& build, const Asset& asset, ExhibitWriter& /*writer*/) const override {
    build.graph.put(later_exhibits_index, asset.subject.asset.text(), "");
  }

  void exhibit_later(Build& build, const AssetId& id, const std::string& /*entry*/,
                     ExhibitWriter& writer) const override {
    exhibit_paving(build, id, writer);
  }

  void exhibit_rest(Build& build) const override {
    if (build.has_world) exhibit_refused_roads(build);
  }

  void add_to_preview(Build& build, Preview& preview) const override { add_roads_to_preview(build, preview); }
};

}  // namespace

const AssetKind& road_kind() {
  static const RoadKind kind;
  return kind;
}

}  // namespace bakewell
