// The functions of any list, apart from those of flat lists that ListBuilder has.
#include <numeric>
#include <stdexcept>

#include "language/functions.hpp"

namespace nimber {
namespace {

/// Lexicographic order, as in Python. A number is a row of one.
Word compare_values(WordRow a, WordRow b, Type type) {
  if (depth_of(type) <= 1) return checked::compare(a, b);
  const WordStates first = rows_of(a);
  const WordStates second = rows_of(b);
  for (std::size_t i = 0; i < std::min(first.size(), second.size()); ++i) {
    if (const Word order = compare_values(first[i], second[i], item_of(type)); order != 0) return order;
  }
  return first.size() == second.size() ? 0 : first.size() < second.size() ? -1 : 1;
}

Word count_text(WordRow text, WordRow part, Budget& budget) {
  if (part.empty()) return std::ssize(text) + 1;
  Word count = 0;
  for (std::size_t i = 0; i + part.size() <= text.size();) {
    budget.spend(part.size() / 8);
    const bool is_here = std::equal(part.begin(), part.end(), text.begin() + i);
    count += is_here ? 1 : 0;
    i += is_here ? part.size() : 1;
  }
  return count;
}

class ListCall {
 public:
  explicit ListCall(const Call& call)
      : call_(call), words_(call.a.list), items_(words_, call.type), is_flat_(depth_of(call.type) == 1) {}

  Datum result() {
    const auto& [op, type, a, b, c, d, out, budget] = call_;
    switch (op) {
      case Op::item_from_end:
        return item(checked::place_in(items_.size(), b.number));
      case Op::unpack:
        if (std::ssize(items_) != b.number) checked::refuse_count(items_.size(), b.number);
        return a;
      case Op::as_character:
        if (words_.size() == 1) return item(0);
        throw Fault{tr("expected one character, found {}", spell(a, type, Detail::brief))};
      default:
        budget.spend(words_.size() / 4);
        if (op <= Op::count_text) return reduce();
        build();
        return {.list = out.finish()};
    }
  }

 private:
  [[nodiscard]] Datum item(std::size_t i) const {
    return is_flat_ ? Datum{words_[i]} : Datum{.list = items_[i]};
  }

  [[nodiscard]] Word order(std::size_t i, std::size_t j) const {
    return compare_values(items_[i], items_[j], item_of(call_.type));
  }

  /// Whether item i equals the second operand.
  [[nodiscard]] bool is_wanted(std::size_t i) const {
    return is_flat_ ? words_[i] == call_.b.number : std::ranges::equal(items_[i], call_.b.list);
  }

  [[nodiscard]] Datum reduce() const {
    const Datum& b = call_.b;
    const auto is_true = [](Word number) { return number != 0; };
    switch (call_.op) {
      case Op::compare:
        return {compare_values(words_, b.list, call_.type)};
      case Op::sum:
        return {std::accumulate(words_.begin(), words_.end(), Word{0}, checked::add)};
      case Op::xor_of_items:
        return {std::accumulate(words_.begin(), words_.end(), Word{0}, std::bit_xor{})};
      case Op::any:
        return {std::ranges::any_of(words_, is_true) ? 1 : 0};
      case Op::all:
        return {std::ranges::all_of(words_, is_true) ? 1 : 0};
      case Op::count_text:
        return {count_text(words_, b.list, call_.budget)};
      case Op::count: {
        if (is_flat_) return {std::ranges::count(words_, b.number)};
        Word count = 0;
        for (std::size_t i = 0; i < items_.size(); ++i) count += is_wanted(i) ? 1 : 0;
        return {count};
      }
      case Op::leading: {
        std::size_t count = 0;
        while (count < items_.size() && is_wanted(count)) ++count;
        return {static_cast<Word>(count)};
      }
      default:
        return extreme(call_.op == Op::least_item ? -1 : 1);
    }
  }

  [[nodiscard]] Datum extreme(Word sign) const {
    if (items_.size() == 0) throw Fault{tr("{} of an empty list", quote(name_of(call_.op)))};
    if (is_flat_) return {sign < 0 ? std::ranges::min(words_) : std::ranges::max(words_)};
    std::size_t best = 0;
    for (std::size_t i = 1; i < items_.size(); ++i) best = order(i, best) == sign ? i : best;
    return item(best);
  }

