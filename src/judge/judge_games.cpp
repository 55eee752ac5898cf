#include "judge/judge_games.hpp"

#include <numeric>
#include <set>

#include "games/heaps/bash.hpp"
#include "games/heaps/fibonacci.hpp"
#include "games/heaps/lasker.hpp"
#include "games/heaps/nim.hpp"
#include "games/heaps/purchase.hpp"
#include "games/heaps/staircase.hpp"
#include "games/heaps/wythoff.hpp"
#include "judge/number_reader.hpp"

namespace nimber::judged {
namespace {

std::string written(std::string_view game, NumberSpan numbers) {
  return fmt::format("{} {}", game, numbers.empty() ? "[]" : join(numbers, " ", Detail::full));
}

Row& row_of(Case& one) { return one.blocks[0][0]; }
NumberSpan fields_of(const Case& one) { return one.blocks[0][0].fields; }

template <typename ValueOf>
Integer total_value(NumberSpan heaps, ValueOf value_of) {
  Integer total;
  for (const Integer& heap : heaps) total ^= value_of(heap);
  return total;
}

Integer total_value_in(const Game& game, NumberSpan heaps) {
  return total_value(heaps, [&](const Integer& heap) { return game.values->value({&heap, 1}); });
}

Integer up_to_three_value(const Integer& heap) { return bash_value(heap, 1, 3); }

void balance_nim(Case& one, JudgeContext& /*context*/) { row_of(one).items.back() ^= xor_of(one.items()); }

/// Lowers the last heap to the nearest one that leaves the mover lost.
void lower_to_loss(const Game& game, Numbers& heaps) {
  Integer heap = std::exchange(heaps.back(), 0);
  const Integer wanted = total_value_in(game, heaps) ^ game.values->value({&heaps.back(), 1});
  heap = std::min<Integer>(heap, heap % 2048);
  while (heap > 0 && game.values->value({&heap, 1}) != wanted) --heap;
  heaps.back() = heap;
}

/// The gaps from the right, which play as a staircase: sliding a coin moves cells into the next gap.
Numbers gaps_between(Numbers cells) {
  std::ranges::sort(cells, std::greater{});
  cells.emplace_back(0);
  for (std::size_t i = 0; i + 1 < cells.size(); ++i) {
    if (cells[i] == cells[i + 1]) throw InputError(tr("the cells must be distinct, and start at 1"));
    cells[i] -= cells[i + 1] + 1;
  }
  cells.pop_back();
  return cells;
}

NumberSpan above_sink(const Case& one) {
  return NumberSpan(one.items()).subspan(one.items().empty() ? 0 : 1);
}

void drop_repeats(Numbers& numbers) {
  std::set<Integer> seen;
  std::erase_if(numbers, [&](const Integer& number) { return !seen.insert(number).second; });
}

std::string subtraction_name(const Case& one) {
  return "subtraction:" + join(one.items(), ",", Detail::full);
}

std::string graph_name(const Case& one) {
  std::vector<std::string> edges;
  for (std::size_t vertex = 0; vertex < one.blocks[0].size(); ++vertex) {
    for (const Integer& target : one.blocks[0][vertex].items)
      edges.push_back(fmt::format("{}-{}", vertex, target.to_string()));
  }
  return fmt::format("graph:{}", fmt::join(edges, ","));
}

std::size_t rows_of_questions(const Case& one) { return one.blocks[1].size(); }

/// Folds the numbers into the graph, and drops the edges that would close a cycle.
void repair_graph(Case& one) {
  std::vector<Row>& vertices = one.blocks[0];
  for (std::vector<Row>& block : one.blocks) {
    for (Row& row : block) {
      for (Integer& vertex : row.items) vertex = vertex % vertices.size();
    }
  }
  enum class State : std::uint8_t { unseen, on_path, done };
  std::vector<State> states(vertices.size(), State::unseen);
  const auto visit = [&](const auto& self, std::size_t vertex) -> void {
    if (states[vertex] != State::unseen) return;
    states[vertex] = State::on_path;
    drop_repeats(vertices[vertex].items);
    std::erase_if(vertices[vertex].items,
                  [&](const Integer& to) { return states[saturated_size(to)] == State::on_path; });
    for (const Integer& to : vertices[vertex].items) self(self, saturated_size(to));
    states[vertex] = State::done;
  };
  for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) visit(visit, vertex);
}

// ---- Traps: cases on which solutions are known to go wrong, and which random cases miss

/// Heaps of one, equal heaps, the largest heaps, and sums past 32 bits.
std::vector<Row> heap_list_traps(const Block& block) {
  const List list = block.list.value_or(List{});
  const std::int64_t most = list.item.most;
  Numbers heaps{0, 1, 2, 3, most - 3, most - 2, most - 1, most};
  for (Integer bit = 4; bit <= most + 1; bit *= 2) heaps.insert(heaps.end(), {bit - 1, bit});
  std::vector<Row> rows;
  for (const Integer& heap : heaps) {
    for (const std::size_t count : {1, 2, 3, 4, 5, 8, 9}) {
      for (const Integer& other : {Integer(0), Integer(1), Integer(2), heap, heap - 1, Integer(most)}) {
        rows.push_back({{}, Numbers(count, heap)});
        rows.back().items.back() = other;
      }
    }
  }
  return rows;
}

/// Every heap up to a few thousand: a remembered table of losing heaps is often cut short.
std::vector<Row> every_small_heap(const Block& block) {
  std::vector<Row> rows;
  for (std::int64_t heap = 0; heap <= std::min<std::int64_t>(block.fields[0].most, 2500); ++heap) {
    rows.push_back({Numbers(block.fields.size(), 1), {}});
    rows.back().fields.back() = heap;
  }
  return rows;
}

/// Differences k for which k * phi is nearest to a whole number, where floating point fails.
std::vector<Row> wythoff_traps(const Block& block) {
  Numbers fibonacci{1, 2};
  while (fibonacci.back() <= block.fields[0].most)
    fibonacci.push_back(fibonacci.back() + fibonacci[fibonacci.size() - 2]);
  // Small multiples and sums of Fibonacci numbers come nearly as close as the numbers themselves.
  Numbers differences;
  for (std::size_t i = 0; i < fibonacci.size(); ++i) {
    for (int times = 1; times <= 8; ++times) differences.push_back(fibonacci[i] * times);
    for (std::size_t j = i - std::min<std::size_t>(i, 6); j + 1 < i; ++j)
      differences.push_back(fibonacci[i] + fibonacci[j]);
  }
  sort_unique(differences);
  // The sharpest come first, for problems that take one case a run.
  std::ranges::reverse(differences);
  std::ranges::stable_partition(differences,
                                [&](const Integer& k) { return std::ranges::binary_search(fibonacci, k); });
  std::vector<Row> rows;
  for (const Integer& k : differences) {
    const Integer losing = (k + isqrt(5 * k * k)) / 2;
    for (Integer smaller = losing - 1; smaller <= losing + 1; ++smaller) {
      rows.push_back({{smaller, smaller + k}, {}});
      rows.push_back({{smaller + k, smaller}, {}});
    }
  }
  return rows;
}

/// Nothing affordable, free items, and purses and prices whose sums pass 32 bits.
std::vector<Row> purchase_traps(const Block& block) {
  const std::int64_t rich = block.fields[0].most;
  const std::int64_t dear = block.list.value_or(List{}).item.most;
  const Numbers purses{0, 1, 4, 100, rich / 2, dear, rich};
  const std::vector<Numbers> shelves{{5},
                                     {0},
                                     {0, 1},
                                     {1, 0},
                                     {0, 0, 1},
                                     {dear},
                                     {dear / 5, dear},
                                     {dear, dear},
                                     {1, dear, 1},
                                     Numbers(3, dear),
                                     Numbers(5, dear),
                                     Numbers(9, dear),
                                     Numbers(30, dear / 9)};
  std::vector<Row> rows;
  for (const Numbers& prices : shelves) {
    for (const Integer& own : purses) {
      for (const Integer& other : purses) rows.push_back({{own, other}, prices});
    }
  }
  return rows;
}

}  // namespace

