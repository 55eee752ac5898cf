// A program's positions as machine words, for a search that hashes them or makes their graph.
#pragma once

#include "language/search/symmetries.hpp"
#include "search/packed_store.hpp"

namespace nimber {

/// The position as users type it, in brief.
inline std::string describe_position(const Program& program, WordRow position) {
  const auto fields = fields_of(WordSpan(position), program.vocabulary.kinds);
  return join_items(fields.size(), ", ", Detail::brief, [&](std::size_t i) {
    const Type type = program.coordinates[i]->type;
    return spell({type == Type::number ? fields[i][0] : 0, fields[i]}, type, Detail::brief);
  });
}

inline bool fits_an_array(const Program& program) {
  return program.is_all_numbers() && !program.vocabulary.has_signs() && program.arity() <= kMostArraySides;
}

/// Gives each position as its stand-in, so that a search sees symmetric positions as one.
class ProgramSpace {
 public:
  using Number = Word;

  /// Without `twins`, each position stands for itself.
  ProgramSpace(const ProgramPointer& program, TwinFinder* twins, Budget& budget)
      : program_(*program), budget_(budget), lister_(program, budget), twins_(twins) {}

  WordRow stand_in(WordRow position) {
    return twins_ == nullptr ? position : nimber::stand_in(*twins_, position);
  }

  bool list_moves(WordRow position, MoveSink& sink) {
    if (twins_ == nullptr) return lister_.list_moves(position, sink);
    SymmetricSink symmetric(*twins_, sink, budget_);
    return lister_.list_moves(position, symmetric);
  }

  /// For a sink with a PackedStore.
  template <typename Sink>
    requires requires(Sink sink) { sink.store().drop_queue(); }
  bool list_moves(WordRow position, Sink& sink) {
    QueueingSink queue(sink.store(), sink);
    const bool ends_in_win = list_moves(position, queue);
    queue.finish();
    return ends_in_win;
  }

  [[nodiscard]] std::string describe(WordRow position) const { return describe_position(program_, position); }

 private:
  const Program& program_;
  Budget& budget_;
  MoveLister lister_;
  TwinFinder* twins_;
};

}  // namespace nimber
