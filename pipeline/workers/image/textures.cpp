#include "workers/image/textures.h"

#include <OpenImageIO/imagebuf.h>
#include <OpenImageIO/imagebufalgo.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <tuple>
#include "workers/image/image_file.h"

namespace bakewell {
namespace {

using Pixel = std::array<uint16_t, 4>;
constexpr size_t alpha = 3;
constexpr uint16_t solid = 65535;
constexpr int steps_a_byte = solid / 255;
// A filter leaves values a little under 0.
constexpr float least_unsigned_value = -0.05F;

/// Its colours are not multiplied by its alpha.
struct Picture {
  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;
  bool is_deep = false;  ///< Its source has more than 8 bits of each value to keep.
};

uint16_t to_value(double share) {
  return static_cast<uint16_t>(std::lround(solid * (share > 0 ? std::min(share, 1.0) : 0)));
}
double to_share(uint16_t value) { return static_cast<double>(value) / solid; }
uint8_t to_byte(uint16_t value) { return static_cast<uint8_t>((value + steps_a_byte / 2) / steps_a_byte); }
double to_srgb(double light) { return light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055; }
double from_srgb(double value) { return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4); }

bool is_bc5(const OIIO::ImageSpec& spec) {
  const std::string compression = spec.get_string_attribute("compression");
  return compression.starts_with("BC5") || compression == "ATI2";
}

/// Two channels are mostly grey and alpha, but may be a normal's X and Y.
bool lacks_z(const OIIO::ImageSpec& spec) {
  // TGA's reader names grey and alpha so too.
  const bool may_be_pair = spec.format.is_floating_point() || spec.find_attribute("textureformat") != nullptr;
  return is_bc5(spec) || (may_be_pair && spec.channelnames == Names{"R", "G"});
}

void restore_z(Pixel& pixel) {
  const double x = 2 * to_share(pixel[0]) - 1;
  const double y = 2 * to_share(pixel[1]) - 1;
  pixel[2] = to_value((std::sqrt(std::max(0.0, 1 - x * x - y * y)) + 1) / 2);
}

class TextureDecoder {
 public:
  TextureDecoder(const std::string& name, std::string& bytes)
      : format_(image_format_of(name, bytes)), reader_(name, bytes, ImageReader::Colour::rgb), spec_(reader_.spec()) {}

  Picture decode(TextureUsage usage) {
    const bool is_float = spec_.format.is_floating_point();
    const std::vector<uint16_t> values = is_float ? read_floats(usage) : read_as<uint16_t>(OIIO::TypeUInt16);
    const bool is_pair = lacks_z(spec_);
    Picture picture{spec_.width, spec_.height,
                    std::vector<Pixel>(static_cast<size_t>(spec_.width) * static_cast<size_t>(spec_.height))};
    // Light that is held as floats is given the sRGB curve, which is made for 8 bits.
    picture.is_deep = is_float ? usage != TextureUsage::colour || is_pair : spec_.format.size() > 1;
    for (size_t i = 0; i < picture.pixels.size(); ++i) {
      const uint16_t* in = &values[i * channels_];
      Pixel& pixel = picture.pixels[i];
      if (is_pair) {
        pixel = {in[0], in[1], 0, solid};
        if (usage != TextureUsage::data) restore_z(pixel);
      } else {
        pixel = channels_ < 3 ? Pixel{in[0], in[0], in[0], solid} : Pixel{in[0], in[1], in[2], solid};
        if (channels_ % 2 == 0) pixel[alpha] = in[channels_ - 1];
      }
    }
    if ((format_ == ".tif" || format_ == ".webp") && spec_.get_int_attribute("oiio:UnassociatedAlpha") == 0 &&
        !is_float)
      divide_by_alpha(picture);
    return picture;
  }

  /// Those that its header and its floats give. Call `decode` first.
  PictureFacts facts() {
    const std::string stored_colours = spec_.get_string_attribute("jpeg:ColorSpace");
    const bool is_for_print = stored_colours == "CMYK" || stored_colours == "YCbCrK";
    PictureFacts result{.width = spec_.width,
                        .height = spec_.height,
                        .is_ready = (format_ == ".png" || format_ == ".jpg") && !is_for_print,
                        .is_jpeg = format_ == ".jpg",
                        .is_float = spec_.format.is_floating_point(),
                        .lacks_z = lacks_z(spec_)};
    constexpr const char* plain_image = "Save it as a plain image, of at most four channels.";
    const bool may_be_normals = spec_.nchannels >= 3 || result.lacks_z;
    if (is_out_of_range_ || (has_negatives_ && !may_be_normals))
      result.losses.push_back({"a texture's values outside 0 to 1", "",
                               "Bring the texture within 0 to 1, and put the rest in the material's strength."});
    if (spec_.nchannels > 4) result.losses.push_back({"a texture's channels after the fourth", "", plain_image});
    if (spec_.depth > 1 || spec_.get_string_attribute("textureformat").find("Cube") != OIIO::string_view::npos)
      result.losses.push_back({"the form of a cube map or volume", "", plain_image});
    if (spec_.width != spec_.full_width || spec_.height != spec_.full_height)
      result.losses.push_back({"the margin round an image's data window", "", plain_image});
    if (format_ == ".tif" && spec_.get_int_attribute("Orientation", 1) != 1)
      result.losses.push_back({"an image's orientation tag", "", "Turn the pixels themselves."});
    if (format_ != ".psd" && format_ != ".dds" && !result.is_ready && reader_.has_second_image())
      result.losses.push_back({"an image's further frames or pages", "", plain_image});
    if (has_other_profile())
      result.colour_losses.push_back(
          {"a colour profile that is not sRGB", "", "Convert the image to sRGB in your editor."});
    return result;
  }

