#pragma once

#include <string>

namespace bakewell {

/// Text that stays text in XML or HTML, in an element or in a quoted attribute.
std::string markup_text(const std::string& text);

}  // namespace bakewell
