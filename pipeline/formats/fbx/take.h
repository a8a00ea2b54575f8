#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>
#include "formats/fbx/curve.h"
#include "formats/fbx/scene.h"

namespace bakewell {

/// The curves of one property. One that is a single number has only the first.
struct FbxTrack {
  std::array<FbxCurve, 3> curves;
  bool differs_from_rest = false;

  glm::dvec3 at(double time_s) const { return {curves[0].at(time_s), curves[1].at(time_s), curves[2].at(time_s)}; }
};

/// One clip, as the file has it: curves on the properties of objects.
struct FbxTake {
  std::string name;
  double start_s = 0;
  double stop_s = 0;
  std::map<std::pair<const FbxObject*, std::string>, FbxTrack> tracks;
  Losses losses;

  /// Null if it does not animate that property.
  const FbxTrack* track(const FbxObject& object, const std::string& property) const;
  /// Whether it does more than hold everything at rest, as exporters' default takes do.
  bool does_anything() const;
  /// Sorted, from its start to its stop: where any of those tracks, which may be null, has a key or a corner.
  std::vector<double> times_of(const std::vector<const FbxTrack*>& some_tracks) const;
};

/// Throws FormatError.
std::vector<FbxTake> read_fbx_takes(const FbxScene& scene);

}  // namespace bakewell
