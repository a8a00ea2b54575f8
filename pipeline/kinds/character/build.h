#pragma once

#include "assets/asset.h"
#include "assets/build.h"
#include "kinds/character/spec.h"
#include "manifest/project.h"

namespace bakewell {

void build_character(Build& build, const Declared<CharacterSpec>& character, Asset& asset);

}  // namespace bakewell
