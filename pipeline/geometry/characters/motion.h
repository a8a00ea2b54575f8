#pragma once

#include <string>
#include <vector>

#include "geometry/meshes/root_yaw.h"
#include "geometry/meshes/skeleton.h"

namespace bakewell {

/// What a clip does to one node.
struct Track {
  enum class Use { none, constant, varying };

  int node = 0;
  Transform first;  ///< At the clip's start.
  Use translation = Use::none;
  Use rotation = Use::none;
  Use scale = Use::none;
  bool leaves_rest = false;
  bool slides =
      false;  ///< Its translation varies by much, beside its length. A limb that only stretches a little does not.
};

/// What can be said of a clip with no body to play it on.
struct Motion {
  RootTurn turn;
  std::string name;
  double duration_s = 0;
  double rate_hz = 0;        ///< Keys a second, in the channel that has most.
  double root_motion_m = 0;  ///< Over the ground, from start to end.
  /// The farthest that a bone ends from where it began, and the most that one has turned, but for the root's travel and
  /// yaw.
  double loop_gap_m = 0;
  double loop_turn_deg = 0;
  Names bones;  ///< The nodes that it has tracks for.

  Names morphing_nodes;  ///< Without their levels.
};

Motion motion_of(const Model& model, const Animation& clip);

/// What is needed to tell whether a clip fits a body.
struct ClipRig {
  Skeleton skeleton;          ///< Of its own file.
  std::vector<Track> tracks;  ///< In the order of their nodes.
};

ClipRig rig_of(const Model& model, const Animation& clip);

}  // namespace bakewell
