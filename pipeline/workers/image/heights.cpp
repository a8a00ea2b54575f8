#include "workers/image/heights.h"

#include <algorithm>
#include <cmath>
#include "core/groups.h"
#include "core/paths.h"
#include "formats/images/image_format.h"
#include "workers/image/image_file.h"

namespace bakewell {
namespace {

void check_opaque(ImageReader& reader) {
  std::vector<uint8_t> alpha(reader.spec().image_pixels());
  reader.read(1, OIIO::TypeUInt8, alpha.data(), reader.spec().alpha_channel);
  if (const auto clear = static_cast<size_t>(std::count(alpha.begin(), alpha.end(), 0));
      clear > 0 && clear < alpha.size())
    throw FormatError("it has " + counted(clear, "transparent pixel") +
                      ". Are they voids? Save it without alpha, and give any voids a `nodata` value");
}

/// Grey may be saved as three equal channels, and floats as red alone.
template <class T>
std::vector<T> read_grey(ImageReader& reader, const OIIO::TypeDesc& type, double tolerance) {
  const OIIO::ImageSpec& spec = reader.spec();
  const bool has_alpha = spec.nchannels > 1 && (spec.alpha_channel == 0 || spec.alpha_channel == spec.nchannels - 1);
  const size_t channels = static_cast<size_t>(spec.nchannels) - size_t{has_alpha};
  if (channels != 1 && channels != 3)
    throw FormatError("it has the channels " + listed(spec.channelnames) +
                      ". Which holds the heights? Export that one alone");
  if (has_alpha && !std::is_floating_point_v<T>) check_opaque(reader);
  const size_t pixels = reader.spec().image_pixels();
  std::vector<T> values(pixels * channels);
  reader.read(static_cast<int>(channels), type, values.data(), int{has_alpha && spec.alpha_channel == 0});
  bool is_grey = true;
  bool is_red = std::is_floating_point_v<T>;
  for (size_t i = 0; channels == 3 && i < pixels; ++i) {
    for (const T other : {values[3 * i + 1], values[3 * i + 2]}) {
      is_grey = is_grey && !(std::abs(values[3 * i] - other) > tolerance);
      is_red = is_red && other == 0;
    }
    values[i] = values[3 * i];
  }
  if (!is_grey && !is_red)
    throw FormatError(
        "it is in colour. Are the heights packed into its channels? If so, say `encoding: terrarium` or `encoding: "
        "mapbox`, or export them as 16-bit greyscale");
  values.resize(pixels);
  return values;
}

std::vector<float> read_packed(ImageReader& reader, HeightFormat::Encoding encoding) {
  if (reader.spec().format != OIIO::TypeUInt8 || reader.spec().nchannels < 3)
    throw FormatError("it is not 8-bit colour, so its landscape's `encoding` cannot be right");
  std::vector<uint8_t> colours(3 * reader.spec().image_pixels());
  reader.read(3, OIIO::TypeUInt8, colours.data());
  std::vector<float> metres;
  for (size_t i = 0; i < colours.size(); i += 3) {
    const double number = colours[i] * 65536 + colours[i + 1] * 256 + colours[i + 2];
    metres.push_back(
        static_cast<float>(encoding == HeightFormat::Encoding::terrarium ? number / 256 - 32768 : number / 10 - 10000));
  }
  return metres;
}

}  // namespace

ImageReply decode_heights(ImageRequest& request) {
  using Kind = HeightFile::Kind;
  using OIIO::TypeDesc;
  if (!contains(Names{".png", ".tif", ".tiff", ".exr"}, image_format_of(request.name, request.bytes)))
    throw FormatError(
        "heights are read from PNG, TIFF, EXR, .r16, .raw, .asc and .hgt files; export a 16-bit greyscale PNG");
  ImageReader reader(request.name, request.bytes, ImageReader::Colour::raw);
  if (reader.spec().get_int_attribute("Orientation", 1) > 1 &&
      image_format_of(request.name, request.bytes).starts_with(".tif"))
    throw FormatError("it is saved turned or mirrored, with a tag that says so; save it upright");
  const TypeDesc type = reader.spec().format;
  HeightFile file{.image = {reader.spec().width, reader.spec().height}, .bits = static_cast<int>(8 * type.size())};
  if (request.encoding != HeightFormat::Encoding::grey) {
    file = {Kind::signed_samples, {file.image.width, file.image.height, {}, read_packed(reader, request.encoding)}, 24};
  } else if (type.basetype == TypeDesc::UINT8 || type.basetype == TypeDesc::UINT16) {
    // An editor's colour management may leave the channels of a grey one step apart.
    file.image.samples = read_grey<uint16_t>(reader, OIIO::TypeUInt16, 257);
  } else if (type.basetype == TypeDesc::INT16 || type.basetype == TypeDesc::INT32) {
    // Each in its own type, as OpenImageIO scales what it converts.
    const auto take = [&](const auto& values) { file.image.metres.assign(values.begin(), values.end()); };
    type == TypeDesc::INT16 ? take(read_grey<int16_t>(reader, type, 0)) : take(read_grey<int32_t>(reader, type, 0));
    file.kind = Kind::signed_samples;
  } else if (type.is_floating_point()) {
    file.image.metres = read_grey<float>(reader, OIIO::TypeFloat, 0.004);
    file.kind = Kind::floats;
  } else {
    throw FormatError(std::string("its samples are of the type ") + type.c_str() + "; export 16-bit or float ones");
  }
  return {.heights = std::move(file)};
}

ImageReply encode_floats(const ImageRequest& request) {
  OIIO::ImageSpec spec(request.width, static_cast<int>(request.bytes.size() / sizeof(float)) / request.width, 1,
                       OIIO::TypeFloat);
  spec.channelnames = {"Y"};
  spec["compression"] = "none";
  spec["DateTime"] = "2000:01:01 00:00:00";  // Or it would be today's.
  return {.bytes = encode_image(request.name, spec, OIIO::TypeFloat, request.bytes.data())};
}

}  // namespace bakewell
