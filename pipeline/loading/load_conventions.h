#pragma once

#include "manifest/rules.h"
#include "manifest/setting.h"

namespace bakewell {

// A studio's own rules: the `conventions` and `checks` of a rules file.

/// In bytes. Nothing if it is absent or wrong.
std::optional<int64_t> read_size(const Setting& setting);

void read_conventions(const Setting& list, Rules& rules);
void read_checks(const Setting& map, Rules& rules);

void read_severity_word(const Setting& setting, Severity& severity);

}  // namespace bakewell
