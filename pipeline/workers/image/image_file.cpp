#include "workers/image/image_file.h"

#include <algorithm>
#include <map>
#include <vector>

#include "core/errors.h"
#include "core/text.h"
#include "formats/images/image_format.h"
#include "formats/images/stored_image.h"

namespace bakewell {
namespace {

/// Empty for those that every build of libtiff reads.
std::string rare_tiff_compression(const OIIO::ImageSpec& spec) {
  static const std::map<int, std::string> names{
      {6, "old-style JPEG"}, {32809, "ThunderScan"}, {34661, "JBIG"}, {34712, "JPEG 2000"}, {34887, "LERC"},
      {34925, "LZMA"},       {50000, "Zstandard"},   {50001, "WebP"}, {50002, "JPEG XL"},   {52546, "JPEG XL"}};
  const auto found = names.find(spec.get_int_attribute("tiff:Compression"));
  return found == names.end() ? "" : found->second;
}

bool tells_of_a_missing_feature(const std::string& library_error) {
  const Names words{"support", "not implemented", "not configured"};
  const std::string error = lower_case(library_error);
  return std::any_of(words.begin(), words.end(),
                     [&](const std::string& word) { return error.find(word) != std::string::npos; });
}

}  // namespace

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
  if (format_ == ".jpg" && !jpeg_form_of(bytes).is_whole) refuse_damaged_image();
  input_ = OIIO::ImageInput::create(format_.empty() ? "none" : format_.substr(1));
  if (!input_ || input_->supports("ioproxy") == 0) {
    OIIO::geterror();
    throw FormatError("it is damaged, or is not an image in a format that Bakewell reads");
  }
  if (OIIO::ImageSpec found; !input_->open("image" + format_, found, config)) refuse(input_->geterror());
  if (spec().deep) refuse_image_form("a deep EXR file");
  check_picture_size(spec().width, spec().height, spec().nchannels, bytes.size());
  // As when a file leaves out its depth, and OpenImageIO takes one bit for eight.
  const size_t stored_bits =
      spec().image_pixels() * static_cast<size_t>(spec().get_int_attribute(
                                  "tiff:BitsPerSample", spec().get_int_attribute("oiio:BitsPerSample", 8)));
  const bool is_plain_tiff =
      colour == Colour::rgb && format_ == ".tif" && spec().get_string_attribute("compression") == "none";
  if (is_plain_tiff && 8 * bytes.size() < stored_bits) refuse_damaged_image();
}

void ImageReader::refuse(const std::string& library_error) const {
  if (const std::string compression = rare_tiff_compression(spec()); !compression.empty() && !memory_.has_run_out)
    refuse_image_form("a TIFF file with " + compression + " compression");
  if (tells_of_a_missing_feature(library_error))
    refuse_image_form("a form of " + format_ + " file (" + split(library_error, '\n').front() + ")");
  if (format_ == ".hdr") throw FormatError("it is cut short, or has Radiance's first run-length coding; save it again");
  refuse_damaged_image();
}

void ImageReader::read(int channels, const OIIO::TypeDesc& type, void* into, int first_channel) {
  memory_.has_run_out = false;
  const bool is_read = input_->read_image(0, 0, first_channel, first_channel + channels, type, into);
  // Other readers ask for more than they need.
  if (!is_read || (memory_.has_run_out && format_ == ".tif")) refuse(input_->geterror());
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
