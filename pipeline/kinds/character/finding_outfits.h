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
  Names bodies;    ///< Whole characters that no entry has.
  Names garments;  ///< That no character wears.
};

inline constexpr Index<Uncast> uncast_index{"uncast meshes"};

/// The characters that say `auto`, with the outfits that their bodies' skeletons give them.
std::vector<Declaration> declare_found_outfits(Build& build, const Wanted& is_planned);

}  // namespace bakewell
