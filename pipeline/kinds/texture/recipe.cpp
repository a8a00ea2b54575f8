#include "kinds/texture/recipe.h"

#include <algorithm>
#include "core/encoding.h"
#include "core/groups.h"
#include "core/limits.h"
#include "core/paths.h"
#include "core/text.h"

namespace bakewell {
namespace {

constexpr size_t recipe_digits = 8;
constexpr size_t content_digits = 16;

bool can_be_mirrored(const std::string& path) {
  return stays_inside(path) && !name_fault(path, most_name_bytes) && is_utf8(path);
}

}  // namespace

TextureRecipe settled(TextureRecipe recipe, const PictureFacts& first, const PictureFacts& second) {
  const bool is_opacity = recipe.packing == Packing::colour_and_opacity;
  // One image for both is packed already, unless it is grey.
  const bool is_packed = recipe.first == recipe.second &&
                         (is_opacity || (recipe.packing == Packing::roughness_and_metal && !first.is_grey));
  if (is_packed || recipe.packing == Packing::bump || (is_opacity && !recipe.second.exists())) {
    recipe.packing = Packing::whole;
    recipe.second = {};
  }
  if (std::max({first.width, first.height, second.width, second.height}) <= recipe.most_size) recipe.most_size = 0;
  const bool usage_matters =
      recipe.most_size > 0 || first.is_float || first.lacks_z || recipe.packing != Packing::whole;
  if (!usage_matters) recipe.usage = TextureUsage::colour;
  const bool scales_alpha = recipe.most_size > 0 && first.has_alpha && recipe.packing == Packing::whole;
  if (is_colour(recipe.usage) && !scales_alpha) recipe.usage = TextureUsage::colour;
  return recipe;
}

bool copies_source(const TextureRecipe& recipe, const PictureFacts& first) {
  return recipe.packing == Packing::whole && recipe.most_size == 0 && first.is_ready;
}

std::string published_extension(const TextureRecipe& recipe, const PictureFacts& first) {
  return recipe.packing == Packing::whole && first.is_jpeg ? ".jpg" : ".png";
}

std::string found_texture_name(const TextureRecipe& recipe, const PictureFacts& first) {
  const PictureSource& source = recipe.first.exists() ? recipe.first : recipe.second;
  const std::string extension = published_extension(recipe, first);
  const std::string digits = hash_values(recipe).hex();
  if (!source.is_file()) return "embedded/" + digits.substr(0, content_digits) + extension;
  if (!can_be_mirrored(source.path)) return "elsewhere/" + digits.substr(0, content_digits) + extension;
  const PictureFacts by_name = likely_facts(source);
  if (copies_source(recipe, first) && by_name.is_ready && by_name.is_jpeg == first.is_jpeg) return source.path;
  return without_extension(source.path) + "." + digits.substr(0, recipe_digits) + extension;
}

PictureFacts likely_facts(const PictureSource& source) {
  const std::string extension = extension_of(source.path);
  const bool is_jpeg = extension == ".jpg" || extension == ".jpeg";
  return {.is_ready = is_jpeg || extension == ".png", .is_jpeg = is_jpeg};
}

std::optional<TextureUsage> usage_by_name(const std::string& path) {
  std::string stem = lower_case(without_extension(file_name_of(path)));
  std::replace_if(
      stem.begin(), stem.end(), [](char letter) { return letter == '-' || letter == '.' || letter == ' '; }, '_');
  const Names words = split(stem, '_');
  const Names colours{"albedo", "basecolor", "basecolour", "color", "colour", "d", "diff", "diffuse", "emissive"};
  const Names normals{"n", "nor", "norm", "normal", "normaldx", "normalgl", "normalmap", "normals", "nrm"};
  const Names data{"ambientocclusion",
                   "ao",
                   "arm",
                   "disp",
                   "displacement",
                   "gloss",
                   "height",
                   "mask",
                   "metallic",
                   "metallicroughness",
                   "metalness",
                   "occlusion",
                   "occlusionroughnessmetallic",
                   "opacity",
                   "orm",
                   "rma",
                   "rough",
                   "roughness"};
  // From the end, as `rough_wall_albedo` is colour.
  for (auto word = words.rbegin(); word != words.rend(); ++word) {
    if (word + 1 == words.rend() && words.size() > 1) break;
    if (contains(colours, *word)) return TextureUsage::colour;
    if (contains(normals, *word)) return TextureUsage::normal;
    if (contains(data, *word)) return TextureUsage::data;
  }
  return std::nullopt;
}

}  // namespace bakewell
