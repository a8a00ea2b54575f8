#include "formats/images/image_format.h"

#include <array>
#include <cstdint>

#include "core/groups.h"
#include "core/paths.h"
#include "formats/images/stored_image.h"
#include "formats/images/tga.h"

namespace bakewell {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view bytes;
  const char* format;
  size_t at = 0;

  bool is_in(std::string_view file) const { return file.size() >= at && file.substr(at).starts_with(bytes); }
};

constexpr std::array<Signature, 14> formats_read{{{"\x89PNG", ".png"},
                                                  {"\xFF\xD8", ".jpg"},
                                                  {"WEBPVP8", ".webp", 8},
                                                  {"DDS ", ".dds"},
                                                  {"v/1\x01", ".exr"},
                                                  {"II*\0"sv, ".tif"},
                                                  {"II+\0"sv, ".tif"},
                                                  {"MM\0*"sv, ".tif"},
                                                  {"MM\0+"sv, ".tif"},
                                                  {"8BPS", ".psd"},
                                                  {"#?RADIANCE", ".hdr"},
                                                  {"#?RGBE", ".hdr"},
                                                  {"GIF8", ".gif"},
                                                  {"BM", ".bmp"}}};

constexpr std::array<Signature, 17> formats_not_read{{{"\xABKTX 11", "a KTX file"},
                                                      {"\xABKTX 20", "a KTX 2 file"},
                                                      {"sB\x13\0"sv, "a Basis Universal file"},
                                                      {"\x13\xAB\xA1\x5C", "an ASTC file"},
                                                      {"PVR\x03", "a PVR file"},
                                                      {"ftypavi", "an AVIF file", 4},
                                                      {"ftyphei", "a HEIF file", 4},
                                                      {"ftypmif1", "a HEIF file", 4},
                                                      {"\xFF\x0A", "a JPEG XL file"},
                                                      {"JXL \r\n", "a JPEG XL file", 4},
                                                      {"jP  \r\n", "a JPEG 2000 file", 4},
                                                      {"\xFF\x4F\xFF\x51", "a JPEG 2000 file"},
                                                      {"qoif", "a QOI file"},
                                                      {"gimp xcf", "GIMP's own file"},
                                                      {"%PDF", "a PDF file"},
                                                      {"<svg", "an SVG drawing"},
                                                      {"<?xml", "XML, such as an SVG drawing"}}};

}  // namespace

std::string image_format_of(const std::string& name, std::string_view bytes) {
  for (const Signature& signature : formats_read) {
    if (signature.is_in(bytes)) return signature.format;
  }
  for (const Signature& signature : formats_not_read) {
    if (signature.is_in(bytes)) refuse_image_form(signature.format);
  }
  return has_tga_header(bytes) ? ".tga" : extension_of(name);
}

JpegForm jpeg_form_of(std::string_view bytes) {
  const auto byte = [&](size_t at) { return size_t{static_cast<uint8_t>(bytes[at])}; };
  constexpr size_t start_of_scan = 0xDA;
  constexpr std::array<size_t, 3> huffman_frames{0xC0, 0xC1, 0xC2};
  constexpr std::array<size_t, 2> arithmetic_frames{0xC9, 0xCA};
  constexpr std::array<size_t, 8> other_frames{0xC3, 0xC5, 0xC6, 0xC7, 0xCB, 0xCD, 0xCE, 0xCF};
  JpegForm form;
  size_t at = 2;
  while (at + 5 <= bytes.size() && byte(at) == 0xFF && byte(at + 1) != start_of_scan) {
    const size_t marker = byte(at + 1);
    if (contains(other_frames, marker)) refuse_image_form("a lossless or hierarchical JPEG file");
    if (contains(arithmetic_frames, marker)) form.is_usual = false;
    const bool is_frame = contains(huffman_frames, marker) || contains(arithmetic_frames, marker);
    if (is_frame && byte(at + 4) == 12) refuse_image_form("a 12-bit JPEG file");
    at += marker == 0xFF ? 1 : 2 + 256 * byte(at + 2) + byte(at + 3);
  }
  form.is_whole = bytes.find("\xFF\xD9", at) != std::string_view::npos;
  return form;
}

}  // namespace bakewell
