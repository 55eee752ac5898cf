// For results that are more than a word: visits every piece that play can reach, each after its options.
#pragma once

#include "core/stack.hpp"
#include "search/pieces.hpp"

namespace nimber {

/// A piece here may be anything with a small id. The walk keeps its own stack.
class FollowerWalk {
 public:
  struct Option {
    Side side;
    PieceView parts;
  };
  using AddOption = absl::FunctionRef<void(Side, PieceView)>;

  struct Steps {
    absl::FunctionRef<bool(PieceId)> is_finished;
    absl::FunctionRef<void(PieceId, AddOption)> list_options;
    absl::FunctionRef<void(PieceId, std::span<const Option>)> finish;
    /// For the message of a cycle.
    absl::FunctionRef<std::string(PieceId)> describe;
  };

  explicit FollowerWalk(Budget& budget)
      : budget_(budget),
        path_(budget),
        ends_(budget),
        parts_(budget),
        options_(&budget),
        is_on_path_(&budget) {}

  /// Throws CycleError if play can come back. After any error, all that was finished stays so.
  void run(PieceId root, const Steps& steps);

  /// Walks the options of `pieces`: those of both players, if the game is partizan.
  void run(PieceId root, Pieces& pieces, absl::FunctionRef<bool(PieceId)> is_finished,
           absl::FunctionRef<void(PieceId, std::span<const Option>)> finish);

 private:
  struct Frame {
    PieceId id;
    std::size_t first_end;
    std::size_t first_part;
    std::size_t next_part;
  };
  /// Where an option's parts end in `parts_`.
  struct End {
    Side side;
    std::size_t part;
  };

  void enter(PieceId id, const Steps& steps);
  void leave(const Steps& steps);

  Budget& budget_;
  Stack<Frame> path_;
  Stack<End> ends_;
  Stack<PieceId> parts_;
  std::pmr::vector<Option> options_;
  std::pmr::vector<bool> is_on_path_;
};

}  // namespace nimber