JudgeGame nim() {
  return {.notation = [](const Case& one, std::size_t) { return written("nim", one.items()); },
          .shortcut = [](const Case& one, JudgeContext&) { return xor_of(one.items()) != 0; },
          .make_losing = balance_nim,
          .traps = heap_list_traps};
}

JudgeGame misere_nim() {
  JudgeGame game = nim();
  game.shortcut = [](const Case& one, JudgeContext&) { return misere_nim_mover_wins(one.items()); };
  game.misere = true;
  return game;
}

JudgeGame take_up_to_three() {
  return {.notation = [](const Case& one, std::size_t) { return written("bash:3", one.items()); },
          .shortcut = [](const Case& one,
                         JudgeContext&) { return total_value(one.items(), up_to_three_value) != 0; },
          .make_losing =
              [](Case& one, JudgeContext&) {
                row_of(one).items.back() ^= total_value(one.items(), up_to_three_value);
              },
          .traps = heap_list_traps};
}

JudgeGame lasker() {
  return {
      .notation = [](const Case& one, std::size_t) { return written("lasker", one.items()); },
      .shortcut = [](const Case& one, JudgeContext&) { return total_value(one.items(), lasker_value) != 0; },
      .make_losing =
          [](Case& one, JudgeContext&) {
            Integer& last = row_of(one).items.back();
            last = lasker_value(total_value(one.items(), lasker_value) ^ lasker_value(last));
          },
      .traps = heap_list_traps};
}

