// Holds the games on boards and coins against a plain search of all small positions.
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "cases.hpp"
#include "games/boards/piece_solver.hpp"
#include "plain_bits.hpp"
#include "positions/position_reader.hpp"
#include "solver/solve.hpp"
#include "values/nim_product.hpp"

namespace nimber::testing {
namespace {

using Joints = std::vector<std::pair<std::size_t, std::size_t>>;

Joints joints_of_grid(std::size_t rows, std::size_t columns) {
  Joints joints;
  for (std::size_t cell = 0; cell < rows * columns; ++cell) {
    if (cell % columns > 0) joints.emplace_back(cell - 1, cell);
    if (cell >= columns) joints.emplace_back(cell - columns, cell);
  }
  return joints;
}

PlainBits plain_game(CellGame game, std::size_t cells, const Joints& joints) {
  std::vector<Removal> moves;
  for (std::size_t cell = 0; cell < cells && game == CellGame::node_kayles; ++cell)
    moves.push_back({1U << cell, 1U << cell});
  for (const auto& [a, b] : joints) {
    const std::uint32_t both = 1U << a | 1U << b;
    if (game == CellGame::cram) moves.push_back({both, both});
    if (game == CellGame::node_kayles) moves[a].taken |= both, moves[b].taken |= both;
  }
  return plain_removals(cells, moves);
}

std::string drawn_set(std::size_t set, std::size_t rows, std::size_t columns) {
  std::string text;
  for (std::size_t cell = 0; cell < rows * columns; ++cell)
    text += std::string(cell > 0 && cell % columns == 0 ? "/" : "") + ((set >> cell & 1) != 0 ? '.' : '#');
  return text;
}

class Boards : public ::testing::Test {
 protected:
  Verdict solved(const std::string& text, const Question& question = {}) {
    return solve(reader_.position(text), question, budget_);
  }

  void expect_result(const std::string& text, const PlainBits::Result& plain, bool has_misere = true) {
    const Verdict verdict = solved(text, {.max_moves = 0});
    ASSERT_EQ(verdict.value, Integer(plain.value)) << text;
    ASSERT_EQ(verdict.winning.total(), Integer(plain.winning_moves)) << text;
    if (!has_misere) return;
    const Verdict misere = solved(text, {.misere = true, .max_moves = 0});
    ASSERT_EQ(misere.winner, first_if(plain.wins_misere)) << text;
    ASSERT_EQ(misere.winning.total(), Integer(plain.misere_moves)) << text;
  }

  /// The moves to each small value are those of the rules, in their order.
  void expect_moves_to_values(const std::string& text, int values) {
    const Position position = reader_.position(text);
    ValueTheory& theory = *position.game({}).values;
    std::map<Integer, PlacedMoves> expected;
    for (Move& move : position.moves({})) expected[theory.value_after(move)].push_back({{}, std::move(move)});
    for (int target = 0; target < values; ++target) {
      MoveTally found(kAllMoves, budget_);
      theory.find_moves(position.state({}), target, found);
      ASSERT_EQ(found.listed(), expected[target]) << text << " to " << target;
      ASSERT_EQ(found.total(), Integer(expected[target].size())) << text << " to " << target;
    }
  }

