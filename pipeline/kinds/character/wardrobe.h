#pragma once

#include <memory>

#include "engine/engine.h"
#include "geometry/characters/garment.h"

namespace bakewell {

/// An outfit, ready for fitting. Many bodies try the same ones, so they are kept, up to a fixed amount of memory.
std::shared_ptr<const Garment> load_garment(StepContext& step, const Hash& model);

}  // namespace bakewell
