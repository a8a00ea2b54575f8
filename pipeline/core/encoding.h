#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/errors.h"

namespace bakewell {

bool is_utf8(std::string_view bytes);

/// From an encoding that iconv knows. What is no character there becomes U+FFFD.
std::string transcode(std::string_view bytes, const char* encoding);

/// For a file or a name whose format leaves its encoding open. A byte-order mark says which it is, and is dropped.
/// With none, what is not UTF-8 is Windows-1252 as a whole.
std::string to_utf8(std::string_view bytes);

/// As `to_utf8`, for a file that people edit. Throws EncodingError where that would garble it.
std::string decode_document(std::string_view bytes);

/// As `to_utf8`, for each name in a path by itself.
std::string path_to_utf8(const std::string& path);

struct EncodingError : FormatError {
  EncodingError(const std::string& cause, int line_in_file) : FormatError(cause), line(line_in_file) {}

  int line;
};

/// Takes the first character off. Nothing, with one byte taken, where the text is not UTF-8.
std::optional<int32_t> take_character(std::string_view& text);

/// Equal for names that differ only in letter case, in any script. As on Windows, `ß` is not `ss`.
std::string folded_case(std::string_view text);

std::string to_base64(std::string_view bytes);
/// Passes over whatever is not a digit of base64, such as line breaks, and needs no padding.
std::string from_base64(std::string_view text);

}  // namespace bakewell
