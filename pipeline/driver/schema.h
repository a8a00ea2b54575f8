#pragma once

#include <string>

namespace bakewell {

/// A JSON Schema of manifests, for editors. It is gathered from the readers themselves, so it cannot fall behind them.
std::string manifest_schema();

}  // namespace bakewell
