// A solution to a rule file's problem, as a program that stands alone.
#pragma once

#include "problems/laws/case_laws.hpp"

namespace nimber {

enum class ExportLanguage : std::uint8_t { cpp, python };

/// Throws InputError unless it is "cpp" or "python". Without a name, it is C++.
ExportLanguage export_language(const std::optional<std::string>& name);

struct ExportedSolution {
  std::string source;
  /// False if the solution searches.
  bool is_by_law;
  bool is_proved;
  std::vector<std::string> notes{};
};

/// Without a law of the user's, it looks for one.
ExportedSolution export_solution(Problem& problem, std::unique_ptr<CaseLaw> law, ExportLanguage language);

}  // namespace nimber
