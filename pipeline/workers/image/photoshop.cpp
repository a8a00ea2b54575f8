#include "workers/image/photoshop.h"

#include <algorithm>
#include <utility>

#include "core/errors.h"
#include "workers/image/image_file.h"

namespace bakewell {
namespace {

constexpr size_t channel_count_at = 12;
constexpr size_t colour_mode_at = 24;
constexpr size_t header_bytes = 26;

enum class ColourMode : size_t { grey = 1, indexed = 2, rgb = 3, cmyk = 4, multichannel = 7, duotone = 8, lab = 9 };

size_t big_endian_at(const std::string& bytes, size_t at, size_t size) {
  size_t number = 0;
  for (const char byte : image_bytes_at(bytes, at, size)) number = 256 * number + static_cast<uint8_t>(byte);
  return number;
}

ColourMode colour_mode_of(const std::string& bytes) { return ColourMode{big_endian_at(bytes, colour_mode_at, 2)}; }

/// The resource "version info" says so. Without "Maximize Compatibility" the picture is a blank.
bool has_flattened_picture(const std::string& bytes) {
  using namespace std::string_view_literals;
  const size_t resources_at = header_bytes + 4 + big_endian_at(bytes, header_bytes, 4);
  const std::string_view resources = image_bytes_at(bytes, resources_at + 4, big_endian_at(bytes, resources_at, 4));
  const size_t info_at = resources.find("8BIM\x04\x21\0\0"sv);
  constexpr size_t flag_at = 16;
  return info_at == std::string_view::npos || image_number_at(resources, info_at + flag_at, 1) != 0;
}

/// OpenImageIO gives every channel as it is stored only of a file in multichannel mode that has no layers.
std::string as_bare_channels(const std::string& bytes) {
  const bool is_large_format = big_endian_at(bytes, 4, 2) == 2;
  std::string bare = bytes.substr(0, header_bytes);
  bare[colour_mode_at + 1] = static_cast<char>(ColourMode::multichannel);
  size_t at = header_bytes;
  // The palette, the resources and the layers.
  for (const size_t length_bytes : {4U, 4U, is_large_format ? 8U : 4U}) {
    at += length_bytes + image_bytes_at(bytes, at + length_bytes, big_endian_at(bytes, at, length_bytes)).size();
    bare.append(length_bytes, '\0');
  }
  return bare.append(bytes, at);
}

std::vector<uint16_t> read_channels(const std::string& file, int first, int count) {
  std::string bytes = as_bare_channels(file);
  ImageReader reader("", bytes, ImageReader::Colour::raw);
  if (first + count > reader.spec().nchannels) refuse_damaged_image();
  std::vector<uint16_t> samples(reader.spec().image_pixels() * count);
  reader.read(count, OIIO::TypeUInt16, samples.data(), first);
  return samples;
}

void restore_clear_colours(const std::string& bytes, StoredImage& image) {
  const int colours = image.channels - 1;
  const std::vector<uint16_t> stored = read_channels(bytes, 0, colours);
  for (size_t pixel = 0; pixel < image.pixel_count(); ++pixel) {
    uint16_t* samples = &image.whole[pixel * image.channels];
    if (samples[colours] == 0) std::copy_n(&stored[pixel * colours], colours, samples);
  }
}

void add_saved_mask(const std::vector<uint16_t>& mask, StoredImage& image) {
  const std::vector<uint16_t> colours = std::exchange(image.whole, {});
  for (size_t pixel = 0; pixel < mask.size(); ++pixel) {
    const uint16_t* colour = &colours[pixel * image.channels];
    image.whole.insert(image.whole.end(), colour, colour + image.channels);
    image.whole.push_back(mask[pixel]);
  }
  ++image.channels;
  image.fourth = FourthChannel::data;
}

}  // namespace

void check_photoshop_form(const std::string& bytes) {
  const ColourMode mode = colour_mode_of(bytes);
  if (mode == ColourMode::multichannel) refuse_image_form("a Photoshop file in multichannel mode");
  if (mode == ColourMode::duotone) refuse_image_form("a Photoshop file in duotone mode");
  if (mode == ColourMode::lab) refuse_image_form("a Photoshop file in Lab colour");
  if (!has_flattened_picture(bytes))
    throw FormatError("it holds only its layers, and no flattened picture; save it with Maximize Compatibility on");
}

void complete_photoshop_image(const std::string& bytes, StoredImage& image) {
  const ColourMode mode = colour_mode_of(bytes);
  const auto saved_channels = static_cast<int>(big_endian_at(bytes, channel_count_at, 2));
  const bool has_transparency = image.channels % 2 == 0;
  int channels_read = int{has_transparency} + 1;
  if (mode == ColourMode::rgb) channels_read += 2;
  if (mode == ColourMode::cmyk) channels_read += 3;
  if (!image.whole.empty() && has_transparency && channels_read == image.channels) restore_clear_colours(bytes, image);
  if (!image.whole.empty() && !has_transparency && saved_channels > channels_read)
    add_saved_mask(read_channels(bytes, channels_read++, 1), image);
  if (saved_channels > channels_read)
    image.losses.push_back({"a Photoshop file's further saved channels", "", save_as_plain_image});
}

}  // namespace bakewell
