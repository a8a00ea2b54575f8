#pragma once

#include "kinds/character/facts.h"

namespace bakewell {

/// A body of three levels, in a shirt that fits it. Its bones run hips, spine, hand, with a prop on the hips.
struct DressedCharacter {
  DressedCharacter() {
    const Names weighted{"hand", "spine"};
    facts.spec = {.body = "man", .outfits = {{.mesh = "shirt", .where = {"people.yaml", 7}}}};
    facts.body.skeleton = {{"hips", -1, true}, {"spine", 0, true}, {"hand", 1, true}, {"prop", 0, true}};
    facts.body.levels = {{.triangles = 1000, .ratio = 1, .weighted_bones = weighted},
                         {.triangles = 500, .ratio = 0.5, .weighted_bones = weighted},
                         {.triangles = 100, .ratio = 0.1, .weighted_bones = weighted}};
    shirt = facts.body;
  }

  CharacterFacts dressed() const {
    CharacterFacts all = facts;
    all.outfits = {worn};
    all.outfits[0].chain = std::make_shared<ChainFacts>(shirt);
    return all;
  }

  CharacterFacts facts;
  ChainFacts shirt;
  OutfitFacts worn;
};

}  // namespace bakewell
