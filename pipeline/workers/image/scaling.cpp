#include "workers/image/scaling.h"

#include <OpenImageIO/imagebuf.h>
#include <OpenImageIO/imagebufalgo.h>

#include "core/errors.h"
#include "core/srgb.h"

namespace bakewell {
namespace {

// Clear pixels count for this much, so that where all are clear their colours are kept.
constexpr double weight_of_clear = 1e-5;

double light_of(uint16_t sample) {
  static const std::vector<float> table = [] {
    std::vector<float> lights;
    for (int value = 0; value <= full_sample; ++value)
      lights.push_back(static_cast<float>(linear_of_srgb(static_cast<double>(value) / full_sample)));
    return lights;
  }();
  return table[sample];
}

}  // namespace

Picture resized(Picture picture, int width, int height, TextureUsage usage) {
  if (width == picture.width && height == picture.height) return picture;
  constexpr size_t alpha = Picture::alpha;
  const bool is_light = is_colour(usage);
  const bool is_cut_out = usage == TextureUsage::colour && !picture.alpha_is_data && picture.has_alpha();
  const auto weight_of = [&](double opacity) { return is_cut_out ? opacity + weight_of_clear : 1; };

  OIIO::ImageBuf source(OIIO::ImageSpec(picture.width, picture.height, 4, OIIO::TypeFloat));
  auto* wide = static_cast<float*>(source.localpixels());
  for (const Picture::Pixel& pixel : picture.pixels) {
    const double opacity = share_of_sample(pixel[alpha]);
    for (size_t k = 0; k < alpha; ++k)
      *wide++ = static_cast<float>((is_light ? light_of(pixel[k]) : share_of_sample(pixel[k])) * weight_of(opacity));
    *wide++ = static_cast<float>(opacity);
  }
  // The usual filter is Lanczos's, whose negative lobes would leave weights of 0 beside an edge.
  const OIIO::ImageBuf scaled =
      OIIO::ImageBufAlgo::resize(source, is_cut_out ? "triangle" : "", 0, OIIO::ROI(0, width, 0, height, 0, 1, 0, 4));
  if (scaled.has_error()) throw FormatError("it could not be scaled");

  picture.width = width;
  picture.height = height;
  picture.pixels = std::vector<Picture::Pixel>(static_cast<size_t>(width) * static_cast<size_t>(height));
  const auto* narrow = static_cast<const float*>(scaled.localpixels());
  for (Picture::Pixel& pixel : picture.pixels) {
    for (size_t k = 0; k < alpha; ++k) {
      const double share = narrow[k] / weight_of(narrow[alpha]);
      pixel[k] = sample_of_share(is_light ? srgb_of_linear(share) : share);
    }
    pixel[alpha] = sample_of_share(narrow[alpha]);
    narrow += 4;
  }
  return picture;
}

}  // namespace bakewell
