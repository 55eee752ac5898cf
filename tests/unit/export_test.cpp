#include "problems/export/export.hpp"

#include <gtest/gtest.h>

#include <filesystem>

#include "engine/session.hpp"
#include "random_ranges.hpp"
#include "random_rules.hpp"

namespace nimber::testing {
namespace {

void expect_solutions(Session& session, bool misere, const std::string& input, const std::string& expected) {
  const std::string program =
      std::filesystem::path(::testing::TempDir()) / fmt::format("nimber-export-{}", getpid());
  const std::string source = session.export_solution("rules", {misere}, ExportLanguage::cpp).source;
  SCOPED_TRACE(source);
  const nimber::Run compiled =
      run_program({"c++", "-std=c++17", "-Wall", "-Wextra", "-Wshadow", "-pedantic",
                   "-Wno-tautological-compare", "-Werror", "-x", "c++", "-", "-o", program},
                  source, 600, 1 << 20, session.budget());
  ASSERT_EQ(compiled.ending, Ending::exited) << compiled.errors;
  ASSERT_EQ(run_program({program}, input, 600, 1 << 20, session.budget()).output, expected);
  const std::string script = session.export_solution("rules", {misere}, ExportLanguage::python).source;
  SCOPED_TRACE(script);
  const nimber::Run ran = run_program({"python3", "-c", script}, input, 600, 1 << 20, session.budget());
  ASSERT_EQ(ran.output, expected) << ran.errors;
  std::filesystem::remove(program);
}

TEST(Export, AgreesWithTheJudgeOnRandomRules) {
  const std::string input = "4\n3 4 3\n1 1 -2\n-7 0 0\n\n0 9 5\n4 4 4 0 9\n-1 2 1\n-5\n";
  const char* const many = std::getenv("EXPORTED_RULES");
  const int wanted = many != nullptr ? std::stoi(many) : cases(18);
  RandomRules random(2);
  for (int compared = 0; compared < wanted;) {
    std::string text = random.next();
    text += random.problem();
    // As far as the limits show, this may need 128 bits.
    if (compared % 3 == 1) text += "output w * 10**18 * 100 if w > 99 else 0\n";
    SCOPED_TRACE(text);
    Session session({.seconds = 0}, {.rules = rule_text(text)});
    const bool misere = text.find("[win, winning_moves]") != std::string::npos && compared % 2 == 0;
    std::string expected;
    try {
      // The length of a sum is a search of the whole, which can be far too large.
      if (!session.budget().finishes_within(
              3'000'000, [&] { expected = session.judge_text("rules", {misere}, input, false).output; }))
        continue;
    } catch (const InputError&) {
      continue;  // Some of the rules are meant to go wrong.
    }
    ASSERT_NO_FATAL_FAILURE(expect_solutions(session, misere, input, expected));
    ++compared;
  }
}

TEST(Export, KeepsRunningResultsAsTheJudgeDoes) {
  const std::string input = "5\n30 12\n7 0\n45 40\n31 12\n0 0\n";
  const char* const many = std::getenv("EXPORTED_RULES");
  const int wanted = many != nullptr ? std::stoi(many) : cases(9);
  Random random(4);
  for (int compared = 0; compared < wanted;) {
    const std::string text =
        random_ranges(random, compared) +
        fmt::format(
            "cases t in 1..9\ninput x in 0..45, y in 0..45\nstart (x, y)\noutput [{}, winning_moves]\n",
            std::array{"value", "win", "score"}[compared % 3]);
    SCOPED_TRACE(text);
    Session session({.seconds = 0}, {.rules = rule_text(text)});
    const bool misere = compared % 6 == 1;
    const std::string source = session.export_solution("rules", {misere}, ExportLanguage::cpp).source;
    if (source.find("running_result") == std::string::npos) continue;
    ASSERT_NO_FATAL_FAILURE(
        expect_solutions(session, misere, input, session.judge_text("rules", {misere}, input, false).output));
    ++compared;
  }
}

}  // namespace
}  // namespace nimber::testing
