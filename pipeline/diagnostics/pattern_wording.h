#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bakewell {

/// A regular expression for someone who does not read them: `SM_[A-Z]\w*` is "'SM_', then a capital letter, then any
/// letters, digits or '_'". Nothing if it has a form that this does not know, as a wrong wording would mislead.
std::optional<std::string> pattern_in_words(std::string_view pattern);

}  // namespace bakewell
