#include "kinds/mesh/mesh_textures.h"

#include <algorithm>
#include <map>
#include <memory>
#include "formats/glb_images.h"
#include "formats/links/unity_links.h"
#include "kinds/mesh/facts.h"
#include "kinds/mesh/texture_finder.h"
#include "kinds/texture/unread_alpha.h"
#include "os/files.h"

namespace bakewell {
namespace {

/// Where one image is to go.
struct Destination {
  std::string uri;
  Hash blob;
  bool is_see_through = false;
};

/// `destinations` are by the URIs that the files have now.
std::vector<OutputFile> link_files(StepContext& step, const std::vector<OutputFile>& files,
                                   const std::map<std::string, Destination>& destinations) {
  const BlobStore& blobs = step.blobs();
  std::map<std::string, ImageLink> images;
  size_t image_bytes = 0;
  for (const auto& [uri, to] : destinations) {
    images[uri] = {to.uri, to.blob == Hash{} ? "" : blobs.get(to.blob), to.is_see_through};
    image_bytes += images[uri].bytes.size();
  }
  step.expect_memory(2 * static_cast<int64_t>(image_bytes));
  std::vector<OutputFile> linked = files;
  for (OutputFile& file : linked) {
    const std::string bytes = blobs.get(file.blob);
    file.blob = file.path.ends_with(".glb") ? step.store(relink_images(bytes, images)) : step.store(bytes);
  }
  return linked;
}

constexpr Step link_step({"link", 1, true}, link_files);

/// Nothing if there is no such .meta file. One that is damaged is a finding of its own.
std::optional<UnityMaterials> unity_materials_in(const std::string& path) {
  try {
    const auto bytes = read_file(path, most_yaml_bytes);
    return bytes ? std::optional(read_unity_meta(*bytes).materials) : std::nullopt;
  } catch (const FormatError&) {
    return std::nullopt;
  }
}

std::string cause_of(const SourceFault& fault) {
  if (fault.kind == SourceFault::Kind::lfs_pointer) return unfetched_remark;
  return fault.kind == SourceFault::Kind::unreadable ? " (" + fault.detail + ")" : "";
}

}  // namespace

MeshTextures::MeshTextures(Build& build, const Declared<MeshSpec>& mesh, const std::vector<TextureUse>& uses)
    : build_(build), mesh_(mesh) {
  for (const TextureUse& use : uses) {
    add(use);
    note_sizes(use, links_.back().recipe);
  }
}

void MeshTextures::note_sizes(const TextureUse& use, const TextureRecipe& found) {
  for (const auto& [source, name] : {std::pair(found.first, use.first_name), {found.second, use.second_name}}) {
    if (!source.exists()) continue;
    const TextureSize size = TextureStore(build_).published_size(found, source, name);
    sizes_by_use.try_emplace(count_of(links_) - 1, size);
    const auto is_it = [&](const TextureSize& other) {
      return other.name == size.name && other.width == size.width && other.height == size.height;
    };
    if (std::none_of(sizes.begin(), sizes.end(), is_it)) sizes.push_back(size);
  }
}

bool MeshTextures::is_replaced_by_unity(const TextureUse& use) {
  const std::string meta = use.model_path + ".meta";
  const std::optional<UnityMaterials> unity = unity_materials_in(join_path(build_.settings.root, meta));
  if (!unity) return false;
  looked_at.push_back(meta);
  is_imported_by_unity = true;
  return unity->replace_all_of(use.materials);
}

void MeshTextures::note_absent(const std::string& name, const TextureUse& use) {
  if (!is_replaced_by_unity(use)) return missing.push_back(name);
  losses.push_back({"textures of materials that Unity replaces", name,
                    "The game is not affected. Say `publish: false` if only Unity is to import the model."});
}

const PictureFacts* MeshTextures::locate(PictureSource& source, const std::string& name, const TextureUse& use) {
  if (!source.exists()) return nullptr;
  if (source.is_file()) {
    const FoundTexture found = find_texture(build_, source.path, use.model_path, looked_at);
    // A guess matters only if the game, or a published file, shows that texture.
    if (found.guess && (mesh_.spec.publish || !is_replaced_by_unity(use))) guesses.emplace(source.path, *found.guess);
    source.path = found.path;
  }
  if (!source.exists()) {
    note_absent(name, use);
    return nullptr;
  }
  const auto& [picture, picture_reads] = TextureStore(build_).inspect(source);
  if (source.is_file()) looked_at.push_back(source.path);
  append(reads, picture_reads);
  if (!picture.fault) return &picture.facts;
  missing.push_back(name + cause_of(*picture.fault));
  source = {};
  return nullptr;
}

void MeshTextures::note_losses(const Losses& of_image, const std::string& name) {
  for (const Loss& loss : of_image) losses.emplace_back(loss).name = name;
}

MeshTextures::Link MeshTextures::prepare(const TextureUse& use) {
  TextureRecipe recipe = use.recipe;
  recipe.most_size = mesh_.spec.max_texture_size.value_or(0);
  const PictureFacts* first = locate(recipe.first, use.first_name, use);
  const PictureFacts* second = locate(recipe.second, use.second_name, use);
  const std::string name = use.first_name.empty() ? "An image in its file" : use.first_name;
  if (first != nullptr && recipe.usage == TextureUsage::normal && recipe.packing == Packing::whole)
    TextureStore(build_).judge_normal_map(mesh_.subject, recipe.first, name);
  const std::string user = mesh_.subject.asset.text();
  if (first != nullptr)
    note_use_of_alpha(build_, recipe.first, name, {mesh_.subject, user, use.may_read_alpha, mesh_.spec.publish});
  if (second != nullptr) note_use_of_alpha(build_, recipe.second, use.second_name, {mesh_.subject, user, true});
  if ((first == nullptr && second == nullptr) || !mesh_.spec.publish) return {.uri = use.uri, .recipe = recipe};
  if (first != nullptr) {
    if (recipe.packing == Packing::bump && first->is_grey) {
      losses.push_back({"bump maps of heights", use.first_name, "Bake a bump map into a normal map."});
      return {use.uri};
    }
    note_losses(first->losses, use.first_name);
    if (is_colour(recipe.usage)) note_losses(first->colour_losses, use.first_name);
  }
  bool is_see_through = false;
  if (second != nullptr) {
    note_losses(second->losses, use.second_name);
    if (use.second_is_misplaced && !second->is_uniform)
      losses.push_back({"the separate tiling or UV set of a map", use.second_name,
                        "Place the opacity map as the colour map is, and the metal map as the roughness map is."});
    const bool is_mask =
        recipe.packing == Packing::colour_and_opacity && (second->has_alpha || recipe.first != recipe.second);
    is_see_through = is_mask && second->has_soft_mask;
  }
  return {use.uri, &TextureStore(build_).prepare(recipe, mesh_.spec.shares_textures), is_see_through, recipe};
}

std::vector<OutputFile> MeshTextures::link(const std::vector<OutputFile>& files) const {
  std::map<std::string, Destination> destinations;
  bool changes_files = false;
  for (const Link& item : links_) {
    Destination& to = destinations[item.uri] = {.is_see_through = item.is_see_through};
    if (item.texture != nullptr && mesh_.spec.shares_textures)
      to.uri = uri_from_mesh(mesh_.name, item.texture->file().path);
    if (item.texture != nullptr && !mesh_.spec.shares_textures) to.blob = item.texture->file().blob;
    changes_files = changes_files || to.uri != item.uri || to.is_see_through;
  }
  if (!changes_files || files.empty() || build_.goal == Goal::check) return files;

  const auto linked = build_.engine.try_run(mesh_.subject.asset, link_step, files, destinations);
  return linked ? linked->value : std::vector<OutputFile>{};
}

Hash MeshTextures::thumbnail(size_t use) const {
  const TextureRecipe& recipe = links_[use].recipe;
  return recipe.first.exists() || recipe.second.exists() ? TextureStore(build_).thumbnail(recipe) : Hash{};
}

std::map<std::string, TextureRecipe> MeshTextures::recipes_by_uri() const {
  std::map<std::string, TextureRecipe> recipes;
  for (const Link& item : links_) {
    if (item.texture != nullptr) recipes.emplace(item.uri, item.recipe);
  }
  return recipes;
}

Names MeshTextures::see_through_uris() const {
  Names uris;
  for (const Link& item : links_) {
    if (item.is_see_through) uris.push_back(item.uri);
  }
  return uris;
}

std::map<std::string, TextureRecipe> MeshTextures::found_recipes_by_uri() const {
  std::map<std::string, TextureRecipe> recipes;
  for (const Link& item : links_) {
    if (item.recipe.first.exists() || item.recipe.second.exists()) recipes.emplace(item.uri, item.recipe);
  }
  return recipes;
}

void MeshTextures::add_needs(Asset& mesh_asset) const {
  for (const Link& item : links_) {
    if (item.texture != nullptr) mesh_asset.needs.push_back(item.texture->asset.subject.asset);
  }
  sort_unique(mesh_asset.needs);
}

}  // namespace bakewell
