#include "workers/image/textures.h"

#include <algorithm>
#include <optional>

#include "formats/images/image_format.h"
#include "formats/images/picture.h"
#include "workers/image/image_file.h"
#include "workers/image/scaling.h"
#include "workers/image/texture_file.h"

namespace bakewell {
namespace {

bool is_other_than_srgb(std::string profile) {
  // Newer profiles spell their names in UTF-16.
  std::erase(profile, '\0');
  return !profile.empty() && profile.find("sRGB") == std::string::npos && profile.find("IEC61966") == std::string::npos;
}

template <class Value>
std::string encode_as(const OIIO::TypeDesc& type, const Picture& picture, bool as_jpeg) {
  const size_t channels = !as_jpeg && picture.has_alpha() ? 4 : 3;
  std::vector<Value> values;
  values.reserve(channels * picture.pixels.size());
  for (const Picture::Pixel& pixel : picture.pixels) {
    for (size_t k = 0; k < channels; ++k)
      values.push_back(static_cast<Value>(sizeof(Value) == 1 ? byte_of_sample(pixel[k]) : pixel[k]));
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

std::optional<Picture> decoded(const std::string& name, std::string& bytes, TextureUsage usage) {
  if (bytes.empty()) return std::nullopt;
  return picture_of(read_texture_file(name, bytes).image, usage);
}

/// At its full size. Two are packed before they are scaled down, so that an opacity map weighs its colours.
Picture whole_picture(ImageRequest& request) {
  std::optional<Picture> first = decoded(request.name, request.bytes, request.usage);
  if (request.packing == Packing::whole) return std::move(first).value();
  std::optional<Picture> second = decoded(request.second_name, request.second_bytes, TextureUsage::data);
  if (first && second) {
    const int width = std::max(first->width, second->width);
    const int height = std::max(first->height, second->height);
    first->alpha_is_data = true;
    first = resized(std::move(*first), width, height, request.usage);
    second = resized(std::move(*second), width, height, TextureUsage::data);
  }
  return packed(first, second, request.packing);
}

}  // namespace

ImageReply inspect_texture(ImageRequest& request) {
  const TextureFile file = read_texture_file(request.name, request.bytes);
  const Picture picture = picture_of(file.image, TextureUsage::colour);
  PictureFacts facts{.width = picture.width,
                     .height = picture.height,
                     .is_ready = file.is_ready,
                     .is_jpeg = image_format_of(request.name, request.bytes) == ".jpg",
                     .is_float = !file.image.floats.empty(),
                     .lacks_z = file.image.is_pair,
                     .losses = picture.losses};
  if (file.image.channels >= 3 && is_other_than_srgb(file.image.profile))
    facts.colour_losses.push_back(
        {"a colour profile that is not sRGB", "", "Convert the image to sRGB in your editor."});
  add_pixel_facts(picture, facts);
  const StoredImage& stored = file.image;
  const bool has_fourth = stored.channels % 2 == 0 && !stored.is_pair;
  facts.channels = stored.channels - int{has_fourth && stored.fourth == FourthChannel::spare};
  // Other formats are decoded to four channels whatever they hold, or are seldom saved with three.
  const bool has_choice = contains(Names{".png", ".tga", ".tif"}, image_format_of(request.name, request.bytes));
  facts.has_idle_alpha = has_choice && has_fourth && facts.channels == stored.channels && !facts.has_alpha;
  return {.picture = std::move(facts)};
}

ImageReply convert_texture(ImageRequest& request) {
  Picture picture = whole_picture(request);
  const auto [width, height] = fitted_size(picture.width, picture.height, request.most_size);
  picture = resized(std::move(picture), width, height, request.usage);
  if (request.task != ImageRequest::Task::thumbnail) {
    const bool is_jpeg = request.packing == Packing::whole && image_format_of(request.name, request.bytes) == ".jpg";
    return {.bytes = encode_texture(picture, is_jpeg)};
  }
  ImageReply reply{.thumbnail = {picture.width}};
  for (const Picture::Pixel& pixel : picture.pixels)
    std::transform(pixel.begin(), pixel.end(), std::back_inserter(reply.thumbnail.values), byte_of_sample);
  return reply;
}

}  // namespace bakewell
