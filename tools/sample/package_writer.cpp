#include "tools/sample/package_writer.h"

#include <algorithm>
#include <utility>

#include "core/geometry.h"
#include "core/paths.h"

namespace bakewell {
namespace {

std::string int32(int64_t value) { return saved_number(static_cast<int32_t>(value)); }
std::string zeros(size_t count) { return std::string(count, '\0'); }  // NOLINT(modernize-return-braced-init-list)
std::string zeros_if(bool is_there, size_t count) { return zeros(is_there ? count : 0); }

}  // namespace

const std::map<std::string, PackageLayout>& package_layouts() {
  static const std::map<std::string, PackageLayout> layouts{
      {"4.14", {-7, 508, 0}},    {"4.22", {-7, 517, 0}},    {"4.25", {-7, 518, 0}},    {"4.26", {-7, 522, 0}},
      {"5.0-", {-8, 522, 1003}}, {"5.0", {-8, 522, 1004}},  {"5.1-", {-8, 522, 1006}}, {"5.1", {-8, 522, 1008}},
      {"5.2", {-8, 522, 1009}},  {"5.4-", {-8, 522, 1011}}, {"5.4", {-8, 522, 1012}},  {"5.5", {-8, 522, 1013}},
      {"5.6-", {-8, 522, 1015}}, {"5.6", {-9, 522, 1017}},  {"5.7", {-9, 522, 1018}}};
  return layouts;
}

std::string saved_text(const std::string& text) {
  if (text.empty()) return int32(0);
  if (std::all_of(text.begin(), text.end(), [](char letter) { return static_cast<uint8_t>(letter) < 0x80; }))
    return int32(count_of(text) + 1) + text + zeros(1);
  std::string units;
  for (size_t i = 0; i < text.size(); ++i) {
    unsigned code = static_cast<uint8_t>(text[i]);
    if (code >= 0x80) code = (code & 0x1FU) << 6U | (static_cast<uint8_t>(text[++i]) & 0x3FU);
    units += saved_number(static_cast<uint16_t>(code));
  }
  return int32(-count_of(units) / 2 - 1) + units + zeros(2);
}

PackageWriter::PackageWriter(std::string package_name, std::string class_name, PackageLayout of_layout)
    : asset_path(file_name_of(package_name)),
      layout(of_layout),
      package_name_(std::move(package_name)),
      class_name_(std::move(class_name)) {}

std::string PackageWriter::name(const std::string& text) {
  const size_t digits = text.find_last_not_of("0123456789") + 1;
  const bool has_number = digits > 1 && digits < text.size() && text[digits - 1] == '_' && text[digits] != '0';
  const std::string stem = has_number ? text.substr(0, digits - 1) : text;
  const auto [entry, is_new] = name_indices_.try_emplace(stem, count_of(name_indices_));
  if (is_new) name_table_ += saved_text(stem) + zeros_if(layout.ue4 >= 504, 4);
  return int32(entry->second) + int32(has_number ? std::stoi(text.substr(digits)) + 1 : 0);
}

int32_t PackageWriter::add_import(const std::string& class_name, int32_t outer, const std::string& object_name) {
  // Statement by statement, as the order of the names must not be up to the compiler.
  import_table_ += name("/Script/CoreUObject");
  import_table_ += name(class_name) + int32(outer);
  import_table_ += name(object_name);
  if (layout.ue4 >= 520) import_table_ += name("None");
  import_table_ += zeros_if(layout.ue5 >= 1003, 4);
  return -++import_count_;
}

std::string PackageWriter::reference(const std::string& package) {
  return int32(add_import("Object", add_import("Package", 0, package), file_name_of(package)));
}

std::string PackageWriter::property(const std::string& key, const std::string& type, const std::string& value,
                                    const Names& inner) {
  std::string tag = name(key);
  tag += name(type + "Property");
  if (layout.ue5 >= 1012) {
    tag += int32(count_of(inner));
    for (const std::string& word : inner) tag += name(word) + int32(0);
    return tag + int32(count_of(value)) + zeros(1) + value;
  }
  tag += int32(count_of(value)) + int32(0);
  for (const std::string& word : inner) tag += name(word);
  return tag + zeros_if(type == "Struct", 16) + zeros_if(type == "Bool", 1) + zeros(1) +
         zeros_if(layout.ue5 == 1011, 1) + value;
}

std::string PackageWriter::struct_array(const std::string& key, const Names& items) {
  std::string structs;
  for (const std::string& item : items) structs += item + end_of_properties();
  if (layout.ue5 < 1012) structs = property(key, "Struct", structs, {"Item"});
  return property(key, "Array", int32(count_of(items)) + structs, {"StructProperty"});
}

void PackageWriter::add_object(const std::string& class_name, const std::string& object_name,
                               const std::string& properties, const std::string& more) {
  const char* module = class_name.starts_with("Landscape") ? "/Script/Landscape" : "/Script/Engine";
  objects_.push_back({add_import("Class", add_import("Package", 0, module), class_name), name(object_name),
                      zeros_if(layout.ue5 >= 1011, 1) + properties + end_of_properties() + more});
}

std::string PackageWriter::export_table(int64_t data_offset) const {
  const auto place = [&](int64_t value) { return layout.ue4 >= 511 ? saved_number(value) : int32(value); };
  std::string table;
  for (const Object& object : objects_) {
    table += int32(object.class_index) + zeros(8) + zeros_if(layout.ue4 >= 508, 4) + object.name + zeros(4);
    table += place(count_of(object.data)) + place(data_offset) + zeros(12) + zeros_if(layout.ue5 < 1005, 16);
    table +=
        zeros_if(layout.ue5 >= 1006, 4) + zeros(8) + zeros_if(layout.ue4 >= 485, 4) + zeros_if(layout.ue5 >= 1003, 4);
    table += zeros_if(layout.ue4 >= 507, 20) + zeros_if(layout.ue5 >= 1010, 16);
    data_offset += count_of(object.data);
  }
  return table;
}

std::string PackageWriter::registry_data(int64_t offset) const {
  std::string data = int32(1) + saved_text(asset_path);
  data += saved_text(layout.ue5 >= 1008 ? "/Script/Engine." + class_name_ : class_name_) + int32(count_of(tags));
  for (const auto& [key, value] : tags) data += saved_text(key) + saved_text(value);
  return layout.ue4 >= 521 ? saved_number<int64_t>(offset + 8 + count_of(data)) + data : data;
}

std::string PackageWriter::summary(const std::vector<int32_t>& offsets) const {
  const auto [legacy, ue4, ue5] = layout;
  const std::string header_size = int32(offsets[4]);
  const std::string engine_version = zeros(10) + saved_text("++UE+Release");
  std::string bytes = saved_number<uint32_t>(0x9E2A83C1) + int32(legacy) + int32(864) + int32(ue4);
  bytes += (legacy <= -8 ? int32(ue5) : "") + zeros(4) + (ue5 >= 1016 ? zeros(20) + header_size : "");
  bytes += int32(1) + zeros(20) + (legacy > -6 ? saved_text("Custom") : "") + (ue5 < 1016 ? header_size : "");
  bytes += saved_text(ue5 >= 1008 ? package_name_ : "None") + saved_number(flags);
  bytes += int32(count_of(name_indices_)) + int32(offsets[0]) + zeros_if(ue5 >= 1008, 8);
  bytes += (ue4 >= 516 ? saved_text("LOCALISATION") : "") + zeros_if(ue4 >= 459, 8);
  bytes += int32(count_of(objects_)) + int32(offsets[2]) + int32(import_count_) + int32(offsets[1]);
  bytes += zeros_if(ue5 >= 1015, 16) + zeros_if(ue5 >= 1014, 4) + zeros(4);
  bytes += int32(count_of(soft_references)) + int32(offsets[6]) + zeros(4) + zeros_if(ue4 >= 510, 4);
  bytes += zeros_if(ue5 >= 1018, 8) + zeros_if(ue5 < 1016, 16) + zeros_if(ue4 >= 518, 16) + zeros_if(ue4 == 518, 16);
  bytes +=
      int32(1) + zeros(8) + engine_version + (ue4 >= 444 ? engine_version : "") + zeros(16) + zeros_if(legacy > -7, 4);
  bytes += int32(offsets[3]) + saved_number<int64_t>(offsets[5]) + zeros(16);
  return bytes + zeros_if(ue5 >= 1001, 4) +
         (ue5 >= 1002 ? saved_number<int64_t>(payload_bytes > 0 ? offsets[5] : -1) : "") + zeros_if(ue5 >= 1009, 4);
}

std::string PackageWriter::bytes() {
  std::string data;
  for (const Object& object : objects_) data += object.data;
  const std::string payloads = payload_bytes == 0 ? ""
                                                  : saved_number(uint64_t{0xD1C43B2E80A5F697}) + int32(2) + int32(24) +
                                                        saved_number(uint64_t{payload_bytes}) + zeros(payload_bytes);
  std::string soft_table;
  for (const std::string& package : soft_references)
    soft_table += layout.ue4 >= 514 ? name(package) : saved_text(package + "." + file_name_of(package));
  std::vector<int32_t> offsets{count_of(summary(std::vector<int32_t>(7)))};
  for (const size_t size : {name_table_.size(), import_table_.size() + soft_table.size(),
                            export_table(0).size() + thumbnail_bytes, registry_data(0).size(), data.size()})
    offsets.push_back(offsets.back() + static_cast<int32_t>(size));
  offsets.push_back(offsets[1] + count_of(import_table_));
  return summary(offsets) + name_table_ + import_table_ + soft_table + export_table(offsets[4]) +
         zeros(thumbnail_bytes) + registry_data(offsets[3]) + data + payloads;
}

}  // namespace bakewell
