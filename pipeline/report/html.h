#pragma once

#include <string>

#include "assets/build.h"

namespace bakewell {

/// One page that needs no other file and no network.
std::string report_page(Build& build, const Findings& findings, const Findings& accepted, const Names& remarks);

}  // namespace bakewell
