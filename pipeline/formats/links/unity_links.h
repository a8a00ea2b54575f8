#pragma once

#include <string>
#include <string_view>

#include "formats/links/file_links.h"
#include "formats/links/texture_import.h"

namespace bakewell {

// Each reader throws FormatError at a file that it cannot read.

/// Whether Unity saves files of that name itself, so that they may refer to others.
bool may_hold_unity_links(std::string_view path);

/// Of a scene, a prefab or any other asset that Unity saves, as text or as binary.
FileLinks read_unity_asset(std::string_view bytes);

/// UXML and USS, which may name a file by its path alone.
bool is_unity_style_file(std::string_view path);
FileLinks read_unity_style_file(std::string_view bytes);

/// How a model's importer comes by the materials that the game uses.
struct UnityMaterials {
  bool are_all_replaced = false;  ///< None is imported, or each is a file of its own.
  bool are_found_by_name = false;
  Names remapped;  ///< By their names in the model.

  bool replace_all_of(const Names& materials) const;
};

/// None is replaced if the text is not that of a model's .meta file.
UnityMaterials unity_materials_in_meta(std::string_view text);

struct UnityMeta {
  FileLinks links;
  bool is_folder = false;
  bool is_shipped = false;  ///< Whatever refers to it, as a plug-in or a part of an asset bundle is.
  UnityMaterials materials;
  std::optional<TextureImport> texture;
};

UnityMeta read_unity_meta(std::string_view bytes);

/// The GUID that a line of a .meta file gives to its asset. Empty for any other line.
std::string unity_guid_on(std::string_view line);

}  // namespace bakewell
