#include "language/search/program_space.hpp"

namespace nimber {

std::string describe_position(const Program& program, WordRow position) {
  const auto fields = fields_of(WordSpan(position), program.vocabulary.kinds);
  return join_items(fields.size(), ", ", Detail::brief, [&](std::size_t i) {
    const Type type = program.coordinates[i]->type;
    return spell({type == Type::number ? fields[i][0] : 0, fields[i]}, type, Detail::brief);
  });
}

}  // namespace nimber