JudgeGame stairs() {
  return {.notation = [](const Case& one, std::size_t) { return written("staircase", above_sink(one)); },
          .shortcut = [](const Case& one, JudgeContext&) { return staircase_value(above_sink(one)) != 0; },
          .make_losing =
              [](Case& one, JudgeContext&) {
                if (one.items().size() > 1) row_of(one).items[1] ^= staircase_value(above_sink(one));
              },
          .traps = heap_list_traps};
}

JudgeGame sliding_coins() {
  return {.notation = [](const Case& one,
                         std::size_t) { return written("staircase", gaps_between(one.items())); },
          .shortcut = [](const Case& one,
                         JudgeContext&) { return staircase_value(gaps_between(one.items())) != 0; },
          .repair = [](Case& one) { drop_repeats(row_of(one).items); },
          .make_losing =
              [](Case& one, JudgeContext&) {
                const Numbers gaps = gaps_between(one.items());
                *std::ranges::max_element(row_of(one).items) += (gaps[0] ^ staircase_value(gaps)) - gaps[0];
              },
          .traps = heap_list_traps};
}

JudgeGame bash() {
  return {.notation =
              [](const Case& one, std::size_t) {
                return written("bash:" + one.field(1).to_string(), fields_of(one).first(1));
              },
          .shortcut = [](const Case& one,
                         JudgeContext&) { return bash_value(one.field(0), 1, one.field(1)) != 0; },
          .make_losing =
              [](Case& one, JudgeContext&) {
                row_of(one).fields[0] -= bash_value(one.field(0), 1, one.field(1));
              }};
}

JudgeGame wythoff() {
  return {.notation = [](const Case& one, std::size_t) { return written("wythoff", fields_of(one)); },
          .shortcut = [](const Case& one,
                         JudgeContext&) { return !wythoff_mover_loses(one.field(0), one.field(1)); },
          .shortcut_for_rows =
              [](WordSpan rows, std::span<std::uint8_t> wins) {
                for (std::size_t i = 0; i < wins.size(); ++i)
                  wins[i] =
                      wythoff_mover_loses(short_number(rows[2 * i]), short_number(rows[2 * i + 1])) ? 0 : 1;
              },
          .make_losing =
              [](Case& one, JudgeContext&) {
                const std::vector<HeapPair> pairs = wythoff_winning_pairs(one.field(0), one.field(1));
                if (!pairs.empty()) row_of(one).fields.assign(pairs[0].begin(), pairs[0].end());
              },
          .traps = wythoff_traps};
}

JudgeGame sorted_wythoff() {
  JudgeGame game = wythoff();
  game.repair = [](Case& one) { std::ranges::sort(row_of(one).fields); };
  return game;
}

JudgeGame purchase() {
  return {
      .notation =
          [](const Case& one, std::size_t) {
            return written("purchase:" + join(one.items(), ",", Detail::full), fields_of(one));
          },
      .shortcut = [](const Case& one,
                     JudgeContext&) { return purchase_mover_wins(one.items(), one.field(0), one.field(1)); },
      .make_losing =
          [](Case& one, JudgeContext&) {
            // One coin short of a win; the generator also tries the cases next to this one.
            const Integer all_coins = one.field(0) + one.field(1);
            const Integer needed = PurchaseWalk(one.items(), all_coins).finish();
            row_of(one).fields = {needed - 1, all_coins - needed + 1};
          },
      .traps = purchase_traps};
}

