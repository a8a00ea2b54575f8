#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assets/asset.h"
#include "assets/build.h"
#include "core/json_fwd.h"
#include "manifest/section.h"

namespace bakewell {

using Wanted = std::function<bool(const AssetId& asset)>;

/// How findings speak of an asset's `alias` and `feature`.
struct AliasWording {
  const char* mention = "That is";   ///< Before the alias, at the end of a message.
  const char* namesakes = "assets";  ///< Those that share it, as in "the worst of 3 such assets".
  const char* fix_of_feature = "";   ///< Added to the fix of an error.
};

/// What holds for every asset whose id starts with one word.
struct IdTraits {
  IdKind kind;
  /// It can be known only once the terrain is read and the roads are settled.
  bool needs_world = false;
  /// A `WorldMaker` makes it, so any task may ask for it.
  bool is_part_of_world = false;
  /// `check` reports it when the ground has moved under what was published.
  bool goes_stale = false;
  /// `tile/town/x0_y0` is a part of `landscape/town`, so naming the whole names it too.
  std::optional<IdKind> part_of;
  /// It is selected with any asset of that kind which it uses, as a junction is with its roads.
  std::optional<IdKind> selected_with;
  /// One that is not declared may be added by the asset that uses it, as a mesh adds its textures.
  bool is_found_by_others = false;
  /// Where one that is not declared may lie inside an asset of another kind, as a clip does in a mesh. It is called at
  /// the end of every task, and adds those.
  void (*add_those_inside)(Build& build, Asset& outer) = nullptr;
  /// `AssetKind::redeclare` may add one.
  bool may_be_found_by_content = false;
  /// Two of its files with the same bytes are worth a note, as two tiles of sea are not.
  bool minds_duplicates = false;
  /// False where its sources only steer a program, so that they may lie in an ignored folder.
  bool publishes_sources = true;
  AliasWording alias_wording;
};

/// The files that one kind makes assets of.
struct SourceFormat {
  /// What a change to such a file can affect.
  enum class Reach {
    anything,
    declarations,  ///< Only the assets whose declarations name it, and those that stand on them.
    declarations_even_once_deleted,
  };

  const char* noun = "";  ///< Such as "model".
  bool (*matches)(const std::string& path) = nullptr;
  Reach reach = Reach::anything;
  // Each of these may be null.
  /// Checks such a file as far as it can with no declaration, once every task is over.
  void (*check_stray)(Build& build, const std::string& path) = nullptr;
  /// Where such files are declared by the folder, that folder. Empty for a file that is in none, and so is no content.
  std::string (*declared_folder)(const std::string& path) = nullptr;
  /// For the file or id of a part that is kept apart from its whole, that of the whole, less any extension. Else empty.
  std::string (*whole_of)(std::string_view path_or_id) = nullptr;
};

/// What the content of sources changes in a project's declarations.
struct Redeclared {
  std::vector<Declaration> declarations;  ///< Each replaces any of its id.
  AssetIds withdrawn;
};

/// The readers of a kind's keys outside the manifests. Each may be null.
struct SettingsKeys {
  void (*of_project)(Settings& keys, Project& project) = nullptr;
  void (*of_rules)(Settings& keys, Rules& rules) = nullptr;
  void (*of_limits)(Settings& keys, Rules& rules) = nullptr;  ///< A rule's own limits are not among them.
};

/// All that a build needs to know of one folder under kinds/. It holds no state.
///
/// Each function is called on every kind in the order of kinds/CMakeLists.txt, and does nothing unless it is
/// overridden. A kind may also be a `WorldMaker`, an `Adopter` or a `Presenter`.
class AssetKind {
 public:
  AssetKind() = default;
  AssetKind(const AssetKind&) = delete;
  AssetKind& operator=(const AssetKind&) = delete;
  virtual ~AssetKind() = default;

  // What it is

  virtual std::vector<IdTraits> ids() const = 0;
  virtual std::vector<Section> sections() const = 0;
  virtual SettingsKeys settings_keys() const { return {}; }
  virtual std::optional<SourceFormat> source_format() const { return {}; }

  // Reading a project

  /// Turns an entry with wildcards into one for each file.
  virtual void expand_wildcards(Project& /*project*/) const {}
  /// Checks what its entries refer to, once every section is sorted.
  virtual void resolve(Project& /*project*/, Findings& /*mistakes*/) const {}

  // Building

  virtual void declare(const Project& /*project*/, std::vector<Declaration>& /*declarations*/) const {}
  /// For assets, and inputs, that only the content of sources can tell. `is_planned` says what the run is to build so
  /// far, so that a run that can touch none of them need read nothing. Of two kinds' changes, the later holds.
  virtual Redeclared redeclare(Build& /*build*/, const Wanted& /*is_planned*/) const { return {}; }
  /// The task of one of its declarations. It fills in an asset that starts as the declaration's `inputs`.
  virtual void build(Build& /*build*/, Asset& /*asset*/, const std::string& /*entry*/) const {}
  /// Where a task that reads the world will look, given a settled world. Its shard finishes the ground there.
  virtual std::vector<Box> areas_read(Build& /*build*/, const AssetId& /*asset*/) const { return {}; }
  /// Once every task is over, as one unit: the time for checks that need to know of all assets.
  virtual void conclude(Build& /*build*/) const {}
  /// Adds its own fields to the facts that a studio's checks are given. Released fields must stay as they are.
  virtual void describe(const Build& /*build*/, const Asset& /*asset*/, Json& /*facts*/) const {}
  /// Lines on what was passed over in the assets that were asked about.
  virtual Names remarks(const Build& /*build*/, const Wanted& /*covers*/) const { return {}; }
};

const std::vector<const AssetKind*>& all_kinds();
/// Those that are also a `Role`, in order.
template <class Role>
std::vector<const Role*> kinds_in_role() {
  std::vector<const Role*> kinds;
  for (const AssetKind* kind : all_kinds()) {
    if (const auto* in_role = dynamic_cast<const Role*>(kind)) kinds.push_back(in_role);
  }
  return kinds;
}

const std::vector<IdTraits>& all_id_traits();
const std::vector<SourceFormat>& all_source_formats();

/// Those of every kind, in order.
std::vector<Section> all_sections();
/// Null for an id that no kind has, such as one from a user or from an old receipt.
const IdTraits* traits_of(const AssetId& id);
const AssetKind* kind_of(const AssetId& id);
/// Null for a file that no kind could make an asset of. Of two, it is the later kind's.
const SourceFormat* format_of_file(const std::string& path);

SourceFormat::Reach reach_of_file(const std::string& path);

}  // namespace bakewell