 private:
  template <class T>
  std::vector<T> read_as(const OIIO::TypeDesc& type) {
    std::vector<T> values(spec_.image_pixels() * channels_);
    reader_.read(static_cast<int>(channels_), type, values.data());
    return values;
  }

  /// Floats hold light itself, already multiplied by alpha, or else plain numbers.
  std::vector<uint16_t> read_floats(TextureUsage usage) {
    const std::vector<float> values = read_as<float>(OIIO::TypeFloat);
    const bool ends_in_alpha = channels_ % 2 == 0 && !lacks_z(spec_);
    const bool is_colour = usage == TextureUsage::colour && !lacks_z(spec_);
    const bool is_signed =
        !is_colour && usage != TextureUsage::data &&
        std::any_of(values.begin(), values.end(), [](float value) { return value < least_unsigned_value; });
    std::vector<uint16_t> whole(values.size());
    for (size_t i = 0; i < values.size(); ++i) {
      const size_t last = i - i % channels_ + channels_ - 1;
      double value = values[i];
      if (!ends_in_alpha || i != last) {
        if (is_colour && ends_in_alpha && values[last] > 0) value /= values[last];
        is_out_of_range_ = is_out_of_range_ || value > 1.01;
        has_negatives_ = has_negatives_ || value < least_unsigned_value;
        if (is_colour) value = to_srgb(value);
        if (is_signed) value = (value + 1) / 2;
      }
      whole[i] = to_value(value);
    }
    return whole;
  }

  static void divide_by_alpha(Picture& picture) {
    for (Pixel& pixel : picture.pixels) {
      for (size_t k = 0; k < alpha && pixel[alpha] > 0 && pixel[alpha] < solid; ++k)
        pixel[k] = to_value(static_cast<double>(pixel[k]) / pixel[alpha]);
    }
  }

  bool has_other_profile() const {
    const OIIO::ParamValue* profile = spec_.find_attribute("ICCProfile");
    if (profile == nullptr || channels_ < 3) return false;
    std::string text(static_cast<const char*>(profile->data()), static_cast<size_t>(profile->datasize()));
    // Newer profiles spell their names in UTF-16.
    std::erase(text, '\0');
    return text.find("sRGB") == std::string::npos && text.find("IEC61966") == std::string::npos;
  }

