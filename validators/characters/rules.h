#pragma once

#include <string>
#include <vector>

#include "core/finding.h"
#include "geometry/meshes/chain.h"
#include "project/rules.h"
#include "project/specs.h"

namespace bakewell {

/// One outfit on one character's body.
struct Fitting {
  Subject subject;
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

Findings check_lod_count(const Fitting& fitting);
Findings check_pinned_level(const Subject& subject, const CharacterSpec& character, const ChainFacts& body);
Findings check_starved_bones(const Fitting& fitting);
Findings check_skeleton(const Fitting& fitting, const CheckLimits& limits);
Findings check_pin(const Subject& subject, const CharacterSpec& character, const ChainFacts& body,
                   const std::vector<Fitting>& fittings);
Findings check_ik(const Subject& subject, const IkSpec& ik, const std::vector<Bone>& skeleton);

int find_bone(const std::vector<Bone>& skeleton, const std::string& name);

}  // namespace bakewell
