#pragma once

#include <optional>
#include <vector>

#include "geometry/characters/poses.h"
#include "geometry/characters/sampled_skin.h"

namespace bakewell {

/// A body on which outfits are tried in turn. It keeps what they have in common, so only one thread may use it.
class FittedBody {
 public:
  /// Level 0 in one stance.
  struct Posed {
    Frames frames;
    std::vector<Triangle> triangles;
  };

  FittedBody(Model model, std::vector<Stance> stances);
  FittedBody(const FittedBody&) = delete;
  FittedBody& operator=(const FittedBody&) = delete;
  ~FittedBody() = default;

  const Skeleton& skeleton() const { return anatomy_.skeleton; }
  const Frames& bind_pose() const { return bind_pose_; }
  SampledSkin& skin() { return skin_; }

  /// Else it is itself one part of a kit.
  bool is_whole() const { return is_whole_; }
  /// The pieces that are less than a whole body, and so may be replaced.
  const std::vector<const MeshPiece*>& parts() const { return parts_; }
  /// Null for a spot that no bone carries.
  const MeshPiece* piece_at(size_t spot) const { return pieces_[spot]; }
  /// The node that moves it most.
  int bone_at(size_t spot) const;

  /// Round a bone's joint, and the skin that it moves most or else the nearest such above it.
  const Bounds& bounds_of_bone(int bone) const { return bone_bounds_[bone]; }

  size_t stance_count() const { return stances_.size(); }
  const Posed& posed(size_t stance);
  const Bvh& posed_tree(size_t stance);

 private:
  void find_bounds_of_bones();

  Model model_;
  Anatomy anatomy_;
  Frames bind_pose_;
  SampledSkin skin_;
  bool is_whole_;
  std::vector<const MeshPiece*> parts_;
  std::vector<const MeshPiece*> pieces_;
  std::vector<Bounds> bone_bounds_;
  std::vector<Stance> stances_;
  // For each stance, once it is needed.
  std::vector<Posed> posed_;
  std::vector<std::optional<Bvh>> posed_trees_;
};

}  // namespace bakewell
