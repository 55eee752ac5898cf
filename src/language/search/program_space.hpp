// A program's positions as machine words, for a search that hashes them or makes their graph.
#pragma once

#include "language/search/symmetries.hpp"
#include "search/packed_store.hpp"

namespace nimber {

/// As users type it, in brief.
std::string describe_position(const Program& program, WordRow position);

/// The message for two positions that a symmetry has wrongly called equal.
std::string false_symmetry(const Program& program, WordRow position, WordRow twin);

/// It knows each position by its stand-in.
class ProgramSpace {
 public:
  using Number = Word;

  /// Without `symmetries`, each position stands for itself.
  ProgramSpace(const ProgramPointer& program, Symmetries* symmetries, Budget& budget)
      : program_(*program), budget_(budget), lister_(program, budget), symmetries_(symmetries) {}

  WordRow stand_in(WordRow position) {
    return symmetries_ == nullptr ? position : symmetries_->stand_in(position);
  }

  bool list_moves(WordRow position, MoveSink& sink) {
    if (symmetries_ == nullptr) return lister_.list_moves(position, sink);
    SymmetricSink symmetric(*symmetries_, sink, budget_);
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
  Symmetries* symmetries_;
};

}  // namespace nimber
