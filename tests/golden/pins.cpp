#include "tests/golden/pins.h"

#include <fmt/format.h>

#include "core/groups.h"

namespace bakewell {
namespace {

using Hashes = std::map<std::string, std::string>;

void add_names_not_matched(const Hashes& these, const Hashes& others, Names& names) {
  for (const auto& [name, hash] : these) {
    const auto other = others.find(name);
    if (other == others.end() || other->second != hash) names.push_back(name);
  }
}

}  // namespace

std::string pins_text(const Pins& pins) {
  std::string text;
  for (const auto& [name, hash] : pins.outputs) text += fmt::format("output\t{}\t{}\n", name, hash);
  for (const auto& [name, hash] : pins.step_results) text += fmt::format("step\t{}\t{}\n", name, hash);
  return text;
}

Pins parse_pins(const std::string& text) {
  Pins pins;
  for (const std::string& line : split(text, '\n')) {
    const Names columns = split(trimmed(line), '\t');
    if (columns.front() == "output") pins.outputs[columns.at(1)] = columns.at(2);
    if (columns.front() == "step") pins.step_results[columns.at(1)] = columns.at(2);
  }
  return pins;
}

Names steps_needing_a_new_version(const Pins& pinned, const Pins& built) {
  Names steps;
  for (const auto& [step, result] : built.step_results) {
    const auto before = pinned.step_results.find(step);
    if (before != pinned.step_results.end() && before->second != result) steps.push_back(step);
  }
  return steps;
}

Names changed_pins(const Pins& pinned, const Pins& built) {
  Names names;
  for (const auto list : {&Pins::outputs, &Pins::step_results}) {
    add_names_not_matched(pinned.*list, built.*list, names);
    add_names_not_matched(built.*list, pinned.*list, names);
  }
  sort_unique(names);
  return names;
}

}  // namespace bakewell
