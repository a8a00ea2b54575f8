#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/hash.h"
#include "geometry/characters/outfit_fit.h"
#include "geometry/lods/chain.h"
#include "kinds/character/spec.h"

namespace bakewell {

/// The shape of a body or an outfit.
struct PartShape {
  Hash model;               ///< Its blob. All zeros if it has no bones, or is only a package.
  std::vector<int> levels;  ///< Its own for each of the body's. -1 where either has none, or an impostor.
  std::string file_name;
};

/// Of a garment that is a node of its body's mesh, and has fewer levels than the rest of that.
struct ShortNode {
  int levels = 0;
  bool repeats = false;  ///< Its last is shown at the rest. Else nothing is.
};

struct OutfitFacts {
  /// Null if it could not be read. Many characters share one.
  std::shared_ptr<const ChainFacts> chain;
  std::optional<Fit> fit;  ///< Nothing unless it and the body both have bones and a shape.
  PartShape shape;
  std::optional<ShortNode> short_node;
  bool sets_levels = false;  ///< Its mesh has a key that makes its levels.
  std::string match;         ///< The mesh that it takes those from.
  /// It has no bone to follow, though it is modelled where it would be worn, and not round a pivot for a socket.
  bool is_left_behind = false;
};

/// One outfit on one character's body.
struct Fitting {
  const CharacterSpec& character;
  const OutfitSpec& outfit;
  const ChainFacts& body_facts;
  const ChainFacts& outfit_facts;
  const OutfitFacts& worn;

  /// Whether the outfit has a level of its own for each of the body's, by count or by map.
  bool keeps_step() const;
  int outfit_level(int body_level) const;
  /// Whether a pin holds the character at a level that both meshes really have.
  bool is_pinned() const;
  /// Those that the outfit is weighted to and the body does not animate, at one of the body's levels.
  Names starved_bones(int body_level) const;
  bool matches_body() const { return worn.match == character.body; }
  /// How to have its levels made to go with the body's, as a sentence with no full stop. Not if it `matches_body`.
  std::string advice_to_match() const;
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
  PartShape body_shape;
  std::vector<OutfitFacts> outfits;                      ///< For each in `spec`.
  std::vector<Stance> stances;                           ///< The poses in which they were tried.
  std::map<std::string, PartOrigin> origins;             ///< By part. One that is not here is a mesh.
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

}  // namespace bakewell
