#include "assets/asset_kind.h"
#include "core/json.h"
#include "kinds/clip/adopting.h"
#include "kinds/clip/build.h"
#include "kinds/clip/facts.h"
#include "kinds/clip/found_clips.h"
#include "kinds/clip/kept_clips.h"
#include "kinds/mesh/exhibit.h"
#include "kinds/mesh/model_import.h"
#include "report/presenter.h"
#include "sources/adopter.h"
#include "sources/wildcards.h"

namespace bakewell {
namespace {

void read_clip(Settings& keys, const Project& /*project*/, ClipSpec& clip) {
  keys.required("source", "content/clips/turns.fbx").read_path(clip.source);
  clip.wildcard = read_wildcard_keys(keys);
  keys["name"].read(clip.name);
  read_root_yaw(keys["root_yaw"], clip.root_yaw);
}

std::string make_shown_clip(AttachmentMaker& maker, const Hash& model) {
  return glb_of_clips(maker.engine.blobs().load<Model>(model));
}

const AttachmentKind shown_clip("clip", make_shown_clip);

class ClipKind : public AssetKind, public Adopter, public Presenter {
 public:
  std::vector<IdTraits> ids() const override {
    return {{.kind = clip_id,
             .add_those_inside = add_kept_clips,
             .may_be_found_by_content = true,
             .minds_duplicates = true}};
  }

  std::vector<Section> sections() const override { return {named_section<ClipSpec>("clips", clip_id, read_clip)}; }

  void expand_wildcards(Project& project) const override {
    expand_source_wildcards<ClipSpec>(project, clip_id);
    declare_clip_files(project);
  }

  void resolve(Project& project, Findings& /*mistakes*/) const override {
    auto& by_source = project.contents.edit<MeshContext>().clips;
    for (const auto& clip : project.declared<ClipSpec>()) by_source[clip.spec.source].push_back(clip.spec.name);
  }

  void finish_adopting(NewProject& project) const override { project.count(new_clips_of(project).size(), "clip"); }

  void declare(const Project& project, std::vector<Declaration>& declarations) const override {
    for (const auto& clip : project.declared<ClipSpec>())
      declarations.push_back(declaration_of_clip(project, entry_of_clip(project, clip)));
  }

  Redeclared redeclare(Build& build, const Wanted& is_planned) const override {
    return declare_found_clips(build, is_planned);
  }

  void build(Build& build, Asset& asset, const std::string& entry) const override {
    build_clip(build, from_bytes<ClipEntry>(entry), asset);
  }

  void exhibit(Build& /*build*/, const Asset& asset, ExhibitWriter& writer) const override {
    const auto* clip = std::any_cast<ClipFacts>(&asset.facts);
    if (clip == nullptr) return;
    writer.fields["duration"] = clip->motion.duration_s;
    if (!clip->mesh.empty()) {
      writer.fields["take"] = clip->motion.name;
    } else {
      writer.fields["clip"] = writer.attach(shown_clip(Shelf::models, clip->model));
    }
    // A saved page keeps it with a character that plays it.
    writer.exhibit.concern = -1;
  }

  void describe(const Build& /*build*/, const Asset& asset, Json& facts) const override {
    const auto* clip = std::any_cast<ClipFacts>(&asset.facts);
    if (clip == nullptr) return;
    describe_motion(clip->motion, facts);
    if (!clip->mesh.empty()) facts["mesh"] = mesh_id(clip->mesh).text();
  }
};

}  // namespace

const AssetKind& clip_kind() {
  static const ClipKind kind;
  return kind;
}

}  // namespace bakewell
