#include "kinds/cell/cell_step.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/paths.h"
#include "formats/cell_model.h"
#include "formats/glb_images.h"
#include "formats/road_model.h"
#include "geometry/cells/clumps.h"
#include "geometry/cells/ground_levels.h"
#include "geometry/meshes/authored.h"

namespace bakewell {
namespace {

constexpr int64_t cell_bytes_a_sample = 80;
// Under the coarsest level of a road, which may have sunk.
constexpr double ground_clearance_m = paving_leeways.back().up_m + 0.02;

Vec3 shifted(Vec3 place, Vec2 shift) { return at_height(place.xy() + shift, place.z); }

glm::vec3 offset_between(Vec3 from, Vec3 to) { return {to.x - from.x, to.z - from.z, to.y - from.y}; }

void move_positions(Floats& positions, const glm::vec3& offset) {
  for (size_t i = 0; i < positions.size(); ++i) positions[i] += offset[static_cast<int>(i % 3)];
}

/// As a graphics card holds them.
int64_t bytes_of_parts(const std::vector<Part>& parts) {
  constexpr size_t most_short_indexed = 65'535;
  size_t bytes = 0;
  for (const Part& part : parts) {
    Part::for_each_stream(part, [&](const auto& stream) { bytes += bytes_of(stream).size(); });
    bytes += part.indices.size() * (part.vertex_count() < most_short_indexed ? 2 : 4);
  }
  return static_cast<int64_t>(bytes);
}

int64_t bytes_of_collision(const BareMesh& mesh) {
  return static_cast<int64_t>(bytes_of(mesh.positions).size() + bytes_of(mesh.indices).size());
}

std::vector<LevelCost> costs_of_levels(const Model& levels, const std::vector<double>& distances_m) {
  std::vector<LevelCost> costs;
  costs.reserve(distances_m.size());
  for (const double from_m : distances_m) costs.push_back({from_m});
  for (const Part& part : levels.parts) {
    costs.at(part.level).triangles += static_cast<int64_t>(part.triangle_count());
    costs.at(part.level).draws += int64_t{!part.indices.empty()};
  }
  return costs;
}

/// The props of one mesh are instanced, and any of them may be at a farther level than the nearest is.
void add_cost_of_props(const PropForm& form, int64_t count, std::vector<LevelCost>& chain) {
  const std::vector<LevelCost> each = costs_of_levels(form.levels, form.distances_m);
  chain.resize(each.size());
  int64_t draws = 0;
  int64_t triangles = 0;
  for (size_t level = each.size(); level-- > 0;) {
    draws += each[level].draws;
    triangles = std::max(triangles, each[level].triangles);
    chain[level] = {each[level].from_m, chain[level].triangles + count * triangles, draws};
  }
}

class CellWriter {
 public:
  CellWriter(StepContext& step, const CellRecipe& recipe)
      : step_(step),
        recipe_(recipe),
        place_(recipe.place),
        props_(recipe.props),
        pivot_(place_.pivot()),
        scene_(place_.name(), shifted(pivot_, recipe.shift)),
        collision_(place_.name(), shifted(pivot_, recipe.shift)),
        colour_of_(
            [&recipe](const std::string& name) { return rgb_of(colour_of_material(name, recipe.spec.palette)); }),
        painter_(place_.bounds(), picture_side_for(place_.bounds(), recipe.spec.viewing.proxy()),
                 colour_of_(terrain_material)),
        proxy_{pivot_},
        written_{.cost = {place_.bounds()}} {}

  WrittenCell write() && {
    std::array<Chain, 3> chains;
    side_by_side({[&] { chains[0] = ground_chain(); },
                  [&] {
                    chains[1] = paving_chain("roads", false);
                    chains[2] = paving_chain("structures", true);
                  }});
    for (Chain& chain : chains) add_chain(std::move(chain));
    add_props();
    step_.in_parts(2, [&](size_t part, StepContext& own) {
      if (part == 0) store_scenes(own);
      if (part == 1) store_own_proxy(own);
    });
    return std::move(written_);
  }

 private:
  /// The terrain, the roads or the structures.
  struct Chain {
    std::string name;
    std::vector<double> distances_m;
    Model levels;
    BareMesh collision;
  };

  void store_scenes(StepContext& step) {
    const std::string file = scene_.glb();
    written_.file_bytes = static_cast<int64_t>(file.size());
    written_.file = step.store(file);
    written_.collision = step.store(collision_.glb());
  }

