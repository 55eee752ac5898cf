#include "games/coins/lexicode.hpp"

#include "core/integer_math.hpp"

namespace nimber {
namespace {

/// Moves each bit i of the word to i ^ mask.
std::uint64_t xor_places(std::uint64_t bits, std::uint64_t mask) {
  for (unsigned run = 1; run < 64; run *= 2) {
    const std::uint64_t low = ~std::uint64_t{0} / ((std::uint64_t{1} << run) + 1);
    if ((mask & run) != 0) bits = (bits >> run & low) | (bits & low) << run;
  }
  return bits;
}

}  // namespace

std::uint64_t Lexicode::value(std::size_t place) {
  if (place <= values_.size()) return values_[place - 1];
  // The first K values are the powers of two, and no two sets of K/2 values have one xor.
  const Integer least_range =
      most_coins_ > 60
          ? power(2, 60)
          : std::max(power(2, most_coins_), binomial(std::min<std::size_t>(place, 1 << 30), most_coins_ / 2));
  budget_.require_room(saturated_size(least_range / 8), std::min<std::size_t>(most_coins_, 60));
  // A limit may have left the sets half done.
  if (is_adding_ || xors_.empty()) {
    values_.clear();
    xors_.assign(most_coins_, {1});
  }
  is_adding_ = true;
  while (values_.size() < place) add_value();
  is_adding_ = false;
  return values_.back();
}

void Lexicode::add_value() {
  const auto& reached = xors_.back();
  std::uint64_t value = values_.empty() ? 0 : values_.back();
  while (value / 64 < reached.size() && (reached[value / 64] >> value % 64 & 1) != 0) ++value;
  for (std::size_t count = 0; value / 64 == reached.size(); ++count)
    xors_[count].resize(2 * xors_[count].size());
  for (std::size_t count = most_coins_ - 1; count > 0; --count) {
    for (std::size_t i = 0; i < reached.size(); ++i) {
      budget_.spend();
      if (const std::uint64_t bits = xors_[count - 1][i]; bits != 0)
        xors_[count][i ^ value / 64] |= xor_places(bits, value);
    }
  }
  values_.push_back(value);
  budget_.report(translatable("coins"), values_.size());
}

}  // namespace nimber
