#include "geometry/characters/casting.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "core/geometry.h"
#include "core/groups.h"
#include "geometry/characters/kinship.h"

namespace bakewell {
namespace {

// A body that fits this much worse than the best is still as likely to be the one meant.
constexpr double rival_margin = 1.1;

// For one mesh to be as whole as another: the share of the other's surface on bones that both move...
constexpr double least_share_in_common = 0.5;
// ...where to move a bone is to give it this much of the share that the other does.
constexpr double least_use_of_bone = 0.15;
constexpr double least_share_of_large_bone = 0.02;
// With fewer bones, a shirt may well move them all, and only its height tells it from a body.
constexpr size_t fewest_telling_bones = 10;
constexpr double least_height_of_peer = 0.9;
constexpr size_t fewest_bones_of_a_torso = 4;
// Of a body's height.
constexpr double farthest_joint_of_a_garment = 0.25;

struct Overlap {
  double in_common = 0;    ///< The share of one's surface that is on bones which the other moves too.
  bool is_reached = true;  ///< The other has something as high and as low as each of its large bones.
};

Overlap overlap_of(const Actor& mesh, const Actor& other) {
  Overlap overlap;
  const double total_m2 = other.undressed.area_m2();
  for (const auto& [bone, surface] : other.undressed.by_bone) {
    const double share = surface.area_m2 / total_m2;
    if (mesh.share_on(mesh.twin_of(other, bone)) >= least_use_of_bone * share) {
      overlap.in_common += share;
    } else if (share >= least_share_of_large_bone) {
      overlap.is_reached =
          overlap.is_reached && surface.height_m >= mesh.coverage.low[1] && surface.height_m <= mesh.coverage.high[1];
    }
  }
  const bool is_short = mesh.coverage.height_m() < least_height_of_peer * other.undressed.height_m();
  if (is_short && other.coverage.by_bone.size() < fewest_telling_bones) overlap.is_reached = false;
  return overlap;
}

/// Whether `mesh` has nearly all that `other` has.
bool is_as_whole_as(const Actor& mesh, const Actor& other) {
  const Overlap overlap = overlap_of(mesh, other);
  return overlap.is_reached && overlap.in_common >= least_share_in_common;
}

/// As a bow or a flag is.
bool is_a_prop(const Actor& mesh) {
  return mesh.coverage.by_bone.size() < (mesh.has_own_names ? 2 : fewest_telling_bones);
}

bool is_plainly_worn(const Actor& mesh) {
  return mesh.has_bones && (mesh.is_named_garment || (mesh.coverage.is_skinned && !mesh.spans));
}

bool may_be_whole(const Actor& mesh) { return mesh.spans && !mesh.is_named_garment; }

/// Two beasts may have a spine and a head by the same names. `mesh` must span its skeleton.
bool is_another_beast(const Actor& mesh, const Actor& other, const Kinship& kinship) {
  if (kinship.is_exact() && !kinship.has_other_parents && kinship.farthest_joint_m <= same_joint_m) return false;
  const bool has_own_bones = kinship.share_bound < 0.999 && kinship.misfit_m > same_joint_m;
  const bool has_own_build = kinship.has_other_parents && mesh.skeleton.size() < other.skeleton.size() / 2;
  const bool is_elsewhere =
      !kinship.is_exact() && kinship.farthest_joint_m > farthest_joint_of_a_garment * other.undressed.height_m();
  return mesh.has_clips || has_own_bones || has_own_build || is_elsewhere;
}

/// A garment may be exported with its body's clips, but then it has no bones that the body lacks.
bool moves_by_itself(const Actor& mesh, const Actor& body) {
  const auto is_its_own = [&](const auto& bone) { return !body.bones_by_loose_name.contains(bone.first); };
  return mesh.has_clips && !mesh.is_named_garment &&
         std::any_of(mesh.bones_by_loose_name.begin(), mesh.bones_by_loose_name.end(), is_its_own);
}

bool is_less_than(const Actor& mesh, const Actor& other) {
  const auto kinship = kinship_of(mesh, other);
  if (!kinship || is_another_beast(mesh, other, *kinship)) return false;
  if (is_as_whole_as(mesh, other)) return false;
  const bool is_outreached = overlap_of(other, mesh).is_reached && !overlap_of(mesh, other).is_reached;
  return other.is_body || is_outreached || is_as_whole_as(other, mesh);
}

class Casting {
 public:
  explicit Casting(const std::vector<CastMember>& members) {
    actors_.reserve(members.size());
    for (const CastMember& member : members)
      actors_.emplace_back(*member.anatomy, member.file_name).is_body = member.is_declared_body;
  }

