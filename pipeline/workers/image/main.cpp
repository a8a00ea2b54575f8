#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imagebuf.h>
#include <OpenImageIO/imagebufalgo.h>
#include <OpenImageIO/imageio.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "core/groups.h"
#include "core/limits.h"
#include "core/paths.h"
#include "formats/worker_messages.h"
#include "os/process.h"

// The one adapter over OpenImageIO. It is a program of its own, so that bakewell starts quickly and outlives a crash.
namespace bakewell {
namespace {

constexpr size_t most_values = size_t{most_image_side} * most_image_side;
// A header that promises a large image in a tiny file is not to be given the memory.
constexpr size_t bytes_taken_on_trust = size_t{256} << 20U;
constexpr size_t most_expansion = 2000;

/// The content says what it is more surely than the name.
std::string format_of(const ImageRequest& request) {
  for (const auto& [magic, format] : {std::pair("\x89PNG", ".png"),
                                      {"\xFF\xD8", ".jpg"},
                                      {"RIFF", ".webp"},
                                      {"DDS ", ".dds"},
                                      {"v/1\x01", ".exr"},
                                      {"II*", ".tif"},
                                      {"II+", ".tif"}}) {
    if (request.bytes.starts_with(magic)) return format;
  }
  return extension_of(request.name);
}

class Reader {
 public:
  explicit Reader(ImageRequest& request) : memory_(request.bytes.data(), request.bytes.size()) {
    const std::string name = "image" + format_of(request);
    OIIO::ImageSpec config;
    config["oiio:UnassociatedAlpha"] = 1;
    config["oiio:RawColor"] = 1;
    // Some readers forget a proxy that is not in their configuration.
    void* proxy = &memory_;
    config.attribute("oiio:ioproxy", OIIO::TypeDesc::PTR, static_cast<const void*>(&proxy));
    input_ = OIIO::ImageInput::create(name.substr(name.find('.') + 1));
    OIIO::ImageSpec found;
    if (!input_ || input_->supports("ioproxy") == 0 || !input_->open(name, found, config)) {
      OIIO::geterror();
      if (input_) input_->geterror();

      throw FormatError("it is damaged, or is not an image in a format that Bakewell reads");
    }
    if (spec().width > most_image_side || spec().height > most_image_side ||
        spec().image_pixels() * static_cast<size_t>(spec().nchannels) > most_values) {
      throw FormatError("it is " + std::to_string(spec().width) + " by " + std::to_string(spec().height) +
                        " pixels, which is too large; cut it into tiles");
    }
    if (spec().image_bytes() > bytes_taken_on_trust + request.bytes.size() * most_expansion)
      throw FormatError("it is cut short or damaged");
  }

  const OIIO::ImageSpec& spec() const { return input_->spec(); }

  void read(int channels, const OIIO::TypeDesc& type, void* into, int first_channel = 0) {
    if (input_->read_image(0, 0, first_channel, first_channel + channels, type, into)) return;
    input_->geterror();
    throw FormatError("it is cut short or damaged");
  }

