#include "kinds/package/build.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <set>

#include "core/groups.h"
#include "core/line_endings.h"
#include "kinds/package/games/textures.h"
#include "kinds/package/maps.h"
#include "kinds/package/references.h"
#include "manifest/conventions.h"
#include "os/files.h"

namespace bakewell {
namespace {

/// What the remarks need to know of one package.
struct PackageSummary {
  AssetId id;
  bool has_header = false;
  bool is_mesh = false;
  std::string class_name;
  Names other_roots;
  int unjudged_imports = 0;
};

constexpr Index<PackageSummary> package_summaries_index{"summaries of packages"};

/// Git may have changed the line ends of a text, so that has one for each kind. None for a file that cannot be read.
Names md5s_of(StepContext& step, const std::string& path) {
  std::optional<SourceFault> fault;
  const auto bytes = step.read_source(path, fault);
  if (!bytes) return {};
  Names md5s{md5_hex(*bytes)};
  for (const std::string& form : with_each_line_ending(*bytes)) md5s.push_back(md5_hex(form));
  return md5s;
}

constexpr Step md5_step({"md5", 1}, md5s_of);

/// Returns how many could not be judged.
int check_imports(Build& build, const PackageEntry& entry, const Subject& subject) {
  const std::vector<ImportedFile>& imports = entry.file.reading.package.imported_files;
  int unjudged = 0;
  for (size_t i = 0; i < imports.size(); ++i) {
    const std::string& path = entry.sources[i];
    const bool can_compare = !imports[i].md5.empty() && !path.empty() && stamp_of(join_path(build.settings.root, path));
    const Names md5s = can_compare ? build.engine.run(subject.asset, md5_step, path).value : Names{};
    if (md5s.empty()) {
      ++unjudged;
    } else if (!contains(md5s, imports[i].md5)) {
      build.diagnostics.validate(
          subject,
          StaleImport{path, imports[i].path, hash_values(imports[i].md5, *std::min_element(md5s.begin(), md5s.end()))});
    }
  }
  return unjudged;
}

bool is_empty_mount(const PackageLibrary& library, const MountSpec& mount) {
  const auto is_own = [&](const PackageFile& file) { return is_within(file.name, mount.root); };
  return std::none_of(library.files().begin(), library.files().end(), is_own) &&
         !contains(library.unseen_folders, mount.content);
}

/// One that is not declared, if its packages were saved under that and refer to each other by it.
std::string root_that_it_needs(const PackageLibrary& library, const MountSpec& mount) {
  for (const PackageFile& file : library.files()) {
    const std::string& root = file.reading.package.saved_root;
    if (root.empty() || root == mount.root || !is_within(file.name, mount.root) || library.mount_of(root) != nullptr)
      continue;
    for (const std::string& name : file.reading.package.references) {
      if (is_within(name, root) && library.follow(name).file == nullptr &&
          library.find(mount.root + name.substr(root.size())) != nullptr)
        return root;
    }
  }
  return "";
}

void check_mount(Build& build, const PackageLibrary& library, const Declared<MountSpec>& mount) {
  const MountSpec& spec = mount.spec;
  if (is_empty_mount(library, spec))
    build.diagnostics.validate(mount.subject, SourceFault{SourceFault::Kind::missing, spec.content + "/**/*.uasset",
                                                          "`content` should be a folder that holds packages."});
  if (const std::string root = root_that_it_needs(library, spec); !root.empty())
    build.diagnostics.validate(mount.subject,
                               BrokenReference{.kind = BrokenReference::Kind::other_mount, .name = root, .end = root});
  for (const auto& [name, source] : spec.sources) {
    if (auto broken = fault_of_reference(library, name)) build.diagnostics.validate(mount.subject, *broken);
    if (!is_within(source, build.settings.output) && !stamp_of(join_path(build.settings.root, source)))
      build.diagnostics.validate(mount.subject, SourceFault{SourceFault::Kind::missing, source});
  }
}

void add_unchecked_packages(const Build& build, std::vector<PackageSummary>& packages) {
  for (const PackageFile& file : PackageLibrary::of(build.project()).files()) {
    if (!file.is_ignored && !build.has_made(id_of_package(file.name)))
      packages.push_back({id_of_package(file.name), file.reading.has_header(), false, file.reading.package.class_name});
  }
}

/// On classes that no package has, and keys that a header cannot answer for.
Names remarks_on_conventions(const Rules& rules, const std::vector<PackageSummary>& packages, const Wanted& covers) {
  const Names judged{"name", "memory", "triangles", "lods", "materials", "uv_sets", "texture_size", "power_of_two"};
  Names remarks;
  for (const ConventionEntry& entry : rules.conventions.entries()) {
    for (const std::string& pattern : entry.classes) {
      const auto is_of_it = [&](const PackageSummary& package) {
        return ConventionEntry::names_class(pattern, package.class_name);
      };
      if (!entry.is_optional && std::none_of(packages.begin(), packages.end(), is_of_it))
        remarks.push_back(fmt::format("In the convention at {}:{}, no package is of the class '{}'.", entry.where.file,
                                      entry.where.line, pattern));
    }
    Names keys;
    for (const auto& [key, convention] : entry.keys) {
      if (convention && !contains(judged, key)) keys.push_back("`" + key + "`");
    }
    const auto is_under_it = [&](const PackageSummary& package) {
      return package.is_mesh && covers(package.id) && entry.covers(package.id, package.class_name);
    };
    if (!keys.empty() && std::any_of(packages.begin(), packages.end(), is_under_it))
      remarks.push_back(fmt::format("In the convention at {}:{}, {} cannot be judged in packages.", entry.where.file,
                                    entry.where.line, listed(keys)));
  }
  return remarks;
}

}  // namespace

Names files_missing_from(const PackageLibrary& library, const MountSpec& mount) {
  if (is_empty_mount(library, mount)) return {mount.content};
  Names paths;
  for (const auto& [name, source] : mount.sources) {
    if (const auto broken = fault_of_reference(library, name)) paths.push_back(broken->file);
  }
  return paths;
}

Names files_that_concern(const Project& project, const PackageLibrary& library, const PackageFile& file) {
  Names paths{file.path};
  for (const std::string& source : library.sources_of(file)) {
    // What Bakewell publishes must not become a source, which it would never replace.
    if (!source.empty() && !is_within(source, project.output)) paths.push_back(source);
  }
  for (const std::string& name : library.broken_references_of(file)) {
    append(paths, library.settings_files);
    const ReferenceEnd end = library.follow(name);
    for (const PackageFile* redirector : end.via) paths.push_back(redirector->path);
    if (end.file != nullptr) paths.push_back(end.file->path);
    if (end.name.empty()) continue;
    for (const char* extension : {".uasset", ".umap"}) paths.push_back(library.stem_of(end.name) + extension);
  }
  return paths;
}

PackageEntry entry_of_package(const PackageLibrary& library, const PackageFile& file) {
  PackageEntry entry{file, library.owner_of(file), library.sources_of(file)};
  entry.broken_references = broken_references_in(library, file, entry.owner);
  for (const std::string& name : file.reading.package.references) {
    if (library.mount_of(name) == nullptr) entry.other_roots.emplace_back(root_of_package(name));
  }
  sort_unique(entry.other_roots);
  return entry;
}

void check_package(Build& build, PackageEntry entry, Asset& asset) {
  const PackageFile& file = entry.file;
  const auto& [package, fault] = file.reading;
  if (fault && fault->kind == PackageFault::Kind::lfs_pointer) {
    build.diagnostics.validate(asset.subject, SourceFault{SourceFault::Kind::lfs_pointer, file.path});
  } else if (fault) {
    build.diagnostics.validate(asset.subject, UnreadPackage{file.path, *fault});
  }
  PackageSummary summary{asset.subject.asset, file.reading.has_header(), package.mesh.has_value(), package.class_name,
                         entry.other_roots};
  if (summary.has_header) {
    asset.product.emplace();
    for (const BrokenReference& broken : entry.broken_references) build.diagnostics.validate(asset.subject, broken);
    build.diagnostics.validate(asset.subject, PackageFacts{file.path, package, !entry.owner.empty()});
    if (package.texture) build.diagnostics.validate(asset.subject, import_of_package(file.path, *package.texture));
    summary.unjudged_imports = check_imports(build, entry, asset.subject);
  }
  build.graph.put(package_summaries_index, "", summary);
  asset.facts = std::move(entry);
}

void check_folders_and_maps(Build& build) {
  const PackageLibrary& library = PackageLibrary::of(build.project());
  const auto judge_file = [&](const std::string& path, const auto& facts) {
    build.diagnostics.validate({AssetId::from_text("file/" + path), {path}}, facts);
  };
  for (const auto& mount : build.project().declared<MountSpec>()) check_mount(build, library, mount);
  for (const SourceFault& fault : library.unread_settings) judge_file(fault.path, fault);
  for (const std::string& folder : library.unseen_folders)
    judge_file(folder, SourceFault{SourceFault::Kind::unreadable, folder,
                                   "it cannot be listed, so its packages are unchecked"});
  for (const std::string& path : library.hidden_files)
    judge_file(path,
               SourceFault{SourceFault::Kind::unreadable, path, "another file beside it is the package of that name"});
  const MapOrphans orphans = find_map_orphans(library);
  for (const OrphanedProxies& group : orphans.proxies)
    build.diagnostics.validate({id_of_package(group.map), {group.proxies.front().path}}, group);
  for (const OrphanedActors& group : orphans.actors)
    build.diagnostics.validate({id_of_package(group.map), {group.paths.front()}}, group);
}

Names remarks_on_packages(const Build& build, const Wanted& covers) {
  std::vector<PackageSummary> packages = build.graph.entries(package_summaries_index);
  if (!build.has_all_declared) add_unchecked_packages(build, packages);
  size_t count = 0;
  size_t unread = 0;
  size_t unjudged_imports = 0;
  std::set<std::string> other_roots;
  for (const PackageSummary& package : packages) {
    const bool is_covered = covers(package.id);
    if (!is_covered && !package.has_header) ++unread;
    if (!is_covered || !package.has_header) continue;
    ++count;
    unjudged_imports += package.unjudged_imports;
    other_roots.insert(package.other_roots.begin(), package.other_roots.end());
  }
  Names remarks = remarks_on_conventions(build.settings.rules, packages, covers);
  if (unread > 0)
    remarks.push_back(
        fmt::format("It cannot be told what this means for {} that cannot be read. `bakewell check` lists them.",
                    counted(unread, "other package")));
  if (count == 0) return remarks;
  std::string summary = "Checked " + counted(count, "package") + ".";
  if (!other_roots.empty())
    summary += " References into " + listed(Names(other_roots.begin(), other_roots.end()), 6) + " were not followed.";
  if (unjudged_imports > 0)
    summary += fmt::format(" {} could not be compared, as no source is here or under `imports_from`.",
                           counted(unjudged_imports, "import"));
  remarks.push_back(summary);
  return remarks;
}

}  // namespace bakewell
