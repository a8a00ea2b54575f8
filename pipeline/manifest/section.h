#pragma once

#include <functional>
#include <string>
#include <vector>

#include "manifest/project.h"
#include "manifest/setting.h"

namespace bakewell {

/// One top-level key of a manifest, such as `clips`.
struct Section {
  const char* key = "";
  /// Reads the section of one manifest, which may be absent.
  std::function<void(const Setting& section, Project& project)> read;
  /// Sorts what all the manifests declared, and checks the names. May be empty.
  std::function<void(Project& project, Findings& mistakes)> finish;
};

/// The indices that would sort them. Equal names keep their order.
std::vector<size_t> order_by_name(const std::vector<const Subject*>& subjects);
/// Checks that names can be those of files, and that no two are the same.
void check_names(const std::vector<const Subject*>& subjects, Findings& mistakes);
void report_unknown_name(IdKind kind, const std::string& name, const Names& known, const Subject& referrer,
                         Findings& mistakes);

template <class Spec>
using ReadSpec = void (*)(Settings& keys, const Project& project, Spec& spec);

/// A section whose entries each declare one asset, which `Project::declared<Spec>` then gives.
template <class Spec>
Section named_section(const char* key, IdKind kind, ReadSpec<Spec> read_spec) {
  const auto read = [=](const Setting& section, Project& project) {
    for (const Setting& entry : section.entries()) {
      const Setting asset = entry.owned_by(kind(entry.key()));
      Declared<Spec> item{asset.subject(), entry.key(), {}};
      asset.read_map([&](Settings& keys) { read_spec(keys, project, item.spec); });
      project.edit_declared<Spec>().push_back(std::move(item));
    }
  };
  const auto finish = [](Project& project, Findings& mistakes) {
    auto& list = project.edit_declared<Spec>();
    const auto subjects = [&] {
      std::vector<const Subject*> all;
      all.reserve(list.size());
      for (const auto& item : list) all.push_back(&item.subject);
      return all;
    };
    std::vector<Declared<Spec>> sorted;
    sorted.reserve(list.size());
    for (const size_t index : order_by_name(subjects())) sorted.push_back(std::move(list[index]));
    list = std::move(sorted);
    check_names(subjects(), mistakes);
  };
  return {key, read, finish};
}

/// Checks a name by which one entry refers to another. It may have been written as a whole id, and is made bare.
template <class Spec>
void resolve_reference(const Project& project, IdKind kind, std::string& name, const Subject& referrer,
                       Findings& mistakes) {
  if (name.empty() || project.find<Spec>(name) != nullptr) return;
  if (const AssetId id = AssetId::from_text(name); id.is(kind) && !id.name().empty()) name = id.name();
  if (project.find<Spec>(name) != nullptr) return;
  Names known;
  if (mistakes.size() < most_mistakes_hinted) {
    for (const auto& item : project.declared<Spec>()) known.push_back(item.name);
  }
  report_unknown_name(kind, name, known, referrer, mistakes);
}

/// The name in a text that may be a whole id of that kind.
std::string bare_name(IdKind kind, const std::string& text);

}  // namespace bakewell