  Cast cast() && {
    find_whole_characters();
    find_torsos_of_kits();
    std::sort(bodies_.begin(), bodies_.end());
    Cast cast{bodies_, std::vector<std::vector<size_t>>(actors_.size())};
    for (const size_t mesh : others()) {
      const auto wearers = best_bodies_for(actors_[mesh]);
      for (const auto& [body, kinship] : wearers) cast.outfits[body].push_back(mesh);
      if (wearers.empty() && is_plainly_worn(actors_[mesh])) cast.unworn.push_back(mesh);
    }
    std::erase_if(cast.bodies, [&](size_t body) { return cast.outfits[body].empty() && is_a_prop(actors_[body]); });
    return cast;
  }

 private:
  std::vector<size_t> others() const {
    std::vector<size_t> found;
    for (size_t mesh = 0; mesh < actors_.size(); ++mesh) {
      if (!actors_[mesh].is_body && !actors_[mesh].coverage.by_bone.empty()) found.push_back(mesh);
    }
    return found;
  }

  void find_whole_characters() {
    std::vector<size_t> outdone;
    for (size_t mesh = 0; mesh < actors_.size(); ++mesh) {
      const Actor& own = actors_[mesh];
      if (!own.is_body && !may_be_whole(own)) continue;
      const auto outdoes_it = [&](const Actor& other) {
        return (other.is_body || may_be_whole(other)) && is_less_than(own, other);
      };
      (own.is_body || std::none_of(actors_.begin(), actors_.end(), outdoes_it) ? bodies_ : outdone).push_back(mesh);
    }
    // To be as whole as one body is enough, though another has wings.
    const std::vector<size_t> sure = bodies_;
    std::copy_if(outdone.begin(), outdone.end(), std::back_inserter(bodies_), [&](size_t mesh) {
      return std::any_of(sure.begin(), sure.end(), [&](size_t body) {
        return actors_[body].spans && is_as_whole_as(actors_[mesh], actors_[body]);
      });
    });
    for (const size_t body : bodies_) actors_[body].is_body = true;
  }

  void find_torsos_of_kits() {
    std::vector<size_t> candidates = others();
    const auto claim = [&](size_t mesh) {
      const Actor& own = actors_[mesh];
      return std::tuple(own.has_torso, own.spans, own.coverage.height_m());
    };
    std::stable_sort(candidates.begin(), candidates.end(), [&](size_t a, size_t b) { return claim(a) > claim(b); });
    for (const size_t mesh : candidates) {
      if (!stands_for_a_body(actors_[mesh], candidates)) continue;
      actors_[mesh].is_body = true;
      bodies_.push_back(mesh);
    }
  }

  bool stands_for_a_body(const Actor& mesh, const std::vector<size_t>& candidates) const {
    const size_t bones = mesh.coverage.by_bone.size();
    if (!mesh.coverage.is_skinned || (!mesh.has_torso && !mesh.spans && bones < fewest_bones_of_a_torso)) return false;
    const auto best = best_bodies_for(mesh);
    // Garments that were all exported wrongly agree with each other too, and must not pass for a kit.
    if (!best.empty() && (best.front().second.is_exact() || !mesh.has_torso)) return false;
    const bool has_fellows = std::any_of(candidates.begin(), candidates.end(), [&](size_t other) {
      const auto kinship = &actors_[other] == &mesh ? std::nullopt : kinship_of(actors_[other], mesh);
      return kinship && (best.empty() || kinship->is_exact());
    });
    // A knight may be named for his armour, and a pair of arms is all the body that a player sees.
    const bool is_a_figure =
        mesh.is_named_garment ? mesh.spans && bones >= 2 * fewest_telling_bones : bones >= fewest_telling_bones;
    return has_fellows || (best.empty() && is_a_figure);
  }

  std::vector<std::pair<size_t, Kinship>> best_bodies_for(const Actor& mesh) const {
    std::vector<std::pair<size_t, Kinship>> found;
    double most_bound = 0;
    for (const size_t body : bodies_) {
      const auto kinship = kinship_of(mesh, actors_[body]);
      if (!kinship || moves_by_itself(mesh, actors_[body])) continue;
      found.emplace_back(body, *kinship);
      most_bound = std::max(most_bound, kinship->share_named_alike);
    }
    std::erase_if(found, [&](const auto& item) { return item.second.share_named_alike < most_bound - 1e-6; });
    double least_m = infinity;
    for (const auto& [body, kinship] : found) least_m = std::min(least_m, kinship.misfit_m);
    const double most_m = std::max(same_joint_m, rival_margin * least_m);
    std::erase_if(found, [&](const auto& item) { return item.second.misfit_m > most_m; });
    return found;
  }

  std::vector<Actor> actors_;
  std::vector<size_t> bodies_;
};

}  // namespace

Cast cast_of(const std::vector<CastMember>& members) { return Casting(members).cast(); }

}  // namespace bakewell
