#pragma once

#include "report/exhibit.h"

namespace bakewell {

/// Its pictures, what it wears at each level, and where its body comes through.
void exhibit_character(Build& build, const Asset& asset, ExhibitWriter& writer);

}  // namespace bakewell
