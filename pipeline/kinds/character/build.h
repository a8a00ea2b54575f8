#pragma once

#include <memory>

#include "assets/asset.h"
#include "assets/build.h"
#include "kinds/character/spec.h"
#include "manifest/project.h"

namespace bakewell {

Declaration declaration_of(const Project& project, const Declared<CharacterSpec>& character);

void build_character(Build& build, const Declared<CharacterSpec>& character, Asset& asset);

}  // namespace bakewell
