#pragma once

#include <optional>
#include <string>

#include "geometry/terrain/height_format.h"
#include "geometry/terrain/layout.h"

namespace bakewell {

/// One form in which a landscape goes to an engine.
struct TerrainExportSpec {
  enum class Engine { any, unreal, unity, godot };
  enum class Format { png, r16, exr };

  std::string name;
  Engine engine = Engine::any;
  Format format = Format::png;
  std::optional<int> tile_size;  ///< Nothing for one file.
  bool shared_edges = true;
  bool flip_y = false;
  std::optional<HeightRange> range;
  /// What the manifest has left to the preset, which may change it to suit the engine.
  bool may_resize_tiles = false;
  bool may_join_tiles = false;

  const char* format_name() const { return format == Format::png ? "png" : format == Format::r16 ? "r16" : "exr"; }
};

enum class TerrainLayer { carved, source, delta, roads, holes };

/// A landscape as one of its exports lays it out: the same samples in the same places, in other files.
class TerrainForm {
 public:
  /// `fallback` is the range for 16 bits, where neither the export nor the landscape has one.
  TerrainForm(const std::string& landscape, const Layout& source, const TerrainExportSpec& spec,
              const HeightRange& fallback);

  const TerrainExportSpec& spec() const { return spec_; }
  const Layout& layout() const { return layout_; }
  Cell file_size() const;
  /// Why it cannot be written, or its engine could not take it; empty if all is well.
  std::string misfit() const;
  /// From the export's folder. `tile` is in the landscape's order, which the names may reverse.
  std::string file_name(TerrainLayer layer, Cell tile) const;

  /// A file's samples or metres, from the landscape's. Throws FormatError at a height that it cannot hold.
  HeightImage convert(HeightImage heights) const;
  /// Of two converted images. Throws FormatError likewise.
  HeightImage delta(const HeightImage& source, HeightImage carved) const;

  /// The text of `import.json`: what to type into the engine, and how to read the files back as a source.
  /// `shift` is added to every place in the engine's figures.
  std::string import_text(Vec2 shift = {}, bool has_holes = false) const;

 private:
  /// What Unreal makes one landscape of.
  Cell unreal_samples() const;
  std::string unreal_misfit() const;
  std::string pattern(TerrainLayer layer) const;

  std::string stem_;
  Layout source_;
  TerrainExportSpec spec_;
  Layout layout_;
};

}  // namespace bakewell
