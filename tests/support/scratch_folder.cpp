#include <cstdlib>
#include <filesystem>

#include "core/files.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

// The part of Scratch that the engine's own tests need, which links nothing above the engine.

namespace bakewell {

Scratch::Scratch() : root_((std::filesystem::temp_directory_path() / "bakewell-XXXXXX").string()) {
  REQUIRE(mkdtemp(root_.data()) != nullptr);
  write("pipeline.yaml", "version: 1\n");
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

void Scratch::write(const std::string& file, const std::string& bytes) const { write_file(path(file), bytes); }

std::string Scratch::read(const std::string& file) const { return read_file(path(file)).value_or(""); }

bool Scratch::has(const std::string& file) const { return stamp_of(path(file)).has_value(); }

}  // namespace bakewell