  std::string format_;
  ImageReader reader_;
  OIIO::ImageSpec spec_;
  size_t channels_ = static_cast<size_t>(std::min(spec_.nchannels, 4));
  bool is_out_of_range_ = false;
  bool has_negatives_ = false;
};

bool has_alpha(const Picture& picture) {
  return std::any_of(picture.pixels.begin(), picture.pixels.end(),
                     [](const Pixel& pixel) { return pixel[alpha] != solid; });
}

uint16_t brightness(const Pixel& pixel) {
  return static_cast<uint16_t>((54 * pixel[0] + 183 * pixel[1] + 19 * pixel[2]) >> 8U);
}

void add_pixel_facts(const Picture& picture, PictureFacts& facts) {
  // JPEG leaves the channels of a grey a little apart.
  constexpr int most_grey_spread = 6 * steps_a_byte;
  constexpr int mask_margin = 24 * steps_a_byte;
  facts.has_alpha = has_alpha(picture);
  facts.is_grey = facts.is_uniform = true;
  size_t soft = 0;
  size_t shown = 0;
  for (const Pixel& pixel : picture.pixels) {
    const auto [least, most] = std::minmax({pixel[0], pixel[1], pixel[2]});
    facts.is_grey = facts.is_grey && most - least <= most_grey_spread;
    facts.is_uniform = facts.is_uniform && pixel == picture.pixels.front();
    const int mask = facts.has_alpha ? pixel[alpha] : brightness(pixel);
    shown += size_t{mask > mask_margin};
    soft += size_t{mask > mask_margin && mask < solid - mask_margin};
  }
  facts.has_soft_mask = 2 * soft > shown;
}

/// Colours are blended as light, which keeps their brightness.
Picture resized(Picture picture, int width, int height, TextureUsage usage) {
  if (width == picture.width && height == picture.height) return picture;
  const auto is_light = [&](size_t channel) { return usage == TextureUsage::colour && channel != alpha; };
  static const std::vector<uint16_t> light_of = [] {
    std::vector<uint16_t> table;
    for (int value = 0; value <= solid; ++value)
      table.push_back(to_value(from_srgb(static_cast<double>(value) / solid)));
    return table;
  }();
  OIIO::ImageBuf source(OIIO::ImageSpec(picture.width, picture.height, 4, OIIO::TypeUInt16));
  auto* wide = static_cast<uint16_t*>(source.localpixels());
  for (const Pixel& pixel : picture.pixels) {
    for (size_t k = 0; k < pixel.size(); ++k) *wide++ = is_light(k) ? light_of[pixel[k]] : pixel[k];
  }
  const OIIO::ImageBuf scaled = OIIO::ImageBufAlgo::resize(source, "", 0, OIIO::ROI(0, width, 0, height, 0, 1, 0, 4));
  if (scaled.has_error()) throw FormatError("it could not be scaled");
  const auto* narrow = static_cast<const uint16_t*>(scaled.localpixels());
  picture = {width, height, std::vector<Pixel>(static_cast<size_t>(width) * static_cast<size_t>(height)),
             picture.is_deep};
  for (Pixel& pixel : picture.pixels) {
    for (size_t k = 0; k < pixel.size(); ++k) {
      const double share = to_share(*narrow++);
      pixel[k] = to_value(is_light(k) ? to_srgb(share) : share);
    }
  }
  return picture;
}

/// A missing image leaves its channel at 1, so that the material's own factor holds.
Picture packed(const std::optional<Picture>& first, const std::optional<Picture>& second, Packing packing) {
  const Pixel white{solid, solid, solid, solid};
  Picture result = first ? *first : second.value();
  result.is_deep = result.is_deep || (second && second->is_deep);
  const bool masks_by_alpha = second && has_alpha(*second);
  for (size_t i = 0; i < result.pixels.size(); ++i) {
    const Pixel one = first ? first->pixels[i] : white;
    const Pixel other = second ? second->pixels[i] : white;
    if (packing == Packing::colour_and_opacity) {
      result.pixels[i] = {one[0], one[1], one[2], masks_by_alpha ? other[alpha] : brightness(other)};
    } else {
      const bool inverts = packing == Packing::gloss_and_metal && first;
      result.pixels[i] = {solid, static_cast<uint16_t>(inverts ? solid - brightness(one) : brightness(one)),
                          brightness(other), solid};
    }
  }
  return result;
}

template <class Value>
std::string encode_as(const OIIO::TypeDesc& type, const Picture& picture, bool as_jpeg) {
  const size_t channels = !as_jpeg && has_alpha(picture) ? 4 : 3;
  std::vector<Value> values;
  values.reserve(channels * picture.pixels.size());
  for (const Pixel& pixel : picture.pixels) {
    for (size_t k = 0; k < channels; ++k)
      values.push_back(static_cast<Value>(sizeof(Value) == 1 ? to_byte(pixel[k]) : pixel[k]));
  }
  OIIO::ImageSpec spec(picture.width, picture.height, static_cast<int>(channels), type);
  spec["oiio:UnassociatedAlpha"] = 1;
  if (as_jpeg) spec["compression"] = "jpeg:92";
  return encode_image(as_jpeg ? "texture.jpg" : "texture.png", spec, type, values.data());
}

std::string encode_texture(const Picture& picture, bool as_jpeg) {
  return picture.is_deep && !as_jpeg ? encode_as<uint16_t>(OIIO::TypeUInt16, picture, false)
                                     : encode_as<uint8_t>(OIIO::TypeUInt8, picture, as_jpeg);
}

}  // namespace

ImageReply inspect_texture(ImageRequest& request) {
  TextureDecoder decoder(request.name, request.bytes);
  const Picture picture = decoder.decode(TextureUsage::colour);
  ImageReply reply{.picture = decoder.facts()};
  add_pixel_facts(picture, reply.picture);
  return reply;
}

ImageReply convert_texture(ImageRequest& request) {
  std::optional<Picture> first;
  std::optional<Picture> second;
  if (!request.bytes.empty()) first = TextureDecoder(request.name, request.bytes).decode(request.usage);
  if (!request.second_bytes.empty())
    second = TextureDecoder(request.second_name, request.second_bytes).decode(TextureUsage::data);
  int width = std::max(first ? first->width : 0, second ? second->width : 0);
  int height = std::max(first ? first->height : 0, second ? second->height : 0);
  std::tie(width, height) = fitted_size(width, height, request.most_size);
  if (first) first = resized(std::move(*first), width, height, request.usage);
  if (second) second = resized(std::move(*second), width, height, TextureUsage::data);
  const bool is_whole = request.packing == Packing::whole;
  const Picture picture = is_whole ? first.value() : packed(first, second, request.packing);
  if (request.task != ImageRequest::Task::thumbnail)
    return {.bytes = encode_texture(picture, is_whole && image_format_of(request.name, request.bytes) == ".jpg")};
  ImageReply reply{.thumbnail = {picture.width}};
  for (const Pixel& pixel : picture.pixels)
    std::transform(pixel.begin(), pixel.end(), std::back_inserter(reply.thumbnail.values), to_byte);
  return reply;
}

}  // namespace bakewell
