#pragma once

#include <vector>
#include "geometry/raster/materials.h"

namespace bakewell {

/// Takes the loose cut-out cards of a model's level 0, such as leaves, out into parts of their own.
/// A simplifier would only delete them.
std::vector<Part> take_cards(Model& model, const Materials& materials);

bool holds_cards(const Model& model, const Materials& materials);

/// How many separate pieces a part has.
size_t piece_count(const Part& part);

/// Keeps an even spread of a part's cards, with at most that share of its triangles.
void thin_cards(Part& part, double share);

/// Enlarges each card about its middle, and draws it in so that the crown does not grow.
void enlarge_cards(Part& part, double scale);

}  // namespace bakewell
