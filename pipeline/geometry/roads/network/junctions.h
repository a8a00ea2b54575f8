#pragma once

#include <vector>

#include "geometry/roads/network/network.h"

namespace bakewell {

/// Groups intersections into junctions, sorted by name. The network needs its stations and contacts.
std::vector<Junction> find_junctions(const Network& network);

/// The road that carries on, nearly in line, from one that ends in a junction. It is of the same rank unless
/// `any_rank`.
std::optional<int> continuation_of(const Network& network, const Junction& junction, const Span& span,
                                   bool any_rank = false);

/// Whether a span is the junction's major road, or carries it on.
bool is_major(const Network& network, const Junction& junction, const Span& span);

}  // namespace bakewell
