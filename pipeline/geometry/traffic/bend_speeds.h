#pragma once

#include <vector>

#include "geometry/planar/polygons.h"

namespace bakewell {

/// For each point of a path, the speed at which its bend there pulls sideways by that much. It is infinite on a
/// straight.
std::vector<double> bend_speeds_kph(const Line& path, double sideways_m_s2);

/// A whole figure that is no more than either speed, unless it is the legal one.
double advised_kph(double bend_kph, double legal_kph);

}  // namespace bakewell
