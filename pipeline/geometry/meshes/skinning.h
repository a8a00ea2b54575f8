#pragma once

#include <string>
#include <vector>

#include "core/text.h"
#include "geometry/meshes/model.h"

namespace bakewell {

inline constexpr int usual_influences = 4;

/// Vertices that were saved with no weight at all.
struct WeightFaults {
  int unweighted = 0;
  std::string first_node;
};

/// Leaves each vertex at most that many of its heaviest bones, with weights that add up to 1, in sets of four.
/// Returns how many vertices lost a bone that moved them.
int normalise_weights(Part& part, int most_influences, const std::string& node_name, WeightFaults& faults);

/// Moves each skinned part into the model's space at its bind pose, and corrects its skin to suit.
/// `skins_follow_nodes` says that the format binds a mesh where its node is, which glTF does not.
void settle_bind_pose(Model& model, bool skins_follow_nodes);

bool has_skin(const Model& model, int level);

/// The node that moves a vertex of a skinned part most. Tidying has put that first.
inline int heaviest_bone(const Model& model, const Part& part, size_t vertex) {
  return model.skins[part.skin].joints[part.joints[vertex * part.influence_count()]];
}

/// The joints that move some vertex of a part.
std::vector<int> weighted_nodes(const Model& model, const Part& part);
/// Sorted names of the bones that carry weight at a level.
Names weighted_bones(const Model& model, int level);
/// The same, with every bone above them.
Names needed_bones(const Model& model, int level);
/// Sorted names of the bones that match a pattern, and of all below them.
Names bones_under(const Model& model, const Names& patterns);

/// Moves a part's weights from those bones to the nearest above that is not among them.
void move_weights_up(Model& model, Part& part, const Names& dropped);

}  // namespace bakewell
