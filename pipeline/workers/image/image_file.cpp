#include "workers/image/image_file.h"

#include <vector>
#include "core/errors.h"
#include "core/limits.h"
#include "core/paths.h"

namespace bakewell {
namespace {

constexpr size_t most_values = size_t{most_image_side} * most_image_side;
// A header that promises a large image in a tiny file is not to be given the memory.
constexpr size_t bytes_taken_on_trust = size_t{256} << 20U;
constexpr size_t most_expansion = 2000;

/// libjpeg makes up whatever is missing, so this looks for the end mark after the picture's own data.
bool is_whole_jpeg(const std::string& bytes) {
  const auto byte = [&](size_t at) { return size_t{static_cast<uint8_t>(bytes[at])}; };
  constexpr size_t start_of_scan = 0xDA;
  size_t at = 2;
  while (at + 4 <= bytes.size() && byte(at) == 0xFF && byte(at + 1) != start_of_scan)
    at += byte(at + 1) == 0xFF ? 1 : 2 + 256 * byte(at + 2) + byte(at + 3);
  return bytes.find("\xFF\xD9", at) != std::string::npos;
}

}  // namespace

std::string image_format_of(const std::string& name, const std::string& bytes) {
  for (const auto& [magic, format] : {std::pair("\x89PNG", ".png"),
                                      {"\xFF\xD8", ".jpg"},
                                      {"RIFF", ".webp"},
                                      {"DDS ", ".dds"},
                                      {"v/1\x01", ".exr"},
                                      {"II*", ".tif"},
                                      {"II+", ".tif"}}) {
    if (bytes.starts_with(magic)) return format;
  }
  return extension_of(name);
}

size_t WatchedMemory::pread(void* into, size_t size, int64_t offset) {
  const bool starts_inside = offset >= 0 && static_cast<size_t>(offset) <= this->size();
  const size_t got = starts_inside ? IOMemReader::pread(into, size, offset) : 0;
  has_run_out = has_run_out || got < size;
  return got;
}

ImageReader::ImageReader(const std::string& name, std::string& bytes, Colour colour)
    : memory_(bytes.data(), bytes.size()), format_(image_format_of(name, bytes)) {
  OIIO::ImageSpec config;
  config["oiio:UnassociatedAlpha"] = 1;
  config["oiio:RawColor"] = int{colour == Colour::raw};
  // Some readers forget a proxy that is not in their configuration.
  void* proxy = &memory_;
  config.attribute("oiio:ioproxy", OIIO::TypeDesc::PTR, static_cast<const void*>(&proxy));
  input_ = OIIO::ImageInput::create(format_.empty() ? "none" : format_.substr(1));
  OIIO::ImageSpec found;
  if (!input_ || input_->supports("ioproxy") == 0 || !input_->open("image" + format_, found, config)) {
    OIIO::geterror();
    if (input_) input_->geterror();
    throw FormatError("it is damaged, or is not an image in a format that Bakewell reads");
  }
  if (spec().width > most_image_side || spec().height > most_image_side ||
      spec().image_pixels() * static_cast<size_t>(spec().nchannels) > most_values) {
    throw FormatError("it is " + std::to_string(spec().width) + " by " + std::to_string(spec().height) +
                      " pixels, which is too large; cut it into tiles");
  }
  const bool is_cut_jpeg = format_ == ".jpg" && !is_whole_jpeg(bytes);
  // As when a file leaves out its depth, and OpenImageIO takes one bit for eight.
  const size_t stored_bits =
      spec().image_pixels() * static_cast<size_t>(spec().get_int_attribute("oiio:BitsPerSample", 8));
  const bool is_plain_tiff =
      colour == Colour::rgb && format_ == ".tif" && spec().get_string_attribute("compression") == "none";
  const bool is_short_tiff = is_plain_tiff && 8 * bytes.size() < stored_bits;
  if (is_cut_jpeg || is_short_tiff || spec().image_bytes() > bytes_taken_on_trust + bytes.size() * most_expansion)
    throw FormatError("it is cut short or damaged");
}

void ImageReader::read(int channels, const OIIO::TypeDesc& type, void* into, int first_channel) {
  memory_.has_run_out = false;
  const bool is_read = input_->read_image(0, 0, first_channel, first_channel + channels, type, into);
  // Other readers ask for more than they need.
  const bool is_cut_short = memory_.has_run_out && (format_ == ".tif" || format_ == ".dds");
  if (is_read && !is_cut_short) return;
  input_->geterror();
  throw FormatError("it is cut short or damaged");
}

std::string encode_image(const std::string& name, const OIIO::ImageSpec& spec, const OIIO::TypeDesc& type,
                         const void* pixels) {
  std::vector<unsigned char> bytes;
  OIIO::Filesystem::IOVecOutput memory(bytes);
  const auto output = OIIO::ImageOutput::create(name, &memory);
  if (!output || !output->open(name, spec) || !output->write_image(type, pixels) || !output->close())
    throw FormatError("it could not be converted");
  return {bytes.begin(), bytes.end()};
}

}  // namespace bakewell
