#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "assets/asset.h"
#include "assets/build.h"
#include "core/json_fwd.h"
#include "manifest/section.h"

namespace bakewell {

class NewProject;
class Page;
class Preview;

using Wanted = std::function<bool(const AssetId& asset)>;

/// What holds for every asset whose id starts with one word.
struct IdTraits {
  IdKind kind;
  /// It can be known only once the terrain is read and the roads are settled.
  bool needs_world = false;
  /// `check` reports it when the ground has moved under what was published.
  bool goes_stale = false;
  /// `tile/town/x0_y0` is a part of `landscape/town`, so naming the whole names it too.
  std::optional<IdKind> part_of;
  /// It is selected with any asset of that kind which it uses, as a junction is with its roads.
  std::optional<IdKind> selected_with;
  /// One that is not declared may be added by the asset that uses it, as a mesh adds its textures.
  bool is_found_by_others = false;
  /// One that is not declared may lie inside an asset of another kind, as a clip does in a mesh.
  bool may_lie_in_others = false;
  /// Two of its files with the same bytes are worth a note, as two tiles of sea are not.
  bool minds_duplicates = false;
  /// False where its sources only steer a program, so that they may lie in an ignored folder.
  bool publishes_sources = true;
};

/// Files and folders that are checked with no project, by their paths.
struct LooseFiles {
  Names files;
  std::string body;  ///< If there is one, the files are its outfits.
  Names taken;       ///< Those that a kind has declared, and that are no models.
  Names scope;       ///< What to report on, if that kind had to declare more than those.
};

/// All that the rest of Bakewell knows of one folder under kinds/. It holds no state.
///
/// Each function is called on every kind in the order of kinds/CMakeLists.txt, and does nothing unless it is
/// overridden.
class AssetKind {
 public:
  AssetKind() = default;
  AssetKind(const AssetKind&) = delete;
  AssetKind& operator=(const AssetKind&) = delete;
  virtual ~AssetKind() = default;

  virtual std::vector<IdTraits> ids() const = 0;

  // Reading a project

  virtual std::vector<Section> sections() const = 0;
  /// Its keys in pipeline.yaml.
  virtual void read_project_keys(Settings& /*keys*/, Project& /*project*/) const {}
  /// Its keys at the top of a rules file, and under `limits` there. A rule's own limits are not among them.
  virtual void read_standards(Settings& /*keys*/, Rules& /*rules*/) const {}
  virtual void read_limits(Settings& /*keys*/, Rules& /*rules*/) const {}
  /// Turns an entry with wildcards into one for each file.
  virtual void expand_wildcards(Project& /*project*/) const {}
  /// Checks what its entries refer to, once every section is sorted.
  virtual void resolve(Project& /*project*/, Findings& /*mistakes*/) const {}
  /// In order of name.
  virtual void declare_loose_files(LooseFiles& /*loose*/, Project& /*project*/) const {}

  // Files that no asset is made from

  /// Such as "model", for a file that this kind could make an asset of. Else empty.
  virtual std::string noun_for_file(const std::string& /*path*/) const { return ""; }
  /// The file itself, or the folder by which such files are declared and so are reported.
  virtual std::string unit_for_file(const std::string& path) const { return path; }
  /// Checks such a file as far as it can with no declaration, once every task is over.
  virtual void check_stray_file(Build& /*build*/, const std::string& /*path*/) const {}
  /// For `init`: folders that tools fill, which a new project is to ignore.
  virtual Names scratch_folders(const Project& /*project*/) const { return {}; }
  /// For `init`: takes those whose content shows that they are of this kind.
  virtual void adopt_by_content(NewProject& /*project*/) const {}
  /// And then those that are left, by their names.
  virtual void finish_adopting(NewProject& /*project*/) const {}

  // Building

  virtual void declare(const Project& /*project*/, std::vector<Declaration>& /*declarations*/) const {}
  /// The task of one of its declarations. It fills in an asset that starts as the declaration's `inputs`.
  virtual void build(Build& /*build*/, Asset& /*asset*/, const std::string& /*entry*/) const {}
  /// At the end of any kind's task: adds the assets of this kind that lie inside that one.
  virtual void add_inner_assets(Build& /*build*/, Asset& /*outer*/) const {}
  /// Where a task that reads the world will look, given a settled world. Its shard finishes the ground there.
  virtual std::vector<Box> areas_read(Build& /*build*/, const AssetId& /*asset*/) const { return {}; }
  /// Files that the manifests name and no declaration lists, such as a landscape's. No command will touch them.
  virtual std::vector<Inputs> other_sources(const Project& /*project*/) const { return {}; }
  /// Whether only a declaration can lead to a file like this one. What it affects is then known before any is read.
  virtual bool is_found_only_by_declaration(const std::string& /*path*/) const { return false; }
  /// Whether the declarations still show what such a file affected, once it is deleted.
  virtual bool is_missed_by_declaration(const std::string& /*path*/) const { return false; }
  /// For the file or id of a part that is kept apart from its whole, that of the whole, less any extension. Else empty.
  virtual std::string belongs_with(const std::string& /*path_or_id*/) const { return ""; }
  /// Declarations to replace those whose inputs only other assets' sources can tell. `is_planned` says what the run is
  /// to build so far, so that a run that can touch none of them need read nothing.
  virtual std::vector<Declaration> redeclare(Build& /*build*/, const Wanted& /*is_planned*/) const { return {}; }

  /// Once every task is over, as one unit: the time for checks that need to know of all assets.
  virtual void conclude(Build& /*build*/) const {}

  // Making the world, for a kind whose assets come out of its sources and cannot each be declared

  /// Adds the tasks that settle its part of the world, and returns those that later kinds must follow.
  virtual TaskGraph::Tasks add_settling_tasks(Build& /*build*/, const TaskGraph::Tasks& /*earlier*/) const {
    return {};
  }
  virtual std::vector<Earthwork> earthworks(const Build& /*build*/) const { return {}; }
  /// Adds and returns the tasks that finish the wanted earthworks.
  virtual TaskGraph::Tasks add_finishing_tasks(Build& /*build*/, const Wanted& /*wanted*/) const { return {}; }

  // Showing what was built

  /// Adds its own fields to the facts that a studio's checks are given. Released fields must stay as they are.
  virtual void describe(const Build& /*build*/, const Asset& /*asset*/, Json& /*facts*/) const {}
  /// A line on how an asset differs from its published form, which is about to be replaced. It has no facts unless
  /// this run has made it.
  virtual std::optional<std::string> describe_update(const Build& /*build*/, const Asset& /*asset*/) const {
    return {};
  }
  /// Lines on what was passed over in the assets that were asked about.
  virtual Names remarks(const Build& /*build*/, const Wanted& /*covers*/) const { return {}; }
  virtual void add_to_page(Build& /*build*/, Page& /*page*/) const {}
  virtual void add_to_preview(Build& /*build*/, Preview& /*preview*/) const {}
};

const std::vector<const AssetKind*>& all_kinds();
/// Those of every kind, in order.
std::vector<Section> all_sections();
/// Null for an id that no kind has, such as one from a user or from an old receipt.
const IdTraits* traits_of(const AssetId& id);
const AssetKind* kind_of(const AssetId& id);
/// The last that has a noun for it, or null.
const AssetKind* kind_for_file(const std::string& path);

}  // namespace bakewell
