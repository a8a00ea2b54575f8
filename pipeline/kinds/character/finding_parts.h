#pragma once

#include <set>
#include <string>
#include <vector>

#include "assets/asset_kind.h"
#include "geometry/characters/casting.h"
#include "kinds/mesh/spec.h"

namespace bakewell {

/// The rigged meshes of a project, for casting.
struct Troupe {
  Names names;
  std::vector<CastMember> members;

  /// Passes over a plain prop. `anatomy` must outlive it.
  void add(const std::string& name, const std::string& source, const Anatomy& anatomy, bool is_body);
};

/// Those that some character has by name or by pattern.
std::set<std::string> typed_outfits(const Project& project);

/// Reads the outline of every declared mesh.
Troupe troupe_of(Build& build);

/// The meshes that `auto` has passed over.
struct Uncast {
  Names bodies;      ///< Whole characters that no entry has.
  Names garments;    ///< That no character wears.
  Names idle_clips;  ///< Names and patterns that match no clip of the file that they lie below.
  Names bodiless;    ///< As in `BodilessCharacters`.
};

inline constexpr Index<Uncast> uncast_index{"uncast meshes"};

/// What a character that is found is called: by its body's file, unless another has that name too.
Names names_of_characters(const Project& project, const Names& bodies);

/// The characters that say `auto` or list found clips, with what the skeletons give them. Their bodies and the clips
/// are declared again too, as their checks depend on who has them.
Redeclared declare_found_parts(Build& build, const Wanted& is_planned);

}  // namespace bakewell
