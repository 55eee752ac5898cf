// Every constant of effort. A step is one small piece of logical work, such as a move, a cell or a node of an
// automaton. It takes from 2 ns in machine code to 60 ns in a large hash table, so 10 million steps are
// between a fiftieth of a second and half a second. The times below are from the machine of
// docs/performance.md.
//
// Only `steps_for_limit` depends on the time limit. So a larger limit changes nothing but how far a proof
// that was asked for may go, and when the clock ends a method that is the only hope.
#pragma once

#include <array>

#include "planner/portfolio.hpp"

namespace nimber::tuning {

constexpr Steps kThousand = 1000;
constexpr Steps kMillion = 1'000'000;

// ---- The portfolio

/// Most positions that people type are solved within it, and then no other method is even set up.
constexpr Steps kFirstTurn = 200 * kThousand;
/// The slowdown of a method that is unlikely to win. Its steps may be 30 times as slow as the favourite's.
constexpr unsigned kTrickle = 256;

/// A step of an automaton takes 1 to 6 ns, against 20 for a usual one.
constexpr unsigned kPaceOfProofs = 6;

/// What a method may spend that could go on for ever, but should end before the clock does. At this rate a
/// proof takes about half of the limit, and the slowest nine tenths. Without a limit it gets two minutes'
/// worth.
inline Steps steps_for_limit(const Budget& budget, unsigned pace = 1) {
  constexpr double kStepsPerSecond = 2.5e7;
  constexpr double kLongest = 1e7;
  const double seconds = budget.time_limit() > 0 ? std::min(budget.time_limit(), kLongest) : 120;
  return static_cast<Steps>(kStepsPerSecond * seconds) * pace;
}

/// That for a proof, with the rest of its effort as given.
inline Effort for_proof(Effort effort, const Budget& budget) {
  effort.pace = kPaceOfProofs;
  effort.most = std::min(effort.most, steps_for_limit(budget, kPaceOfProofs));
  return effort;
}

// ---- Solving a position

/// With more bits than this in its large numbers, a position has more followers than memory could hold.
constexpr std::size_t kBitsOfVastPosition = 32;
/// Small numbers do not count for that, since even many of them seldom make a search huge.
constexpr std::size_t kBitsOfSmallNumber = 12;

/// With more bits than this in all, a list has that many too.
constexpr std::size_t kBitsOfVastList = 160;

/// The search for a value that nobody asked for. It ends within a second even where every step is a hashed
/// move.
constexpr Steps kValueAsExtra = 16 * kMillion;
/// The search of every position, beside one for the winner alone. That one sees a part of the same positions.
constexpr Effort kWholeSearch{.head_start = kValueAsExtra, .slowdown = kTrickle, .as_extra = kValueAsExtra};
/// The same where it is the favourite: in a sum, or with --thorough.
constexpr Effort kMainSearch{.as_extra = kValueAsExtra};
/// The searches of a vast position. Only a game with very few moves is in reach, and that shows early.
constexpr Effort kVastSearch{.head_start = 4 * kMillion, .slowdown = 4, .as_extra = 20 * kThousand};
constexpr Effort kVastSideSearch{.head_start = kMillion, .slowdown = kTrickle, .as_extra = 20 * kThousand};
/// The search for the winner, where another is the favourite. It helps if an early move wins at once.
constexpr Effort kSideSearch{.head_start = kMillion, .slowdown = kTrickle};
/// Most proofs that exist are this quick, so they get an early try, while the compiler is at work.
constexpr Effort kQuickProof{.delay = 4 * kMillion, .most = 6 * kMillion, .as_extra = 6 * kMillion};
/// Where all numbers are small, a slower proof waits for a search of about half a second.
constexpr Effort kProofOfSmall{
    .delay = 64 * kMillion, .head_start = 40 * kMillion, .slowdown = kTrickle, .as_extra = 50 * kMillion};
/// If even the least positions take longer, play runs upwards. A proof would then only repeat the search.
constexpr Steps kLeastPositions = 500 * kThousand;
/// With a large number the search is less likely to end. Wythoff's game needs most of this head start.
constexpr Effort kProofOfLarge{
    .delay = 4 * kMillion, .head_start = 100 * kMillion, .slowdown = kTrickle, .as_extra = 50 * kMillion};
/// A proof where the search is hopeless. That of the values then gets 0.3 s as an extra.
constexpr Effort kProofOfVast{.delay = kFirstTurn, .as_extra = 100 * kMillion};
/// A law that only fits is used when the exact methods have had a fair try, of about half a second.
constexpr Effort kConjecture{.delay = 16 * kMillion, .has_stages = true};
/// A law that is fitted and then proved by induction. A fit cannot go on from where it stopped, so beside a
/// search that may well end it gets one short try, and then only what the search leaves.
constexpr Effort kInductionOfVast{.delay = 4 * kMillion, .has_stages = true};
constexpr Effort kInductionOfSmall{
    .delay = 100 * kMillion, .head_start = 100 * kMillion, .slowdown = kTrickle};
constexpr Effort kInductionOfValue{.head_start = 60 * kMillion, .as_extra = 60 * kMillion};
/// The repeated window of one heap. Its premise mostly takes a millisecond to prove.
constexpr Effort kWindow{.delay = kFirstTurn};
constexpr Steps kSteadiness = 20 * kMillion;
/// No search of every heap below gets further.
constexpr std::size_t kBitsOfSearchedHeap = 24;
/// A part of a sum that is solved in this many steps needs no such law.
constexpr Steps kPartWithoutLaw = 6 * kMillion;
/// Under such a law: all moves of the position, then hints at a first winning move, and at further ones.
constexpr Steps kMovesUnderLaw = 6 * kMillion;
constexpr Steps kFirstHintedMove = 40 * kMillion;
constexpr Steps kOtherHintedMoves = 8 * kMillion;

/// The values of built-in games whose winners have a formula. Each is a few tenths of a second.
constexpr Steps kChompValue = 40 * kMillion;
constexpr Steps kMooreValue = 4 * kMillion;
constexpr std::int64_t kWythoffCells = 1 << 23;
constexpr std::int64_t kCheapFibonacciHeap = 3000;
/// Fibonacci Nim's table is quadratic, so beyond this heap not even --thorough is suggested.
constexpr std::int64_t kHopelessFibonacciHeap = 100'000;
/// Counting the winning moves of Moore's Nim, which can take time exponential in the number of heaps.
constexpr Steps kMooreCount = 20 * kMillion;
/// A canonical form as an extra: Domineering 5x5 needs about two thirds of this.
constexpr Steps kFormAsExtra = 30 * kMillion;
/// Who wins if the other side starts. It also gets twice the steps that the first side's answer took.
constexpr Steps kOutcomeAsExtra = 4 * kMillion;
/// With --winner-only, it gets just this.
constexpr Steps kOutcomeBesideWinner = 400 * kThousand;
/// A genus gets the steps that the winner took, within these bounds. Few tokens get the most.
constexpr Steps kLeastForGenus = 400 * kThousand;
constexpr Steps kMostForGenus = 4 * kMillion;
/// With --winner-only, the first winning move in the rules' order is given if it is this quick to find.
constexpr Steps kFirstWinningMove = 100 * kThousand;
/// The lines of an explanation that each solve a position after one move.
constexpr Steps kExplainedMoves = 40 * kMillion;
/// In a game with cycles: the general graph, which lists moves in the rules' order, and the length of a sum.
constexpr Steps kSmallLoopyGame = 2 * kMillion;
constexpr Steps kLengthOfLoopySum = 3 * kMillion;

/// Partizan play. For one board the search is seldom slower than the form; less so if the form is wanted
/// anyway.
constexpr Effort kFormsOfLoneState{.head_start = 20 * kThousand, .slowdown = 32};
constexpr Effort kFormsOfWholeState{.delay = kFirstTurn, .slowdown = 32};
constexpr Effort kLessLikely{.head_start = kFirstTurn, .slowdown = 8};
/// Inside that search: a try for the form of a small piece, and for the form that a game's own theory gives.
constexpr Steps kFormOfPiece = 200 * kThousand;
constexpr Steps kFormByTheory = kMillion;
/// Each move's first try. A winning move is mostly quick to confirm, so none may hold up the others.
constexpr Steps kFirstTryOfMove = 20 * kThousand;

// ---- Searching rule files

/// Rules are rewritten after this much, since that takes as long as a small search.
constexpr Steps kAsWritten = 100 * kThousand;
/// The games that are played to guess the box of a table.
constexpr Steps kScouting = 150 * kThousand;
/// A table is filled in once the depth-first search has taken this fraction of its cost. That search may need
/// only a few of the positions, above all if it can stop at a winning move.
constexpr Steps kHasteIfDense = 512;
constexpr Steps kHasteForWinner = 32;
constexpr Steps kHasteIfSparse = 2;
/// The compiler takes 0.3 s, so it is started only for work that has already lasted a few hundredths of a
/// second.
constexpr Steps kBeforeCompiling = 2 * kMillion;
/// Asking whether the compiler has finished is a system call, so it is done about once a millisecond.
constexpr Steps kBetweenLooksAtCompiler = 100 * kThousand;
/// A second worker needs the compiler again, so it joins a hashed search only after this much. A round takes
/// some milliseconds: longer ones would solve more positions twice.
constexpr Steps kBeforeSharing = 24 * kMillion;
constexpr Steps kSharedRound = 400 * kThousand;
/// A game with splits is searched whole up to here, which meets every cycle and every fault in its rules.
constexpr Steps kBeforePruning = 10 * kMillion;
/// After this many steps, the search of parts shows whether it saves anything.
constexpr Steps kPruningOnTrial = 20 * kMillion;
/// A search of up to this many steps does not trust a `symmetry` line at all.
constexpr Steps kWithoutSymmetry = 4 * kMillion;
/// The forms that tell whether a doubted symmetry of a partizan game is false.
constexpr Steps kFormsOfTwins = 200 * kThousand;
/// One sample of the rules, when looking for a part that small positions never use.
constexpr Steps kCoverageSample = 200 * kThousand;
/// The symmetries of a graph are only a saving, so the search for them is short.
constexpr Steps kAutomorphisms = 2 * kMillion;

// ---- Tables and counts

/// One call of a heap kernel. Between two, a checkpoint is saved and a period is tested.
constexpr Steps kKernelCall = 4 * kMillion;
/// A look for a period that would save a long table, or that a plot could mark: about 1 s and 0.1 s.
constexpr Steps kPeriodForTable = 100 * kMillion;
constexpr Steps kPeriodForPlot = 10 * kMillion;
/// A table of fewer cells is quicker to walk than to reason about.
constexpr std::size_t kCellsWorthAPeriod = 1 << 22;
/// What a cell costs when it is read from a proof. The search has that long before a proof of values is
/// tried.
constexpr Steps kCellByProof = 64;
/// A table of words is shown as a grid if all are known this soon. Otherwise it streams, a line for each.
constexpr Steps kGridOfWords = 30 * kMillion;
/// Each of the growing tables that the page shows when no size is given.
constexpr Steps kSampleTable = 3 * kMillion;
/// Work that has taken this long is written out at once, so that slow output still streams.
constexpr Steps kBeforeFlush = 200 * kThousand;
/// A count whose end has more bits than this has no table. One with up to half as many bits in all is small.
constexpr std::size_t kBitsOfCountedTable = 36;
/// A small table is counted first, a large one after the quick laws, and a vast one hardly at all.
constexpr Effort kSmallCountedTable{.head_start = kMillion};
constexpr Effort kLargeCountedTable{.delay = 16 * kMillion};
constexpr Effort kVastCountedTable{.delay = 16 * kMillion, .slowdown = kTrickle};
/// A law that only fits waits for a table of a few seconds, which would be exact.
constexpr Effort kConjectureBesideTable{.delay = 200 * kMillion, .has_stages = true};
/// A proof for a table or a count that the search could also give.
constexpr Effort kProofBesideTable{.delay = 32 * kMillion, .head_start = 100 * kMillion, .slowdown = 16};

// ---- Finding laws

/// Translating rules into claims. Rules that take longer unroll into more than the automata could hold.
constexpr Steps kTranslation = 8 * kMillion;
/// The moves as automata, for playing a position that is too large to list them.
constexpr Steps kMovesAsAutomata = 10 * kMillion;
/// In a proof: the least that a guessed automaton gets, and the search that a finished proof is compared
/// with.
constexpr Steps kFirstGuess = kMillion;
constexpr Steps kSearchAfterProof = 300 * kThousand;
/// The proof of the values, once who wins is proved. Most values have no automaton, so this is half a second.
constexpr Steps kValueProofAsExtra = 130 * kMillion;
/// Proving or refuting one formula, or finding the formula of an automaton: under a second.
constexpr Steps kProofOfFormula = 200 * kMillion;
/// A proof, where a law fits or one that fits would do. That is about a second, and few linear games need
/// more.
constexpr Steps kProofBesideFit = 300 * kMillion;

/// A whole proof by induction, which is under two seconds. The slowest of the examples takes half of that.
constexpr Steps kInduction = 70 * kMillion;
constexpr Steps kInductionOfOwnFormula = 100 * kMillion;
/// The search of a position at which such a proof has failed.
constexpr Steps kSuspectedPosition = 4 * kMillion;
/// In a proof: a glance at whether a fact follows; the lemma of a closed form; each round of
/// invariants; one claim; and that claim with all lemmas and a longer reach.
constexpr Steps kGlanceAtFact = 200 * kThousand;
constexpr Steps kClosedForm = 10 * kMillion;
constexpr Steps kInvariants = 6 * kMillion;
constexpr Steps kQuickRefutation = 2 * kMillion;
constexpr Steps kRefutation = 6 * kMillion;
constexpr Steps kDeepRefutation = 30 * kMillion;
/// One start on a claim, in one case of the parameters.
constexpr Steps kRefutationOfCase = 9 * kMillion;

/// Fitting waits for the quick proofs, and ends after a few seconds. Of the problems in examples/ and bench/,
/// the slowest law takes about 300 million steps.
constexpr Effort kFitting{
    .delay = 4 * kMillion, .most = 600 * kMillion, .as_extra = 40 * kMillion, .has_stages = true};
/// Laws across parameters are a bonus beside the game's own, so they get a short look.
constexpr Effort kFittingAcross{.most = 100 * kMillion, .as_extra = 100 * kMillion, .has_stages = true};
/// The periods of some hundred games on one heap, for a law across their parameters: in all, for each, and
/// for the formula within a period.
constexpr Effort kPeriodsAcross{.as_extra = kNoEnd, .has_stages = true};
constexpr Steps kPeriodOfMember = kMillion;
constexpr Steps kFormulaInPeriod = 40 * kMillion;
/// The first table. A game that needs more, as a board does, is surveyed instead.
constexpr Steps kFirstTable = 10 * kMillion;
/// A law counts only on a table that has this many cells, or took this many steps.
constexpr std::size_t kConvincingCells = 1 << 17;
constexpr Steps kConvincingTable = 6 * kMillion;
/// No table for a fit is larger or dearer. A law that needs more would have a period above 250,000.
constexpr std::size_t kLargestFittedTable = 1 << 21;
constexpr Steps kDearestFittedTable = 100 * kMillion;
/// A table of twice the side may cost this many times as much. Beyond that its cost is exponential.
constexpr Steps kGrowthOfTable = 16;
/// The search for a program that gives a table.
constexpr Steps kProgramOfTable = 300 * kMillion;
/// Positions that a law picks out to be tested on.
constexpr Steps kChallengeOfLaw = 3 * kMillion;
constexpr Steps kChallengeWithoutMoves = 150 * kMillion;
/// A survey seeks no further law after this, which is three or four seconds.
constexpr Steps kWholeSurvey = 370 * kMillion;
/// One shape of law; and all shapes, beside a formula that fits already.
constexpr Steps kShapeOfLaw = 100 * kMillion;
constexpr Steps kShapesBesideFormula = 20 * kMillion;
/// Running a shape's program on the first examples. One that plays out a game with cycles may never end.
constexpr Steps kGlanceAtShape = 10 * kMillion;
/// Solving one point that a shape asks about, or one that is at odds with a law.
constexpr Steps kPointOfShape = 2 * kMillion;
/// A law is timed on a few large points, each within the first. It is quick if the largest would take the
/// second.
constexpr Steps kTimingOfLaw = 4 * kMillion;
constexpr Steps kQuickLaw = 500 * kMillion;
/// The rounds of a survey. Tiny positions come on top. Each takes about a fifth as long as the fit that
/// follows.
constexpr Steps kFirstSurveyRound = 600 * kThousand;
constexpr std::array kRoundsOfSurvey{kFirstSurveyRound, 6 * kMillion, 30 * kMillion, 80 * kMillion,
                                     160 * kMillion};
constexpr int kSurveyRounds = kRoundsOfSurvey.size();
constexpr Steps kTinyPositions = 300 * kThousand;
/// Each size of the list of losses that is shown where no law fits.
constexpr Steps kListedLosses = 3 * kMillion;
/// The test of a law against the moves of positions: many small ones and growing ones for each shape, and
/// then large numbers. The suite `false_laws` measures what gets through.
constexpr Steps kScrutinyOfSmall = 600 * kThousand;
constexpr Steps kScrutinyOfShape = 1200 * kThousand;
constexpr Steps kScrutinyOfLarge = 1500 * kThousand;
/// The misere quotient of what a rule file's start can reach. It is mostly tiny or endless.
constexpr Steps kQuotientOfStart = 20 * kMillion;

/// The trial of a user's formula: its largest table, a table beside a proof, all small lists, and the last
/// round of a survey. Together they are a few seconds' work.
constexpr Steps kTrialTable = 30 * kMillion;
constexpr Steps kGlanceBesideProof = 600 * kThousand;
constexpr Steps kTrialOfLists = 60 * kMillion;
/// A formula's own test goes first for this long, before the true law is sought to refute it.
constexpr Steps kBeforeTrueLaw = 4 * kMillion;
constexpr Steps kLastTrialRound = 32 * kMillion;
/// Running the formula itself on one table.
constexpr Steps kTrialOfFormula = 200 * kMillion;
/// Each of the other values of a parameter that the formula is tried with.
constexpr Steps kTrialOfParameter = kMillion;

// ---- Problems

/// A further question on a game that has cycled first tries to extend its graph by this much.
constexpr Steps kGraphAfterCycle = kMillion;
/// A problem's law is compared with the search on this much of its cases.
constexpr Steps kCasesAgainstLaw = 4 * kMillion;
/// With --conjecture, `judge` needs no law while the search keeps up with the input: it has this much in
/// hand, and gets this much for each case.
constexpr Steps kJudgeInHand = 10 * kMillion;
constexpr Steps kJudgePerCase = 4 * kThousand;
/// After so many words of input, `judge` looks for a proved formula, with this much for each of them. A
/// period is found at the first look, and Wythoff's law at the second.
constexpr std::array<std::size_t, 2> kWordsBeforeProvedLaw{8'000, 250'000};
constexpr Steps kProvedLawPerWord = 150;
/// Restarting the clock takes as long as a small case, so `judge` does that only this often.
constexpr Steps kBetweenRestarts = 50 * kThousand;
/// One case that `export` samples, for cycles or for overflow.
constexpr Steps kSampleForCycles = 100 * kThousand;
constexpr Steps kSampleForOverflow = kMillion;

/// In `check`: the search of one case; the same beside a law; and a case above one that was out of reach.
constexpr Steps kCheckedCase = 20 * kMillion;
constexpr Steps kCaseBesideLaw = 100 * kThousand;
constexpr Steps kGlanceAtCase = 10 * kThousand;
/// A case that a built-in game answers. The table of Grundy's game up to 10^6 needs most of this.
constexpr Steps kCheckedBuiltIn = 4000 * kMillion;
/// The proof that is tried once, when the first case is out of reach. It would judge cases of any size.
constexpr Steps kProofForCheck = 300 * kMillion;
/// Making a case's start, finding a losing case near another, and one family of cases in all.
constexpr Steps kStartOfCase = 4 * kMillion;
constexpr Steps kNearbyLoss = kMillion;
constexpr Steps kFamilyOfCases = 100 * kMillion;
/// Shrinking a failure: nimber's own work, and the runs of the user's program, which take 2 ms or more each.
constexpr Steps kShrinking = 300 * kMillion;
constexpr std::size_t kShrinkingRuns = 4000;
/// The analysis of the failed case.
constexpr Steps kAnalysisOfFailure = 200 * kMillion;

// ---- Play

/// Listing a position's moves: to see that this is possible at all, with their names, and for the page.
constexpr Steps kFirstLegalMove = 500 * kThousand;
constexpr Steps kNamesOfMoves = 5 * kMillion;
constexpr Steps kMovesOnPage = 20 * kMillion;

}  // namespace nimber::tuning
