#include "engine/graph_pages.h"

#include <libdeflate.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "engine/task_graph.h"
#include "os/files.h"

namespace bakewell {
namespace {

struct StoredPage {
  uint64_t commit = 0;
  std::optional<uint64_t> inflated_size;  ///< Nothing for one that is plain.
  std::string bytes;
};

StoredPage deflate_page(uint64_t commit, const std::string& bytes) {
  constexpr int quickest_level = 1;
  thread_local const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(quickest_level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  std::string out(libdeflate_deflate_compress_bound(compressor.get(), bytes.size()), '\0');
  out.resize(libdeflate_deflate_compress(compressor.get(), bytes.data(), bytes.size(), out.data(), out.size()));
  return {commit, bytes.size(), std::move(out)};
}

std::string inflate_page(StoredPage page) {
  if (!page.inflated_size) return std::move(page.bytes);
  thread_local const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor) throw std::bad_alloc();
  std::string bytes(*page.inflated_size, '\0');
  if (libdeflate_deflate_decompress(decompressor.get(), page.bytes.data(), page.bytes.size(), bytes.data(),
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
  std::vector<size_t> pages;
  for (const auto& [page, content] : unsaved_) {
    commits_[page] = content.first.empty() ? 0 : commit;
    if (!content.first.empty()) pages.push_back(page);
  }
  // To write the few pages of an edit takes less time than to deflate them.
  constexpr size_t most_pages_left_plain = 1000;
  const bool is_small = was_stored_ && pages.size() <= most_pages_left_plain;
  in_parallel(pages.size(), [&](size_t i) {
    auto [bytes, packing] = std::move(unsaved_.at(pages[i]));
    const StoredPage stored =
        is_small || packing == Packing::plain ? StoredPage{commit, {}, std::move(bytes)} : deflate_page(commit, bytes);
    state_.set(key_of(pages[i]), to_bytes(stored));
  });
  unsaved_.clear();
  state_.set(directory_key(), to_bytes(identity_, commits_));
}

}  // namespace bakewell
