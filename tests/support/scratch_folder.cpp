

#include "os/files.h"
#include "tests/support/scratch.h"

// The part of Scratch that the engine's own tests need, which links nothing above the engine.

namespace bakewell {

Scratch::Scratch() : root_(make_temporary_folder()) { write("pipeline.yaml", "version: 1\n"); }

Scratch::~Scratch() { try_to_remove_tree(root_); }

void Scratch::write(const std::string& file, const std::string& bytes) const { write_file(path(file), bytes); }

std::string Scratch::read(const std::string& file) const { return read_file(path(file)).value_or(""); }

bool Scratch::has(const std::string& file) const { return stamp_of(path(file)).has_value(); }

}  // namespace bakewell
