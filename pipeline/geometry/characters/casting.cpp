#include "geometry/characters/casting.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "core/geometry.h"
#include "core/groups.h"
#include "geometry/characters/piece_names.h"

namespace bakewell {
namespace {

constexpr double same_joint_m = 0.001;
// Of a garment's surface, what must lie on bones that a body has for it to be meant for that body.
constexpr double least_share_bound = 0.5;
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

/// A member, with what is asked of it again and again.
struct Actor {
  explicit Actor(const CastMember& member)
      : skeleton(member.anatomy->skeleton),
        index(skeleton),
        coverage(member.anatomy->coverage()),
        area_m2(coverage.area_m2()),
        spans(spans_skeleton(coverage, skeleton)),
        is_body(member.is_declared_body) {
    const std::vector<MeshPiece>& pieces = member.anatomy->pieces;
    const Names garments = garment_pieces(*member.anatomy);
    for (const MeshPiece& piece : pieces) {
      if (!std::binary_search(garments.begin(), garments.end(), piece.name)) undressed.add(piece.coverage);
    }
    Names parts{body_part_named(member.file_name)};
    for (const MeshPiece& piece : pieces) parts.push_back(body_part_named(piece.name));
    has_torso = contains(parts, "torso");
    const auto is_garment = [](const MeshPiece& piece) { return is_named_as_garment(piece.name); };
    is_named_garment = !has_torso && !contains(parts, "head") &&
                       (is_named_as_garment(member.file_name) || std::all_of(pieces.begin(), pieces.end(), is_garment));
    std::vector<bool> is_needed(skeleton.size());
    for (const auto& [bone, surface] : coverage.by_bone) {
      has_own_names = has_own_names || !is_default_bone_name(skeleton[bone].name);
      for (int node = bone; node >= 0 && !is_needed[node]; node = skeleton[node].parent) is_needed[node] = true;
    }
    for (int node = 0; node < count_of(skeleton); ++node) {
      if (is_needed[node]) needed.push_back(node);
      const int above = bone_above(skeleton, node);
      const glm::dmat4 parent = above < 0 ? glm::dmat4(1) : to_glm(skeleton[above].bind);
      parents.push_back(above < 0 && !skeleton[node].is_bone ? skeleton[node].parent : above);
      offsets.emplace_back(above < 0 ? Pose::of(skeleton[node].rest).translation
                                     : glm::dvec3(glm::inverse(parent) * to_glm(skeleton[node].bind)[3]));
      parent_scales.push_back(scale_of(parent));
    }
  }

  /// -1 unless it has a bone of that name.
  int bone_named(const std::string& name) const {
    const int node = index.find(name);
    return node >= 0 && skeleton[node].is_bone ? node : -1;
  }
  double share_on(int bone) const {
    const auto found = coverage.by_bone.find(bone);
    return found == coverage.by_bone.end() ? 0 : found->second.area_m2 / area_m2;
  }

  const Skeleton& skeleton;
  BoneIndex index;
  Coverage coverage;
  Coverage undressed;  ///< Less the pieces that are worn over the rest.
  double area_m2;
  bool spans;
  bool is_body;
  bool has_torso = false;
  bool is_named_garment = false;
  bool has_own_names = false;
  std::vector<int> needed;  ///< The nodes that carry it, and those above them.
  // For each node.
  std::vector<int> parents;
  std::vector<glm::dvec3> offsets;  ///< In its parent's space.
  std::vector<double> parent_scales;
};

/// How one mesh's bones agree with a body's.
struct Kinship {
  double share_bound = 0;
  double misfit_m = 0;  ///< The most by which a joint lies elsewhere on its parent.
  int joints_compared = 0;
  bool hangs_beside_a_bone = false;  ///< A bone that the body lacks is under one that it has, and that is its own.

