#include "geometry/characters/outfit_fit.h"

#include <algorithm>
#include <functional>
#include <map>

#include "core/groups.h"
#include "geometry/characters/piece_names.h"
#include "geometry/characters/posed_cover.h"
#include "geometry/characters/replacement.h"
#include "geometry/characters/skin_patches.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/skinning.h"

namespace bakewell {
namespace {

// A few spots show that an outfit is plainly sound, or plainly not. Many are looked at only where it is between the
// two.
constexpr size_t spots_for_a_glance = 360;
constexpr size_t spots_for_a_close_look = 2000;
constexpr double plainly_sound_share = 0.008;
constexpr double plainly_sound_share_in_a_pose = 0.016;
constexpr size_t plainly_enough_pokes = 40;
constexpr size_t most_places = 300;

// An outfit that is farther than this from where it should be has a finding that says more.
constexpr double most_drift_m = 0.01;

// Of the reach. Even a cape or a halo has some part as near as this to the skin of its bone.
constexpr double farthest_from_bone = 2.5;

// An outfit is buried if this much of it is under the skin...
constexpr double least_cloth_buried = 0.3;
// ...and it is no small thing that belongs there, as eyes and teeth are. Of the body's area.
constexpr double least_skin_over_buried = 0.025;
// A small one is buried all the same if this much of it lies just under the skin, and along it.
constexpr double least_cloth_lining_skin = 0.7;
constexpr float least_facing_of_a_lining = 0.9F;

constexpr double least_suspect_share = 0.025;
constexpr size_t most_poses_searched = 3;

Names names_of(const Model& outfit, const std::string& file_name) {
  Names names{file_name};
  for (const Part& part : outfit.parts) names.push_back(base_name(outfit, part.node));
  sort_unique(names);
  return names;
}

double distance_adrift_m(FittedBody& body, const Model& outfit, const Wearing& wearing) {
  const double near_m = farthest_from_bone * body.skin().reach_m();
  const Frames frames = wearing.frames_on(body.bind_pose());
  double least_m = infinity;
  for (const Part& part : outfit.parts) {
    if (part.level != 0) continue;
    const PartPoser poser(outfit, part, frames);
    for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
      const int own = part.skin < 0 ? wearing.carrier_of(part) : heaviest_bone(outfit, part, vertex);
      if (own < 0) break;
      const auto& [low, high] = body.bounds_of_bone(wearing.twin_of(own));
      const glm::dvec3 place(poser.place_of(vertex));
      least_m = std::min(least_m, glm::distance(place, glm::clamp(place, low, high)));
      if (least_m <= near_m) return 0;
    }
  }
  return std::isfinite(least_m) ? least_m : 0;
}

/// One outfit on one body, whose bones it follows.
class Fitter {
 public:
  /// `is_moved` says that the body's bones put it elsewhere than its own do.
  Fitter(FittedBody& body, const Garment& garment, const Wearing& wearing, bool is_moved, int finest_level)
      : body_(body),
        garment_(garment),
        wearing_(wearing),
        is_moved_(is_moved),
        finest_level_(finest_level),
        glance_(body.skin(), cloth(finest_level), spots_for_a_glance) {}

  const Names& set_aside_replaced(const Names& own_names) {
    replaced_ = replaced_pieces(body_, glance_, own_names);
    forget_replaced(glance_);
    may_be_a_part_ =
        !body_.is_whole() || !replaced_.empty() || (!body_.parts().empty() && !is_plainly_a_garment(own_names));

    return replaced_;
  }

  Penetration at_level_0() {
    const size_t glimpsed = sunken_places(body_.skin(), glance_).size();
    if (glimpsed == 0) return {};
    const CoveredSkin& cover = glance_.share_of(glimpsed) < plainly_sound_share ? glance_ : close_look();
    std::vector<Poke> pokes = sunken_places(body_.skin(), cover);
    if (!is_buried(cover, pokes.size())) pokes = holes_in_cloth(body_.skin(), cover, may_be_a_part_);
    if (pokes.empty()) return {};
    Penetration found = summary_of(pokes, cover);
    found.share =
        static_cast<double>(pokes.size()) / static_cast<double>(cover.covered().size() + cover.sunken().size());
    return found;
  }

  Penetration at_lower_level(int body_level, int own_level) {
    Penetration found = measure(plainly_sound_share,
                                [&](const CoveredSkin& cover) { return cover.pokes(body_level, cloth(own_level)); });
    found.level = body_level;
    return found;
  }

  Penetration in_worst_pose() {
    if (body_.stance_count() == 0) return {};
    const PosedCover glanced = followed(glance_);
    std::vector<std::pair<double, size_t>> suspects;
    for (size_t stance = 0; stance < body_.stance_count(); ++stance) {
      const double share = glanced.suspect_share(body_.posed(stance).triangles, frames_in(stance));
      if (share >= least_suspect_share) suspects.emplace_back(share, stance);
    }
    std::sort(suspects.begin(), suspects.end(), std::greater{});
    suspects.resize(std::min(suspects.size(), most_poses_searched));
    Penetration worst;
    for (const auto& suspect : suspects) {
      const size_t stance = suspect.second;
      const Bvh posed(front_faces_of(posed_shape(garment_.model, 0, frames_in(stance))));
      Penetration found = measure(plainly_sound_share_in_a_pose, [&](const CoveredSkin& cover) {
        return followed(cover).pokes(body_.posed_tree(stance), posed);
      });
      found.stance = stance;
      if (found.share > worst.share) worst = std::move(found);
    }
    return worst;
  }

