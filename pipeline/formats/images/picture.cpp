#include "formats/images/picture.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "core/srgb.h"

namespace bakewell {
namespace {

using Pixel = Picture::Pixel;

bool has_fourth(const StoredImage& stored) { return stored.channels % 2 == 0 && !stored.is_pair; }

/// Floats hold light itself, or else plain numbers.
std::vector<uint16_t> samples_of_floats(const StoredImage& stored, TextureUsage usage, Losses& losses) {
  // A filter leaves values a little outside their range.
  const auto is_negative = [](double value) { return value < -0.05; };
  constexpr double most_value = 1.01;
  const std::vector<float>& values = stored.floats;
  const auto channels = static_cast<size_t>(stored.channels);
  const bool is_light = is_colour(usage) && !stored.is_pair;
  const bool has_negatives = std::any_of(values.begin(), values.end(), is_negative);
  const bool is_signed = has_negatives && !is_light && usage != TextureUsage::data;
  const bool may_be_normals = channels >= 3 || stored.is_pair;
  bool is_clipped = has_negatives && !may_be_normals;
  std::vector<uint16_t> samples(values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    const size_t last = i - i % channels + channels - 1;
    double value = values[i];
    if (!has_fourth(stored) || i != last) {
      const bool is_premultiplied = has_fourth(stored) && stored.fourth == FourthChannel::premultiplied;
      if (is_light && is_premultiplied && values[last] > 0) value /= values[last];
      is_clipped = is_clipped || value > most_value;
      if (is_light) value = srgb_of_linear(value);
      if (is_signed) value = (value + 1) / 2;
    }
    samples[i] = sample_of_share(value);
  }
  if (is_clipped)
    losses.push_back({"a texture's values outside 0 to 1", "",
                      "Bring the texture within 0 to 1, and put the rest in the material's strength."});
  return samples;
}

uint16_t z_of_normal(uint16_t x_sample, uint16_t y_sample) {
  const double x = 2 * share_of_sample(x_sample) - 1;
  const double y = 2 * share_of_sample(y_sample) - 1;
  return sample_of_share((std::sqrt(std::max(0.0, 1 - x * x - y * y)) + 1) / 2);
}

Pixel pixel_of(const uint16_t* in, const StoredImage& stored, TextureUsage usage) {
  if (stored.is_pair)
    return {in[0], in[1], usage == TextureUsage::data ? uint16_t{0} : z_of_normal(in[0], in[1]), full_sample};
  const uint16_t last = has_fourth(stored) ? in[stored.channels - 1] : full_sample;
  return stored.channels < 3 ? Pixel{in[0], in[0], in[0], last} : Pixel{in[0], in[1], in[2], last};
}

/// What lies under an alpha of 0 stays as it is.
void divide_by_alpha(Picture& picture) {
  for (Pixel& pixel : picture.pixels) {
    if (pixel[Picture::alpha] == 0 || pixel[Picture::alpha] == full_sample) continue;
    for (size_t k = 0; k < Picture::alpha; ++k)
      pixel[k] = sample_of_share(static_cast<double>(pixel[k]) / pixel[Picture::alpha]);
  }
}

void drop_spare_channel(Picture& picture) {
  const uint16_t first = picture.pixels.front()[Picture::alpha];
  bool holds_something = false;
  for (Pixel& pixel : picture.pixels) {
    holds_something = holds_something || pixel[Picture::alpha] != first;
    pixel[Picture::alpha] = full_sample;
  }
  if (holds_something)
    picture.losses.push_back({"a fourth channel that its file does not call alpha", "",
                              "If it is alpha, save the image as PNG. If it is not, save it with three channels."});
}

uint16_t brightness(const Pixel& pixel) {
  return static_cast<uint16_t>((54 * pixel[0] + 183 * pixel[1] + 19 * pixel[2]) >> 8U);
}

/// From some thousands of pixels. An odd stride does not keep to a few columns.
void add_normal_map_facts(const Picture& picture, PictureFacts& facts) {
  constexpr size_t pixels_tried = 16384;
  constexpr double length_tolerance = 0.06;
  const size_t stride = picture.pixels.size() / pixels_tried | 1U;
  std::array<double, 4> sums{};
  double count = 0;
  double unit_count = 0;
  for (size_t at = 0; at < picture.pixels.size(); at += stride, ++count) {
    double squared_length = 0;
    for (size_t channel = 0; channel < sums.size(); ++channel) {
      const double share = share_of_sample(picture.pixels[at][channel]);
      sums[channel] += share;
      if (channel != Picture::alpha) squared_length += square(2 * share - 1);
    }
    unit_count += std::abs(std::sqrt(squared_length) - 1) <= length_tolerance ? 1 : 0;
  }
  if (count == 0) return;
  for (size_t channel = 0; channel < sums.size(); ++channel) facts.means[channel] = sums[channel] / count;
  facts.unit_length_share = unit_count / count;
}

}  // namespace

bool Picture::has_alpha() const {
  return std::any_of(pixels.begin(), pixels.end(), [](const Pixel& pixel) { return pixel[alpha] != full_sample; });
}

uint16_t sample_of_share(double share) {
  return static_cast<uint16_t>(std::lround(full_sample * (share > 0 ? std::min(share, 1.0) : 0)));
}

Picture picture_of(const StoredImage& stored, TextureUsage usage) {
  Picture picture{.width = stored.width,
                  .height = stored.height,
                  .is_deep = stored.is_deep,
                  .alpha_is_data = stored.fourth == FourthChannel::data,
                  .losses = stored.losses};
  const bool is_float = !stored.floats.empty();
  // Light that is held as floats is given the sRGB curve, which is made for 8 bits.
  if (is_float) picture.is_deep = !is_colour(usage) || stored.is_pair;
  const std::vector<uint16_t> converted = samples_of_floats(stored, usage, picture.losses);
  const std::vector<uint16_t>& samples = is_float ? converted : stored.whole;
  assert(samples.size() == stored.pixel_count() * stored.channels);
  picture.pixels.reserve(stored.pixel_count());
  for (size_t at = 0; at < samples.size(); at += stored.channels)
    picture.pixels.push_back(pixel_of(&samples[at], stored, usage));
  if (stored.fourth == FourthChannel::premultiplied && !is_float) divide_by_alpha(picture);
  if (stored.fourth == FourthChannel::spare) drop_spare_channel(picture);
  return picture;
}

void add_pixel_facts(const Picture& picture, PictureFacts& facts) {
  constexpr int steps_a_byte = full_sample / 255;
  // JPEG leaves the channels of a grey a little apart.
  constexpr int most_grey_spread = 6 * steps_a_byte;
  constexpr int mask_margin = 24 * steps_a_byte;
  facts.has_alpha = picture.has_alpha();
  facts.is_grey = facts.is_uniform = true;
  size_t soft = 0;
  size_t shown = 0;
  for (const Pixel& pixel : picture.pixels) {
    const auto [least, most] = std::minmax({pixel[0], pixel[1], pixel[2]});
    facts.is_grey = facts.is_grey && most - least <= most_grey_spread;
    facts.is_uniform = facts.is_uniform && pixel == picture.pixels.front();
    const int mask = facts.has_alpha ? pixel[Picture::alpha] : brightness(pixel);
    shown += size_t{mask > mask_margin};
    soft += size_t{mask > mask_margin && mask < full_sample - mask_margin};
  }
  facts.has_soft_mask = 2 * soft > shown;
  add_normal_map_facts(picture, facts);
}

Picture packed(const std::optional<Picture>& first, const std::optional<Picture>& second, Packing packing) {
  constexpr Pixel white{full_sample, full_sample, full_sample, full_sample};
  Picture result = first ? *first : second.value();
  result.is_deep = result.is_deep || (second && second->is_deep);
  result.alpha_is_data = false;
  const bool masks_by_alpha = second && second->has_alpha();
  for (size_t i = 0; i < result.pixels.size(); ++i) {
    const Pixel one = first ? first->pixels[i] : white;
    const Pixel other = second ? second->pixels[i] : white;
    if (packing == Packing::colour_and_opacity) {
      result.pixels[i] = {one[0], one[1], one[2], masks_by_alpha ? other[Picture::alpha] : brightness(other)};
    } else {
      const bool inverts = packing == Packing::gloss_and_metal && first;
      result.pixels[i] = {full_sample, static_cast<uint16_t>(inverts ? full_sample - brightness(one) : brightness(one)),
                          brightness(other), full_sample};
    }
  }
  return result;
}

}  // namespace bakewell