  void store_own_proxy(StepContext& step) {
    proxy_.picture = painter_.picture();
    written_.proxy = store_proxy(step, place_, std::move(proxy_), recipe_.spec.viewing, recipe_.shift);
  }

  void extend(const Bounds& about_pivot) {
    const Vec3 pivot = shifted(pivot_, recipe_.shift);
    const glm::dvec3 low = about_pivot.low + glm::dvec3(pivot.x, pivot.z, pivot.y);
    const glm::dvec3 high = about_pivot.high + glm::dvec3(pivot.x, pivot.z, pivot.y);
    written_.extent.add({{low.x, low.y, low.z}, {high.x, high.y, high.z}});
  }

  void add_chain(Chain chain) {
    if (chain.collision.indices.empty()) return;
    extend(bounds_of({{nullptr, chain.collision.positions}}));
    written_.cost.chains["the " + chain.name] = costs_of_levels(chain.levels, chain.distances_m);
    written_.cost.own_bytes += bytes_of_parts(chain.levels.parts) + bytes_of_collision(chain.collision);
    scene_.add_levels(chain.name, std::move(chain.levels));
    collision_.add(std::move(chain.collision), {{chain.name}});
  }

  /// Paints the roads too, as it has their pieces at hand.
  GroundPatch survey_ground() {
    GroundPatch patch(place_.cells, place_.at, load_window(step_, recipe_.window.value));
    if (recipe_.meets_another_landscape) patch.keep_edge_of_landscape();
    std::vector<Piece> decks;
    for (const Hash& blob : recipe_.pieces) {
      auto piece = step_.blobs().load<Piece>(blob);
      patch.add_road(piece, ground_clearance_m, recipe_.tunnel_roof_m);
      if (piece.structure == Structure::none) painter_.paint(piece, colour_of_);
      if (piece.structure == Structure::bridge) decks.push_back(std::move(piece));
    }
    for (const Piece& deck : decks) painter_.paint(deck, colour_of_);
    for (const Box& hole : recipe_.holes) patch.add_hole(hole);
    for (const Prop* prop : props_on_terrain()) patch.add_seat(prop->at.xy());
    return patch;
  }

  std::vector<Prop*> props_on_terrain() {
    std::vector<Prop*> props;
    for (PropsInCell& placed : props_) {
      for (Prop& prop : placed.props) {
        if (prop.is_on_terrain) props.push_back(&prop);
      }
    }
    return props;
  }

  /// A placement takes the ground between four samples to be curved. Where they are far apart, the mesh's flat
  /// triangles may be a metre from that.
  void seat_props(const std::vector<std::optional<double>>& seats_z) {
    const std::vector<Prop*> props = props_on_terrain();
    for (size_t i = 0; i < props.size(); ++i) {
      const double z = seats_z[i].value_or(props[i]->at.z);
      if (std::abs(z - props[i]->at.z) > footing_error_m) props[i]->at.z = round_mm(z);
    }
  }

  Chain ground_chain() {
    const Layout& terrain = place_.cells.terrain;
    GroundLevels ground = mesh_ground(survey_ground(), terrain, recipe_.spec.viewing);
    Model levels{.materials = {road_material(terrain_material, recipe_.spec.palette)}};
    std::vector<double> distances_m;
    for (const Detail& detail : recipe_.spec.viewing.ground_levels()) {
      Part& part = levels.parts.emplace_back(ground_part(ground.levels[distances_m.size()], terrain, pivot_));
      part.material = 0;
      part.level = count_of(distances_m);
      distances_m.push_back(detail.from_m);
    }
    BareMesh collision{levels.parts[0].positions, levels.parts[0].indices};
    proxy_.ground = std::move(ground.proxy);
    seat_props(ground.seats_z);
    return {"terrain", distances_m, std::move(levels), std::move(collision)};
  }

  Chain paving_chain(const std::string& name, bool of_structures) {
    Model levels;
    BareMesh collision;
    for (const PavingInCell& paving : recipe_.paving) {
      if (paving.is_structure != of_structures) continue;
      auto form = step_.blobs().load<PavingForm>(paving.form);
      const glm::vec3 offset = offset_between(pivot_, form.pivot);
      for (Part& part : form.levels.parts) move_positions(part.positions, offset);
      move_positions(form.collision.positions, offset);
      merge_road_parts(levels, form.levels);
      collision.add(form.collision.positions, form.collision.indices);
      if (!form.far.colours.empty()) proxy_.structures.push_back(moved(std::move(form.far), offset));
    }
    return {name, paving_distances_m(), std::move(levels), std::move(collision)};
  }

