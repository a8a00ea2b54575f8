#pragma once

#include <string>
#include <string_view>

namespace bakewell {

/// As an extension, such as ".tif". Its content decides, and its name only where that says nothing.
/// Throws FormatError, with the format's name, at one that Bakewell does not read.
std::string image_format_of(const std::string& name, std::string_view bytes);

/// What the markers of a JPEG file say.
struct JpegForm {
  bool is_whole = false;  ///< libjpeg makes up whatever is missing.
  bool is_usual = true;   ///< Baseline or progressive, with Huffman coding. Most engines read no other.
};

/// Throws FormatError, with the form's name, at one that Bakewell does not read.
JpegForm jpeg_form_of(std::string_view bytes);

}  // namespace bakewell
