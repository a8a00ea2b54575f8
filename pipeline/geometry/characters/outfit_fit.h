#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "geometry/characters/fitted_body.h"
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
  /// From the nearest of its vertices to the skin of the bone that moves it, if that is too far for it to be worn. Else
  /// 0.
  double adrift_m = 0;
  double cloth_m2 = 0;  ///< Of its level 0.
};

/// `levels` gives the outfit's for each of the body's, or -1. `file_name` may say which part of a body it is.
Fit fit_outfit(FittedBody& body, const Garment& garment, const std::vector<int>& levels, const std::string& file_name);

}  // namespace bakewell