JudgeGame powers_of_two() {
  static constexpr std::string_view kName = "subtraction:powers2";
  return {.notation = [](const Case& one, std::size_t) { return written(kName, fields_of(one)); },
          .shortcut =
              [](const Case& one, JudgeContext& context) {
                return total_value_in(*context.reader.game(kName), fields_of(one)) != 0;
              },
          .make_losing =
              [](Case& one, JudgeContext& context) {
                lower_to_loss(*context.reader.game(kName), row_of(one).fields);
              },
          .traps = every_small_heap};
}

JudgeGame fibonacci_nim() {
  return {.notation = [](const Case& one, std::size_t) { return written("fibonacci", fields_of(one)); },
          .shortcut =
              [](const Case& one, JudgeContext& context) {
                return fibonacci_mover_wins(one.field(0), one.field(0) - 1, context.budget);
              },
          .make_losing =
              [](Case& one, JudgeContext& context) {
                row_of(one).fields[0] = *zeckendorf_terms(one.field(0), context.budget).next();
              },
          .traps = every_small_heap};
}

JudgeGame one_heap_with_set() {
  return {.notation = [](const Case& one,
                         std::size_t i) { return written(subtraction_name(one), Numbers{i + 1}); },
          .questions = [](const Case& one) { return saturated_size(one.field(0)); },
          .repair =
              [](Case& one) {
                Numbers& takes = row_of(one).items;
                for (Integer& take : takes) take = (take - 1) % one.field(0) + 1;
                if (std::ranges::count(takes, 1) == 0) takes[takes.size() / 2] = 1;
                drop_repeats(takes);
              }};
}

JudgeGame heaps_with_set() {
  return {.notation = [](const Case& one,
                         std::size_t i) { return written(subtraction_name(one), one.blocks[1][i].items); },
          .questions = rows_of_questions,
          .repair = [](Case& one) { drop_repeats(row_of(one).items); },
          .make_losing =
              [](Case& one, JudgeContext& context) {
                const GamePointer game = context.reader.game(subtraction_name(one));
                for (std::size_t i = 0; i < one.blocks[1].size(); i += 2)
                  lower_to_loss(*game, one.blocks[1][i].items);
              }};
}

JudgeGame tokens_on_graph() {
  return {.notation = [](const Case& one,
                         std::size_t i) { return written(graph_name(one), one.blocks[1][i].items); },
          .questions = rows_of_questions,
          .repair = repair_graph};
}

void print_each_heap(const Case& one, JudgeContext& context, Output& out) {
  const GamePointer game = context.reader.game(subtraction_name(one));
  if (game->tables) game->tables->prepare(one.field(0));
  for (Integer heap = 1; heap <= one.field(0); ++heap)
    out << (game->values->value({&heap, 1}) != 0 ? 'W' : 'L');
  out << '\n';
}

void print_each_heap_list(const Case& one, JudgeContext& context, Output& out) {
  const GamePointer game = context.reader.game(subtraction_name(one));
  for (const Row& heaps : one.blocks[1]) out << (total_value_in(*game, heaps.items) != 0 ? 'W' : 'L');
  out << '\n';
}

void print_each_token_list(const Case& one, JudgeContext& context, Output& out) {
  for (const std::vector<Row>& block : one.blocks) {
    for (const Row& row : block) {
      const auto outside = std::ranges::find_if(
          row.items, [&](const Integer& vertex) { return vertex >= one.blocks[0].size(); });
      if (outside == row.items.end()) continue;
      throw InputError(tr("expected a vertex below {}, found {}", one.blocks[0].size(), *outside));
    }
  }
  const GamePointer game = context.reader.game(graph_name(one));
  if (game->can_cycle({})) throw InputError(tr("the graph has a cycle, and this problem's graphs have none"));
  for (const Row& tokens : one.blocks[1]) out.line(total_value_in(*game, tokens.items) != 0 ? "WIN" : "LOSE");
}

}  // namespace nimber::judged
