#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "geometry/lods/chain.h"
#include "geometry/lods/outfit_fit.h"
#include "kinds/character/spec.h"

namespace bakewell {

/// One outfit on one character's body.
struct Fitting {
  const CharacterSpec& character;
  const OutfitSpec& outfit;
  const ChainFacts& body_facts;
  const ChainFacts& outfit_facts;

  /// Whether the outfit has a level of its own for each of the body's, by count or by map.
  bool keeps_step() const;
  int outfit_level(int body_level) const;
  /// Whether a pin holds the character at a level that both meshes really have.
  bool is_pinned() const;
  /// Those that the outfit is weighted to and the body does not animate, at one of the body's levels.
  Names starved_bones(int body_level) const;
};

struct LevelPenetration {
  size_t outfit = 0;  ///< Its place in the character's list.
  int level = 0;      ///< The body's.
  Penetration skin;
};

enum class PartOrigin {
  mesh,
  package,  ///< It has no weights, no bind pose, and triangles only at level 0.
  both,
};

/// Of an outfit whose package has another Skeleton asset than its body's.
struct OtherSkeleton {
  std::string of_body;
  std::string of_outfit;
  bool has_same_bones = false;  ///< Each of its bones is the body's too, under the same parent.
};

/// Of a Blueprint that is held at one level, and whose body could not be read.
struct BlindPin {
  int level = 0;
};

/// Of a character whose body could be read.
struct CharacterFacts {
  CharacterSpec spec;
  ChainFacts body;
  std::vector<std::optional<ChainFacts>> outfits;  ///< For each in `spec`; nothing for one that could not be read.
  std::vector<LevelPenetration> penetrations;      ///< Wherever any skin comes through.
  std::map<std::string, PartOrigin> origins;       ///< By part. One that is not here is a mesh.
  std::map<std::string, OtherSkeleton> other_skeletons;  ///< By outfit.

  bool lacks_body_bones() const { return origin_of(spec.body) == PartOrigin::package && body.skeleton.empty(); }
  PartOrigin origin_of(const std::string& part) const {
    return origins.contains(part) ? origins.at(part) : PartOrigin::mesh;
  }

  /// Of the outfits that could be read. They refer to these facts.
  std::vector<Fitting> fittings() const;
  /// A bone that an IK chain or its target names, and that the body lacks.
  std::optional<std::string> first_absent_bone(const IkSpec& ik) const;
};

/// Its index, or -1. Of several with that name, a joint is taken first.
int find_bone(const std::vector<Bone>& skeleton, const std::string& name);

}  // namespace bakewell
