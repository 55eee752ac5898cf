// Sums by a quotient: that of their heap game, or else one that is made of just what play can reach.
#include "games/heaps/heap_quotient.hpp"
#include "methods/misere/misere_theory.hpp"
#include "methods/misere/piece_quotient.hpp"
#include "values/misere/presentation.hpp"

namespace nimber {

extern GameMaker make_nim;

namespace {

class QuotientSums final : public MisereTheory {
 public:
  explicit QuotientSums(Budget& budget) : budget_(budget), pieces_(budget) {}

  Winner winner(const Position& position) override {
    HeapQuotient* const heaps = shared_heap_quotient(position);
    const std::pmr::vector<Element> elements = elements_of(position, heaps);
    return first_if(!monoid(heaps).is_losing[product_of(elements, heaps)]);
  }

  void add_moves(const Position& position, MoveTally& tally) override {
    HeapQuotient* const heaps = shared_heap_quotient(position);
    const std::pmr::vector<Element> elements = elements_of(position, heaps);
    const Monoid& own = monoid(heaps);
    std::pmr::vector<Element> later(elements.size() + 1, 0, &budget_);
    for (std::size_t i = elements.size(); i-- > 0;) later[i] = own.product(later[i + 1], elements[i]);
    Element earlier = 0;
    std::size_t index = 0;
    position.each_state([&](Place place, const Game& /*game*/, StateView state) {
      const Element others = own.product(earlier, later[index + 1]);
      earlier = own.product(earlier, elements[index++]);
      const auto wins = [&](const GameSum& sum) {
        return own.is_losing[own.product(others, own.image(sum))];
      };
      tally.set_place(place);
      if (heaps != nullptr) return heaps->add_moves(state[0], wins, tally);
      for (Move& move : position.moves(place)) {
        GameSum sum;
        for (const State& part : move.after)
          std::ranges::copy(pieces_.add(position.parts[place.part].game, part), std::back_inserter(sum));
        if (wins(sum)) tally.add(std::move(move));
      }
    });
  }

  void explain(const Position& position, Explanation& out) override {
    HeapQuotient* const heaps = shared_heap_quotient(position);
    const std::pmr::vector<Element> elements = elements_of(position, heaps);
    const Monoid& own = monoid(heaps);
    const Presentation names(own);
    const std::string verified = heaps == nullptr ? tr("all sums of what play can reach")
                                 : heaps->period()
                                     ? tr("all sums of heaps. From heap {} on they repeat with period {}",
                                          heaps->period()->preperiod, heaps->period()->length)
                                     : tr("all sums of heaps up to {}", own.images.size() - 1);
    out.say(
        "Sums that no other sum tells apart are one element of the misere quotient. Here it has {},\n"
        "of which {} lose, and it was verified for {}.",
        counted(own.order(), "{} element", "{} elements"), own.losing_count(), verified);
    std::size_t count = 0;
    position.each_state([&](Place /*place*/, const Game& game, StateView state) {
      if (count++ < Explanation::kMostRows)
        // TRANSLATORS: a position, and its element of the quotient.
        out.say("  {} is {}", printable(game.notation->brief(state)), names.name(elements[count - 1]));
    });
    out.more_than_shown(count);
    const Element total = product_of(elements, heaps);
    const std::vector<std::string> losing = names.losing_names();
    const std::string all =
        join_items(losing.size(), ", ", Detail::brief, [&](std::size_t i) { return losing[i]; });
    own.is_losing[total]
        ? out.say("The product is {}, which is among those that lose: {}.", names.name(total), all)
        : out.say("The product is {}, which is not among those that lose: {}.", names.name(total), all);
  }

  /// A misere nim-value is the heap of Nim beside which the mover loses, so those heaps join the quotient.
  Genus genus(const Position& position) override {
    if (!nim_) {
      ListReader lists(budget_, false);
      nim_ = completed(make_nim({"nim", std::nullopt, lists, budget_}), budget_);
    }
    Genus genus;
    position.each_state([&](Place /*place*/, const Game& game, StateView state) {
      genus.value ^= game.values->value(state);
    });
    for (; !find_digits(position, genus.digits); nim_heaps_ *= 2) genus.digits.clear();
    genus.shorten();
    return genus;
  }

 private:
  const Monoid& monoid(HeapQuotient* heaps) {
    return heaps != nullptr ? heaps->quotient().monoid() : pieces_.monoid();
  }

  std::pmr::vector<Element> elements_of(const Position& position, HeapQuotient* heaps) {
    std::pmr::vector<GameSum> sums(&budget_);
    position.each_state([&](Place place, const Game& /*game*/, StateView state) {
      budget_.spend();
      if (heaps != nullptr) heaps->reach(state[0]);
      sums.push_back(heaps != nullptr ? GameSum{heaps->representative(state[0])}
                                      : pieces_.add(position.parts[place.part].game, state));
    });
    std::pmr::vector<Element> elements(&budget_);
    for (const GameSum& sum : sums) elements.push_back(monoid(heaps).image(sum));
    return elements;
  }

  Element product_of(std::span<const Element> elements, HeapQuotient* heaps) {
    Element total = 0;
    for (const Element element : elements) total = monoid(heaps).product(total, element);
    return total;
  }

  bool find_digits(const Position& position, Numbers& digits) {
    std::vector<GameSum> nim_heaps;
    for (std::size_t heap = 0; heap < nim_heaps_; ++heap)
      nim_heaps.push_back(pieces_.add(nim_, state_of(heap)));
    std::vector<Element> with_twos{product_of(elements_of(position, nullptr), nullptr)};
    const Monoid& own = pieces_.monoid();
    while (std::ranges::count(with_twos, with_twos.back()) == 1)
      with_twos.push_back(own.product(with_twos.back(), own.image(nim_heaps[2])));
    for (const Element element : with_twos) {
      const auto heap = std::ranges::find_if(
          nim_heaps, [&](const GameSum& sum) { return own.is_losing[own.product(element, own.image(sum))]; });
      if (heap == nim_heaps.end()) return false;
      digits.emplace_back(heap - nim_heaps.begin());
    }
    return true;
  }

  Budget& budget_;
  PieceQuotient pieces_;
  GamePointer nim_;
  std::size_t nim_heaps_ = 4;
};

}  // namespace

HeapQuotient* shared_heap_quotient(const Position& position) {
  return position.is_of_one_game() ? position.parts[0].game->quotient.get() : nullptr;
}

std::unique_ptr<MisereTheory> make_quotient_sums(Budget& budget) {
  return std::make_unique<QuotientSums>(budget);
}

}  // namespace nimber
