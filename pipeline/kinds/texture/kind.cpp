#include "assets/asset_kind.h"
#include "core/json.h"
#include "kinds/texture/exhibit.h"
#include "kinds/texture/store.h"
#include "kinds/texture/unread_alpha.h"
#include "report/presenter.h"
#include "sources/adopter.h"
#include "sources/new_project.h"
#include "sources/wildcards.h"

namespace bakewell {
namespace {

constexpr Cost texture_cost{.us_a_source_byte = 0.05};

void read_texture(Settings& keys, const Project& /*project*/, TextureSpec& texture) {
  keys.required("source", "content/ui/**/*.png").read_path(texture.source);
  texture.wildcard = read_wildcard_keys(keys);
  keys["max_size"].read(texture.max_size, texture_size_range);
  keys["usage"].choose<std::optional<TextureUsage>>(texture.usage, {{"colour", TextureUsage::colour},
                                                                    {"color", TextureUsage::colour},
                                                                    {"colour_and_data", TextureUsage::colour_and_data},
                                                                    {"data", TextureUsage::data},
                                                                    {"normal", TextureUsage::normal}});
}

class TextureKind : public AssetKind, public Adopter, public Presenter {
 public:
  std::vector<IdTraits> ids() const override {
    return {{.kind = texture_id, .is_found_by_others = true, .minds_duplicates = true}};
  }

  std::vector<Section> sections() const override {
    return {named_section<TextureSpec>("textures", texture_id, read_texture)};
  }

  void expand_wildcards(Project& project) const override { expand_source_wildcards<TextureSpec>(project, texture_id); }

  void resolve(Project& project, Findings& /*mistakes*/) const override {
    auto& names = project.contents.edit<TextureContext>().names_by_source;
    for (const auto& texture : project.declared<TextureSpec>()) names.try_emplace(texture.spec.source, texture.name);
  }

  std::optional<SourceFormat> source_format() const override {
    return SourceFormat{
        .noun = "image",
        .matches = [](const std::string& path) { return is_image_file(path); },
        .check_stray = [](Build& build, const std::string& path) { TextureStore(build).check_stray(path); }};
  }

  void finish_adopting(NewProject& project) const override {
    const Names files = project.files_left(image_pattern);
    project.add_wildcards("textures", files, image_pattern, NewProject::Reach::top_folders);
    const Names layered = project.files_left(layered_image_pattern);
    project.add_wildcards("textures", layered, layered_image_pattern, NewProject::Reach::top_folders);
    project.count(files.size() + layered.size(), "texture");
  }

  void conclude(Build& build) const override { check_use_of_alpha(build); }

  void describe(const Build& /*build*/, const Asset& asset, Json& facts) const override {
    const auto* texture = std::any_cast<TextureFacts>(&asset.facts);
    if (texture == nullptr) return;
    facts.update({{"width", texture->size.width},
                  {"height", texture->size.height},
                  {"source_width", texture->source.width},
                  {"source_height", texture->source.height},
                  {"has_alpha", texture->source.has_alpha},
                  {"is_grey", texture->source.is_grey}});
  }

  void exhibit(Build& build, const Asset& asset, ExhibitWriter& writer) const override {
    exhibit_texture(build, asset, writer);
  }

  void declare(const Project& project, std::vector<Declaration>& declarations) const override {
    for (const auto& texture : project.declared<TextureSpec>()) {
      declarations.push_back(
          {.inputs = {texture.subject, {texture.spec.source}}, .entry = to_bytes(texture), .cost = texture_cost});
    }
  }

  // The store adds the asset, as a mesh may ask for it first.
  void build(Build& build, Asset& /*asset*/, const std::string& entry) const override {
    TextureStore(build).declared(from_bytes<Declared<TextureSpec>>(entry));
  }
};

}  // namespace

const AssetKind& texture_kind() {
  static const TextureKind kind;
  return kind;
}

}  // namespace bakewell
