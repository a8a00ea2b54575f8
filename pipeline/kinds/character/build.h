#pragma once

#include "assets/asset.h"
#include "assets/asset_kind.h"
#include "assets/build.h"
#include "kinds/character/spec.h"
#include "manifest/project.h"

namespace bakewell {

void build_character(Build& build, const Declared<CharacterSpec>& character, Asset& asset);

/// What could not be judged of those that are made of packages.
Names remarks_on_characters(const Build& build, const Wanted& covers);

}  // namespace bakewell
