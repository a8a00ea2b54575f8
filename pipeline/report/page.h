#pragma once

#include <string>

#include "report/catalogue.h"

// The one page of `view` and `report`. Its script and style are in page/.

namespace bakewell {

/// It asks the server that it came from for all that it shows.
std::string live_page(const std::string& title);

/// The same page with its catalogue in it, and as many attachments as leave it small enough to mail, the worst
/// assets' first. It needs no other file.
std::string saved_page(const std::string& title, const Catalogue& catalogue, const Findings& findings, Engine& engine);

}  // namespace bakewell
