#pragma once

#include <optional>

#include "assets/build.h"
#include "kinds/landscape/decoding.h"
#include "kinds/landscape/spec.h"
#include "sources/new_project.h"
#include "world/terrain.h"

namespace bakewell {

/// The files that its patterns find. One that finds none stands for itself.
Names survey_files(const Project& project, const LandscapeSpec& spec);

/// Resamples each tile from the rasters under it, and reports what is wrong with them. Neighbours' edges may still
/// differ in their last digits. Nothing if no raster can be used.
std::optional<TiledLandscape> read_survey(Build& build, const Declared<LandscapeSpec>& declared, Asset& asset);

/// For `init`, in a project with a world: one landscape of all the rasters that lie on it.
void adopt_survey(NewProject& project);

}  // namespace bakewell
