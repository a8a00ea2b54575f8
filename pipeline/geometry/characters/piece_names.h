#pragma once

#include <string>

#include "core/text.h"

// What the words of a name, such as `Witch_Legs` or `redHat02`, say of a piece of a character.

namespace bakewell {

bool is_named_as_garment(const std::string& name);

/// `head`, `torso`, `arm`, `hand`, `leg` or `foot`. Empty if the name has no such word, or is a garment's, as
/// `Head_Hood` is.
std::string body_part_named(const std::string& name);

/// Whether one of a model's names is a garment's, and none has a word for a part of the body.
bool is_plainly_a_garment(const Names& names);

/// Without its namespace, and in lower case, so that `mixamorig:Hips` is `hips`.
std::string loose_bone_name(const std::string& name);

/// Whether a modelling program gives that name by itself, as in `Bone.003`, so that unrelated rigs share it.
bool is_default_bone_name(const std::string& name);

}  // namespace bakewell