  std::vector<NamedTransform> nodes_of(const PropsInCell& placed) const {
    std::vector<NamedTransform> nodes;
    for (const Prop& prop : placed.props) {
      // Numbered within the cell, so that a new prop elsewhere leaves it as it is.
      nodes.push_back(
          {plain_node_name(fmt::format("{}_{}", placed.owner.name(), nodes.size())),
           upright_transform(at_height(prop.at.xy() - pivot_.xy(), prop.at.z - pivot_.z), prop.heading_deg)});
    }
    return nodes;
  }

  void add_placement(const PropsInCell& placed, PropForm form, std::vector<FarMesh>& far_props) {
    const std::vector<NamedTransform> nodes = nodes_of(placed);
    const Bounds bounds = bounds_of(shape_of(form.levels, form.levels.parts, 0));
    const glm::dvec3 farthest = glm::max(glm::abs(bounds.low), glm::abs(bounds.high));
    const double reach_m = std::hypot(farthest.x, farthest.z);
    for (const NamedTransform& node : nodes) {
      const Pose pose = Pose::of(node.transform);
      extend({pose.translation + glm::dvec3(-reach_m, bounds.low.y, -reach_m),
              pose.translation + glm::dvec3(reach_m, bounds.high.y, reach_m)});
      painter_.paint(far_props.emplace_back(moved(form.far, pose.translation, pose.rotation)), pivot_);
    }
    const std::string name = "mesh/" + placed.mesh;
    add_cost_of_props(form, count_of(nodes), written_.cost.chains[name]);
    written_.cost.shared_bytes[name] = bytes_of_parts(form.levels.parts) + bytes_of_collision(form.collision);
    written_.cost.shared_bytes.merge(form.texture_bytes);
    for (Image& image : form.levels.images) image.path = uri_of(relative_path(image.path, folder_of(place_.path())));
    scene_.add_props(placed.mesh, placed.form.value().hex().substr(0, 16), std::move(form.levels), nodes);
    if (placed.collides) collision_.add(std::move(form.collision), nodes);
  }

  void add_props() {
    std::vector<FarMesh> far_props;
    for (const PropsInCell& placed : props_)
      add_placement(placed, step_.blobs().load<PropForm>(placed.form.value()), far_props);
    proxy_.props = fit_props(std::move(far_props), recipe_.spec.viewing.proxy(), most_prop_triangles_of_cell);
  }

  StepContext& step_;
  const CellRecipe& recipe_;
  const CellPlace& place_;
  std::vector<PropsInCell> props_;
  Vec3 pivot_;
  CellScene scene_;
  CollisionScene collision_;
  ColourOf colour_of_;
  GroundPainter painter_;
  Proxy proxy_;
  WrittenCell written_;
};

WrittenCell make_cell(StepContext& step, const CellRecipe& recipe) {
  const Cell size = recipe.window.value.size;
  step.expect_memory(cell_bytes_a_sample * size.x * size.y);
  return CellWriter(step, recipe).write();
}

constexpr Step cell_step({"cell", 1, true}, make_cell);

}  // namespace

void Extent::add(const Extent& other) {
  for (size_t axis = 0; axis < 3; ++axis) {
    low[axis] = std::min(low[axis], other.low[axis]);
    high[axis] = std::max(high[axis], other.high[axis]);
  }
}

WrittenProxy store_proxy(StepContext& step, const CellPlace& place, Proxy proxy, const Viewing& viewing, Vec2 shift) {
  BakedProxy baked = bake_proxy(proxy, place.cells.terrain);
  WrittenProxy written{.triangles = static_cast<int64_t>(baked.part.triangle_count())};
  for (const FarMesh& standing : proxy.props) written.standing_props += standing.count;
  written.file = step.store(proxy_glb(place.name(), shifted(proxy.pivot, shift), std::move(baked)));
  if (!place.has_group()) return written;
  // Here, so that a group which is made again for one cell's sake does not shrink all the others' too.
  const CellPlace group = place.group();
  proxy.picture = proxy.picture.part_of(group.bounds(), picture_side_for(group.bounds(), group.detail(viewing)));
  written.form = step.store(to_bytes(proxy));
  return written;
}

std::optional<WrittenCell> write_cell(Build& build, const CellRecipe& recipe) {
  auto written = build.engine.try_run(recipe.place.id(), cell_step, recipe);
  return written ? std::optional(std::move(written->value)) : std::nullopt;
}

}  // namespace bakewell
