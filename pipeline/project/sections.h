#pragma once

#include <optional>
#include <vector>

#include "project/project.h"
#include "project/setting.h"

// Readers for the entries of a manifest's sections.

namespace bakewell {

std::optional<double> read_speed_kph(Settings& keys);
void read_layout(const Setting& setting, LodLayout& layout);
PointUnits read_units(Settings& keys);
std::vector<DrawnPoint> read_points(const Setting& setting, const PointUnits& units);

void read_spec(Settings& keys, const Project& project, LandscapeSpec& landscape);
void read_spec(Settings& keys, const Project& project, TileSpec& tile);
void read_spec(Settings& keys, const Project& project, RoadSpec& road);
void read_spec(Settings& keys, const Project& project, NetworkSpec& network);
void read_spec(Settings& keys, const Project& project, MeshSpec& mesh);
void read_spec(Settings& keys, const Project& project, CharacterSpec& character);
void read_spec(Settings& keys, const Project& project, ClipSpec& clip);
void read_spec(Settings& keys, const Project& project, RouteSpec& route);
void read_spec(Settings& keys, const Project& project, PlacementSpec& placement);
void read_spec(Settings& keys, const Project& project, BakeSpec& bake);

void read_spec(Settings& keys, const Project& project, EngineSpec& engine);

/// Declares a mesh for each file that a `source` with wildcards matches.
void expand_mesh_wildcards(Project& project);
/// Checks that names are unique and usable, and that each reference has its asset. The lists must be sorted.
void check_references(Project& project, Findings& mistakes);

}  // namespace bakewell
