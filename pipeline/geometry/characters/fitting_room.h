#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "geometry/characters/covered_skin.h"
#include "geometry/characters/poses.h"
#include "geometry/characters/wearing.h"

namespace bakewell {

/// Where a body comes through an outfit, at one level or in one pose.
struct Penetration {
  int level = 0;     ///< The body's.
  double share = 0;  ///< Of the skin that the outfit covers, or should.
  double area_m2 = 0;
  double depth_m = 0;
  std::string bone;                          ///< The one that moves the deepest place most.
  std::optional<size_t> stance;              ///< Nothing for the bind pose.
  std::vector<std::array<float, 3>> places;  ///< Enough to mark in a picture.
};

struct Fit {
  Binding binding;
  Names replaced;  ///< The pieces of the body that it is worn in place of.
  std::vector<Penetration> penetrations;
  double cloth_m2 = 0;  ///< Of its level 0.
};

/// One body, on which outfits are tried in turn. It keeps what they have in common, so only one thread may use it.
class FittingRoom {
 public:
  /// `body` has no more levels than it shows.
  FittingRoom(Model body, std::vector<Stance> stances);
  FittingRoom(const FittingRoom&) = delete;
  FittingRoom& operator=(const FittingRoom&) = delete;
  ~FittingRoom() = default;

  /// `levels` gives the outfit's for each of the body's, or -1. `file_name` may say which part of a body it is.
  Fit fit(const Model& outfit, const std::vector<int>& levels, const std::string& file_name);

 private:
  struct PosedBody {
    Frames frames;
    std::vector<Triangle> triangles;
    std::optional<Bvh> tree;
  };

  /// The node that moves it most.
  int bone_at(size_t spot) const;
  Names replaced_pieces(const CoveredSkin& cover, const Names& own_names) const;
  std::vector<Poke> pokes_at_level_0(const CoveredSkin& cover, double cloth_m2) const;
  std::optional<Penetration> worst_in_poses(const CoveredSkin& cover, const Model& outfit, const Wearing& wearing,
                                            const Shape& worn, const Bvh& cloth);
  PosedBody& posed(size_t stance);
  Penetration summary_of(const std::vector<Poke>& pokes, const CoveredSkin& cover) const;

  Model body_;
  Anatomy anatomy_;
  Frames bind_frames_;
  SampledSkin skin_;
  std::vector<const MeshPiece*> pieces_;  ///< For each spot. Null for one that no bone carries.
  std::vector<Stance> stances_;
  std::vector<PosedBody> posed_;         ///< For each stance. Empty until it is needed.
  bool is_whole_;                        ///< Else it is itself one part of a kit.
  std::vector<const MeshPiece*> parts_;  ///< The pieces that are less than a whole body, and so may be replaced.
};

}  // namespace bakewell
