#include "geometry/characters/wearing.h"

#include <algorithm>
#include <cmath>

#include "core/geometry.h"
#include "core/groups.h"

#include "geometry/meshes/skinning.h"

namespace bakewell {
namespace {

// Less than this is the rounding of floats.
constexpr double least_drift_m = 2e-5;
constexpr double same_place_m = 0.001;
constexpr double same_scale = 0.01;
constexpr size_t most_vertices_compared = 200;
// Where the moves are not plainly those of another pose, the cloth must lie this much nearer to the skin for them.
constexpr double nearness_with_no_pose = 0.7;

struct MovedVertex {
  glm::vec3 made;
  glm::vec3 worn;
  int bone = 0;

  double drift_m() const { return glm::distance(made, worn); }
};

std::vector<MovedVertex> moved_vertices(const Model& outfit, const Wearing& wearing, const Shape& made,
                                        const Shape& worn) {
  std::vector<MovedVertex> moved;
  for (size_t number = 0; number < made.size(); ++number) {
    const Part& part = *made[number].part;
    const int carrier = part.skin < 0 ? wearing.carrier_of(part) : -1;
    for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
      MovedVertex own{point_at(made[number].positions, vertex), point_at(worn[number].positions, vertex), carrier};
      if (own.drift_m() < least_drift_m) continue;
      if (part.skin >= 0) own.bone = heaviest_bone(outfit, part, vertex);
      if (own.bone >= 0) moved.push_back(own);
    }
  }
  return moved;
}

double farthest_drift_m(const std::vector<MovedVertex>& vertices) {
  double most_m = 0;
  for (const MovedVertex& vertex : vertices) most_m = std::max(most_m, vertex.drift_m());
  return most_m;
}

/// The root mean square of the distances from the skin as worn, over that as made, for the vertices that move far.
double nearness_as_worn(std::vector<MovedVertex> vertices, const Bvh& skin) {
  const double least_m = farthest_drift_m(vertices) / 2;
  std::erase_if(vertices, [&](const MovedVertex& vertex) { return vertex.drift_m() < least_m; });
  double made_m2 = 0;
  double worn_m2 = 0;
  for (size_t i = 0; i < vertices.size(); i += vertices.size() / most_vertices_compared + 1) {
    made_m2 += skin.nearest(vertices[i].made).squared_distance;
    worn_m2 += skin.nearest(vertices[i].worn).squared_distance;
  }
  return std::sqrt(worn_m2 / made_m2);
}

std::vector<MovedBone> moved_bones(const Model& outfit, const Skeleton& own, const Frames& worn,
                                   const std::vector<MovedVertex>& vertices) {
  std::vector<double> drifts_m(own.size());
  for (const MovedVertex& vertex : vertices) drifts_m[vertex.bone] = std::max(drifts_m[vertex.bone], vertex.drift_m());
  std::vector<bool> is_weighted(own.size());
  for (const Part& part : outfit.parts) {
    for (const int node : part.level == 0 ? weighted_nodes(outfit, part) : std::vector<int>{}) is_weighted[node] = true;
  }
  const auto move_of = [&](int node) { return worn[node] * glm::inverse(to_glm(own[node].bind)); };
  const double farthest_m = farthest_drift_m(vertices);
  std::vector<MovedBone> bones;
  for (int node = 0; node < count_of(own); ++node) {
    if (drifts_m[node] == 0 && !is_weighted[node]) continue;
    const glm::dmat4 move = move_of(node);
    const glm::dvec4 joint = to_glm(own[node].bind)[3];
    // One that is no vertex's heaviest has its share in the drift of others.
    MovedBone bone{own[node].name, drifts_m[node] > 0 ? drifts_m[node] : farthest_m * 0.99,
                   glm::distance(move * joint, joint), angle_between_deg(Pose::of(move).rotation, {1, 0, 0, 0}),
                   scale_of(move)};
    // A scale is right only if the skeleton is that much larger too, which even a parent with no weight shows.
    const int parent = bone_above(own, node);
    if (parent >= 0 && (is_weighted[parent] || std::abs(bone.scale - 1) > same_scale))
      bone.tear_m = glm::distance(move * joint, move_of(parent) * joint);
    if (drifts_m[node] > 0 || bone.gap_m > same_place_m || bone.turn_deg > 0.01) bones.push_back(std::move(bone));
  }
  return bones;
}

double longest_side_m(const Shape& shape) {
  const Bounds bounds = bounds_of(shape);
  const glm::dvec3 sides = bounds.high - bounds.low;
  return std::max({sides.x, sides.y, sides.z});
}

void note_carriers(const Model& outfit, const Wearing& wearing, Binding& binding) {
  for (const Part& part : outfit.parts) {
    const int carrier = part.skin < 0 ? wearing.carrier_of(part) : -1;
    binding.is_attached = binding.is_attached || part.skin >= 0 || carrier >= 0;
    if (carrier >= 0 && wearing.twin_of(carrier) < 0) binding.absent_carriers.push_back(outfit.nodes[carrier].name);
  }
  sort_unique(binding.absent_carriers);
}

}  // namespace

