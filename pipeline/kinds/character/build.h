#pragma once

#include <memory>

#include "assets/asset.h"
#include "kinds/character/spec.h"
#include "manifest/project.h"

namespace bakewell {

Declaration declaration_of(const Project& project, std::shared_ptr<const Declared<CharacterSpec>> character);

}  // namespace bakewell
