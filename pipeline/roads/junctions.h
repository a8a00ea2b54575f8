#pragma once

#include <vector>

#include "roads/network.h"

namespace bakewell {

/// Groups meetings into junctions, sorted by name. The network needs its stations and contacts.
std::vector<Junction> find_junctions(const Network& network);

/// The road that carries on from one that ends in a junction: of the same rank, and nearly in line.
std::optional<int> continuation_of(const Network& network, const Junction& junction, const Span& span);

/// Whether a span is the junction's major road, or carries it on.
bool is_major(const Network& network, const Junction& junction, const Span& span);

}  // namespace bakewell
