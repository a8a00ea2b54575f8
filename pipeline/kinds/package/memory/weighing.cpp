#include "kinds/package/memory/weighing.h"

#include <algorithm>
#include <set>

#include "core/groups.h"
#include "formats/links/sidecar_values.h"
#include "formats/links/unity_links.h"
#include "formats/model_files.h"
#include "kinds/mesh/model_import.h"
#include "kinds/mesh/texture_finder.h"
#include "kinds/mesh/texture_uses.h"
#include "kinds/package/games/library.h"
#include "kinds/package/memory/estimates.h"
#include "kinds/package/package_files.h"
#include "kinds/texture/store.h"
#include "os/files.h"

namespace bakewell {
namespace {

struct CountedModel {
  bool is_read = false;
  ModelCounts counts;
  std::vector<TextureUse> textures;
};

CountedModel count_model(StepContext& step, const std::string& path) {
  std::optional<SourceFault> fault;
  auto reply = import_model(step, path, {ModelChoice::Content::meshes_and_clips}, fault);
  if (!reply) reply = import_model(step, path, {ModelChoice::Content::clips}, fault);
  if (!reply) return {};
  Names model_paths;
  place_images(reply->model, path, model_paths);
  return {true, counts_of(reply->model), detach_textures(reply->model, model_paths, "", step)};
}

constexpr Step count_step({"count", 1}, count_model);

class FileWeigher {
 public:
  FileWeigher(Build& build, const FileToWeigh& file)
      : build_(build),
        file_(file),
        file_bytes_(stamp_of(join_path(build.settings.root, file.path)).value_or(FileStamp{}).size) {}

  WeighedFile weigh() {
    static const Names code{".cs", ".dll"};
    static const Names unread_models =
        split(".3ds .abc .blend .c4d .ma .max .mb .skp .spm .st .usd .usda .usdc .usdz", ' ');
    if (file_.engine == GameEngine::unreal) return weigh_package();
    if (contains(code, extension_of(file_.path))) return {};
    sidecar_ = text_of_sidecar();
    // A graphics card takes a DDS file as it is.
    if (extension_of(file_.path) == ".dds") return {{file_bytes_, "a DDS file"}};
    if (is_image_file(file_.path)) return weigh_image();
    if (is_model_file(file_.path)) return weigh_model();
    if (is_sound_file(file_.path)) return {sound_weight(file_.engine, file_.path, file_bytes_, sidecar_)};
    const bool is_unread = contains(unread_models, extension_of(file_.path)) || texture_import().has_value();
    return {.weight = weight_by_file(file_bytes_), .is_unread = is_unread};
  }

 private:
  /// One that cannot be read has a finding of its own.
  std::string text_of_sidecar() const {
    try {
      if (file_.sidecar.empty()) return "";
      return read_file(join_path(build_.settings.root, file_.sidecar), most_yaml_bytes).value_or("");
    } catch (const FormatError&) {
      return "";
    }
  }

  bool is_in_unity() const { return file_.engine == GameEngine::unity; }
  std::optional<TextureImport> texture_import() const {
    return is_in_unity() ? unity_texture_import(sidecar_) : godot_texture_import(sidecar_);
  }
  WeighedFile unread() const { return {.weight = weight_by_file(file_bytes_), .is_unread = true}; }

  WeighedFile weigh_package() const {
    const auto weight = package_weight(file_.class_name, tags_of(build_.settings.root, {file_.path}));
    return {weight.value_or(weight_by_file(file_bytes_))};
  }

  WeighedFile weigh_image() const {
    const InspectedPicture& picture = TextureStore(build_).inspect({file_.path}).value;
    // Such as Godot's for an array of textures, whose settings mean other things.
    const bool has_other_importer = !is_in_unity() && !sidecar_.empty() && !texture_import();
    if (picture.fault || has_other_importer) return unread();
    const TextureImport import = texture_import().value_or(is_in_unity() ? usual_unity_import : usual_godot_import);
    return {texture_weight(file_.engine, import, picture.facts)};
  }

  WeighedFile weigh_model() const {
    CountedModel model = build_.engine.run(id_of_game_file(file_.path), count_step, file_.path).value;
    if (!model.is_read) return unread();
    if (value_in_meta(sidecar_, "importAnimation") == "0" || value_in_import(sidecar_, "animation/import") == "false")
      model.counts.clip_numbers = 0;
    WeighedFile weighed{model_weight(file_.engine, model.counts)};
    const UnityMaterials unity = unity_materials_in_meta(sidecar_);
    std::set<PictureSource> seen;
    for (const TextureUse& use : model.textures) {
      if (unity.replace_all_of(use.materials)) continue;
      for (const PictureSource& source : {use.recipe.first, use.recipe.second}) {
        if (source.exists() && seen.insert(source).second) add_image(source, use.recipe.usage, weighed);
      }
    }
    return weighed;
  }

  void add_image(const PictureSource& source, TextureUsage usage, WeighedFile& model) const {
    if (source.is_file()) {
      Names looked_at;
      const std::string path = find_texture(build_, source.path, file_.path, looked_at).path;
      if (path.empty()) return model.missing_images.push_back(source.path);
      return model.images.push_back(path);
    }
    // Unity uses the images inside an FBX file only once they are extracted, and they are then files of their own.
    if (is_in_unity() && extension_of(file_.path) == ".fbx") return;
    const InspectedPicture& picture = TextureStore(build_).inspect(source).value;
    if (picture.fault) return;
    const bool is_normal_map = usage == TextureUsage::normal;
    const TextureImport import{is_normal_map ? TextureImport::Purpose::normal_map : TextureImport::Purpose::surface};
    model.weight.bytes += texture_weight(file_.engine, import, picture.facts).bytes;
    if (!model.weight.basis.ends_with("images")) model.weight.basis += ", images";
  }

  Build& build_;
  const FileToWeigh& file_;
  int64_t file_bytes_;
  std::string sidecar_;
};

WeighedFile weigh_afresh(Build& build, const FileToWeigh& file) { return FileWeigher(build, file).weigh(); }

const KeptUnit weight_unit("weight", weigh_afresh);

}  // namespace

const WeighedFile& weigh_file(Build& build, const FileToWeigh& file) { return build.get(weight_unit, file); }

}  // namespace bakewell