 private:
  OIIO::Filesystem::IOMemReader memory_;
  std::unique_ptr<OIIO::ImageInput> input_;
};

std::string encode(const std::string& name, const OIIO::ImageSpec& spec, const OIIO::TypeDesc& type,
                   const void* pixels) {
  std::vector<unsigned char> bytes;
  OIIO::Filesystem::IOVecOutput memory(bytes);
  const auto output = OIIO::ImageOutput::create(name, &memory);
  if (!output || !output->open(name, spec) || !output->write_image(type, pixels) || !output->close())
    throw FormatError("it could not be converted");
  return {bytes.begin(), bytes.end()};
}

void check_opaque(Reader& reader) {
  std::vector<uint8_t> alpha(reader.spec().image_pixels());
  reader.read(1, OIIO::TypeUInt8, alpha.data(), reader.spec().alpha_channel);
  if (const auto clear = static_cast<size_t>(std::count(alpha.begin(), alpha.end(), 0));
      clear > 0 && clear < alpha.size())
    throw FormatError("it has " + counted(clear, "transparent pixel") +
                      ". Are they voids? Save it without alpha, and give any voids a `nodata` value");
}

/// Grey may be saved as three equal channels, and floats as red alone.
template <class T>
std::vector<T> read_grey(Reader& reader, const OIIO::TypeDesc& type, double tolerance) {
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

std::vector<float> read_packed(Reader& reader, HeightFormat::Encoding encoding) {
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

ImageReply decode_heights(ImageRequest& request) {
  using Kind = HeightFile::Kind;
  using OIIO::TypeDesc;
  if (!contains(Names{".png", ".tif", ".tiff", ".exr"}, format_of(request)))
    throw FormatError(
        "heights are read from PNG, TIFF, EXR, .r16, .raw, .asc and .hgt files; export a 16-bit greyscale PNG");
  Reader reader(request);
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

ImageReply prepare_texture(ImageRequest& request) {
  Reader reader(request);
  const OIIO::ImageSpec source = reader.spec();
  const int longest = std::max(source.width, source.height);
  const bool too_large = request.most_size > 0 && longest > request.most_size;
  const bool jpeg = format_of(request) == ".jpg";
  if (!too_large && (jpeg || format_of(request) == ".png")) return {};

  const int channels = std::min(source.nchannels, 4);
  OIIO::ImageBuf image(OIIO::ImageSpec(source.width, source.height, channels, OIIO::TypeUInt8));
  reader.read(channels, OIIO::TypeUInt8, image.localpixels());
  if (too_large) {
    const auto scaled = [&](int side) {
      return std::max(1, static_cast<int>(std::lround(static_cast<double>(side) * request.most_size / longest)));
    };
    image = OIIO::ImageBufAlgo::resize(image, "", 0,
                                       OIIO::ROI(0, scaled(source.width), 0, scaled(source.height), 0, 1, 0, channels));
  }
  OIIO::ImageSpec spec(image.spec().width, image.spec().height, channels, OIIO::TypeUInt8);
  spec["oiio:UnassociatedAlpha"] = 1;
  if (jpeg) spec["compression"] = "jpeg:92";
  return {.bytes = encode(jpeg ? "texture.jpg" : "texture.png", spec, image.spec().format, image.localpixels())};
}

ImageReply encode_floats(const ImageRequest& request) {
  OIIO::ImageSpec spec(request.width, static_cast<int>(request.bytes.size() / sizeof(float)) / request.width, 1,
                       OIIO::TypeFloat);
  spec.channelnames = {"Y"};
  spec["compression"] = extension_of(request.name) == ".exr" ? "zip" : "none";
  spec["DateTime"] = "2000:01:01 00:00:00";  // Or it would be today's.
  return {.bytes = encode(request.name, spec, OIIO::TypeFloat, request.bytes.data())};
}

ImageReply answer(ImageRequest request) {
  try {
    switch (request.task) {
      case ImageRequest::Task::decode_heights:
        return decode_heights(request);
      case ImageRequest::Task::prepare_texture:
        return prepare_texture(request);
      case ImageRequest::Task::encode_floats:
        return encode_floats(request);
    }
  } catch (const std::bad_alloc&) {
    // Another machine may have the memory, so this must be a failure, which is not cached.
    throw;
  } catch (const std::exception& error) {
    return {error.what()};
  }
  return {"the worker is of another version than bakewell"};
}

}  // namespace
}  // namespace bakewell

int main() {
  using namespace bakewell;
  OIIO::attribute("threads", 1);
  OIIO::attribute("exr_threads", -1);
  OIIO::attribute("try_all_readers", 0);
  return serve_requests([](std::string_view request) { return to_bytes(answer(from_bytes<ImageRequest>(request))); });
}
