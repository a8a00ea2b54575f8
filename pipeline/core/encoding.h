#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace bakewell {

/// UTF-8 with no byte-order mark, from UTF-8, UTF-16 or Windows-1252. What is no character there becomes `?`.
std::string to_utf8(std::string_view bytes);

/// Keeps what is UTF-8, and reads each other byte as Windows-1252. So one stray byte changes nothing around it.
std::string mend_utf8(std::string_view bytes);

/// Takes the first character off. Nothing, with one byte taken, where the text is not UTF-8.
std::optional<int32_t> take_character(std::string_view& text);

/// Equal for names that differ only in letter case, in any script. As on Windows, `ß` is not `ss`.
std::string folded_case(std::string_view text);

std::string to_base64(std::string_view bytes);
/// Passes over whatever is not a digit of base64, such as line breaks, and needs no padding.
std::string from_base64(std::string_view text);

}  // namespace bakewell
