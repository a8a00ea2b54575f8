#include "steps/models.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/groups.h"
#include "formats/glb_writer.h"
#include "formats/gltf_materials.h"
#include "geometry/meshes/arrange.h"
#include "geometry/meshes/authored.h"
#include "steps/model_import.h"
#include "validators/input/rules.h"
#include "validators/meshes/rules.h"

namespace bakewell {
namespace {

constexpr StepKind import_step{"import", 2};
constexpr StepKind chain_step{"lods", 2};
// A chain's levels, its simplifier and its file each hold the model more than once.
constexpr int64_t copies_in_a_chain = 12;

struct Imported {
  std::optional<SourceFault> fault;
  Hash model;
  WeightFaults weight_faults;
  Names missing_textures;
  int64_t model_bytes = 0;
};

struct Chained {
  ChainFacts facts;
  std::vector<OutputFile> files;
};

Imported import_mesh(Build& build, TextureFinder& textures, const MeshSpec& spec, Model& model, StepContext& step) {
  Imported imported;
  Names paths{spec.source};
  append(paths, spec.level_sources);
  for (const std::string& path : paths) {
    auto reply = import_model(build, step, path, spec.nodes, false, imported.fault);
    if (!reply) return imported;
    append(imported.missing_textures, reply->lost_materials);
    append(imported.missing_textures,
           textures.load_textures(reply->model, path, spec.max_texture_size.value_or(0), step));
    if (reply->weight_faults.unweighted + reply->weight_faults.unnormalised > 0)
      imported.weight_faults = reply->weight_faults;
    if (model.parts.empty()) {
      model = std::move(reply->model);
      continue;
    }
    try {
      adopt_materials(model, reply->model);
      append_level(model, reply->model);
    } catch (const FormatError& error) {
      return {SourceFault{SourceFault::Kind::unreadable, path, error.what()}};
    }
  }
  sort_unique(imported.missing_textures);
  const std::string bytes = to_bytes(model);
  imported.model = step.store(bytes);
  imported.model_bytes = static_cast<int64_t>(bytes.size());
  return imported;
}

std::vector<OutputFile> write_mesh(const Declared<MeshSpec>& mesh, Model model, const ChainFacts& facts,
                                   StepContext& step) {
  const std::string path = "meshes/" + mesh.name;
  std::vector<double> screen_sizes;
  Json levels = Json::array();
  for (int level = 0; level < std::min(facts.own_levels, count_of(facts.levels)); ++level) {
    const LevelFacts& here = facts.levels[level];
    screen_sizes.push_back(round_to(here.screen_size, 1e5));
    levels.push_back({{"triangles", here.triangles},
                      {"error", round_to(here.error_m, 1e7)},
                      {"screen_size", screen_sizes.back()},
                      {"dropped_bones", here.dropped_bones}});
  }
  std::vector<OutputFile> files = write_levels(std::move(model), path, mesh.spec.layout, screen_sizes, step);
  files.push_back(
      {path + ".json", step.store(json_text({{"version", 1},
                                             {"layout", layout_names[static_cast<size_t>(mesh.spec.layout)]},
                                             {"size", round_to(facts.size_m, 1e5)},
                                             {"levels", levels}}))});
  return files;
}

class MeshBuilder {
 public:
  explicit MeshBuilder(Build& build)
      : build_(build), meshes_(build.project.meshes), textures_(build), facts_(meshes_.size()) {
    for (const auto& character : build.project.characters) bodies_.insert(character.spec.body);
  }

  /// The task that builds a mesh, after the one that it matches.
  TaskGraph::Task task_for(const std::string& name) {
    const size_t index = find_named(meshes_, name).value();
    if (!tasks_.contains(index)) {
      const std::string& match = meshes_[index].spec.match;
      std::vector<TaskGraph::Task> after;
      if (!match.empty()) after.push_back(task_for(match));
      tasks_[index] =
          graph.add([this, index] { build_mesh(index); }, std::move(after), source_kilobytes(meshes_[index].spec));
    }
    return tasks_[index];
  }

  MeshFacts& facts() { return facts_; }

  TaskGraph graph;

 private:
  double source_kilobytes(const MeshSpec& spec) const {
    return static_cast<double>(stamp_of(join_path(build_.project.root, spec.source)).value_or(FileStamp{}).size) / 1024;
  }

  std::optional<ChainRecipe> recipe_for(const MeshSpec& spec) const {
    const auto other = find_named(meshes_, spec.match);
    if (!other) return ChainRecipe{spec.ratios, spec.drop_bones, spec.engine_lods};
    const auto& facts = facts_[*other];
    if (!facts) return std::nullopt;
    ChainRecipe recipe = matching_recipe(*facts);
    for (const auto& [level, patterns] : spec.drop_bones) append(recipe.drop_bones[level], patterns);
    return recipe;
  }

