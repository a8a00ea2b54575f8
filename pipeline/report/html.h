#pragma once

#include <string>

#include "report/ci_formats.h"
#include "steps/pipeline.h"

namespace bakewell {

/// One page that needs no other file and no network.
std::string report_page(Session& session);

/// The map as an SVG element. Pin `n` links to the element `finding-n`.
std::string map_svg(Session& session, const Findings& findings);
std::string long_sections(Session& session);
std::string mesh_gallery(Session& session, const Findings& findings);
std::string character_grids(const Session& session);

/// A grey picture as a `data:` URI. Shades run from 0 to 1.
std::string picture_uri(int width, const std::vector<double>& shades);

}  // namespace bakewell