 private:
  template <class FindPokes>
  Penetration measure(double sound_share, const FindPokes& find_pokes) {
    const std::vector<Poke> pokes = find_pokes(glance_);
    const bool is_plain = glance_.share_of(pokes.size()) < sound_share || pokes.size() >= plainly_enough_pokes ||
                          glance_.has_every_spot();
    return is_plain ? summary_of(pokes, glance_) : summary_of(find_pokes(close_look()), close_look());
  }

  bool is_buried(const CoveredSkin& cover, size_t sunken_count) const {
    const float most_depth_m = body_.skin().reach_m() / 2;
    const auto lining_count =
        std::count_if(cover.sunken().begin(), cover.sunken().end(), [&](const CoveredSkin::Layer& layer) {
          return std::abs(layer.cloth.facing) > least_facing_of_a_lining && layer.cloth.along > -most_depth_m;
        });
    if (cover.area_a_spot_m2() * static_cast<double>(lining_count) >= least_cloth_lining_skin * garment_.area_m2)
      return true;
    const double sunken_m2 = cover.area_a_spot_m2() * static_cast<double>(sunken_count);
    return sunken_m2 >= least_cloth_buried * garment_.area_m2 &&
           std::min(sunken_m2, garment_.area_m2) >= least_skin_over_buried * body_.skin().area_m2();
  }

  const Bvh& cloth(int level) {
    if (!is_moved_ && level < count_of(garment_.levels)) return garment_.levels[level];
    if (!worn_.contains(level))
      worn_.emplace(level, front_faces_of(posed_shape(garment_.model, level, wearing_.frames_on(body_.bind_pose()))));
    return worn_.at(level);
  }

  Frames frames_in(size_t stance) { return wearing_.frames_on(body_.posed(stance).frames); }

  void forget_replaced(CoveredSkin& cover) const {
    if (replaced_.empty()) return;
    cover.forget([&](size_t spot) {
      return body_.piece_at(spot) != nullptr && contains(replaced_, body_.piece_at(spot)->name);
    });
  }

  const CoveredSkin& close_look() {
    if (glance_.has_every_spot()) return glance_;
    if (close_look_) return *close_look_;
    CoveredSkin& cover = close_look_.emplace(body_.skin(), cloth(finest_level_), spots_for_a_close_look);
    forget_replaced(cover);
    return cover;
  }

  /// Limbs are bound to brush through a sword or a shield, so a rigid thing must clear only the skin of its own bone,
  /// and what it goes round.
  PosedCover followed(const CoveredSkin& cover) {
    std::vector<CoveredSkin::Layer> layers = cover.sound();
    std::erase_if(layers, [&](const CoveredSkin::Layer& layer) {
      const Part& part = *find_triangle(garment_.finest, layer.cloth.triangle).first;
      if (part.skin >= 0) return false;
      const int carrier = wearing_.carrier_of(part);
      const bool is_its_own = carrier >= 0 && wearing_.twin_of(carrier) == body_.bone_at(layer.spot);
      return !is_its_own && !is_wrapped(body_.skin(), cloth(0), layer.spot);
    });
    return {body_.skin(), std::move(layers), garment_, cloth(0)};
  }

  Penetration summary_of(const std::vector<Poke>& pokes, const CoveredSkin& cover) const {
    if (pokes.empty()) return {};
    const Poke& deepest = *std::max_element(pokes.begin(), pokes.end(),
                                            [](const Poke& a, const Poke& b) { return a.depth_m < b.depth_m; });
    Penetration found{.share = cover.share_of(pokes.size()),
                      .area_m2 = cover.area_a_spot_m2() * static_cast<double>(pokes.size()),
                      .depth_m = deepest.depth_m,
                      .bone = body_.skeleton()[body_.bone_at(deepest.spot)].name};
    for (size_t i = 0; i < pokes.size(); i += pokes.size() / most_places + 1)
      found.places.push_back({pokes[i].place.x, pokes[i].place.y, pokes[i].place.z});
    return found;
  }

  FittedBody& body_;
  const Garment& garment_;
  const Wearing& wearing_;
  bool is_moved_;
  int finest_level_;
  std::map<int, Bvh> worn_;
  CoveredSkin glance_;
  std::optional<CoveredSkin> close_look_;
  Names replaced_;
  bool may_be_a_part_ = false;  ///< Of a body, in a kit whose parts go deep into each other.
};

}  // namespace

Fit fit_outfit(FittedBody& body, const Garment& garment, const std::vector<int>& levels, const std::string& file_name) {
  const Wearing wearing(garment.model, garment.skeleton, body.skeleton());
  Fit fit{.binding = measure_binding(garment, body.skeleton(), body.skin().tree(0)), .cloth_m2 = garment.area_m2};
  const Binding& binding = fit.binding;
  const bool lacks_bones = std::any_of(garment.weighted_nodes.begin(), garment.weighted_nodes.end(),
                                       [&](int node) { return wearing.twin_of(node) < 0; });
  if (!binding.is_attached || !binding.absent_carriers.empty() || lacks_bones ||
      !binding.faults(most_drift_m, 0).empty())
    return fit;

  if (body.is_whole()) fit.adrift_m = distance_adrift_m(body, garment.model, wearing);
  if (fit.adrift_m > 0) return fit;

  Fitter fitter(body, garment, wearing, !binding.moved.empty(), std::max(0, levels.front()));
  fit.replaced = fitter.set_aside_replaced(names_of(garment.model, file_name));
  fit.penetrations.push_back(fitter.at_level_0());
  if (levels.front() == 0) fit.penetrations.push_back(fitter.in_worst_pose());
  for (int level = 1; level < std::min(body.skin().level_count(), count_of(levels)); ++level) {
    if (levels[level] >= 0) fit.penetrations.push_back(fitter.at_lower_level(level, levels[level]));
  }
  std::erase_if(fit.penetrations, [](const Penetration& found) { return found.places.empty(); });
  return fit;
}

}  // namespace bakewell