  void build_mesh(size_t index) {
    const Declared<MeshSpec>& mesh = meshes_[index];
    const MeshSpec& spec = mesh.spec;
    const Subject& subject = mesh.subject;
    // Filled only if it is imported now, which saves reading it back.
    Model model;
    const auto import = build_.engine.run(
        subject.asset, import_step, hash_values(spec.source, spec.level_sources, spec.nodes, spec.max_texture_size),
        [&](StepContext& step) { return import_mesh(build_, textures_, spec, model, step); });
    const Imported& imported = import.value;
    Asset asset{.subject = subject,
                .sources = files_read(import.reads),
                .uses = spec.match.empty() ? Names{} : Names{"mesh/" + spec.match}};
    asset.sources.push_back(spec.source);
    asset.has_outputs = spec.publish;
    const auto recipe = recipe_for(spec);
    if (imported.fault) build_.verdict.add(report_source_fault(subject, *imported.fault));
    if (imported.fault || !recipe) {
      build_.engine.skip(subject.asset, chain_step);
      return build_.add(asset);
    }
    Chained chained =
        build_.engine
            .run(subject.asset, chain_step, hash_values(imported.model, *recipe, spec.layout, spec.publish),
                 [&](StepContext& step) {
                   step.expect_memory(imported.model_bytes * copies_in_a_chain);
                   if (model.parts.empty()) model = from_bytes<Model>(build_.engine.blobs().get(imported.model));
                   Chained result{build_chain(model, *recipe)};
                   if (spec.publish) result.files = write_mesh(mesh, std::move(model), result.facts, step);
                   return result;
                 })
            .value;
    const CheckLimits& limits = build_.project.rules.limits;
    for (const Findings& findings :
         {check_textures(subject, imported.missing_textures), check_skin_weights(subject, imported.weight_faults),
          check_budget(subject, chained.facts, limits),
          check_scale(subject, chained.facts, bodies_.contains(mesh.name), limits),
          check_lod_targets(subject, chained.facts, limits),
          check_drop_bones(subject, spec.drop_bones, chained.facts)}) {
      build_.verdict.add(findings);
    }
    asset.product = {.files = chained.files, .settings = hash_values(spec, *recipe), .reads = import.reads};
    std::erase_if(asset.product->reads,
                  [](const Read& read) { return !read.name.starts_with("file:") || read.hash == Hash{}; });
    facts_[index] = std::move(chained.facts);
    build_.add(asset);
  }

  Build& build_;
  const std::vector<Declared<MeshSpec>>& meshes_;
  TextureFinder textures_;
  MeshFacts facts_;
  std::set<std::string> bodies_;
  std::map<size_t, TaskGraph::Task> tasks_;
};

}  // namespace

std::vector<OutputFile> write_levels(Model model, const std::string& path, LodLayout layout,
                                     const std::vector<double>& screen_sizes, StepContext& step) {
  if (layout != LodLayout::files) {
    Model arranged = arrange_levels(std::move(model));
    if (layout == LodLayout::linked) link_levels(arranged, screen_sizes);
    return {{path + ".glb", step.store(write_glb(arranged))}};
  }
  std::vector<OutputFile> files(screen_sizes.size());
  for (int level = 0; level < count_of(files); ++level)
    files[level] = {fmt::format("{}_LOD{}.glb", path, level), step.store(write_glb(arrange_levels(model, level)))};
  return files;
}

Names files_read(const std::vector<Read>& reads) {
  Names files;
  for (const Read& read : reads) {
    if (read.name.starts_with("file:")) files.push_back(read.name.substr(read.name.find(':') + 1));
  }
  return files;
}

void build_models(Build& build, const Wanted& wanted) {
  const Project& project = build.project;
  MeshBuilder meshes(build);
  for (const auto& mesh : project.meshes) {
    if (wanted(mesh.subject.asset)) meshes.task_for(mesh.name);
  }
  for (const auto& placement : project.placements) {
    if (wanted(placement.subject.asset) && !placement.spec.mesh.empty()) meshes.task_for(placement.spec.mesh);
  }
  for (const auto& character : project.characters) {
    if (!wanted(character.subject.asset)) continue;
    std::vector<TaskGraph::Task> parts{meshes.task_for(character.spec.body)};
    for (const OutfitSpec& outfit : character.spec.outfits) parts.push_back(meshes.task_for(outfit.mesh));
    meshes.graph.add([&] { build_character(build, character, meshes.facts()); }, parts);
  }
  for (const auto& clip : project.clips) {
    if (wanted(clip.subject.asset)) meshes.graph.add([&] { build_clip(build, clip); });
  }
  meshes.graph.run("Building meshes", build.progress);
  build.mesh_facts = std::move(meshes.facts());
  build.engine.provide("named", [](const std::string&) { return Hash{}; });
}

}  // namespace bakewell
