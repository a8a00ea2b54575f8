#include "kinds/texture/store.h"

#include <algorithm>

namespace bakewell {
namespace {

constexpr int thumbnail_pixels = 256;

TextureUsage usage_of(const TextureSpec& spec) {
  return spec.usage.value_or(usage_by_name(spec.source).value_or(TextureUsage::colour));
}

/// A button has a `normal` picture too, but that is seldom an opaque square.
bool is_judged_as_normal_map(const TextureSpec& spec, const PictureFacts& picture) {
  return usage_of(spec) == TextureUsage::normal &&
         (spec.usage || (!picture.has_alpha && picture.width == picture.height));
}

const PictureSource& chief_of(const TextureRecipe& recipe) {
  return recipe.first.exists() ? recipe.first : recipe.second;
}

TextureSize scaled_size(const std::string& name, const PictureFacts& picture, int most_size) {
  const auto [width, height] = fitted_size(picture.width, picture.height, most_size);
  return {name, width, height};
}

std::optional<Declared<TextureSpec>> first_texture_from(Build& build, const std::string& path) {
  const Project& project = build.project();
  const auto& names = project.contents.get<TextureContext>().names_by_source;
  return names.contains(path) ? std::optional(*project.find<TextureSpec>(names.at(path))) : std::nullopt;
}

bool is_name_of_texture(Build& build, const std::string& name) {
  return build.project().find<TextureSpec>(name) != nullptr;
}

// So that a mesh depends on no more of the project than the entries of its own images.
const KeptUnit texture_of_file_unit("texture of a file", first_texture_from);
const KeptUnit texture_name_unit("texture's name", is_name_of_texture);

/// Null if no manifest has it.
const Declared<TextureSpec>* declaration_of(Build& build, const PictureSource& source) {
  if (!source.exists() || !source.is_file()) return nullptr;
  const auto& texture = build.get(texture_of_file_unit, source.path);
  return texture ? &*texture : nullptr;
}

AssetId id_of_picture(Build& build, const PictureSource& source) {
  const auto* texture = declaration_of(build, source);
  return texture != nullptr ? texture->subject.asset : texture_id(found_texture_name({source}, likely_facts(source)));
}

Computed<InspectedPicture> inspect_source(Build& build, const PictureSource& source) {
  return run_inspection(build.engine, id_of_picture(build, source), source);
}

constexpr SharedUnit picture_unit({"picture"}, inspect_source);

const PictureFacts& facts_of_picture(Build& build, const PictureSource& source) {
  static const PictureFacts none;
  return source.exists() ? build.get(picture_unit, source).value.facts : none;
}

Hash make_thumbnail(Build& build, const TextureRecipe& recipe) {
  return run_thumbnail(build.engine, id_of_picture(build, chief_of(recipe)), recipe);
}

constexpr SharedUnit thumbnail_unit({"thumbnail"}, make_thumbnail);

Asset make_texture(Build& build, const Subject& subject, const std::string& path, const TextureRecipe& recipe) {
  Asset asset{{subject}};
  Product product{.files = {{"textures/" + path}}, .settings = hash_values(recipe)};
  for (const PictureSource& source : {recipe.first, recipe.second}) {
    if (!source.exists() || !source.is_file()) continue;
    asset.sources.push_back(source.path);
    append(product.reads, build.get(picture_unit, source).reads);
  }
  if (build.goal != Goal::check) {
    product.files.front().blob =
        run_conversion(build.engine, subject.asset, recipe, facts_of_picture(build, recipe.first),
                       facts_of_picture(build, recipe.second));
  }
  asset.product = std::move(product);
  return asset;
}

void emit_texture_facts(Build& build, Asset& asset, const TextureRecipe& recipe) {
  const PictureSource& chief = chief_of(recipe);
  // A declared file's name is judged once, and not again with each form that a mesh needs.
  if (chief.is_file() &&
      (declaration_of(build, chief) == nullptr || id_of_picture(build, chief) == asset.subject.asset))
    build.diagnostics.validate(asset.subject, SourceName{chief.path});
  const std::string name = chief.is_file() ? chief.path : asset.subject.asset.name();
  const PictureFacts& facts = facts_of_picture(build, chief);
  build.emit(asset, TextureFacts{facts, scaled_size(name, facts, recipe.most_size), recipe});
}

TextureRecipe recipe_of(Build& build, const TextureSpec& spec) {
  return settled({.first = {spec.source}, .usage = usage_of(spec), .most_size = spec.max_size.value_or(0)},
                 facts_of_picture(build, {spec.source}), {});
}

Asset judged_texture(Build& build, const Declared<TextureSpec>& texture) {
  const auto& [fault, facts] = build.get(picture_unit, {texture.spec.source}).value;
  if (fault) {
    build.diagnostics.validate(texture.subject, *fault);
    return {{texture.subject, {texture.spec.source}}};
  }
  const TextureRecipe recipe = recipe_of(build, texture.spec);
  Asset asset = make_texture(build, texture.subject, texture.name + published_extension(recipe, facts), recipe);
  Losses losses = facts.losses;
  if (is_colour(usage_of(texture.spec))) append(losses, facts.colour_losses);
  build.diagnostics.validate(texture.subject, losses);
  if (is_judged_as_normal_map(texture.spec, facts))
    build.diagnostics.validate(texture.subject, NormalMap{texture.spec.source, facts, !texture.spec.usage});
  if (facts.has_idle_alpha)
    build.diagnostics.validate(texture.subject, IdleAlpha{scaled_size(texture.spec.source, facts, recipe.most_size)});
  emit_texture_facts(build, asset, recipe);
  return asset;
}

PreparedTexture add_declared_texture(Build& build, const Declared<TextureSpec>& texture) {
  const Asset asset = judged_texture(build, texture);
  build.add(asset);
  return {asset};
}

struct FoundTextureKey {
  TextureRecipe recipe;  ///< Settled.
  bool is_shared = false;
};

PreparedTexture add_found_texture(Build& build, const FoundTextureKey& key) {
  const PictureSource& chief = chief_of(key.recipe);
  std::string name = found_texture_name(key.recipe, facts_of_picture(build, key.recipe.first));
  while (build.get(texture_name_unit, name)) name = join_path("elsewhere", name);
  Asset asset =
      make_texture(build, {texture_id(name), {chief.is_file() ? chief.path : project_file}}, name, key.recipe);
  asset.has_outputs = key.is_shared;
  asset.serves_others = true;
  emit_texture_facts(build, asset, key.recipe);
  build.add(asset);
  return {asset};
}

constexpr SharedUnit declared_texture_unit({"declared texture", true}, add_declared_texture);
constexpr SharedUnit found_texture_unit({"found texture", true}, add_found_texture);

}  // namespace

int TextureStore::most_size_of(const TextureRecipe& recipe) {
  const auto* texture = declaration_of(build_, chief_of(recipe));
  if (texture == nullptr || !texture->spec.max_size) return recipe.most_size;
  return recipe.most_size == 0 ? *texture->spec.max_size : std::min(recipe.most_size, *texture->spec.max_size);
}

const Computed<InspectedPicture>& TextureStore::inspect(const PictureSource& source) {
  return build_.get(picture_unit, source);
}

const Hash& TextureStore::thumbnail(TextureRecipe recipe) {
  recipe.most_size = thumbnail_pixels;
  return build_.get(thumbnail_unit,
                    settled(recipe, facts_of_picture(build_, recipe.first), facts_of_picture(build_, recipe.second)));
}

const PreparedTexture& TextureStore::declared(const Declared<TextureSpec>& texture) {
  return build_.get(declared_texture_unit, texture);
}

TextureSize TextureStore::published_size(const TextureRecipe& recipe, const PictureSource& source,
                                         const std::string& name) {
  return scaled_size(source.is_file() ? source.path : name, facts_of_picture(build_, source), most_size_of(recipe));
}

void TextureStore::judge_normal_map(const Subject& user, const PictureSource& source, const std::string& name) {
  const PictureFacts& picture = facts_of_picture(build_, source);
  const auto* texture = declaration_of(build_, source);
  if (texture == nullptr || !is_judged_as_normal_map(texture->spec, picture))
    build_.diagnostics.validate(user, NormalMap{source.is_file() ? source.path : name, picture});
}

bool TextureStore::has_stated_usage(const PictureSource& source) {
  const auto* texture = declaration_of(build_, source);
  return texture != nullptr && texture->spec.usage.has_value();
}

void TextureStore::check_stray(const std::string& path) {
  Asset asset = judged_texture(build_, {{texture_id(path), {path}}, path, {path}});
  asset.has_outputs = false;
  build_.add(std::move(asset));
}

const PreparedTexture& TextureStore::prepare(TextureRecipe recipe, bool is_shared) {
  recipe.most_size = most_size_of(recipe);
  recipe = settled(recipe, facts_of_picture(build_, recipe.first), facts_of_picture(build_, recipe.second));
  const auto* texture = declaration_of(build_, recipe.first);
  if (texture != nullptr && recipe_of(build_, texture->spec) == recipe) return declared(*texture);
  return build_.get(found_texture_unit, {recipe, is_shared});
}

}  // namespace bakewell
