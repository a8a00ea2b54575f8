#pragma once

#include <optional>
#include <string>

#include "core/ids.h"
#include "core/text.h"

namespace bakewell {

inline constexpr IdKind bake_id("bake");

struct BakeSpec {
  Box region;
  std::string along_route;  ///< With `width_m`, a corridor in place of `region`.
  double width_m = 0;
  Names inputs;
  Names run;
  Names files;
  std::optional<double> timeout_s;
  Names maps;  ///< Unreal maps, whose landscapes it is made on.

  bool is_traced = true;

  bool has_region() const { return !region.empty() || !along_route.empty(); }
};

}  // namespace bakewell
