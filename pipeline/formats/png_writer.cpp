#include "formats/png_writer.h"

#include <libdeflate.h>

#include <new>
#include "core/serial.h"
#include "formats/zlib_stream.h"

namespace bakewell {
namespace {

std::string big_endian(size_t value) {
  return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U), static_cast<char>(value >> 8U),
          static_cast<char>(value)};
}

std::string chunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  return big_endian(data.size()) + body + big_endian(libdeflate_crc32(0, body.data(), body.size()));
}

/// Each row as its difference from the row above: PNG's filter 2.
template <class Sample>
std::vector<uint8_t> filtered_rows(const std::vector<Sample>& samples, size_t width) {
  std::vector<uint8_t> rows(samples.size() / width * (1 + width * sizeof(Sample)));
  const std::vector<Sample> zeros(width);
  uint8_t* next = rows.data();
  for (size_t first = 0; first < samples.size(); first += width) {
    const Sample* here = &samples[first];
    const Sample* above = first > 0 ? here - width : zeros.data();
    *next++ = 2;
    for (size_t x = 0; x < width; ++x) {
      if constexpr (sizeof(Sample) == 2) *next++ = static_cast<uint8_t>((here[x] >> 8U) - (above[x] >> 8U));
      *next++ = static_cast<uint8_t>(here[x] - above[x]);
    }
  }
  return rows;
}

template <class Sample>
std::string png_file(const std::vector<Sample>& samples, size_t width, const std::string& more_chunks,
                     bool is_rgba = false) {
  const size_t samples_a_row = is_rgba ? 4 * width : width;
  const char colour_type = is_rgba ? 6 : 0;
  const std::string packed = zlib_compress(bytes_of(filtered_rows(samples, samples_a_row)));
  const std::string header = big_endian(width) + big_endian(samples.size() / samples_a_row) +
                             std::string{8 * sizeof(Sample), colour_type, 0, 0, 0};
  return "\x89PNG\r\n\x1A\n" + chunk("IHDR", header) + more_chunks + chunk("IDAT", packed) + chunk("IEND", "");
}

std::string carved_mark() { return chunk("tEXt", std::string("Comment") + '\0' + "Carved by Bakewell"); }

}  // namespace

bool is_marked_as_carved(std::string_view png) {
  return png.substr(0, 256).find(carved_mark()) != std::string_view::npos;
}

std::string write_png(const HeightImage& image, bool mark_as_carved) {
  return png_file(image.samples, static_cast<size_t>(image.width), mark_as_carved ? carved_mark() : "");
}

std::string write_png(const std::vector<uint8_t>& samples, int width) {
  return png_file(samples, static_cast<size_t>(width), "");
}

std::string write_rgba_png(const std::vector<uint8_t>& samples, int width) {
  return png_file(samples, static_cast<size_t>(width), "", true);
}

std::string deflate_version() { return LIBDEFLATE_VERSION_STRING; }

}  // namespace bakewell
