#pragma once

#include <functional>
#include <vector>
#include "geometry/meshes/model.h"

namespace bakewell {

/// A value, as a channel holds it, at any time.
using Sampler = std::function<std::vector<double>(double time_s)>;

/// A channel of straight keys that stays within `tolerance` of a curve: in radians for a rotation, and else in the
/// value's own unit. The curve must be smooth between `times_s`, which rise. The first of them becomes time 0.
/// Throws FormatError if that takes too many keys.
Channel fit_channel(int node, Channel::Target target, const std::vector<double>& times_s, const Sampler& sample,
                    double tolerance);

}  // namespace bakewell
