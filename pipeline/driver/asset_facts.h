#pragma once

#include <string>

#include "assets/build.h"
#include "core/text.h"

namespace bakewell {

// The document that `bakewell facts` prints and a studio's checks read. docs/checks.md describes it.

/// Whether it was read far enough to have its kind's fields.
bool has_facts(const Asset& asset);

/// One asset's, as one line of JSON.
std::string facts_text(Build& build, const Asset& asset);
std::string facts_document(const Names& texts_of_assets);

}  // namespace bakewell
