#pragma once

#include <string>

// What the words of a name, such as `Witch_Legs` or `redHat02`, say of a piece of a character.

namespace bakewell {

bool is_named_as_garment(const std::string& name);

/// `head`, `torso`, `arm`, `hand`, `leg` or `foot`. Empty if the name has no such word.
std::string body_part_in(const std::string& name);
/// The same, but empty for a garment's name, such as `Head_Hood`.
std::string body_part_named(const std::string& name);

/// Whether a modelling program gives that name by itself, as in `Bone.003`, so that unrelated rigs share it.
bool is_default_bone_name(const std::string& name);

}  // namespace bakewell
