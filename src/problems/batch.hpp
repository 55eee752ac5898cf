// Answers hundreds of cases at once, where each is a few numbers and the output only says who wins. Going
// through them one by one would take several times as long as reading them.
#pragma once

#include "core/output.hpp"
#include "problems/input/case_reader.hpp"
#include "problems/printer.hpp"

namespace nimber {

class Batch {
 public:
  /// Fills in the winners, or gives false if it cannot.
  using Decide = absl::FunctionRef<bool(Columns& cases, std::span<Winner> winners)>;

  /// Empty if the problem does not suit batches.
  static std::optional<ColumnProgram> code_for(const ProblemProgram& layout);

  Batch(ColumnProgram code, Problem& problem, CaseReader& reader, Printer& printer, bool ignores_limits);

  /// Answers the next cases, as far as they are at hand and nothing about them is special. Gives their count.
  std::size_t answer(Decide decide, Output& out);

 private:
  /// So many cases in a row are printed at once.
  static constexpr std::size_t kGroup = 4;

  struct Lines {
    std::array<char, 31> text;
    std::uint8_t size;
  };

  std::size_t plain_cases();
  void write(std::span<const Winner> winners, Output& out);

  const ProblemProgram& layout_;
  CaseFrame& frame_;
  CaseReader& reader_;
  Printer& printer_;
  bool ignores_limits_;
  ColumnProgram code_;
  Columns columns_;
  Words shared_;
  /// For each way in which a group can come out, once it has.
  std::array<Lines, 1 << kGroup> lines_{};
  /// After a batch that has failed, so many calls do nothing.
  std::size_t pause_ = 0;
};

}  // namespace nimber
