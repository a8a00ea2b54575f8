#include "workers/image/texture_file.h"

#include <webp/demux.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "core/errors.h"
#include "formats/images/bmp.h"
#include "formats/images/dds.h"
#include "formats/images/image_format.h"
#include "formats/images/picture.h"
#include "formats/images/psd.h"
#include "formats/images/tga.h"
#include "workers/image/image_file.h"

namespace bakewell {
namespace {

/// TIFF's PhotometricInterpretation.
enum Photometric { palette = 3, cmyk = 5, cie_lab = 8, icc_lab = 9, itu_lab = 10, sensor = 32803, linear_raw = 34892 };

int photometric_of(const OIIO::ImageSpec& spec) { return spec.get_int_attribute("tiff:PhotometricInterpretation"); }

/// libtiff gives such a file as premultiplied RGBA, whatever it holds.
bool has_jpeg_inside(const OIIO::ImageSpec& spec) { return spec.get_int_attribute("tiff:Compression") == 7; }

FourthChannel fourth_channel_of(const OIIO::ImageSpec& spec, const std::string& format, int channels) {
  if (format != ".tif" && format != ".exr") return FourthChannel::straight;
  if (spec.alpha_channel != channels - 1) return FourthChannel::data;
  const bool says_straight =
      format == ".tif" && spec.get_int_attribute("oiio:UnassociatedAlpha") != 0 && !has_jpeg_inside(spec);
  return says_straight ? FourthChannel::straight : FourthChannel::premultiplied;
}

/// Signed whole numbers have no agreed look, so those that are negative are named as lost.
void read_signed_samples(ImageReader& reader, StoredImage& image) {
  std::vector<float> shares(image.pixel_count() * image.channels);
  reader.read(image.channels, OIIO::TypeFloat, shares.data());
  for (const float share : shares) image.whole.push_back(sample_of_share(share));
  if (*std::min_element(shares.begin(), shares.end()) < 0)
    image.losses.push_back({"a texture's negative samples", "", "Save it with unsigned samples."});
}

StoredImage read_samples(ImageReader& reader, const std::string& format) {
  const OIIO::ImageSpec& spec = reader.spec();
  StoredImage image{spec.width, spec.height, std::min(spec.nchannels, 4)};
  image.fourth = fourth_channel_of(spec, format, image.channels);
  image.is_deep = spec.format.size() > 1;
  image.is_pair = spec.format.is_floating_point() && spec.channelnames == Names{"R", "G"};
  if (spec.format.is_floating_point()) {
    image.floats.resize(image.pixel_count() * image.channels);
    reader.read(image.channels, OIIO::TypeFloat, image.floats.data());
  } else if (spec.format.is_signed()) {
    read_signed_samples(reader, image);
  } else {
    image.whole.resize(image.pixel_count() * image.channels);
    reader.read(image.channels, OIIO::TypeUInt16, image.whole.data());
  }
  if (spec.nchannels > 4) image.losses.push_back({"a texture's channels after the fourth", "", save_as_plain_image});
  return image;
}

/// OpenImageIO's own conversion drops the alpha, and overruns its memory where the file has tiles.
StoredImage read_cmyk_tiff(std::string& bytes) {
  ImageReader reader("", bytes, ImageReader::Colour::raw);
  const OIIO::ImageSpec& spec = reader.spec();
  if (has_jpeg_inside(spec)) return read_samples(reader, ".jpg");
  if (spec.nchannels != 4 && spec.nchannels != 5) refuse_image_form("a TIFF file with other inks than CMYK");
  std::vector<uint16_t> inks(spec.image_pixels() * spec.nchannels);
  reader.read(spec.nchannels, OIIO::TypeUInt16, inks.data());
  StoredImage image{
      .width = spec.width, .height = spec.height, .channels = spec.nchannels - 1, .is_deep = spec.format.size() > 1};
  for (size_t at = 0; at < inks.size(); at += spec.nchannels) {
    const double unblackened = 1 - share_of_sample(inks[at + 3]);
    for (size_t k = 0; k < 3; ++k)
      image.whole.push_back(sample_of_share((1 - share_of_sample(inks[at + k])) * unblackened));
    if (image.channels == 4) image.whole.push_back(inks[at + 4]);
  }
  return image;
}

void check_tiff_form(const OIIO::ImageSpec& spec) {
  const int photometric = photometric_of(spec);
  if (photometric == cie_lab || photometric == icc_lab || photometric == itu_lab)
    refuse_image_form("a TIFF file in Lab colour");
  if (photometric == sensor || photometric == linear_raw) refuse_image_form("a camera's raw file");
  if (has_jpeg_inside(spec) && spec.nchannels == 2)
    refuse_image_form("a TIFF file of grey and alpha with JPEG compression");
  if (photometric == palette && spec.alpha_channel >= 0) refuse_image_form("a TIFF file with both a palette and alpha");
}

/// OpenImageIO multiplies WebP's colours by its alpha, which loses those that lie under 0.
StoredImage read_webp(const std::string& bytes) {
  const WebPData data{reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()};
  const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                                   WebPAnimDecoderDelete);
  WebPAnimInfo info{};
  uint8_t* rgba = nullptr;
  int time_ms = 0;
  if (!decoder || WebPAnimDecoderGetInfo(decoder.get(), &info) == 0 ||
      WebPAnimDecoderGetNext(decoder.get(), &rgba, &time_ms) == 0)
    refuse_damaged_image();
  StoredImage image{static_cast<int>(info.canvas_width), static_cast<int>(info.canvas_height)};
  image.whole.assign(rgba, rgba + 4 * image.pixel_count());
  for (uint16_t& sample : image.whole) sample *= 257;
  return image;
}

StoredImage decode_blocks(std::string plain_dds) {
  ImageReader reader("", plain_dds, ImageReader::Colour::rgb);
  return read_samples(reader, ".dds");
}

void note_header_losses(const OIIO::ImageSpec& spec, Losses& losses) {
  if (spec.depth > 1 || spec.get_string_attribute("textureformat").find("Cube") != OIIO::string_view::npos)
    losses.push_back({"the form of a cube map or volume", "", save_as_plain_image});
  if (spec.width != spec.full_width || spec.height != spec.full_height)
    losses.push_back({"the margin round an image's data window", "", save_as_plain_image});
  if (spec.get_int_attribute("Orientation", 1) > 1)
    losses.push_back({"an image's orientation tag", "", "Turn the pixels themselves."});
}

bool is_plain_jpeg(const OIIO::ImageSpec& spec, const std::string& bytes) {
  const std::string stored_colours = spec.get_string_attribute("jpeg:ColorSpace");
  return stored_colours != "CMYK" && stored_colours != "YCbCrK" && jpeg_form_of(bytes).is_usual;
}

TextureFile read_with_library(const std::string& name, const std::string& format, std::string& bytes) {
  ImageReader reader(name, bytes, ImageReader::Colour::rgb);
  const OIIO::ImageSpec spec = reader.spec();
  if (format == ".tif") check_tiff_form(spec);
  TextureFile file{.is_ready = format == ".png" || (format == ".jpg" && is_plain_jpeg(spec, bytes))};
  if (format == ".webp") {
    file.image = read_webp(bytes);
  } else if (format == ".tif" && photometric_of(spec) == cmyk) {
    file.image = read_cmyk_tiff(bytes);
  } else {
    file.image = read_samples(reader, format);
  }
  note_header_losses(spec, file.image.losses);
  if (!file.is_ready && reader.has_second_image())
    file.image.losses.push_back({"an image's further frames or pages", "", save_as_plain_image});
  if (const OIIO::ParamValue* profile = spec.find_attribute("ICCProfile"))
    file.image.profile.assign(static_cast<const char*>(profile->data()), static_cast<size_t>(profile->datasize()));
  return file;
}

}  // namespace

TextureFile read_texture_file(const std::string& name, std::string& bytes) {
  // OpenImageIO misreads many forms of these four, and does not tell what their fourth channel is.
  const std::string format = image_format_of(name, bytes);
  if (format == ".bmp") return {read_bmp(bytes)};
  if (format == ".psd") return {read_psd(bytes)};
  if (format == ".tga") return {read_tga(bytes)};
  if (format == ".dds") return {read_dds(bytes, decode_blocks)};
  return read_with_library(name, format, bytes);
}

}  // namespace bakewell
