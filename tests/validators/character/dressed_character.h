#pragma once

#include "kinds/character/facts.h"

namespace bakewell {

/// A body of three levels, in a shirt that fits it. Its bones run hips, spine, hand, with a prop on the hips.
struct DressedCharacter {
  DressedCharacter() {
    const Names weighted{"hand", "spine"};
    facts.spec = {.body = "man", .outfits = {{.mesh = "shirt", .where = {"people.yaml", 7}}}};
    facts.body.skeleton = {{"hips", -1, true, {0, 1, 0}, {0, 0, 0, 1}},
                           {"spine", 0, true, {0, 1.3, 0}, {0, 0, 0, 1}},
                           {"hand", 1, true, {0.6, 1.3, 0}, {0, 0, 0, 1}},
                           {"prop", 0, true, {0, 1, 0.2}, {0, 0, 0, 1}}};
    facts.body.levels = {{.triangles = 1000, .ratio = 1, .weighted_bones = weighted},
                         {.triangles = 500, .ratio = 0.5, .weighted_bones = weighted},
                         {.triangles = 100, .ratio = 0.1, .weighted_bones = weighted}};
    shirt = facts.body;
  }

  CharacterFacts dressed() const {
    CharacterFacts all = facts;
    all.outfits = {shirt};
    return all;
  }

  CharacterFacts facts;
  ChainFacts shirt;
};

}  // namespace bakewell
