#include "formats/unreal/summary.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/errors.h"

namespace bakewell {
namespace {

constexpr uint32_t package_mark = 0x9E2A83C1;
constexpr uint32_t cooked_flag = 0x80000000;
// From 4.5 to 5.8, as new projects still hold starter content that old. The legacy number falls as the others rise.
constexpr int oldest_legacy = -3;
constexpr int newest_legacy = -9;
constexpr int oldest_ue4 = 397;
constexpr int newest_ue4 = 522;
constexpr int newest_ue5 = 1018;
constexpr int64_t guid_bytes = 16;

void check_package_mark(PackageBytes& bytes) {
  if (bytes.size() == 0) throw FormatError("it is empty");
  const std::string_view start = bytes.from(0, 1);
  if (start.starts_with("version https://git-lfs")) throw PackageRefusal(PackageFault::Kind::lfs_pointer, "");
  if (start.starts_with("<<<<<<<")) throw FormatError("it holds the marks of a merge conflict");
  if (bytes.size() < 4 || PackageCursor(bytes, 0, 4, "its summary").number<uint32_t>() != package_mark)
    throw FormatError("it does not start as a package that the Unreal editor saved does");
}

[[noreturn]] void refuse_cooked() { throw PackageRefusal(PackageFault::Kind::cooked, "it is cooked"); }

PackageVersion read_package_version(PackageCursor& summary) {
  const int legacy = summary.int32();
  const auto refuse_newer = [](int number) {
    throw PackageRefusal(PackageFault::Kind::too_new,
                         fmt::format("it is too new, from an Unreal after 5.8 (its format is number {})", number));
  };
  if (legacy < newest_legacy) refuse_newer(legacy);
  summary.skip(4);
  PackageVersion version{legacy, summary.int32()};
  if (legacy <= -8) version.ue5 = summary.int32();
  summary.skip(4);  // A licensee's own number.
  if (version.ue4 == 0) refuse_cooked();
  if (version.ue5 > newest_ue5) refuse_newer(version.ue5);
  if (version.ue4 > newest_ue4) refuse_newer(version.ue4);
  if (legacy > oldest_legacy || version.ue4 < oldest_ue4)
    throw PackageRefusal(
        PackageFault::Kind::too_old,
        fmt::format("it is too old, from an Unreal before 4.5 (its format is number {})", version.ue4));
  return version;
}

PackageTable read_table_place(PackageCursor& summary) { return summary.number<PackageTable>(); }

void skip_to_soft_packages(PackageCursor& summary, const PackageVersion& version) {
  if (version.ue5 >= 1015) summary.skip(16);  // Two more tables.
  if (version.ue5 >= 1014) summary.skip(4);   // Metadata.
  summary.skip(4);                            // Dependencies.
}

void skip_to_registry_offset(PackageCursor& summary, const PackageVersion& version) {
  if (version.ue4 >= 510) summary.skip(4);  // Searchable names.
  summary.skip(4);                          // Thumbnails.
  if (version.ue5 >= 1018) summary.skip(8);
  if (version.ue5 < 1016) summary.skip(guid_bytes);
  if (version.ue4 >= 518) summary.skip(guid_bytes);
  if (version.ue4 == 518 || version.ue4 == 519) summary.skip(guid_bytes);
  summary.skip(int64_t{8} * summary.count(8));  // Generations.
  for (int engine_versions = version.ue4 >= 444 ? 2 : 1; engine_versions > 0; --engine_versions) {
    summary.skip(10);
    summary.skip_text();
  }
  summary.skip(12);  // Compression and origin.
  for (int left = summary.count(4); left > 0; --left) summary.skip_text();
  if (version.legacy > -7) summary.skip(4);
}

/// From 5.0, large data follow all else, under a table that gives their length. 0 if there are none.
int64_t end_of_payloads(PackageBytes& bytes, PackageCursor& summary) {
  constexpr uint64_t table_mark = 0xD1C43B2E80A5F697;
  constexpr int64_t table_start_bytes = 24;
  summary.skip(4);
  summary.skip(int64_t{4} * summary.count(4) + 12);
  const auto offset = summary.number<int64_t>();
  if (offset <= 0 || offset > bytes.size() - table_start_bytes) return offset;
  bytes.from(offset, table_start_bytes, table_start_bytes);
  PackageCursor table(bytes, offset, bytes.size(), "its table of payloads");
  if (table.number<uint64_t>() != table_mark) return offset;
  table.skip(4);
  const int64_t table_bytes = table.number<uint32_t>();
  return offset + table_bytes + static_cast<int64_t>(std::min(table.number<uint64_t>(), uint64_t{1} << 60U));
}

}  // namespace

bool is_before_4_26(PackageBytes& bytes) {
  constexpr int64_t version_bytes = 16;
  if (bytes.size() < version_bytes) return false;
  PackageCursor start(bytes, 0, version_bytes, "its summary");
  if (start.number<uint32_t>() != package_mark) return false;
  start.skip(8);
  const int ue4 = start.int32();
  return ue4 > 0 && ue4 < newest_ue4;
}

PackageSummary read_summary(PackageBytes& bytes) {
  constexpr int64_t custom_version_bytes = 20;
  constexpr int64_t saved_hash_bytes = 20;
  check_package_mark(bytes);
  PackageCursor cursor(bytes, 4, bytes.size(), "its summary");
  PackageSummary summary{read_package_version(cursor)};
  const PackageVersion& version = summary.version;
  if (version.ue5 >= 1016) {
    cursor.skip(saved_hash_bytes);
    summary.header_bytes = cursor.int32();
  }
  for (int left = cursor.count(custom_version_bytes); left > 0; --left) {
    cursor.skip(custom_version_bytes);
    if (version.legacy > -6) cursor.skip_text();
  }
  if (version.ue5 < 1016) summary.header_bytes = cursor.int32();
  summary.name = cursor.text().text();
  if ((cursor.number<uint32_t>() & cooked_flag) != 0) refuse_cooked();
  summary.names = read_table_place(cursor);
  if (version.ue5 >= 1008) read_table_place(cursor);  // Soft object paths.
  if (version.ue4 >= 516) cursor.skip_text();         // Its localisation id.
  if (version.ue4 >= 459) read_table_place(cursor);   // Gatherable text.
  summary.exports = read_table_place(cursor);
  summary.imports = read_table_place(cursor);
  skip_to_soft_packages(cursor, version);
  summary.soft_packages = read_table_place(cursor);
  skip_to_registry_offset(cursor, version);
  summary.registry_offset = cursor.int32();
  int64_t least_size = std::max<int64_t>(summary.header_bytes, cursor.number<int64_t>());
  if (version.ue5 >= 1002) least_size = std::max(least_size, end_of_payloads(bytes, cursor));
  if (least_size > bytes.size())
    throw FormatError(fmt::format("it is cut short, at {} bytes of at least {}", bytes.size(), least_size));
  return summary;
}

}  // namespace bakewell
