#include "engine/graph_pages.h"

#include <libdeflate.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "engine/task_graph.h"
#include "os/files.h"

namespace bakewell {
namespace {

struct StoredPage {
  uint64_t commit = 0;
  uint64_t size = 0;
  std::string deflated;
};

StoredPage deflate_page(uint64_t commit, const std::string& bytes) {
  constexpr int quickest_level = 1;
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(quickest_level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  std::string out(libdeflate_deflate_compress_bound(compressor.get(), bytes.size()), '\0');
  out.resize(libdeflate_deflate_compress(compressor.get(), bytes.data(), bytes.size(), out.data(), out.size()));
  return {commit, bytes.size(), std::move(out)};
}

std::string inflate_page(const StoredPage& page) {
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor) throw std::bad_alloc();
  std::string bytes(page.size, '\0');
  if (libdeflate_deflate_decompress(decompressor.get(), page.deflated.data(), page.deflated.size(), bytes.data(),
                                    bytes.size(), nullptr) != LIBDEFLATE_SUCCESS)
    throw GraphDamaged("a page cannot be inflated");
  return bytes;
}

}  // namespace

GraphPages::GraphPages(State& state, std::string name, const Hash& identity, bool starts_afresh)
    : state_(state), name_(std::move(name)), identity_(identity) {
  const auto directory = is_kept() && !starts_afresh ? state_.get(directory_key()) : std::nullopt;
  // The identity comes first, as another build of the program may lay the rest out in another way.
  if (!directory || !directory->starts_with(to_bytes(identity_))) return;
  commits_ = from_bytes<std::vector<uint64_t>>(std::string_view(*directory).substr(sizeof identity_));
  was_stored_ = true;
}

std::string GraphPages::read(size_t page) const {
  if (page >= commits_.size() || commits_[page] == 0) return "";
  const auto bytes = state_.get(key_of(page));
  if (!bytes || !bytes->starts_with(to_bytes(commits_[page]))) throw GraphDamaged(key_of(page) + " is lost or damaged");
  return inflate_page(from_bytes<StoredPage>(*bytes));
}

void GraphPages::commit() {
  if (!is_kept() || unsaved_.empty()) return;
  const uint64_t commit = std::hash<std::string>{}(unique_token()) | 1U;
  commits_.resize(std::max(commits_.size(), unsaved_.rbegin()->first + 1));
  std::vector<std::pair<size_t, std::string>> pages;
  for (auto& [page, bytes] : std::exchange(unsaved_, {})) {
    commits_[page] = bytes.empty() ? 0 : commit;
    if (!bytes.empty()) pages.emplace_back(page, std::move(bytes));
  }
  in_parallel(pages.size(), [&](size_t i) {
    state_.set(key_of(pages[i].first), to_bytes(deflate_page(commit, std::exchange(pages[i].second, {}))));
  });
  state_.set(directory_key(), to_bytes(identity_, commits_));
}

}  // namespace bakewell