  bool is_exact() const { return share_bound > 0.999 && misfit_m <= same_joint_m; }
};

Kinship compare_bones(const Actor& mesh, const Actor& body) {
  Kinship kinship;
  for (const int node : mesh.needed) {
    const int twin = body.bone_named(mesh.skeleton[node].name);
    const int parent = mesh.parents[node];
    const int parents_twin = parent < 0 ? -1 : body.bone_named(mesh.skeleton[parent].name);
    if (twin < 0) {
      const bool is_beside = parents_twin >= 0 && !is_default_bone_name(mesh.skeleton[parent].name);
      kinship.hangs_beside_a_bone = kinship.hangs_beside_a_bone || is_beside;
      continue;
    }
    kinship.share_bound += mesh.share_on(node);
    if (parents_twin < 0 || parents_twin != body.parents[twin]) continue;
    ++kinship.joints_compared;
    const double gap_m = glm::distance(mesh.offsets[node], body.offsets[twin]) * body.parent_scales[twin];
    kinship.misfit_m = std::max(kinship.misfit_m, gap_m);
  }
  return kinship;
}

/// Nothing if the mesh is not meant for the body's skeleton. One that is may still be wrong on it.
std::optional<Kinship> kinship_of(const Actor& mesh, const Actor& body) {
  if (!body.coverage.is_skinned) return std::nullopt;
  const Kinship kinship = compare_bones(mesh, body);
  const bool has_bones = mesh.skeleton[mesh.coverage.by_bone.begin()->first].is_bone;
  // Names that any rig or any prop may have count only where the joints agree too.
  const bool is_plain = !has_bones || (!mesh.has_own_names && !mesh.is_named_garment);
  const bool is_kin = is_plain
                          ? kinship.is_exact() && kinship.joints_compared > 0
                          : kinship.share_bound >= least_share_bound || (!mesh.spans && kinship.hangs_beside_a_bone);
  return is_kin ? std::optional(kinship) : std::nullopt;
}

struct Overlap {
  double in_common = 0;    ///< The share of one's surface that is on bones which the other moves too.
  bool is_reached = true;  ///< The other has something as high and as low as each of its large bones.
};

Overlap overlap_of(const Actor& mesh, const Actor& other) {
  Overlap overlap;
  const double total_m2 = other.undressed.area_m2();
  for (const auto& [bone, surface] : other.undressed.by_bone) {
    const double share = surface.area_m2 / total_m2;
    if (mesh.share_on(mesh.bone_named(other.skeleton[bone].name)) >= least_use_of_bone * share) {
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

bool may_be_whole(const Actor& mesh) { return mesh.spans && !mesh.is_named_garment; }

bool is_less_than(const Actor& mesh, const Actor& other) {
  const auto kinship = kinship_of(mesh, other);
  // Another beast may have a spine and a head by the same names, but it has bones of its own too.
  if (!kinship || (kinship->share_bound < 0.999 && kinship->misfit_m > same_joint_m)) return false;
  if (is_as_whole_as(mesh, other)) return false;
  const bool is_outreached = overlap_of(other, mesh).is_reached && !overlap_of(mesh, other).is_reached;
  return other.is_body || is_outreached || is_as_whole_as(other, mesh);
}

class Casting {
 public:
  explicit Casting(const std::vector<CastMember>& members) {
    actors_.reserve(members.size());
    for (const CastMember& member : members) actors_.emplace_back(member);
  }

  Cast cast() && {
    find_whole_characters();
    find_torsos_of_kits();
    std::sort(bodies_.begin(), bodies_.end());
    Cast cast{bodies_, std::vector<std::vector<size_t>>(actors_.size())};
    for (const size_t mesh : others()) {
      for (const auto& [body, kinship] : best_bodies_for(actors_[mesh])) cast.outfits[body].push_back(mesh);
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
      if (!kinship) continue;
      found.emplace_back(body, *kinship);
      most_bound = std::max(most_bound, kinship->share_bound);
    }
    std::erase_if(found, [&](const auto& item) { return item.second.share_bound < most_bound - 1e-6; });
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