  void build() {
    const auto& [op, type, a, b, c, d, out, budget] = call_;
    const std::size_t size = items_.size();
    switch (op) {
      case Op::indices:
        for (std::size_t i = 0; i < size; ++i) out.words.push(static_cast<Word>(i));
        return;
      case Op::slice:
        return add_stretch(checked::clamped(b.number, std::ssize(items_)),
                           checked::clamped(c.number, std::ssize(items_)));
      case Op::every:
        for (std::size_t i = 0; i < size; i += static_cast<std::size_t>(b.number)) add(items_[i]);
        return;
      case Op::join: {
        add_stretch(0, size);
        const WordStates more = rows_of(b.list);
        for (std::size_t i = 0; i < more.size(); ++i) add(more[i]);
        return;
      }
      case Op::repeat:
        if (size > 0 && b.number > 0) budget.require_room(b.number, words_.size() * sizeof(Word));
        for (Word i = 0; size > 0 && i < b.number; ++i, budget.spend(size)) add_stretch(0, size);
        return;
      case Op::reversed:
        for (std::size_t i = size; i-- > 0;) add(items_[i]);
        return;
      case Op::sorted:
      case Op::distinct:
        return sort(op == Op::distinct);
      case Op::differences:
        for (std::size_t i = 0; i < size; ++i)
          out.words.push(checked::subtract(words_[i], i == 0 ? 0 : words_[i - 1]));
        return;
      case Op::runs:
      case Op::runs_of:
        for (std::size_t first = 0, end = 0; first < size; first = end) {
          while (end < size && order(first, end) == 0) ++end;
          if (op == Op::runs || is_wanted(first)) out.words.push(static_cast<Word>(end - first));
        }
        return;
      case Op::subsets:
        return add_subsets(b.number);
      case Op::all_subsets:
        for (std::size_t count = 0; count <= size; ++count) add_subsets(static_cast<Word>(count));
        return;
      case Op::replace:
      case Op::replace_text:
      case Op::remove: {
        const std::size_t at = checked::place_in(size, b.number);
        add_stretch(0, at);
        if (op != Op::remove) add(c.list);
        return add_stretch(at + 1, size);
      }
      default:
        throw std::logic_error("not a function of lists");
    }
  }

  void add(WordRow item) const { is_flat_ ? call_.result.add(item) : call_.result.add_item(item); }

  void add_stretch(std::size_t from, std::size_t to) const {
    if (is_flat_ && from < to) call_.result.add({words_.data() + from, to - from});
    for (std::size_t i = from; !is_flat_ && i < to; ++i) add(items_[i]);
  }

  void sort(bool drops_equal) const {
    Stack<Word>& out = call_.result.words;
    if (is_flat_) {
      call_.result.add(words_);
      sort_numbers(out);
      if (drops_equal) out.pop(std::ranges::unique(out).size());
      return;
    }
    std::pmr::vector<std::size_t> places(items_.size(), &call_.budget);
    std::iota(places.begin(), places.end(), 0);
    std::ranges::sort(places,
                      [&](std::size_t i, std::size_t j) { return call_.budget.spend(), order(i, j) < 0; });
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (!drops_equal || i == 0 || order(places[i - 1], places[i]) != 0) add(items_[places[i]]);
    }
  }

  /// A move mostly leaves a short list nearly sorted, which suits insertion.
  void sort_numbers(std::span<Word> numbers) const {
    constexpr std::size_t kShort = 64;
    if (numbers.size() > kShort)
      return void(std::ranges::sort(numbers, [&](Word a, Word b) { return call_.budget.spend(), a < b; }));
    for (std::size_t i = 1; i < numbers.size(); ++i) {
      const Word number = numbers[i];
      std::size_t to = i;
      for (; to > 0 && numbers[to - 1] > number; --to) numbers[to] = numbers[to - 1];
      numbers[to] = number;
    }
  }

  /// In the order of their places, as Python's itertools.combinations gives them.
  void add_subsets(Word wanted) const {
    if (wanted < 0 || wanted > std::ssize(items_)) return;
    std::vector<std::size_t> places(static_cast<std::size_t>(wanted));
    std::iota(places.begin(), places.end(), 0);
    ListBuilder subset(call_.budget);
    while (true) {
      subset.clear();
      for (const std::size_t place : places)
        is_flat_ ? subset.add(items_[place]) : subset.add_item(items_[place]);
      call_.result.add_item(subset.finish());
      call_.budget.spend(subset.words.size() + 1);
      std::size_t movable = places.size();
      while (movable > 0 && places[movable - 1] + places.size() - movable + 1 == items_.size()) --movable;
      if (movable == 0) return;
      std::iota(places.begin() + static_cast<std::ptrdiff_t>(movable) - 1, places.end(),
                places[movable - 1] + 1);
    }
  }

  const Call& call_;
  WordRow words_;
  ListView items_;
  bool is_flat_;
};

}  // namespace

Datum call_on_list(const Call& call) { return ListCall(call).result(); }

}  // namespace nimber
