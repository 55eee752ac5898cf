// Makes cases within a rule file's limits: all small ones, random ones, or the nearest to a draft.
#pragma once

#include <absl/functional/function_ref.h>

#include "judge/user/case_frame.hpp"
#include "model/random_fields.hpp"

namespace nimber {

/// The frame is left at the case that was made last.
class UserCaseMaker {
 public:
  /// For a law, parameters grow as lengths do, and the limits are open as `CaseFrame::limits` says.
  enum class Purpose : std::uint8_t { tests, law };

  /// How the numbers of a random case are chosen. Lopsided ones, and counts, differ much in size.
  enum class Style : std::uint8_t { any, lopsided, ends, longest, largest, least };

  explicit UserCaseMaker(CaseFrame& frame, Purpose purpose = Purpose::tests)
      : frame_(frame), is_for_law_(purpose == Purpose::law) {}

  /// Stops when `visit` returns false or after `most` tries, and says whether it came to the end.
  bool each_within(Extent extent, std::size_t most, absl::FunctionRef<bool(Case)> visit);

  std::optional<Case> random(Extent extent, Dice& dice, Style style = Style::any);

  /// The case within the limits that is nearest to the draft. Empty inputs get their simplest values.
  std::optional<Case> nearest(Case draft);

  /// Why the latest attempt to make a case failed, with the place in the file.
  [[nodiscard]] std::string why_none() const {
    return frame_.at_limits_of(failure_.first, tr("no case can meet this: {}", failure_.second));
  }

  [[nodiscard]] Extent extent_of(const Case& one) const;

 private:
  using Fill = absl::FunctionRef<Rows(std::size_t input, const FieldLimits&)>;

  std::optional<Case> build(Fill fill);
  std::optional<std::string> breach_of_totals();
  [[nodiscard]] bool grows_as_length(const InputField& field) const;
  [[nodiscard]] std::pair<Word, Word> choices_for(const InputField& field, const Allowed& allowed,
                                                  Extent extent) const;

  CaseFrame& frame_;
  bool is_for_law_;
  std::pair<std::size_t, std::string> failure_;
};

}  // namespace nimber
