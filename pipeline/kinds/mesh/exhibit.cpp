#include "kinds/mesh/exhibit.h"

#include <algorithm>

#include "formats/glb_writer.h"
#include "formats/gltf_materials.h"
#include "kinds/mesh/build.h"
#include "kinds/mesh/describing.h"
#include "kinds/mesh/model_import.h"
#include "kinds/mesh/page_files.h"
#include "kinds/mesh/surface_faults.h"
#include "kinds/texture/exhibit.h"
#include "report/model_picture.h"

namespace bakewell {
namespace {

constexpr int mesh_picture_pixels = 128;

struct MeshPicture {
  Hash model;
  std::map<std::string, ShownImage> images;  ///< By URI.
};

std::string make_mesh_picture(AttachmentMaker& maker, const MeshPicture& recipe) {
  const auto model = maker.engine.blobs().load<Model>(recipe.model);
  Materials materials{surfaces_of(model), std::vector<Thumbnail>(model.images.size())};
  for (const SurfaceMaterial& surface : materials.surfaces) {
    const auto image = surface.image < 0 ? recipe.images.end() : recipe.images.find(model.images[surface.image].path);
    if (image != recipe.images.end()) materials.images[surface.image] = small_copy_of(maker, image->second);
  }
  const Shape shape = shape_of(model, model.parts, 0);
  ModelPicture picture(shape.empty() ? Bounds{glm::dvec3(0), glm::dvec3(1)} : bounds_of(shape), mesh_picture_pixels);
  picture.draw(shape, materials);
  return picture.png();
}

struct ViewerFile {
  Hash blob;                    ///< All zeros for a mesh that is not published.
  std::string unpublished_job;  ///< Then it is made from this.
  PageImages images;
  int level_total = 1;
};

std::string make_viewer_file(AttachmentMaker& maker, const ViewerFile& file) {
  StepContext unrecorded(maker.engine);
  const Hash blob = file.blob != Hash{} ? file.blob : files_of_unpublished(unrecorded, file.unpublished_job).at(0).blob;
  return glb_for_viewer(maker.engine.blobs().get(blob), file.images, file.level_total);
}

/// By the name of the finding, nine numbers for each triangle.
std::string make_faulty_faces(AttachmentMaker& maker, const Hash& model) {
  const auto faulty = faulty_triangles_of(maker.engine.blobs().load<Model>(model));
  Json faces = Json::object();
  for (const SurfaceFaultKind& kind : surface_fault_kinds) {
    if (!kind.faces || !faulty.contains(*kind.faces)) continue;
    std::vector<double> numbers;
    for (const Triangle& triangle : faulty.at(*kind.faces)) {
      for (const glm::vec3& corner : triangle)
        numbers.insert(numbers.end(), {round_to(corner.x, 1e6), round_to(corner.y, 1e6), round_to(corner.z, 1e6)});
    }
    faces[kind.noun] = numbers;
  }
  return compact_json(faces);
}

struct OwnClips {
  std::string source;
  std::vector<Read> reads;
};

std::string make_own_clips(AttachmentMaker& maker, const OwnClips& clips) {
  StepContext unrecorded(maker.engine);
  std::optional<SourceFault> fault;
  // A file whose takes move nothing gives a fault, and rightly no clip.
  auto reply = import_model(unrecorded, clips.source, {ModelChoice::Content::clips}, fault);
  unrecorded.require_same_as(clips.reads);
  return glb_of_clips(reply ? std::move(reply->model) : Model{.nodes = {{"nothing"}}});
}

const AttachmentKind mesh_picture("picture of a mesh", make_mesh_picture);
const AttachmentKind viewer_file("file for the viewer", make_viewer_file);
const AttachmentKind faulty_faces("faulty faces", make_faulty_faces);
const AttachmentKind own_clips("clips of a mesh", make_own_clips);

Names attach_files(Build& build, const MeshFacts& facts, ExhibitWriter& writer) {
  ViewerFile file{{}, facts.for_page.unpublished_job, page_images(build, facts), facts.chain.own_levels};
  if (!file.unpublished_job.empty()) return {writer.attach(viewer_file(Shelf::models, file))};
  Names keys;
  for (const OutputFile& unlinked : facts.unlinked_files) {
    file.blob = unlinked.blob;
    if (unlinked.path.ends_with(".glb")) keys.push_back(writer.attach(viewer_file(Shelf::models, file)));
  }
  return keys;
}

Json details_of(Build& build, const Asset& asset, const MeshFacts& facts, ExhibitWriter& writer) {
  Json details{{"files", attach_files(build, facts, writer)},
               {"own_levels", std::min(facts.chain.own_levels, count_of(facts.chain.levels))},
               {"levels", Json::array()},
               {"box", {facts.inspection.low, facts.inspection.high}},
               {"materials", facts.inspection.materials}};
  for (const LodFacts& level : facts.chain.levels)
    details["levels"].emplace_back(lod_json(level))["is_impostor"] = level.origin == LodFacts::Origin::impostor;
  if (!facts.kept_clips.empty() || facts.has_dropped_clips) {
    const OwnClips clips{asset.sources.front(), asset.product.value().reads};
    details["clips"] = writer.attach(own_clips(Shelf::models, clips));
  }
  return details;
}

/// Generated levels are taken to have as many bytes a triangle as the authored ones.
int64_t memory_of_levels(const MeshFacts& facts) {
  double authored = 0;
  double all = 0;
  for (const LodFacts& level : facts.chain.levels) {
    all += level.triangles;
    authored += level.origin == LodFacts::Origin::authored ? level.triangles : 0;
  }
  authored = std::max({authored, static_cast<double>(facts.chain.levels.front().triangles), 1.0});
  return std::llround(static_cast<double>(facts.for_page.imported_bytes) * all / authored);
}

/// The share of its outline or its colours that the worst level has lost, but for an impostor.
double worst_loss(const ChainFacts& chain) {
  double loss = 0;
  for (const LodFacts& level : chain.levels) {
    if (level.origin == LodFacts::Origin::impostor) continue;
    loss = std::max({loss, 1 - level.silhouette, 1 - level.bent_silhouette, level.paint});
  }
  return loss;
}

}  // namespace

std::string glb_of_clips(Model model) {
  Model clips{.nodes = std::move(model.nodes), .animations = std::move(model.animations)};
  for (ModelNode& node : clips.nodes) node = {node.name, node.parent, node.local};
  for (Animation& clip : clips.animations)
    std::erase_if(clip.channels, [](const Channel& channel) { return channel.target == Channel::Target::weights; });
  std::erase_if(clips.animations, [](const Animation& clip) { return clip.channels.empty(); });
  return write_glb(clips);
}

void exhibit_mesh(Build& build, const Asset& asset, ExhibitWriter& writer) {
  const auto* facts = std::any_cast<MeshFacts>(&asset.facts);
  if (facts == nullptr) return;
  MeshPicture picture{facts->for_page.imported};
  for (const auto& [uri, recipe] : facts->for_page.recipes_by_uri)
    writer.attach(texture_attachment(picture.images[uri] = shown_image(build, recipe)));
  // Those of a mesh that is not published are no assets, and so are counted with it.
  int64_t memory_bytes = memory_of_levels(*facts);
  for (const TextureSize& size : facts->textures) memory_bytes += asset.has_outputs ? 0 : size.memory_bytes();
  writer.exhibit.concern = worst_loss(facts->chain);
  const Json details = details_of(build, asset, *facts, writer);
  writer.fields.update({{"triangles", facts->chain.levels.front().triangles},
                        {"levels", facts->chain.levels.size()},
                        {"size", round_to(facts->chain.size_m, 1e4)},
                        {"loss", round_to(writer.exhibit.concern, 1e3)},
                        {"memory", memory_bytes},
                        {"loads", texts_of(asset.needs)},
                        {"picture", writer.attach(mesh_picture(Shelf::pictures, picture))},
                        {"faces", writer.attach(faulty_faces(Shelf::models, facts->for_page.imported))},
                        {"details", writer.attach_json(Shelf::models, details)}});
  Names images = asset.sources;
  std::erase_if(images, [&](const std::string& path) {
    return std::none_of(facts->textures.begin(), facts->textures.end(),
                        [&](const TextureSize& size) { return size.name == path; });
  });
  sort_unique(images);
  if (!images.empty()) writer.fields["images"] = images;
}

}  // namespace bakewell
