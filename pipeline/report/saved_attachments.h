#pragma once

#include <string>

#include "report/catalogue.h"

namespace bakewell {

/// Those that a saved page has room for, as a JSON object by their keys. Each is compressed with zlib, and in base64.
std::string saved_attachments(const Catalogue& catalogue, const Findings& findings, Engine& engine);

}  // namespace bakewell
