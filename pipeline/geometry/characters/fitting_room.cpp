#include "geometry/characters/fitting_room.h"

#include <algorithm>
#include <functional>
#include <map>

#include "core/groups.h"
#include "geometry/characters/piece_names.h"
#include "geometry/characters/posed_cover.h"
#include "geometry/characters/skin_patches.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/skinning.h"

namespace bakewell {
namespace {

constexpr size_t spots_on_a_body = 12'000;
constexpr size_t most_spots_an_outfit = 2500;
constexpr size_t most_places = 300;

// An outfit that is farther than this from where it should be has a finding that says more.
constexpr double most_drift_m = 0.01;

// An outfit is worn in place of a piece if it lies over or under this much of it...
constexpr double least_span_of_piece = 0.5;
// ...or this much, when the two are named for the same part of the body.
constexpr double least_span_of_namesake = 0.05;
// Of that. Two versions of a part cross each other all over, where a garment is outside or has sunk in.
constexpr double least_crossing = 0.15;

// An outfit is buried if this much of it is under the skin...
constexpr double least_cloth_buried = 0.3;
// ...and it is no small thing that belongs there, as eyes and teeth are. Of the body's area.
constexpr double least_skin_over_buried = 0.025;

constexpr double least_suspect_share = 0.01;
constexpr size_t most_poses_searched = 3;

std::vector<Shape> levels_in(const Model& model, const Frames& frames) {
  std::vector<Shape> levels(static_cast<size_t>(level_count(model)));
  for (int level = 0; level < count_of(levels); ++level) levels[level] = posed_shape(model, level, frames);
  return levels;
}

double area_m2_of(const std::vector<Triangle>& triangles) {
  double sum_m2 = 0;
  for (const Triangle& triangle : triangles) sum_m2 += glm::length(normal_of(triangle)) / 2;
  return sum_m2;
}

Names names_of(const Model& outfit, const std::string& file_name) {
  Names names{file_name};
  for (const Part& part : outfit.parts) names.push_back(base_name(outfit, part.node));
  sort_unique(names);
  return names;
}

bool lacks_bones(const Model& outfit, const Wearing& wearing) {
  return std::any_of(outfit.parts.begin(), outfit.parts.end(), [&](const Part& part) {
    const std::vector<int> nodes = weighted_nodes(outfit, part);
    return std::any_of(nodes.begin(), nodes.end(), [&](int node) { return wearing.twin_of(node) < 0; });
  });
}

}  // namespace

FittingRoom::FittingRoom(Model body, std::vector<Stance> stances)
    : body_(std::move(body)),
      anatomy_(anatomy_of(body_)),
      bind_frames_(bind_frames(anatomy_.skeleton)),
      skin_(levels_in(body_, bind_frames_), spots_on_a_body),
      stances_(std::move(stances)),
      posed_(stances_.size()),
      is_whole_(spans_skeleton(anatomy_.coverage(), anatomy_.skeleton)) {
  for (const MeshPiece& piece : anatomy_.pieces) {
    if (!spans_skeleton(piece.coverage, anatomy_.skeleton)) parts_.push_back(&piece);
  }
  std::map<const Part*, const MeshPiece*> by_part;
  for (const PlacedPart& placed : skin_.finest()) {
    const auto piece =
        std::find_if(anatomy_.pieces.begin(), anatomy_.pieces.end(),
                     [name = base_name(body_, placed.part->node)](const MeshPiece& own) { return own.name == name; });
    by_part[placed.part] = piece == anatomy_.pieces.end() ? nullptr : &*piece;
  }
  for (const SampledSkin::Spot& spot : skin_.spots())
    pieces_.push_back(by_part.at(find_triangle(skin_.finest(), spot.triangle).first));
}

int FittingRoom::bone_at(size_t spot) const {
  const auto [part, first] = find_triangle(skin_.finest(), skin_.spots()[spot].triangle);
  if (part->skin < 0) return part->node;
  // Each vertex has its heaviest bone first.
  return body_.skins[part->skin].joints[part->joints[part->indices[first] * part->influence_count()]];
}

Names FittingRoom::replaced_pieces(const CoveredSkin& cover, const Names& own_names) const {
  Names own_parts;
  std::transform(own_names.begin(), own_names.end(), std::back_inserter(own_parts), body_part_named);
  std::erase(own_parts, "");
  const bool is_plainly_garment = std::any_of(own_names.begin(), own_names.end(), is_named_as_garment) &&
                                  std::all_of(own_names.begin(), own_names.end(),
                                              [](const std::string& name) { return body_part_in(name).empty(); });
  Names names;
  for (const MeshPiece* part : parts_) {
    const MeshPiece& piece = *part;
    const auto area_m2_in = [&](const std::vector<CoveredSkin::Layer>& layers) {
      const auto is_on_it = [&](const CoveredSkin::Layer& layer) { return pieces_[layer.spot] == &piece; };
      return cover.area_a_spot_m2() * static_cast<double>(std::count_if(layers.begin(), layers.end(), is_on_it));
    };
    const double over_m2 = area_m2_in(cover.covered());
    const double under_m2 = area_m2_in(cover.sunken());
    const double span = (over_m2 + under_m2) / piece.coverage.area_m2();
    const bool crosses = std::min(over_m2, under_m2) > least_crossing * (over_m2 + under_m2);
    const bool is_namesake = contains(own_parts, body_part_named(piece.name));
    const bool may_be_its_twin = !is_whole_ || (crosses && !is_plainly_garment);
    if ((is_namesake && span >= least_span_of_namesake) || (may_be_its_twin && span >= least_span_of_piece))
      names.push_back(piece.name);
  }
  return names;
}

std::vector<Poke> FittingRoom::pokes_at_level_0(const CoveredSkin& cover, double cloth_m2) const {
  std::vector<Poke> sunken = sunken_places(skin_, cover);
  if (sunken.empty()) return {};
  const double sunken_m2 = cover.area_a_spot_m2() * static_cast<double>(sunken.size());

  const double body_m2 = skin_.area_a_spot_m2() * spots_on_a_body;
  const bool is_buried =
      sunken_m2 >= least_cloth_buried * cloth_m2 && std::min(sunken_m2, cloth_m2) >= least_skin_over_buried * body_m2;
  return is_buried ? sunken : holes_in_cloth(skin_, cover);
}

FittingRoom::PosedBody& FittingRoom::posed(size_t stance) {
  PosedBody& body = posed_[stance];
  if (!body.frames.empty()) return body;
  body.frames = frames_of(anatomy_.skeleton, stances_[stance].locals);
  body.triangles = front_faces_of(posed_shape(body_, 0, body.frames));
  return body;
}

std::optional<Penetration> FittingRoom::worst_in_poses(const CoveredSkin& cover, const Model& outfit,
                                                       const Wearing& wearing, const Shape& worn, const Bvh& cloth) {
  if (stances_.empty()) return std::nullopt;
  std::vector<CoveredSkin::Layer> layers = cover.sound();
  // Limbs are bound to brush through a sword or a shield. A rigid thing must clear only the skin of its own bone.
  std::erase_if(layers, [&](const CoveredSkin::Layer& layer) {
    const Part& part = *find_triangle(worn, layer.cloth.triangle).first;
    if (part.skin >= 0) return false;
    const int carrier = wearing.carrier_of(part);
    return carrier < 0 || wearing.twin_of(carrier) != bone_at(layer.spot);
  });
  if (layers.empty()) return std::nullopt;
  const PosedCover followed(skin_, std::move(layers), outfit, worn, cloth);
  std::vector<std::pair<double, size_t>> suspects;
  for (size_t stance = 0; stance < stances_.size(); ++stance) {
    const double share = followed.suspect_share(posed(stance).triangles, wearing.frames_on(posed(stance).frames));
    if (share >= least_suspect_share) suspects.emplace_back(share, stance);
  }
  std::sort(suspects.begin(), suspects.end(), std::greater{});
  suspects.resize(std::min(suspects.size(), most_poses_searched));
  std::optional<Penetration> worst;
  for (const auto& [share, stance] : suspects) {
    PosedBody& body = posed(stance);
    if (!body.tree) body.tree.emplace(body.triangles);
    Penetration found = summary_of(followed.pokes(*body.tree, wearing.frames_on(body.frames)), cover);
    found.stance = stance;
    if (found.share > (worst ? worst->share : 0)) worst = std::move(found);
  }
  return worst;
}

Penetration FittingRoom::summary_of(const std::vector<Poke>& pokes, const CoveredSkin& cover) const {
  if (pokes.empty()) return {};
  const Poke& deepest =
      *std::max_element(pokes.begin(), pokes.end(), [](const Poke& a, const Poke& b) { return a.depth_m < b.depth_m; });
  Penetration found{.share = cover.share_of(pokes.size()),
                    .area_m2 = cover.area_a_spot_m2() * static_cast<double>(pokes.size()),
                    .depth_m = deepest.depth_m,
                    .bone = body_.nodes[bone_at(deepest.spot)].name};
  for (size_t i = 0; i < pokes.size(); i += pokes.size() / most_places + 1)
    found.places.push_back({pokes[i].place.x, pokes[i].place.y, pokes[i].place.z});
  return found;
}

Fit FittingRoom::fit(const Model& outfit, const std::vector<int>& levels, const std::string& file_name) {
  const Skeleton own = skeleton_of(outfit);
  const Wearing wearing(outfit, own, anatomy_.skeleton);
  Fit fit{measure_binding(outfit, own, anatomy_.skeleton, skin_.tree(0))};
  if (!fit.binding.is_attached || !fit.binding.absent_carriers.empty() || lacks_bones(outfit, wearing) ||
      !fit.binding.faults(most_drift_m, 0).empty())
    return fit;

  const Frames frames = wearing.frames_on(bind_frames_);
  const Shape worn = posed_shape(outfit, std::max(0, levels.front()), frames);
  const Bvh cloth(front_faces_of(worn));
  fit.cloth_m2 = area_m2_of(cloth.triangles);
  CoveredSkin cover(skin_, cloth, most_spots_an_outfit);
  fit.replaced = replaced_pieces(cover, names_of(outfit, file_name));
  cover.forget([&](size_t spot) { return pieces_[spot] != nullptr && contains(fit.replaced, pieces_[spot]->name); });

  if (const std::vector<Poke> pokes = pokes_at_level_0(cover, fit.cloth_m2); !pokes.empty()) {
    const size_t meant_to_be_covered = cover.covered().size() + cover.sunken().size();
    fit.penetrations.push_back(summary_of(pokes, cover));
    fit.penetrations.back().share = static_cast<double>(pokes.size()) / static_cast<double>(meant_to_be_covered);
  }
  if (levels.front() == 0) {
    if (auto worst = worst_in_poses(cover, outfit, wearing, worn, cloth)) fit.penetrations.push_back(std::move(*worst));
  }
  for (int level = 1; level < std::min(skin_.level_count(), count_of(levels)); ++level) {
    if (levels[level] < 0) continue;
    const std::vector<Poke> pokes = cover.pokes(level, Bvh(front_faces_of(posed_shape(outfit, levels[level], frames))));
    if (!pokes.empty()) fit.penetrations.emplace_back(summary_of(pokes, cover)).level = level;
  }
  return fit;
}

}  // namespace bakewell