Wearing::Wearing(const Model& model, const Skeleton& own, const Skeleton& other) : own_(own), locals_(own.size()) {
  const BoneIndex index(other);
  std::vector<bool> has_part(own.size());
  for (const Part& part : model.parts) has_part[part.node] = true;
  for (size_t node = 0; node < own.size(); ++node) {
    const Bone& bone = own[node];
    const int twin = index.find(bone.name);
    // A mesh is often named after the bone that it is for.
    const bool is_same = twin >= 0 && (bone.is_bone || (other[twin].is_bone && !has_part[node]));
    twins_.push_back(is_same ? twin : -1);
    if (is_same) continue;
    const bool is_placed_by_bind = bone.is_joint && bone.parent >= 0;
    locals_[node] = is_placed_by_bind ? glm::inverse(to_glm(own[bone.parent].bind)) * to_glm(bone.bind)
                                      : to_glm(bone.is_joint ? Pose::of(to_glm(bone.bind)).transform() : bone.rest);
  }
}

Frames Wearing::frames_on(const Frames& others) const {
  Frames frames;
  frames.reserve(own_.size());
  for (size_t node = 0; node < own_.size(); ++node) {
    const int parent = own_[node].parent;
    if (twins_[node] >= 0) {
      frames.push_back(others[twins_[node]]);
    } else {
      frames.push_back(parent < 0 ? locals_[node] : frames[parent] * locals_[node]);
    }
  }
  return frames;
}

int Wearing::carrier_of(const Part& part) const {
  int node = part.node;
  while (node >= 0 && !own_[node].is_bone && twins_[node] < 0) node = own_[node].parent;
  return node;
}

std::vector<MovedBone> Binding::faults(double most_m, double most_deg) const {
  const auto is_torn = [&](const MovedBone& bone) { return bone.tear_m > most_m; };
  if (lands_on_body && std::none_of(moved.begin(), moved.end(), is_torn)) return {};
  std::vector<MovedBone> found;
  std::copy_if(moved.begin(), moved.end(), std::back_inserter(found), [&](const MovedBone& bone) {
    return bone.drift_m > most_m &&
           (bone.gap_m > most_m || bone.turn_deg > most_deg || std::abs(bone.scale - 1) > radians(most_deg));
  });
  return found;
}

Binding measure_binding(const Garment& garment, const Skeleton& body, const Bvh& skin) {
  const Model& outfit = garment.model;
  const Skeleton& own = garment.skeleton;
  const Wearing wearing(outfit, own, body);
  Binding binding;
  note_carriers(outfit, wearing, binding);
  const Frames frames = wearing.frames_on(bind_frames(body));
  const Shape& made = garment.finest;
  const Shape worn = posed_shape(outfit, 0, frames);
  const std::vector<MovedVertex> vertices = moved_vertices(outfit, wearing, made, worn);
  if (vertices.empty()) return binding;
  binding.made_size_m = longest_side_m(made);
  binding.worn_size_m = longest_side_m(worn);
  binding.moved = moved_bones(outfit, own, frames, vertices);

  // Two files that were saved in one pose may have been bound in different ones.
  const Shape made_at_rest = posed_shape(outfit, 0, frames_of(own, rest_locals(own)));
  const Shape worn_at_rest = posed_shape(outfit, 0, wearing.frames_on(frames_of(body, rest_locals(body))));
  const bool agrees_at_rest =
      farthest_drift_m(moved_vertices(outfit, wearing, made_at_rest, worn_at_rest)) < same_place_m;
  const auto any_is_over = [&](double MovedBone::*length_m) {
    return std::any_of(binding.moved.begin(), binding.moved.end(),
                       [&](const MovedBone& bone) { return bone.*length_m > same_place_m; });
  };
  const bool is_another_pose = (agrees_at_rest || any_is_over(&MovedBone::gap_m)) && !any_is_over(&MovedBone::tear_m);
  binding.lands_on_body = (agrees_at_rest && !has_skin(outfit, 0)) ||
                          nearness_as_worn(vertices, skin) < (is_another_pose ? 1 : nearness_with_no_pose);
  for (MovedBone& bone : binding.moved) {
    if (agrees_at_rest) bone.tear_m = 0;
  }
  return binding;
}

bool is_worn_on(const Model& outfit, const Model& body) {
  const Skeleton own = skeleton_of(outfit);
  Binding binding;
  note_carriers(outfit, Wearing(outfit, own, skeleton_of(body)), binding);
  return binding.is_attached;
}

std::vector<Shape> body_posed_for(const Model& body, const Model& outfit) {
  const Skeleton own = skeleton_of(body);
  const Skeleton other = skeleton_of(outfit);
  // Its rigid parts are simplified where the file has them, and only a joint's bind pose is known.
  const Frames others = has_skin(outfit, 0) ? bind_frames(other) : frames_of(other, rest_locals(other));
  Frames frames = Wearing(body, own, other).frames_on(others);
  // An outfit whose bones have another scale is a fault, and would make nonsense of the body.
  for (size_t node = 0; node < own.size(); ++node) {
    if (own[node].is_joint && std::abs(scale_of(frames[node]) / scale_of(to_glm(own[node].bind)) - 1) > same_scale)
      frames = bind_frames(own);
  }
  return posed_levels(body, frames);
}

}  // namespace bakewell
