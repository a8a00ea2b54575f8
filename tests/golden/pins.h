#pragma once

#include <map>
#include <string>

#include "core/text.h"

namespace bakewell {

/// What some projects built, as hashes. Each is one line of a file, so that a diff shows what moved.
struct Pins {
  /// By `<project>/<path>`.
  std::map<std::string, std::string> outputs;
  /// By `<project> <asset> <step> v<version> <hash of its inputs>`.
  std::map<std::string, std::string> step_results;
};

std::string pins_text(const Pins& pins);
Pins parse_pins(const std::string& text);

/// The steps that give another result for the same version and inputs. A cache would go on serving the old one.
Names steps_needing_a_new_version(const Pins& pinned, const Pins& built);
/// Every output and step that was added, removed or changed.
Names changed_pins(const Pins& pinned, const Pins& built);

}  // namespace bakewell