  Budget budget_{{.seconds = 0}};
  PositionReader reader_{{}, budget_};
  Random random_{1};
};

TEST_F(Boards, AgreeWithThePlainSearchOnAllSmallGridsWithHoles) {
  for (const auto& [game, name] :
       {std::pair(CellGame::cram, "cram "), {CellGame::node_kayles, "node-kayles "}}) {
    for (const auto& [rows, columns] : {std::pair<std::size_t, std::size_t>(4, 4), {3, 5}, {7, 2}}) {
      const PlainBits plain = plain_game(game, rows * columns, joints_of_grid(rows, columns));
      for (std::uint32_t set = 0; set < 1U << rows * columns && !HasFailure(); set += kTriesAShare ? 97 : 1)
        expect_result(name + drawn_set(set, rows, columns), plain[set], set % 7 == 0);
    }
  }
}

// Each kind of bitboard is made for a large piece, and then asked about small ones.
TEST_F(Boards, HaveOneValueInEverySizeOfBitboard) {
  for (const CellGame game : {CellGame::cram, CellGame::node_kayles}) {
    constexpr std::size_t kRows = kTriesAShare ? 3 : 4;
    const PlainBits plain = plain_game(game, kRows * 5, joints_of_grid(kRows, 5));
    const CellRules rules(game, nullptr, budget_);
    Strips strips(rules, budget_);
    std::vector<unsigned> strip_values;
    while (strip_values.size() < 30) strip_values.push_back(strips.value(strip_values.size()));
    for (const auto& [rows, columns] : {std::pair(4, 16), {8, 8}, {5, 13}, {11, 11}, {4, 33}, {45, 45}}) {
      const CellBoard large(rows, columns);
      const auto space = (game == CellGame::cram ? make_cram_space : make_kayles_grid_space)(
          large, large.free_cells(), {false, strip_values}, budget_);
      PartSearch search(*space, budget_);
      const CellBoard board(kRows, 5);
      for (int i = 0; i < cases(60); ++i) {
        Cells cells = board.free_cells();
        std::erase_if(cells, [&](CellId /*cell*/) { return random_.between(0, 5) == 0; });
        std::uint32_t set = 0;
        for (const CellId cell : cells) set |= 1U << cell;
        ASSERT_EQ(search.value([&](OptionList& options) { space->add_cells(board, cells, options); }),
                  plain[set].value)
            << drawn_set(set, kRows, 5) << " in " << rows << "x" << columns;
      }
    }
  }
}

TEST_F(Boards, AgreeWithThePlainSearchOnGraphs) {
  for (int i = 0; i < cases(300) && !HasFailure(); ++i) {
    const std::size_t size = random_.between(3, 13);
    Joints joints;
    // Every other graph is a circulant, which has many symmetries.
    for (std::size_t edge = random_.between(1, i % 2 == 0 ? 2 * size : 3); edge > 0; --edge) {
      const std::size_t step = random_.between(1, size - 1);
      const std::size_t first = random_.between(0, size - 1);
      for (std::size_t turn = 0; turn < (i % 2 == 0 ? 1 : size); ++turn)
        joints.emplace_back((first + turn) % size, (first + turn + step) % size);
    }
    std::string text = "node-kayles:0-0";
    for (std::size_t vertex = 1; vertex < size; ++vertex) text += fmt::format(",{0}-{0}", vertex);
    for (const auto& [a, b] : joints) text += fmt::format(",{}-{}", a, b);
    expect_result(text, plain_game(CellGame::node_kayles, size, joints)[(1U << size) - 1]);
  }
}

TEST_F(Boards, HaveOneValueAsAGridAndAsAGraph) {
  for (const auto& [rows, columns] : {std::pair(5, 5), {3, 22}, {2, kTriesAShare ? 33 : 65}}) {
    std::vector<std::string> edges;
    for (const auto& [a, b] : joints_of_grid(rows, columns)) edges.push_back(fmt::format("{}-{}", a, b));
    if (kTriesAShare && rows == 3) continue;
    const Question question{.ask = Ask::value};
    EXPECT_EQ(solved(fmt::format("node-kayles:{}", fmt::join(edges, ",")), question).value,
              solved(fmt::format("node-kayles {}x{}", rows, columns), question).value);
  }
}

TEST_F(Boards, FindTheMovesToEveryValue) {
  for (const std::string name : {"cram ", "node-kayles "}) {
    for (int i = 0; i < cases(60); ++i)
      expect_moves_to_values(
          name + drawn_set(random_.between(0, 1 << 24) | random_.between(0, 1 << 24), 4, 6), 10);
    for (int length = 150; length < 320; length += kTriesAShare ? 37 : 3)
      expect_moves_to_values(name + fmt::format(fmt::runtime(length % 2 == 0 ? "1x{}" : "{}x1"), length), 16);
  }
  for (const char* text : {"chomp 9 1 1 1 1 1", "chomp 1x12", "chomp 6 5 3 3", "ruler 3 4 5 11 16",
                           "corners 5 7 3 2 0 4", "corners 17 6", "turning:1 2 5", "turning:2 3 9 14",
                           "turning:3 2 9 14", "turning:4 5 12", "turning:7 3 11", "turning:20 4 6"})
    expect_moves_to_values(text, 70);
}

// The counts change only with the search itself. A rise is a loss of speed, on every machine.
TEST_F(Boards, AreSearchedInSoManyNodes) {
  for (const auto& [game, rows, columns, value, nodes] : {std::tuple(CellGame::cram, 4, 7, 3U, 3697U),
                                                          {CellGame::cram, 5, 6, 2U, 26513U},
                                                          {CellGame::cram, 3, 12, 1U, 14325U},
                                                          {CellGame::node_kayles, 3, 16, 3U, 1478U}}) {
    Budget alone({.seconds = 0, .threads = 1});
    const CellRules rules(game, nullptr, alone);
    Strips strips(rules, alone);
    std::vector<unsigned> strip_values;
    while (strip_values.size() < 66) strip_values.push_back(strips.value(strip_values.size()));
    const CellBoard board(rows, columns);
    const Cells cells = board.free_cells();
    const auto space = (game == CellGame::cram ? make_cram_space : make_kayles_grid_space)(
        board, cells, {false, strip_values}, alone);
    PartSearch search(*space, alone);
    EXPECT_EQ(search.value([&](OptionList& options) { space->add_cells(board, cells, options); }), value);
    EXPECT_EQ(search.nodes(), nodes) << rows << "x" << columns;
  }
}

TEST_F(Boards, AgreeWithThePlainSearchOnAllSmallChompPositions) {
  constexpr std::size_t kRows = 4;
  constexpr std::size_t kColumns = kTriesAShare ? 4 : 5;
  std::vector<Removal> bites(kRows * kColumns - 1);
  for (std::size_t cell = 1; cell <= bites.size(); ++cell) {
    for (std::size_t other = cell; other <= bites.size(); ++other)
      bites[cell - 1].taken |= other % kColumns >= cell % kColumns ? 1U << (other - 1) : 0;
    bites[cell - 1].needed = 1U << (cell - 1);
  }
  const PlainBits plain = plain_removals(bites.size(), bites);
  std::set<std::uint32_t> sets{(1U << bites.size()) - 1};
  for (auto set = sets.rbegin(); set != sets.rend(); ++set) {
    for (const Removal& bite : bites) sets.insert(*set & ~bite.taken);
  }
  ASSERT_EQ(Integer(sets.size() + 1), binomial(kRows + kColumns, kRows));
  for (const std::uint32_t set : sets) {
    // Each gets a table of its own, and is then found in a larger one.
    reader_.forget_games();
    const std::string board = drawn_set(2 * set + 1, kRows, kColumns);
    expect_result("chomp " + board, plain[set]);
    EXPECT_EQ(solved(fmt::format("chomp {0}x{0} + chomp {1}", kColumns, board)).value,
              solved(fmt::format("chomp {0}x{0}", kColumns)).value.value() ^ plain[set].value);
  }
}

TEST_F(Boards, AgreeWithThePlainSearchOnAllShortRowsOfCoins) {
  constexpr std::size_t kCoins = kTriesAShare ? 7 : 10;
  for (int most = 0; most <= 8 && !HasFailure(); ++most) {
    const PlainBits plain(kCoins, [&](std::uint32_t heads, auto visit) {
      for (std::uint32_t coins = 1; coins < 1U << kCoins; ++coins) {
        const bool is_run = std::has_single_bit((coins >> std::countr_zero(coins)) + 1);
        if ((heads ^ coins) < heads && (most == 0 ? is_run : std::popcount(coins) <= most))
          visit(heads ^ coins);
      }
    });
    for (std::uint32_t heads = 0; heads < 1U << kCoins && !HasFailure(); ++heads) {
      std::string text = most == 0 ? "ruler [" : fmt::format("turning:{} [", most);
      for (std::size_t coin = 0; coin < kCoins; ++coin)
        text += (heads >> coin & 1) != 0 ? fmt::format(" {}", coin + 1) : "";
      expect_result(text + "]", plain[heads], heads < 32);
    }
  }
}

TEST_F(Boards, AgreeWithThePlainSearchOnAllSmallSetsOfCorners) {
  constexpr std::size_t kColumns = kTriesAShare ? 3 : 4;
  const auto bit = [](std::size_t x, std::size_t y) { return 1U << (x * kColumns + y); };
  const PlainBits plain(3 * kColumns, [&](std::uint32_t heads, auto visit) {
    for (std::size_t far = 0; far < 3 * kColumns; ++far) {
      for (std::size_t near = 0; near < far && (heads >> far & 1) != 0; ++near) {
        const auto [x, y, u, v] =
            std::array{far / kColumns, far % kColumns, near / kColumns, near % kColumns};
        if (u < x && v < y) visit(heads ^ bit(x, y) ^ bit(x, v) ^ bit(u, y) ^ bit(u, v));
      }
    }
  });
  for (std::uint32_t heads = 0; heads < 1U << 3 * kColumns && !HasFailure(); ++heads) {
    std::string text = "corners [";
    for (std::size_t cell = 0; cell < 3 * kColumns; ++cell)
      text += (heads >> cell & 1) != 0 ? fmt::format(" {} {}", cell / kColumns, cell % kColumns) : "";
    expect_result(text + "]", plain[heads], heads % 61 == 0);
  }
}

TEST(NimProduct, IsTheLeastThatNoSmallerRectangleGives) {
  constexpr std::size_t kSide = 40;
  std::array<std::array<std::size_t, kSide>, kSide> products{};
  for (std::size_t x = 0; x < kSide; ++x) {
    for (std::size_t y = 0; y < kSide; ++y) {
      std::vector<bool> is_reached(257);
      for (std::size_t near = 0; near < x * y; ++near)
        is_reached[products[near / y][y] ^ products[x][near % y] ^ products[near / y][near % y]] = true;
      while (is_reached[products[x][y]]) ++products[x][y];
      ASSERT_EQ(nim_product(x, y), products[x][y]) << x << " " << y;
    }
  }
}

// The inverses are from CGSuite's tests.
TEST(NimProduct, HasThePublishedInverses) {
  Integer number;
  for (const int inverse : {1, 3, 2, 15, 12, 9, 11, 10, 6, 8, 7, 5, 14, 13, 4, 170})
    EXPECT_EQ(nim_inverse(++number), inverse);
}

TEST(NimProduct, MakesAFieldAtAnySize) {
  for (std::size_t width = 1; width <= 256; width *= 2)
    EXPECT_EQ(nim_product(power(2, width), power(2, width)), 3 * power(2, width - 1));
  Random random(1);
  const auto number = [&](std::size_t most_bits) {
    Integer made = 1;
    for (std::size_t bits = random.between(1, most_bits); bits > 1; --bits)
      made = 2 * made + random.between(0, 1);
    return made;
  };
  for (int i = 0; i < cases(3000); ++i) {
    const std::size_t bits = i % 30 == 0 ? 200 : i % 3 == 0 ? 70 : i % 3 == 1 ? 20 : 6;
    const auto [x, y, z] = std::array{number(bits), number(bits), number(bits)};
    const Integer product = nim_product(x, y);
    ASSERT_EQ(nim_product(product, z), nim_product(x, nim_product(z, y)));
    ASSERT_EQ(nim_product(x, y ^ z), product ^ nim_product(z, x));
    ASSERT_EQ(nim_product(x, nim_inverse(x)), 1);
    const Integer change = product ^ (i % 2 == 0 ? z % product : std::max<Integer>(product - z, 0));
    const auto [a, b] = lowering_factors(x, y, change);
    ASSERT_TRUE((x ^ a) < x && (y ^ b) < y && nim_product(a, b) == change) << x << " " << y << " " << change;
  }
}

}  // namespace
}  // namespace nimber::testing
