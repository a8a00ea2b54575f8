#include "kinds/landscape/decoding.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "formats/png_writer.h"
#include "formats/worker_messages.h"
#include "geometry/terrain/tiles.h"
#include "os/pages.h"
#include "programs/workers.h"
#include "sources/map_files.h"

namespace bakewell {
namespace {

bool is_read_by_gdal(const std::string& path) { return contains(Names{".asc", ".tif", ".tiff"}, extension_of(path)); }

HeightFile read_with_gdal(const std::string& path, StepContext& step) {
  std::optional<SourceFault> fault;
  const auto file = depend_on_map(step, path, fault);
  if (!file) throw FormatError(fault.value_or(SourceFault{}).path + " beside it cannot be read");
  return ask_map_worker(step, {.files = {*file}}).heights;
}

/// To clear fresh pages for a large heightmap takes longer than to inflate it, and that much can be shared.
void map_pages_in_parallel(void* memory, size_t bytes) {
  constexpr size_t share_bytes = size_t{4} << 20U;
  in_parallel(bytes / share_bytes,
              [&](size_t share) { map_pages(static_cast<char*>(memory) + share * share_bytes, share_bytes); });
}

HeightFile read_height_file(const Decoding& decoding, const std::string& bytes, StepContext& step) {
  const std::string extension = extension_of(decoding.path);
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\x1F\x8B\x08"))
    throw FormatError("it is an archive; unpack it first, or list it under `survey`");
  if (decoding.format.encoding == HeightFormat::Encoding::grey) {
    if (auto file = read_grey_png(bytes, map_pages_in_parallel)) return std::move(*file);
  }
  if (extension == ".r16" || extension == ".raw") return read_raw(bytes, decoding.format);
  if (extension == ".hgt") return read_hgt(bytes, decoding.format);
  HeightFile file = is_read_by_gdal(decoding.path) ? read_with_gdal(decoding.path, step) : HeightFile{};
  if (file.image.width > 0 && decoding.format.encoding == HeightFormat::Encoding::grey) return file;
  const ImageRequest request{.name = decoding.path, .bytes = bytes, .encoding = decoding.format.encoding};
  auto reply = ask<ImageReply>(step, WorkerKind::image, request);
  if (!reply.error.empty()) throw FormatError(reply.error);
  if (file.place && file.place->was_south_up) flip_rows(reply.heights.image);
  file.kind = reply.heights.kind;
  file.image = std::move(reply.heights.image);
  file.bits = reply.heights.bits;
  file.mask.clear();
  return file;
}

void add_part(const HeightImage& tile, const Layout& layout, DecodedHeights& decoded, StepContext& step) {
  DecodedHeights::Part& part = decoded.parts.emplace_back(DecodedHeights::Part{step.store(to_bytes(tile))});
  if (!tile.samples.empty()) {
    part.mean_m =
        layout.metres(static_cast<double>(std::accumulate(tile.samples.begin(), tile.samples.end(), uint64_t{0})) /
                      static_cast<double>(tile.samples.size()));
    return;
  }
  double sum_m = 0;
  size_t count = 0;
  for (const double height_m : tile.metres) {
    if (std::isnan(height_m)) continue;
    decoded.extremes = {std::min(decoded.extremes.lowest_m, height_m), std::max(decoded.extremes.highest_m, height_m)};
    sum_m += height_m;
    ++count;
  }
  if (count > 0) part.mean_m = sum_m / static_cast<double>(count);
  if (count < tile.metres.size() && !decoded.void_sample) decoded.void_sample = 0;
}

void decode(const Decoding& decoding, const std::string& bytes, DecodedHeights& decoded, StepContext& step) {
  decoded.carved = is_marked_as_carved(bytes);
  HeightFile file = read_height_file(decoding, bytes, step);
  decoded.bits = file.bits;
  decoded.place = file.place;
  if (!decoding.format.range && !decoding.format.unit_m) decoded.guessed_unit_m = file.unit.of_grid_m;
  decoded.spacing_m = decoding.spacing_m.value_or(file.place ? file.place->spacing_m.value_or(1) : 1);
  const Vec2 origin = file.place ? file.place->origin.value_or(Vec2{}) : Vec2{};
  if (!decoding.spacing_m && !(decoded.spacing_m <= 1000 && length(origin) < 1e8))
    throw FormatError("its own cell size or position is out of range; give its landscape `spacing`");
  const auto nodata = decoding.format.nodata ? decoding.format.nodata : file.nodata;
  const bool is_unsigned = file.kind == HeightFile::Kind::unsigned_samples && decoding.format.range;

  const HeightImage image = interpret(std::move(file), decoding.format);
  decoded.size = {image.width, image.height};
  if (is_unsigned && !image.metres.empty())
    decoded.void_sample = static_cast<int>(nodata.value_or(0)) * (decoded.bits == 8 ? 257 : 1);
  const HeightRange range = decoding.format.range.value_or(HeightRange{});
  Layout layout = Layout::cut(decoded.size, std::max(2, decoding.cut_size), decoding.shared_edges);
  layout.spacing_m = decoded.spacing_m;
  layout.lowest_m = range.lowest_m;
  layout.highest_m = range.highest_m;
  if (decoding.cut_size == 0) {
    decoded.edges = edges_of(layout, image);
    return add_part(image, layout, decoded, step);
  }
  if (std::max(layout.grid.x, layout.grid.y) > most_tiles_a_side)
    throw FormatError(fmt::format("it would be cut into over {} tiles a side; raise `tile_size`", most_tiles_a_side));
  std::vector<DecodedHeights> tiles(static_cast<size_t>(layout.grid.x) * static_cast<size_t>(layout.grid.y));
  step.in_parts(tiles.size(), [&](size_t number, StepContext& part) {
    const Cell tile{static_cast<int>(number) % layout.grid.x, static_cast<int>(number) / layout.grid.x};
    add_part(crop(image, layout.first_sample(tile), {layout.tile_size, layout.tile_size}), layout, tiles[number], part);
  });
  for (const DecodedHeights& tile : tiles) {
    append(decoded.parts, tile.parts);
    decoded.extremes = {std::min(decoded.extremes.lowest_m, tile.extremes.lowest_m),
                        std::max(decoded.extremes.highest_m, tile.extremes.highest_m)};
    if (!decoded.void_sample) decoded.void_sample = tile.void_sample;
  }
}

DecodedHeights decode_file(StepContext& step, const Decoding& decoding) {
  DecodedHeights decoded;
  try {
    if (const auto bytes = step.read_source(decoding.path, decoded.fault)) decode(decoding, *bytes, decoded, step);
  } catch (const FormatError& error) {
    decoded = {SourceFault{SourceFault::Kind::unreadable, decoding.path, error.what()}};
  } catch (const std::bad_alloc&) {
    step.mark_failed();
    decoded = {SourceFault{SourceFault::Kind::unreadable, decoding.path,
                           "it is too large for this machine's memory; cut it into tiles"}};
  }
  return decoded;
}

constexpr Step decode_step({"decode", 6}, decode_file);

}  // namespace

DecodedHeights store_metres(const HeightImage& tile, const Layout& layout, StepContext& step) {
  DecodedHeights decoded{.size = {tile.width, tile.height}, .bits = 32, .spacing_m = layout.spacing_m};
  add_part(tile, layout, decoded, step);
  return decoded;
}

std::optional<HeightFile> read_heights_uncached(Build& build, const std::string& path,
                                                std::optional<SourceFault>& fault) {
  StepContext unrecorded(build.engine);
  try {
    if (const auto bytes = unrecorded.read_source(path, fault)) return read_height_file({path}, *bytes, unrecorded);
  } catch (const FormatError& error) {
    fault = {SourceFault::Kind::unreadable, path, error.what()};
  }
  return std::nullopt;
}

DecodedHeights decode_heights(Build& build, const AssetId& asset, const Decoding& decoding) {
  return build.engine.run(asset, decode_step, decoding).value;
}

}  // namespace bakewell
