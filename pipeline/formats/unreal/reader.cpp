#include "formats/unreal/reader.h"

#include <algorithm>
#include <charconv>
#include <iterator>

#include "core/errors.h"
#include "core/geometry.h"
#include "core/paths.h"
#include "formats/unreal/header.h"
#include "formats/unreal/landscapes.h"
#include "formats/unreal/rigs.h"

namespace bakewell {
namespace {

// The editor allows 8.
constexpr int most_package_levels = 64;

/// The one that has the package's name. An actor has a name of its own.
const RegisteredAsset* main_asset_of(const PackageHeader& header, const std::string& asset_name) {
  for (const RegisteredAsset& asset : header.assets) {
    if (std::string_view(asset.path).substr(asset.path.rfind('.') + 1) == asset_name) return &asset;
  }
  return header.assets.empty() ? nullptr : &header.assets.front();
}

std::optional<int> leading_count(std::string_view text) {
  int number = 0;
  const bool is_number = std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc{};
  return is_number && number >= 0 ? std::optional(number) : std::nullopt;
}

Names hard_references(const PackageHeader& header) {
  Names names;
  for (const ImportedObject& object : header.imports) {
    if (!header.is(object.class_name, "Package") || object.is_optional) continue;
    std::string name = header.text_of(object.name);
    if (name.starts_with('/') && !name.starts_with("/Script/")) names.push_back(std::move(name));
  }
  sort_unique(names);
  return names;
}

Names soft_references(const PackageHeader& header, const Names& hard) {
  Names names;
  for (const std::string& path : header.soft_packages) {
    std::string name = package_in(path);
    const bool is_hard = std::binary_search(hard.begin(), hard.end(), name);
    if (!name.empty() && !name.starts_with("/Script/") && !is_hard && name != header.summary.name)
      names.push_back(std::move(name));
  }
  sort_unique(names);
  return names;
}

/// A Blueprint's class is named after it.
bool is_named_after(const std::string& object, const std::string& asset_name) {
  const std::string lower = lower_case(object);
  return lower == lower_case(asset_name) || lower == lower_case(asset_name) + "_c";
}

Names oddly_named_imports(const PackageHeader& header, const Names& hard) {
  Names plain;
  for (const ImportedObject& object : header.imports) {
    if (object.outer >= 0 || header.imports[-object.outer - 1].outer != 0) continue;
    std::string package = header.package_of(object.outer);
    if (!package.starts_with("/Script/") && is_named_after(header.text_of(object.name), file_name_of(package)))
      plain.push_back(std::move(package));
  }
  sort_unique(plain);
  Names odd;
  std::set_difference(hard.begin(), hard.end(), plain.begin(), plain.end(), std::back_inserter(odd));
  return odd;
}

std::string other_asset_in(const PackageHeader& header, const std::string& asset_name) {
  const auto name_of = [](const RegisteredAsset& asset) { return asset.path.substr(asset.path.rfind('.') + 1); };
  // An actor has a name of its own.
  const auto suits = [&](const RegisteredAsset& asset) {
    return asset.path.find(':') != std::string::npos || is_named_after(name_of(asset), asset_name);
  };
  return header.assets.empty() || std::any_of(header.assets.begin(), header.assets.end(), suits)
             ? ""
             : name_of(header.assets.front());
}

/// The tag looks like JSON, but the editor escapes nothing in a path, so a parser would refuse or mangle it.
std::vector<ImportedFile> imported_files_in(std::string_view tag) {
  const auto value_after = [](std::string_view text, std::string_view key) -> std::string {
    const size_t at = text.find(key);
    const size_t start = at == std::string_view::npos ? at : text.find('"', at + key.size());
    if (start == std::string_view::npos) return "";
    return std::string(text.substr(start + 1, text.find('"', start + 1) - start - 1));
  };
  constexpr std::string_view path_key = R"("RelativeFilename")";
  std::vector<ImportedFile> files;
  for (size_t at = tag.find(path_key); at != std::string_view::npos;) {
    const size_t next = tag.find(path_key, at + 1);
    const std::string_view entry = tag.substr(at, next - at);
    ImportedFile file{value_after(entry, path_key), lower_case(value_after(entry, R"("FileMD5")"))};
    std::replace(file.path.begin(), file.path.end(), '\\', '/');
    if (!file.path.empty()) files.push_back(std::move(file));
    at = next;
  }
  return files;
}

PackagedMesh mesh_in(const RegisteredAsset& asset) {
  const auto levels = leading_count(asset.tag("LODs"));
  const auto triangles = leading_count(asset.tag("Triangles"));
  if (!levels || !triangles || *levels < 1 || *levels > most_package_levels)
    throw FormatError("it does not say how many levels and triangles it has");
  return {.triangles = *triangles,
          .levels = *levels,
          .materials = leading_count(asset.tag("Materials")),
          .uv_sets = leading_count(asset.tag("UVChannels")),
          .is_nanite = asset.tag("NaniteEnabled") == "True",
          .is_skeletal = asset.class_name == "SkeletalMesh",
          .skeleton = package_in(asset.tag("Skeleton"))};
}

std::optional<PackagedTexture> texture_in(const RegisteredAsset& asset) {
  const std::string sides = asset.tag("Dimensions");
  const auto width = leading_count(sides);
  const auto height = leading_count(std::string_view(sides).substr(sides.find('x') + 1));
  if (!width || !height) return std::nullopt;
  const std::string srgb = asset.tag("SRGB");
  return PackagedTexture{.width = *width,
                         .height = *height,
                         .max_size = leading_count(asset.tag("MaxTextureSize")).value_or(0),
                         .is_srgb = srgb.empty() ? std::nullopt : std::optional(srgb == "True"),
                         .compression = asset.tag("CompressionSettings"),
                         .group = asset.tag("LODGroup")};
}

void read_asset(const RegisteredAsset& asset, Package& package) {
  const std::string& kind = package.class_name = asset.class_name;
  package.imported_files = imported_files_in(asset.tag("AssetImportData"));
  package.label = asset.tag("ActorLabel");
  if (asset.path.find(':') != std::string::npos) package.map = package_in(asset.path);
  if (kind.find("Texture") != std::string::npos) package.texture = texture_in(asset);
  if (kind == "StaticMesh") package.mesh = mesh_in(asset);
  if (kind == "SkeletalMesh") package.mesh = mesh_in(asset);
  if (kind == "ObjectRedirector") {
    package.redirects_to = package_in(asset.tag("DestinationObject"));
    if (package.redirects_to.empty() && package.references.size() == 1) package.redirects_to = package.references[0];
  }
  if (kind == "Blueprint") {
    const std::string parent = package_in(asset.tag("ParentClass"));
    package.blueprint = {parent.starts_with("/Script/") ? "" : parent};
  }
}

void read_properties(const PackageHeader& header, const RegisteredAsset* asset, Package& package) {
  if (package.mesh && package.mesh->is_skeletal) read_level_settings(header, *package.mesh);
  if (package.class_name == "Skeleton") package.bones = read_skeleton_bones(header);
  if (package.blueprint) read_components(header, *package.blueprint);
  read_landscapes(header, asset, package);
}

PackageReading read_contents(const PackageHeader& header, const std::string& asset_name) {
  PackageReading reading;
  Package& package = reading.package;
  package.references = hard_references(header);
  package.soft_references = soft_references(header, package.references);
  package.oddly_named_imports = oddly_named_imports(header, package.references);
  package.other_asset = other_asset_in(header, asset_name);
  if (header.summary.name.starts_with('/')) package.saved_root = root_of_package(header.summary.name);
  const RegisteredAsset* asset = main_asset_of(header, asset_name);
  try {
    if (asset != nullptr) read_asset(*asset, package);
    read_properties(header, asset, package);
  } catch (const FormatError& error) {
    reading.fault = {PackageFault::Kind::in_part, error.what()};
  }
  return reading;
}

}  // namespace

PackageReading read_package(PackageBytes& bytes, const std::string& asset_name) {
  bool is_old = false;
  try {
    is_old = is_before_4_26(bytes);
    return read_contents(PackageHeader(bytes), asset_name);
  } catch (const PackageRefusal& refusal) {
    return {.fault = PackageFault{refusal.kind, refusal.what()}};
  } catch (const FormatError& error) {
    if (is_old)
      return {.fault = PackageFault{PackageFault::Kind::too_old,
                                    "it is damaged, or is too old, from an Unreal before 4.26"}};
    return {.fault = PackageFault{PackageFault::Kind::damaged, error.what()}};
  }
}

std::map<std::string, std::string> read_package_tags(PackageBytes& bytes, const std::string& asset_name) {
  std::map<std::string, std::string> tags;
  try {
    const PackageHeader header(bytes);
    const RegisteredAsset* asset = main_asset_of(header, asset_name);
    if (asset == nullptr) return tags;
    for (const auto& [key, value] : asset->tags) tags[key.text()] = value.text();
  } catch (const PackageRefusal&) {
    return tags;
  } catch (const FormatError&) {
    return tags;
  }
  for (const char* key : {"FiBData", "ActorMetaData"}) tags.erase(key);
  return tags;
}

}  // namespace bakewell
